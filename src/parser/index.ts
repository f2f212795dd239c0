export type { Action } from "./command.ts";
export { isVerb } from "./grammar.ts";
export { type GrammarLine, type Mistake, oneOf, type TokenReader } from "./grammar-lines.ts";
export { Likelihood } from "./likelihood.ts";
export { parserSays } from "./problems.ts";
export { notice, noticeLeaving, referents } from "./pronouns.ts";
export { topic } from "./topics.ts";
export { wordsIn } from "./words.ts";
