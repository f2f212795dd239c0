export { doing, involving } from "./acting.ts";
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
} from "./actions.ts";
export { mayTry } from "./agents/judges.ts";
export type { LegalAction, LegalOptions } from "./agents/legal.ts";
export { createStoryReducer, type TurnResult } from "./agents/story-reducer.ts";
export { barUndo } from "./bar.ts";
export type { Bot, Choice, Seen } from "./bots.ts";
export { type Cheat, cheat } from "./cheats.ts";
export { describeAction } from "./describe.ts";
export { type Globals, globals } from "./globals.ts";
export type { FindingKind, Inspected } from "./inspection.ts";
export type { Migration, SavedWorld } from "./migrations.ts";
export { notify } from "./notifications.ts";
export { option } from "./options.ts";
export { confirm } from "./questions.ts";
export type { Reply } from "./reply.ts";
export { request } from "./requests.ts";
export { SaveError } from "./saves.ts";
export { during, type Scene, type SceneDefinition, scene } from "./scenes.ts";
export { award, endStory, rank, score, scoreSummary, setScoreNotices, storyEnding } from "./score.ts";
export { type Status, Story } from "./sequence.ts";
export { createSession, replay, type Session, type SessionOptions } from "./session.ts";
export { isIdle } from "./shared/pace.ts";
export { asPlayer, audienceOf, Character, isShared, presentPlayers } from "./shared/players.ts";
export { MemoryStorage, type Storage, type Transcript } from "./storage.ts";
export { recallAction, StoredAction, storeAction } from "./stored.ts";
export { type StoryInfo, storyInfo, storyState, thePlayer } from "./story.ts";
export { timesDone, timesTried } from "./tally.ts";
export { advanceClock, clock, type Time, timeOfDay } from "./time.ts";
export { isScheduled, schedule, scheduleAt, unschedule } from "./timers.ts";
export type { ActionRecord } from "./turn.ts";
export type { Appearance, View } from "./views/view.ts";
