// The entry point "rulewright/story": text, the parser and sessions. It is apart from "rulewright" so that a
// program that only dispatches neither loads it nor takes on its function signatures.
export type { Action } from "./parser/command.ts";
export { type GrammarLine, oneOf, type TokenReader } from "./parser/grammar.ts";
export { Likelihood } from "./parser/hooks.ts";
export { isVerb } from "./parser/match.ts";
export { notice, referents } from "./parser/pronouns.ts";
export { topic, wordsIn } from "./parser/topics.ts";
export {
  type ActionResult,
  act,
  actionVariables,
  currentAction,
  describeAction,
  doing,
  first,
  implicitly,
  quietly,
  recallAction,
  report,
  StoredAction,
  storeAction,
  timesDone,
  tryTo,
} from "./session/actions.ts";
export type { Migration } from "./session/migrations.ts";
export type { Reply } from "./session/reply.ts";
export { request } from "./session/requests.ts";
export { SaveError } from "./session/saves.ts";
export { during, type Scene, type SceneDefinition, scene } from "./session/scenes.ts";
export { award, endStory, rank, score, scoreSummary, setScoreNotices, storyEnding } from "./session/score.ts";
export { confirm, type Status, Story } from "./session/sequence.ts";
export { createSession, replay, type Session, type SessionOptions } from "./session/session.ts";
export { MemoryStorage, type Storage, type Transcript } from "./session/storage.ts";
export { type StoryInfo, storyInfo, thePlayer } from "./session/story.ts";
export { advanceClock, clock, isScheduled, schedule, scheduleAt, timeOfDay, unschedule } from "./session/time.ts";
export { english } from "./text/english/index.ts";
export { type Language, language } from "./text/language.ts";
export { asPlainText, type Span, type Style } from "./text/marks.ts";
export { Named, type Narration, nameOf } from "./text/names.ts";
export { collectingMentions, responses, stockResponses, tell, text, textFor } from "./text/prose.ts";
export { checkTemplate } from "./text/template.ts";
