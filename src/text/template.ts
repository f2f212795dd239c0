import { LoadError } from "../rules/errors.ts";
import { hash } from "../world/hash.ts";
import { didYouMean } from "../world/suggest.ts";
import { inPlaceOfInform } from "./inform-substitutions.ts";
import type { PronounForm } from "./language.ts";
import { STYLES, type Style } from "./marks.ts";
import { memoize } from "./memoize.ts";

const PRONOUNS: readonly string[] = ["they", "them", "their", "theirs", "themselves", "that"] satisfies PronounForm[];
const FORMS = ["the", "a", "either", "listed", "lines", "words", "time", "hour"] as const;
const KNOWN_FORMS = [...FORMS, ...PRONOUNS];
const NAMING_TAGS = ["picture", "sound", "music", "link", "span", "block"];
const VARIANTS = ["cycle", "stopping", "shuffled", "random", "first"] as const;
const MAX_NESTING = 50;
const MAX_ALTERNATIVES = 30;
const MAX_VARIANTS = 200;
const MAX_TAG = 300;

type Form = (typeof FORMS)[number] | PronounForm | "bare";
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

interface VerbNode {
  readonly kind: "verb";
  readonly verb: string;
  readonly subject: string | undefined;
  readonly isCapital: boolean;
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

/** {picture}, {sound} or {music}. */
export interface MediaNode {
  readonly kind: "media";
  readonly tag: "picture" | "sound" | "music";
  readonly called: string;
}

/** {span} or {block}. */
export interface OwnStyleNode {
  readonly kind: "ownStyle";
  readonly tag: "span" | "block";
  readonly called: string;
  readonly branches: Node[][];
}

/** Each is two words or more, since one would be a slot. */
const SIGNALS = { "stop music": "music", "clear screen": "clear", "wait for key": "wait" } as const;

export type Node =
  | string
  | SlotNode
  | VerbNode
  | { readonly kind: "style"; readonly style: Style; readonly branches: Node[][] }
  | { readonly kind: "plural"; readonly name: string; readonly noun: string; readonly isCapital: boolean }
  | IfNode
  | VariantNode
  | MediaNode
  | OwnStyleNode
  | { readonly kind: "signal"; readonly cue: (typeof SIGNALS)[keyof typeof SIGNALS] }
  | { readonly kind: "link"; readonly command: string | undefined; readonly branches: Node[][] };

type Block = Extract<Node, { branches: Node[][] }>;

export class TemplateError extends LoadError {
  override name = "TemplateError";
  constructor(problem: string, source: string) {
    super(`${problem} In the template: ${source.length > 80 ? `${source.slice(0, 79)}…` : source}`);
  }
}

/** A doubled bracket, a tag, a verb, a stretch of text, or a bracket by itself. */
const PIECES = /\{\{|\[\[|\}\}|\]\]|\{[^{}]*\}|\[[^[\]]*\]|[^{[}\]]+|./gs;

export const parseTemplate: (source: string) => readonly Node[] = memoize((source) => {
  try {
    return new TemplateReader(source).root;
  } catch (error) {
    throw error instanceof Malformed ? new TemplateError(error.message, source) : error;
  }
});

/** A problem without its template, which the remembered readers of slots and verbs do not know. */
class Malformed extends Error {}

function fail(problem: string): never {
  throw new Malformed(problem);
}

class TemplateReader {
  readonly root: Node[] = [];
  /** Where the next node goes. */
  private nodes = this.root;
  private readonly open: { tag: string; block: Block; sentence: number; outer: Node[] }[] = [];
  private sentence = 0;
  private variants = 0;
  private fingerprint: string | undefined = undefined;
  private index = 0;

  constructor(private readonly source: string) {
    source.match(PIECES)?.forEach(this.read, this);
    if (this.open[0]) fail(`{${this.open[0].tag}} is never closed.`);
  }

  private read(piece: string): void {
    const first = piece.charAt(0);
    if (piece === first + first && "{[]}".includes(first)) this.nodes.push(first);
    else if (first === "{" || first === "[") {
      if (piece === first) fail(`A "${first}" is never closed. Write "${first}${first}" for the character itself.`);
      const inside = piece.slice(1, -1);
      if (inside.length > MAX_TAG) fail(`A tag or a verb has more than ${MAX_TAG} characters.`);
      if (first === "[") this.addVerb(inside);
      else if (inside.startsWith("/")) this.close(inside);
      else if (inside === "else" || inside === "or") this.branch(inside);
      else this.addTag(inside);
    } else {
      this.nodes.push(piece);
      if (/[.!?;\n]/.test(piece)) this.sentence++;
    }
    this.index += piece.length;
  }

  private close(tag: string): void {
    const inner = this.open.pop();
    if (inner?.tag !== tag.slice(1)) fail(`{${tag}} closes nothing${inner ? `; {${inner.tag}} is open` : ""}.`);
    this.nodes = inner.outer;
  }

  private branch(tag: "else" | "or"): void {
    const inner = this.open.at(-1);
    if (inner?.block.kind !== (tag === "else" ? "if" : "variant")) fail(`{${tag}} is out of place.`);
    const room = tag === "else" ? 2 : MAX_ALTERNATIVES;
    this.nodes = [];
    if (inner.block.branches.push(this.nodes) > room) fail(`{${inner.tag}} has more than ${room} alternatives.`);
    this.sentence = inner.sentence;
  }

  private addTag(tag: string): void {
    const { nodes, sentence } = this;
    const block = isVariation(tag) ? this.variant(tag) : (this.link(tag) ?? readBlock(tag));
    nodes.push(block ?? readCue(tag) ?? readPlural(tag) ?? readSlot(tag, sentence));
    if (block === undefined) return;
    this.nodes = block.branches[0] as Node[];
    const depth = this.open.push({ tag: tag.split(" ")[0] as string, block, sentence, outer: nodes });
    if (depth > MAX_NESTING) fail(`Tags are nested more than ${MAX_NESTING} deep.`);
  }

  /** With no {/link}, {link} is a slot. */
  private link(tag: string): Block | undefined {
    const isLink = tag.startsWith("link ") || (tag === "link" && this.source.includes("{/link}", this.index));
    return isLink ? { kind: "link", command: tag.slice("link ".length) || undefined, branches: [[]] } : undefined;
  }

  private variant(variation: Variation): VariantNode {
    if (++this.variants > MAX_VARIANTS) fail(`There are more than ${MAX_VARIANTS} variants.`);
    this.fingerprint ??= hash(this.source);
    return { kind: "variant", variation, key: `${this.fingerprint}.${this.index}`, branches: [[]] };
  }

  private addVerb(written: string): void {
    const { nodes } = this;
    const verb = readVerb(written);
    // The subject is the slot just before, give or take an adverb.
    const last = nodes.at(-1);
    const gap = typeof last === "string" ? last : "";
    const slot = typeof last === "string" ? nodes.at(-2) : last;
    if (verb.subject === undefined && typeof slot === "object" && slot.kind === "slot") {
      const canBeSubject = !slot.isPossessive && slot.form !== "their" && slot.form !== "them";
      if (canBeSubject && /^ ?(\p{L}+ )?$/u.test(gap)) slot.beforeVerb = gap.trim();
    }
    nodes.push(verb);
  }
}

const CONDITION = /^if (not )?([^\s<>=!]+)(?: is (not )?(\S+)| ?([<>!]=|[<>=]) ?([^\s<>=!]+))?$/;

function readBlock(tag: string): Block | undefined {
  if (Object.hasOwn(STYLES, tag)) return { kind: "style", style: STYLES[tag as keyof typeof STYLES], branches: [[]] };
  const [, own, called] = /^(span|block) (\S+)$/.exec(tag) ?? [];
  if (called) return { kind: "ownStyle", tag: own as OwnStyleNode["tag"], called, branches: [[]] };
  if (!tag.startsWith("if ")) return undefined;
  const [, not, name, isNot, guard, sign, operand = ""] = CONDITION.exec(tag) ?? [];
  if (name === undefined)
    fail(`{${tag}} should read {if NAME}, {if not NAME}, {if NAME is GUARD} or {if NAME > NUMBER}.`);
  const other = Number.isNaN(Number(operand)) ? operand : Number(operand);
  const comparison = sign === undefined ? undefined : { sign: sign as keyof typeof COMPARISONS, other };
  return { kind: "if", name, guard, comparison, isNegated: Boolean(not) !== Boolean(isNot), branches: [[]] };
}

function readCue(tag: string): Node | undefined {
  if (Object.hasOwn(SIGNALS, tag)) return { kind: "signal", cue: SIGNALS[tag as keyof typeof SIGNALS] };
  const [, kind, called] = /^(picture|sound|music) (.+)$/.exec(tag) ?? [];
  return called ? { kind: "media", tag: kind as MediaNode["tag"], called } : undefined;
}

function readPlural(tag: string): Node | undefined {
  const [, initial, name, noun] = /^([pP])lural (\S+) (\S.*)$/.exec(tag) ?? [];
  return name && noun ? { kind: "plural", name, noun, isCapital: initial === "P" } : undefined;
}

function readSlot(tag: string, sentence: number): SlotNode {
  const { form, name, isCapital, isPossessive } = partsOfSlot(tag);
  return { kind: "slot", form, name, isCapital, isPossessive, sentence, beforeVerb: undefined };
}

// A library's responses use the same few slots and verbs over and over, so each is read once.
const partsOfSlot = memoize((tag) => {
  const isPossessive = /['’]s$/.test(tag);
  const words = tag.charAt(0).toLowerCase() + tag.slice(1, isPossessive ? -2 : undefined);
  const [first = "", second, extra] = words.split(" ");
  if (first === "" || extra !== undefined || (second !== undefined && !KNOWN_FORMS.includes(first))) {
    const hint = didYouMean(tag, Object.keys(SIGNALS)) || didYouMean(first, [...KNOWN_FORMS, ...NAMING_TAGS]);
    fail(`{${tag}} is not understood.${hint}`);
  }
  const isBare = second === undefined && !PRONOUNS.includes(first);
  const form: Form = isBare ? "bare" : (first as Form);
  return { form, name: isBare ? first : second, isCapital: /^\p{Lu}/u.test(tag), isPossessive };
});

const readVerb = memoize((written): VerbNode => {
  const instead = inPlaceOfInform(written);
  if (instead) fail(`[${written}] is not a verb. Write ${instead}, or "[[" for the character itself.`);
  const [, verb, subject] = /^(?!n['’]t)(['’]?\p{L}[\p{L}'’ -]*)(?::(\S+))?$/u.exec(written) ?? [];
  if (verb === undefined) fail(`[${written}] is not a verb. Write "[[" for the character itself.`);
  return { kind: "verb", verb: verb.toLowerCase(), subject, isCapital: /^\p{Lu}/u.test(verb) };
});

/** Throws if a template is malformed, so that a library can report it at load and not in play. */
export function checkTemplate(source: string): void {
  if (/[{[]/.test(source)) parseTemplate(source);
}
