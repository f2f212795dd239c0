export type { Action } from "./command.ts";
export { type GrammarLine, oneOf, type TokenReader } from "./grammar.ts";
export { Likelihood } from "./hooks.ts";
export { isVerb } from "./match.ts";
export { notice, referents } from "./pronouns.ts";
export { topic, wordsIn } from "./topics.ts";
