// The lines of a transcript, such as "? has brass key", that check a reply without fixing its wording.
import type { ActionRecord } from "../../session/reply.ts";
import { CHECKS } from "../../session/transcript-format.ts";
import { didYouMean } from "../../world/suggest.ts";
import { indentedText } from "../common/wording.ts";

export interface Check {
  readonly kind: (typeof CHECKS)[number];
  /** The words to look for, or an action's name. */
  readonly about: string;
  readonly written: string;
  readonly line: number;
}

/** A command of a transcript, with what came of it. */
interface Outcome {
  readonly command: string | null;
  readonly line: number;
  readonly text: string;
  readonly checks: readonly Check[];
  readonly actual: string;
  readonly actions: readonly ActionRecord[];
}

export function readCheck(written: string, line: number): Check | undefined {
  const [, word, about = ""] = /^\? +(\w+)\b:? *(.*)$/.exec(written) ?? [];
  const kind = CHECKS.find((one) => one === word);
  return kind && { kind, about, written, line };
}

/** With a space at each end, so that only whole words are found in it. */
const wordsOf = (text: string): string =>
  ` ${
    text
      .normalize()
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu)
      ?.join(" ") ?? ""
  } `;

function judgeWords({ kind, about }: Check, reply: string): string | undefined {
  if (wordsOf(about).trim() === "") return `"? ${kind}" needs some words after it.`;
  if (wordsOf(reply).includes(wordsOf(about)) === (kind === "has")) return undefined;
  return kind === "has" ? `The reply does not have "${about}".` : `The reply has "${about}", and should not.`;
}

function judgeActions({ kind, about }: Check, all: readonly ActionRecord[]): string | undefined {
  const wanted = kind === "succeeds" ? "succeed" : "fail";
  if (all.length === 0) return `An action should ${wanted}, but the line led to none.`;
  const actions = all.filter(({ name }) => about === "" || name === about);
  const names = (some: readonly ActionRecord[]): string =>
    [...new Set(some.map(({ name }) => `"${name}"`))].join(" and ");
  if (actions.length === 0) return `The action "${about}" should ${wanted}, but the line led to ${names(all)}.`;
  const failed = actions.filter(({ ok }) => !ok);
  if (kind === "succeeds") return failed.length === 0 ? undefined : `${names(failed)} should succeed, but failed.`;
  return failed.length > 0 ? undefined : `${names(actions)} should fail, but succeeded.`;
}

function judge(check: Check, { actual, actions }: Outcome): string | undefined {
  if (check.kind === "anything") return undefined;
  return check.kind === "has" || check.kind === "lacks" ? judgeWords(check, actual) : judgeActions(check, actions);
}

/** A misspelt check would be read as the game's text, and an update would then write over it. */
function misspeltChecks({ text, actual, line }: Outcome): { line: number; message: string }[] {
  return [...text.matchAll(/^\? *(\p{L}+).*/gmu)].flatMap(([written, word = ""]) => {
    if (actual.includes(written)) return [];
    const hint = didYouMean(word.toLowerCase(), CHECKS) || ` The checks are ${CHECKS.join(", ")}.`;
    return { line, message: `"${written}" is not a check, which is "?", a space and its name in lower case.${hint}` };
  });
}

/** Lines that the author meant to keep, but which are read as the game's text. */
const MISPLACED: readonly (readonly [RegExp, string])[] = [
  [/^\s*#+ *\p{L}/u, 'is not a comment. Begin one with "# " at the top of the file, or with "> * " anywhere.'],
  [/^\s+[>?] *\p{L}/u, "is indented. A command or a check begins at the very start of its line."],
];

/** An update would write over these too. They are not reported where the game itself says such a line. */
function misplacedLines({ text, actual, line }: Outcome): { line: number; message: string }[] {
  return MISPLACED.flatMap(([pattern, problem]) => {
    const linesOf = (reply: string): string[] => reply.split("\n").filter((one) => pattern.test(one));
    const written = linesOf(actual).length === 0 ? linesOf(text) : [];
    return written.map((one) => ({ line, message: `"${one.trim()}" ${problem}` }));
  });
}

/** What is wrong, for each check that the reply does not pass. */
export function failedChecks(outcome: Outcome): { line: number; message: string }[] {
  const { command, checks, actual } = outcome;
  const heading = command === null ? "(the opening)" : `> ${command}`;
  const reply = actual === "" ? "The game said nothing." : `The game said:\n${indentedText(actual)}`;
  const failed = checks.flatMap((check) => {
    const problem = judge(check, outcome);
    return problem ? { line: check.line, message: `${heading}\n${check.written}\n${problem} ${reply}` } : [];
  });
  return [...misspeltChecks(outcome), ...misplacedLines(outcome), ...failed];
}
