import { LoadError } from "../rules/errors.ts";
import { hash } from "../world/hash.ts";
import { didYouMean } from "../world/suggest.ts";
import type { PronounForm } from "./language.ts";
import { STYLES, type Style } from "./marks.ts";
import { remember } from "./remember.ts";

const PRONOUNS: readonly string[] = ["they", "them", "their", "theirs", "themselves", "that"] satisfies PronounForm[];
const FORMS = ["the", "a", "either", "listed", "lines", "words", "time", "hour"] as const;
const VARIANTS = ["cycle", "stopping", "shuffled", "random", "first"] as const;
const MAX_NESTING = 50;
const MAX_ALTERNATIVES = 30;
const MAX_VARIANTS = 200;
const MAX_TAG = 300;

export type Form = (typeof FORMS)[number] | PronounForm | "bare";
export type Variation = (typeof VARIANTS)[number];

export const isPronoun = (form: Form): form is PronounForm => PRONOUNS.includes(form);

const isVariation = (tag: string): tag is Variation => VARIANTS.includes(tag as Variation);

export interface SlotNode {
  readonly kind: "slot";
  readonly form: Form;
  /** None for a pronoun that stands for the last thing named. */
  readonly name: string | undefined;
  readonly isCapital: boolean;
  readonly isPossessive: boolean;
  /** Which of the template's sentences it is in. A subject is "itself" only within its own. */
  readonly sentence: number;
  /** If a verb follows, the word in between, or "". */
  beforeVerb: string | undefined;
}

export const COMPARISONS = {
  "=": (one: number, other: number) => one === other,
  "!=": (one: number, other: number) => one !== other,
  "<": (one: number, other: number) => one < other,
  "<=": (one: number, other: number) => one <= other,
  ">": (one: number, other: number) => one > other,
  ">=": (one: number, other: number) => one >= other,
};

export interface IfNode {
  readonly kind: "if";
  readonly name: string;
  readonly guard: string | undefined;
  /** `other` is a number, or the name of one. */
  readonly comparison: { readonly sign: keyof typeof COMPARISONS; readonly other: number | string } | undefined;
  readonly isNegated: boolean;
  readonly branches: Node[][];
}

export interface VariantNode {
  readonly kind: "variant";
  readonly variation: Variation;
  readonly key: string;
  readonly branches: Node[][];
}

export type Node =
  | string
  | SlotNode
  | { readonly kind: "verb"; readonly verb: string; readonly subject: string | undefined; readonly isCapital: boolean }
  | { readonly kind: "style"; readonly style: Style; readonly branches: Node[][] }
  | { readonly kind: "plural"; readonly name: string; readonly noun: string; readonly isCapital: boolean }
  | IfNode
  | VariantNode;

type Block = Extract<Node, { branches: Node[][] }>;

export class TemplateError extends LoadError {
  override name = "TemplateError";
  constructor(problem: string, source: string) {
    super(`${problem} In the template: ${source.length > 80 ? `${source.slice(0, 79)}…` : source}`);
  }
}

const PIECES = /(\{\{|\[\[|\}\}|\]\])|\{([^{}]*)\}|\[([^[\]]*)\]|([{[])|[^{[}\]]+|./gs;

export const parseTemplate: (source: string) => readonly Node[] = remember((source) => {
  const root: Node[] = [];
  const open: { tag: string; block: Block; sentence: number }[] = [];
  let sentence = 0;
  let variants = 0;
  const fail = (problem: string): never => {
    throw new TemplateError(problem, source);
  };
  let fingerprint: string | undefined;
  const keyAt = (index: number): string => {
    fingerprint ??= hash(source);
    return `${fingerprint}.${index}`;
  };

  for (const { 0: piece, 1: doubled, 2: tag, 3: verb, 4: stray, index } of source.matchAll(PIECES)) {
    const inner = open.at(-1);
    const nodes = inner?.block.branches.at(-1) ?? root;
    if (stray) fail(`A "${stray}" is never closed. Write "${stray}${stray}" for the character itself.`);
    if ((tag ?? verb ?? "").length > MAX_TAG) fail(`A tag or a verb has more than ${MAX_TAG} characters.`);
    if (verb !== undefined) nodes.push(readVerb(verb, nodes, fail));
    else if (tag === undefined) {
      nodes.push(doubled?.[0] ?? piece);
      if (/[.!?;\n]/.test(piece)) sentence++;
    } else if (tag.startsWith("/")) {
      if (open.pop()?.tag !== tag.slice(1)) fail(`{${tag}} closes nothing${inner ? `; {${inner.tag}} is open` : ""}.`);
    } else if (tag === "else" || tag === "or") {
      const room =
        inner?.block.kind === "if" && tag === "else"
          ? 2
          : inner?.block.kind === "variant" && tag === "or"
            ? MAX_ALTERNATIVES
            : 0;
      if (room === 0) fail(`{${tag}} is out of place.`);
      if ((inner?.block.branches.push([]) ?? 0) > room) fail(`{${inner?.tag}} has more than ${room} alternatives.`);
      sentence = inner?.sentence ?? 0;
    } else {
      const block = readBlock(tag, () => keyAt(index), fail);
      if (block?.kind === "variant" && ++variants > MAX_VARIANTS) fail(`There are more than ${MAX_VARIANTS} variants.`);
      nodes.push(block ?? readPlural(tag) ?? readSlot(tag, sentence, fail));
      if (block && open.push({ tag: tag.split(" ", 1)[0] as string, block, sentence }) > MAX_NESTING) {
        fail(`Tags are nested more than ${MAX_NESTING} deep.`);
      }
    }
  }
  if (open[0]) fail(`{${open[0].tag}} is never closed.`);
  return root;
});

const CONDITION = /^if (not )?([^\s<>=!]+)(?: is (not )?(\S+)| ?([<>!]=|[<>=]) ?([^\s<>=!]+))?$/;

type Fail = (problem: string) => never;

function readBlock(tag: string, key: () => string, fail: Fail): Block | undefined {
  if (Object.hasOwn(STYLES, tag)) return { kind: "style", style: STYLES[tag as keyof typeof STYLES], branches: [[]] };
  if (isVariation(tag)) return { kind: "variant", variation: tag, key: key(), branches: [[]] };
  if (!tag.startsWith("if ")) return undefined;
  const [, not, name, isNot, guard, sign, operand = ""] = CONDITION.exec(tag) ?? [];
  if (name === undefined)
    return fail(`{${tag}} should read {if NAME}, {if not NAME}, {if NAME is GUARD} or {if NAME > NUMBER}.`);
  const other = Number.isNaN(Number(operand)) ? operand : Number(operand);
  const comparison = sign === undefined ? undefined : { sign: sign as keyof typeof COMPARISONS, other };
  return { kind: "if", name, guard, comparison, isNegated: Boolean(not) !== Boolean(isNot), branches: [[]] };
}

function readPlural(tag: string): Node | undefined {
  if (!tag.startsWith("lural ", 1)) return undefined;
  const [, initial, name, noun] = /^([pP])lural (\S+) (\S.*)$/.exec(tag) ?? [];
  return name && noun ? { kind: "plural", name, noun, isCapital: initial === "P" } : undefined;
}

function readSlot(tag: string, sentence: number, fail: Fail): SlotNode {
  const isCapital = /^\p{Lu}/u.test(tag);
  const isPossessive = /['’]s$/.test(tag);
  const [first = "", second, extra] = (tag.charAt(0).toLowerCase() + tag.slice(1, isPossessive ? -2 : undefined)).split(
    " ",
  );
  const known = [...FORMS, ...PRONOUNS];
  if (first === "" || extra !== undefined || (second !== undefined && !known.includes(first))) {
    fail(`{${tag}} is not understood.${didYouMean(first, known)}`);
  }
  const isBare = second === undefined && !PRONOUNS.includes(first);
  return {
    kind: "slot",
    form: isBare ? "bare" : (first as Form),
    name: isBare ? first : second,
    isCapital,
    isPossessive,
    sentence,
    beforeVerb: undefined,
  };
}

function readVerb(written: string, before: readonly Node[], fail: Fail): Node {
  const [, verb, subject] = /^(?!n['’]t)(['’]?\p{L}[\p{L}'’ -]*)(?::(\S+))?$/u.exec(written) ?? [];
  if (verb === undefined) return fail(`[${written}] is not a verb. Write "[[" for the character itself.`);
  // The subject is the slot just before, give or take an adverb.
  const [slot, gap = ""] = typeof before.at(-1) === "string" ? before.slice(-2) : before.slice(-1);
  if (subject === undefined && typeof slot === "object" && slot.kind === "slot") {
    const canBeSubject = !slot.isPossessive && slot.form !== "their" && slot.form !== "them";
    if (canBeSubject && /^ ?(\p{L}+ )?$/u.test(gap as string)) slot.beforeVerb = (gap as string).trim();
  }
  return { kind: "verb", verb: verb.toLowerCase(), subject, isCapital: /^\p{Lu}/u.test(verb) };
}

/** Throws if a template is malformed, so that a library can report it at load and not in play. */
export function checkTemplate(source: string): void {
  if (/[{[]/.test(source)) parseTemplate(source);
}
