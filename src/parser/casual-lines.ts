// Finds the command inside a line such as "I'd like to take the hat quickly", once the line has failed to parse.
import { language } from "../text/current-language.ts";
import { tidied } from "./fallback-readings.ts";
import { beginsCommand, isVerb } from "./grammar.ts";
import type { Lexicon } from "./lexicon.ts";
import { Matcher } from "./match.ts";
import { Problem, parserSays } from "./problems.ts";
import { type Token, wordsOf } from "./words.ts";

type Tokens = readonly Token[];

const MAX_PHRASE = 4;
/** How many phrases are taken from each end, which bounds the readings that are tried. */
const MAX_PHRASES = 7;

/** The tokens, and then the same with one phrase after another taken from an end. */
function trimmings(tokens: Tokens, phrases: ReadonlySet<string>, end: "start" | "end"): Tokens[] {
  const found = [tokens];
  const [and] = language().keywords.and;
  for (let rest = tokens; found.length <= MAX_PHRASES; found.push(rest)) {
    const isPhrase = (length: number): boolean => {
      const part = end === "start" ? rest.slice(0, length) : rest.slice(-length);
      const words = wordsOf(part).join(" ");
      // "Go get it" is "go and get it".
      const lacksAnd = phrases.has(`${words} ${and}`) && isVerb(rest[length]?.word ?? "");
      return !part.some(({ isQuoted }) => isQuoted) && (phrases.has(words) || words === "," || lacksAnd);
    };
    let length = Math.min(MAX_PHRASE, rest.length - 1);
    while (length > 0 && !isPhrase(length)) length--;
    if (length <= 0) break;
    rest = end === "start" ? rest.slice(length) : rest.slice(0, -length);
  }
  return found;
}

/** In "x ghostly figure" the word is part of a name, even if no such figure is here. */
function withoutAdverbs(tokens: Tokens, lexicon: Lexicon): Tokens {
  const names = lexicon.words();
  const isAdverb = ({ word, isQuoted }: Token, at: number): boolean =>
    language().isAdverb(word) &&
    !isQuoted &&
    !names.has(word) &&
    (at === 0 ||
      isVerb(tokens[at + 1]?.word ?? "") ||
      !names.has(tokens[at + 1]?.word ?? "") ||
      isMinor(tokens[at + 1]));
  return tokens.filter((token, at) => !isAdverb(token, at));
}

function isMinor(token: Token | undefined): boolean {
  const { minor, definite } = language().keywords;
  return minor.has(token?.word ?? "") || definite.has(token?.word ?? "");
}

/** The command inside. It may have a fault of its own, which is then the one to tell of. */
export function readCasually(typed: Tokens, lexicon: Lexicon): Tokens | undefined {
  const { openers, closers, questions } = language().keywords;
  const [first = "", second = ""] = wordsOf(typed);
  // "Should I eat it?" only asks, though "I should eat it" is a command.
  if (questions.has(first) && openers.has(first) && openers.has(second)) return undefined;
  const plain = withoutAdverbs(typed, lexicon);
  const last = typed.at(-1);
  // The end of "talk to Beverly" only looks like an adverb, so no noun is guessed or asked for in its place.
  const mayStopShort = plain.at(-1) === last || closers.has(last?.word ?? "");
  const fits = (tokens: Tokens): boolean => {
    // "I" by itself is a command, but not the one that "I really" was going to be.
    const isOpener = tokens.length === 1 && tokens[0] === typed[0] && openers.has(first);
    if (tokens.length === 0 || tokens.length === typed.length || isOpener) return false;
    const match = new Matcher(tokens, lexicon).match();
    return !(match instanceof Problem) && (mayStopShort || !match.isIncomplete);
  };
  const starts = trimmings(plain, openers, "start").reverse();
  for (const start of starts) {
    const found = trimmings(start, closers, "end").find(fits);
    if (found) return tidied(found) ?? found;
  }
  const [inner = plain] = starts;
  const word = inner[0]?.word ?? "";
  const isWrapped = plain.length - inner.length > 1 && !questions.has(first);
  return inner !== plain && (isWrapped || isVerb(word) || beginsCommand(word, lexicon.actor)) ? inner : undefined;
}

/** A question that fits no grammar line is not told that its verb is unknown. */
export function asQuestion(tokens: Tokens, problem: Problem): Problem {
  const isQuestion = language().keywords.questions.has(tokens[0]?.word ?? "");
  return isQuestion && problem.at < 2 && problem.isMisread
    ? new Problem(problem.at, parserSays.question, true)
    : problem;
}
