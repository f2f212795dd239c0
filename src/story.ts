// The entry point "rulewright/story": text, the parser and sessions. It is apart from "rulewright" so that a
// program that only dispatches neither loads it nor takes on its function signatures.

export { mayTry } from "./agents/action-checks.ts";
export type { Bot, Seen } from "./agents/bots.ts";
export type { LegalAction, LegalOptions } from "./agents/legal-actions.ts";
export { type LikelyAction, likelyActions } from "./agents/likely-actions.ts";
export type * from "./host/drawable-types.ts";
export * from "./parser/index.ts";
export type { EntityUpdate } from "./saves/mending.ts";
export type { Migration, SavedWorld } from "./saves/migrations.ts";
export { SaveError } from "./saves/read-save.ts";
export type { ActionRecord, Reply } from "./session/reply.ts";
export { MemoryStorage, type Storage, type Transcript } from "./session/storage.ts";
export { createSession, replay, type Session, type SessionOptions } from "./session.ts";
export { aCallback } from "./story/a-callback.ts";
export { timesDone, timesTried } from "./story/action-counts.ts";
export { doing, involving } from "./story/action-rules.ts";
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
  narrateEarly,
  type OrderFailure,
  quietly,
  report,
  tryAloud,
  tryTo,
} from "./story/actions.ts";
export { type Cheat, cheat } from "./story/cheats.ts";
export { describeAction } from "./story/describe-action.ts";
export type { Concern, FindingKind, Inspected, SourceReader } from "./story/doctor-hooks.ts";
export { option } from "./story/game-options.ts";
export { type Globals, globals } from "./story/globals.ts";
export type { storyHooks } from "./story/hooks.ts";
export { inScope, inScopeWith } from "./story/in-scope.ts";
export { notify } from "./story/notifications.ts";
export { clearScreen, link, playMusic, playSound, showPicture, stopMusic, waitForKey } from "./story/presentation.ts";
export { type Choice, confirm } from "./story/questions.ts";
export { request } from "./story/requests.ts";
export { during, type Scene, type SceneDefinition, scene } from "./story/scenes.ts";
export { award, deedsDone, endStory, rank, score, scoreSummary, setScoreNotices, storyEnding } from "./story/score.ts";
export { asPlayer, audienceOf, Character, isShared, presentPlayers } from "./story/shared/players.ts";
export { toActor, toEveryone, toOnlookers } from "./story/shared/readers.ts";
export { isIdle, worldTurn } from "./story/shared/shared-time.ts";
export { forEachPlayer } from "./story/shared/world-events.ts";
export type { Chapter } from "./story/solve-options.ts";
export { recallAction, StoredAction, storeAction } from "./story/stored-actions.ts";
export { type StoryInfo, storyInfo, storyState, thePlayer } from "./story/story-info.ts";
export { advanceClock, clock, type Time, timeOfDay } from "./story/time.ts";
export { isScheduled, schedule, scheduleAt, unschedule } from "./story/timers.ts";
export { Story } from "./story/turn-sequence.ts";
export { barUndo } from "./story/undo-barrier.ts";
export { declaredVerbs, defineVerbOptions, type Verb, type VerbOptions, verb } from "./story/verbs.ts";
export type { Appearance, Status, View } from "./story/view.ts";
export { createStoryReducer, type TurnResult } from "./story-reducer.ts";
export * from "./text/index.ts";
