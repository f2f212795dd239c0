import * as z from "zod";
import { tx } from "../rules/ambient.ts";
import { component } from "../world/definitions.ts";
import type { Snapshot } from "../world/snapshot.ts";
import { request } from "./requests.ts";
import { STORY_ID, storyState } from "./story-info.ts";

/** How many times undo has been barred, which shows whether a save is from before the last bar. */
export const Barred = component("rulewright:barred", z.int());

/** For an action that reveals something: neither UNDO, RESTORE nor RESTART will lead back to before it. */
export function barUndo(): void {
  tx.set(storyState(), Barred((storyState().maybe(Barred) ?? 0) + 1));
  request("barUndo");
}

export function barsIn({ entities }: Snapshot): number {
  return (entities.find(({ id }) => id === STORY_ID)?.components[Barred.name] as number | undefined) ?? 0;
}
