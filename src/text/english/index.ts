import indefinite from "indefinite";
import pluralize from "pluralize";
import type { Agreement, Language, Pronoun, PronounForm } from "../language.ts";
import { withoutMarks } from "../marks.ts";
import { memoize } from "../memoize.ts";
import { CLOSERS, isAdverb, OPENERS } from "./casual.ts";
import * as numbers from "./numbers.ts";
import { conjugate, gerund } from "./verbs.ts";

const set = (words: string): Set<string> => new Set(words.split(" "));

const phrases = (list: string): Set<string> => new Set(list.split(/,\s*/));

const MINOR = set("and of in on with to from for at by or but");

const ENDING = 40;

const NOBODY: readonly string[] = [];

const forms = (words: string): Record<PronounForm, string> => {
  const [they = "", them = "", their = "", theirs = "", themselves = "", that = they] = words.split(" ");
  return { they, them, their, theirs, themselves, that };
};

const SINGULAR = {
  1: forms("I me my mine myself"),
  2: forms("you you your yours yourself"),
  male: forms("he him his his himself"),
  female: forms("she her her hers herself"),
  nonbinary: forms("they them their theirs themselves"),
  neuter: forms("it it its its itself that"),
};
const PLURAL = {
  1: forms("we us our ours ourselves"),
  2: forms("you you your yours yourselves"),
  3: forms("they them their theirs themselves those"),
};

function pronoun(form: PronounForm, { person, plural, gender }: Agreement): string {
  return (plural ? PLURAL[person] : SINGULAR[person === 3 ? gender : person])[form];
}

/** Where the head noun is: before the first "of" or "in", but last in "salt and pepper shaker". */
function headAt(words: readonly string[]): number {
  const modifier = words.findIndex((word, at) => at > 0 && MINOR.has(word) && word !== "and" && word !== "or");
  return (modifier < 0 ? words.length : modifier) - 1;
}

const plural = memoize((name) => {
  const pieces = name.split(/([ -])/);
  const at = 2 * headAt(pieces.filter((_, place) => place % 2 === 0));
  const head = pieces[at] ?? "";
  // pluralize takes time by the square of a word's length, and only the ending matters.
  return pieces.with(at, head.slice(0, -ENDING) + pluralize.plural(head.slice(-ENDING))).join("");
});

/** The article goes by the first word as it is spoken, whatever quotation marks or styles it wears. */
const withIndefinite = memoize((name) => {
  const spoken = withoutMarks(name).normalize("NFD").replace(/\p{M}/gu, "");
  const [word = ""] = /[\p{L}\p{N}]+/u.exec(spoken) ?? [];
  const said = /^\d+$/.test(word) ? numbers.numberInWords(Number(word)) : word;
  return `${/^(ewe|$)/i.test(said) ? "a" : indefinite(said, { articleOnly: true })} ${name}`;
});

export const english: Language = {
  ...numbers,
  conjugate,
  gerund,
  isAdverb,
  plural,
  pronoun,
  keywords: {
    definite: set("the this that these those"),
    indefinite: set("a an any some either another"),
    minor: MINOR,
    place: set("from in on inside within off under behind"),
    both: set("both"),
    all: set("all everything both every each"),
    of: set("of"),
    except: set("except but excluding besides apart than not"),
    and: set("and , &"),
    stops: set("then . ; ! ?"),
    other: set("other"),
    one: set("one thing"),
    ones: set("ones things"),
    more: set("more else"),
    number: set("number option"),
    polite: set("please kindly"),
    openers: phrases(OPENERS),
    closers: phrases(CLOSERS),
    questions: set("what whats where wheres who whos why how when which is are am was were does did should"),
    me: set("me myself self"),
    you: set("you yourself himself herself"),
    my: set("my our"),
    your: set("your"),
    again: phrases("again, g, try again, try it again, do it again, do that again, once more"),
    oops: set("oops o"),
    yes: set("yes y yeah yep ok okay sure"),
    no: set("no n nope"),
    none: set("none neither nothing cancel nevermind").add("never mind").add("forget it"),
    last: set("last latter"),
    abbreviations: set("mr mrs ms dr st prof a.m p.m"),
  },
  pronouns: new Map<string, Pronoun>([
    ["it", "it"],
    ["that", "it"],
    ["this", "it"],
    ["him", "him"],
    ["her", "her"],
    ["them", "them"],
    ["those", "them"],
    ["these", "them"],
  ]),
  possessives: new Map<string, Pronoun[]>([
    ["its", ["it"]],
    ["his", ["him"]],
    ["her", ["her"]],
    ["their", ["them", "him", "her"]],
  ]),
  head: (words) => words[headAt(words)],
  ownersIn: (word) => (word.length > 2 && word.endsWith("s") ? [word.slice(0, -1), word] : NOBODY),
  startsClause: (word) => word === "and" || word === "but" || word === "or" || word === "then",
  withArticle({ name, proper, plural, article }, form) {
    if (proper) return name;
    if (form === "the") return `the ${name}`;
    if (article !== undefined) return article === "" ? name : `${article} ${name}`;
    return plural ? `some ${name}` : withIndefinite(name);
  },
  counted: ({ name, pluralName }, count, form) =>
    `${form === "the" ? "the " : ""}${numbers.numberInWords(count)} ${pluralName ?? plural(name)}`,
  possessive: (phrase, isPlural) => (isPlural && phrase.endsWith("s") ? `${phrase}'` : `${phrase}'s`),
  join(items, conjunction, serialComma) {
    let joined = items[0] ?? "nothing";
    for (let at = 1; at < items.length; at++) {
      const isLast = at === items.length - 1;
      joined += isLast ? `${serialComma && at > 1 ? "," : ""} ${conjunction} ${items[at]}` : `, ${items[at]}`;
    }
    return joined;
  },
};
