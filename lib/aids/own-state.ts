import { type Entity, isShared, storyState } from "rulewright/lib/standard";

/** What holds a player's own notes. Alone, they keep them even if the story makes them someone else. */
export const notesOf = (player: Entity): Entity => (isShared() ? player : storyState());
