export { Dialogue } from "./dialogue.ts";
export { bringUp } from "./exchange.ts";
export { forget, knowing, knows, Learnt, learn } from "./knowledge.ts";
export type { MenuItem } from "./options.ts";
export {
  type About,
  type DialogueNode,
  type Lines,
  type NodeOptions,
  node,
  type Reply,
  type ReplyOptions,
  reply,
  type Speaker,
  type SpeakerOptions,
  speaker,
} from "./replies.ts";
export { beginConversation, endConversation, hasJustSpoken, isTalking, nodeOf, partnerOf } from "./state.ts";
export { type Subject, type SubjectOptions, subject } from "./subjects.ts";
