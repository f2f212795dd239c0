import type { Characters } from "./characters.ts";
import type { DoneAlready } from "./done-already.ts";
import type { Following } from "./following.ts";
import type { Timetables } from "./timetables.ts";

export { Characters } from "./characters.ts";
export { delay, StateChanged, TaskDone } from "./components.ts";
export type { CharacterDeclaration, CharacterOptions, Conduct, State, StateOptions, Step, Task } from "./declare.ts";
export { character, state } from "./declare.ts";
export { leaderOf, startFollowing, stopFollowing } from "./following.ts";
export { setState, stateOf } from "./states.ts";
export { sendTo, walkToward } from "./walking.ts";

declare module "rulewright" {
  interface Declarations {
    "rulewright/lib/characters": Characters | DoneAlready | Following | Timetables;
  }
}
