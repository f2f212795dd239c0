export { doing, involving } from "../story/action-rules.ts";
export {
  type ActionFailure,
  type ActionResult,
  act,
  actionVariables,
  currentAction,
  ensure,
  first,
  implicitly,
  narrate,
  quietly,
  report,
  tryAloud,
  tryTo,
} from "../story/actions.ts";
export { mayTry } from "../agents/judges.ts";
export type { LegalAction, LegalOptions } from "../agents/legal.ts";
export { createStoryReducer, type TurnResult } from "../agents/story-reducer.ts";
export { barUndo } from "../story/undo-barrier.ts";
export type { Bot, Choice, Seen } from "../agents/bots.ts";
export { type Cheat, cheat } from "../story/cheats.ts";
export { describeAction } from "../story/describe-action.ts";
export { type Globals, globals } from "../story/globals.ts";
export type { FindingKind, Inspected } from "../story/doctor-hooks.ts";
export type { Migration, SavedWorld } from "../saves/migrations.ts";
export { notify } from "../story/notifications.ts";
export { option } from "../story/game-options.ts";
export { confirm } from "../story/questions.ts";
export type { Reply } from "./reply.ts";
export { request } from "../story/requests.ts";
export { SaveError } from "../saves/read-save.ts";
export { during, type Scene, type SceneDefinition, scene } from "../story/scenes.ts";
export { award, endStory, rank, score, scoreSummary, setScoreNotices, storyEnding } from "../story/score.ts";
export { type Status, Story } from "../story/turn-sequence.ts";
export { createSession, replay, type Session, type SessionOptions } from "../session.ts";
export { isIdle } from "../story/shared/shared-time.ts";
export { asPlayer, audienceOf, Character, isShared, presentPlayers } from "../story/shared/players.ts";
export { MemoryStorage, type Storage, type Transcript } from "./storage.ts";
export { recallAction, StoredAction, storeAction } from "../story/stored-actions.ts";
export { type StoryInfo, storyInfo, storyState, thePlayer } from "../story/story-info.ts";
export { timesDone, timesTried } from "../story/action-counts.ts";
export { advanceClock, clock, type Time, timeOfDay } from "../story/time.ts";
export { isScheduled, schedule, scheduleAt, unschedule } from "../story/timers.ts";
export type { ActionRecord } from "./turn.ts";
export type { Appearance, View } from "../story/view.ts";
