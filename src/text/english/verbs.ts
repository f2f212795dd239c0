import gerunds from "english-verbs-gerunds/dist/gerunds.json" with { type: "json" };
import { getConjugation, getIngPart, mergeVerbsData, type VerbsInfo } from "english-verbs-helper";
import irregulars from "english-verbs-irregular/dist/verbs.json" with { type: "json" };
import { lazy } from "../../world/lazy.ts";
import type { Agreement, Tense } from "../language.ts";
import { memoize } from "../memoize.ts";

/** "I", "it" and "they": the only subjects that an English verb tells apart. */
const SUBJECTS = [0, 2, 5] as const;
type Subject = (typeof SUBJECTS)[number];

const verbs = lazy((): VerbsInfo => Object.setPrototypeOf(mergeVerbsData(irregulars, gerunds), null));

export const gerund = (verb: string): string => getIngPart(verbs(), verb);

function inflect(verb: string, form: "PRESENT" | "PAST" | "PARTICIPLE_PAST", subject: Subject): string {
  // The word lists give a doubled consonant only for the -ing form.
  const doubled = verb + verb.at(-1);
  if (form !== "PRESENT" && !verbs()[verb]?.[0] && gerund(verb) === `${doubled}ing`) return `${doubled}ed`;
  return getConjugation(verbs(), verb, form, subject, {});
}

const CONTRACTED: Record<string, string> = {
  am: "'m",
  is: "'s",
  are: "'re",
  has: "'s",
  have: "'ve",
  had: "'d",
  will: "'ll",
  would: "'d",
};
const NEGATED: Record<string, string> = { am: "am not", may: "may not", can: "can't", will: "won't" };
const MODALS = ["could", "may", "might", "must", "should", "would"];
/** Authors write a verb as it would follow "you", or whichever of these comes to mind. */
const BASES: Record<string, string> = {
  ...{ are: "be", is: "be", am: "be", "'re": "be", "'m": "be", "'s": "be" },
  ...{ has: "have", "'ve": "have", does: "do", ca: "can", wo: "will", "'ll": "will", "'d": "would" },
};

const own = (table: Record<string, string>, word: string): string | undefined =>
  Object.hasOwn(table, word) ? table[word] : undefined;

/** The verb's words in a tense. The first is the one that a "not" would attach to. */
function wordsOf(verb: string, subject: Subject, tense: Tense): string[] {
  if (MODALS.includes(verb)) return [verb];
  if (verb === "will") return [tense.startsWith("past") ? "would" : "will"];
  if (verb === "can") {
    return tense === "present" ? ["can"] : tense === "past" ? ["could"] : [...wordsOf("be", subject, tense), "able to"];
  }
  if (tense === "future") return ["will", verb];
  const simple = tense.startsWith("past") ? "PAST" : "PRESENT";
  if (!tense.endsWith("perfect")) return [inflect(verb, simple, subject)];
  return [inflect("have", simple, subject), inflect(verb, "PARTICIPLE_PAST", subject)];
}

function conjugateFor(written: string, subject: Subject, tense: Tense): string {
  const [head = "", ...rest] = written
    .replaceAll("’", "'")
    .replace(/^cannot\b/, "can't")
    .split(" ");
  const isNegative = head.endsWith("n't");
  const stem = isNegative ? head.slice(0, -3) : head;
  let verb = own(BASES, stem) ?? stem;
  // "doesn't open", but "hasn't opened".
  if (isNegative && verb === "do" && rest.length > 0 && tense !== "present" && tense !== "past")
    verb = rest.shift() as string;
  const [first = "", ...others] = wordsOf(verb, subject, tense);
  const contracted = own(CONTRACTED, first) ?? ` ${first}`;
  const lead = isNegative ? (own(NEGATED, first) ?? `${first}n't`) : head.startsWith("'") ? contracted : first;
  return [lead, ...others, ...rest].join(" ");
}

const formsOf = memoize((written) => {
  const inTense = (tense: Tense): string[] => SUBJECTS.map((subject) => conjugateFor(written, subject, tense));
  const tenses: Tense[] = ["present", "past", "perfect", "past perfect", "future"];
  return Object.fromEntries(tenses.map((tense) => [tense, inTense(tense)])) as Record<Tense, string[]>;
});

export function conjugate(written: string, { person, plural }: Agreement, tense: Tense): string {
  return formsOf(written)[tense][plural || person === 2 ? 2 : person === 1 ? 0 : 1] as string;
}
