// How a grammar line is written, and what it is compiled to.
import { testFor } from "../rules/derived.ts";
import { LoadError } from "../rules/errors.ts";
import type { LoadedModule } from "../rules/module.ts";
import type { Wording } from "../rules/speech.ts";
import { language } from "../text/current-language.ts";
import { memoize } from "../text/memoize.ts";
import { checkTemplate } from "../text/template.ts";
import type { Entity } from "../world/entity.ts";
import { didYouMean } from "../world/suggest.ts";
import { tokenize, wordsOf } from "./words.ts";

export interface LineOptions {
  readonly line: string;
  /** The line is understood only while this holds. */
  readonly when?: ((actor: Entity, words: string) => boolean) | undefined;
  /** The first two slots are typed in the opposite order to the action's nouns: "give Bob the hat". */
  readonly reversed?: boolean;
  /** Its verb is never suggested or completed. */
  readonly secret?: boolean;
  /** While it is the latest line for its first word, no full stop or THEN ends a command that begins with that. */
  readonly wholeLine?: boolean;
}

export type GrammarLine = string | LineOptions;

/** A line that only gets a reply, and takes no time. */
export interface Mistake extends Omit<LineOptions, "secret" | "wholeLine"> {
  /** A template, or a response. The line's first two slots fill `thing` and `other`. */
  readonly reply: string | Wording;
}

/** Reads words as a value for a slot, or gives `undefined`. `typed` is the same words as the player wrote them. */
export interface TokenReader {
  (words: readonly string[], typed: string, actor: Entity): unknown;
  /** The words to suggest for a typo. With none, a token's words stay secret. */
  suggestions?: (actor: Entity) => Iterable<string>;
  /** All that it reads, if that can be listed, for an author's list of actions. */
  phrases?: readonly string[];
  /** All that it gives, if that can be listed. */
  values?: readonly unknown[];
  /** The slot whose values it gives, such as "direction". A verb's rules then know the noun by that name. */
  standsFor?: string;
}

export interface Literal {
  readonly kind: "literal";
  readonly words: readonly string[];
  readonly isOptional: boolean;
}

export interface ThingSlot {
  readonly kind: "thing" | "things" | "source";
  /** What makes a thing a likely one, and one that ALL includes. */
  readonly hint: ((thing: Entity) => boolean) | undefined;
  /** What a thing must be for the line to match at all. */
  readonly filter: ((thing: Entity) => boolean) | undefined;
  /** The name of a wider scope. */
  readonly range: string | undefined;
}

export interface ValueSlot {
  readonly kind: "value";
  readonly name: string;
  readonly read: TokenReader;
}

export type Slot = ThingSlot | ValueSlot | { readonly kind: "command" | "text" | "raw" };
export type Element = Literal | Slot;

export const isThingSlot = (element: Element): element is ThingSlot => "hint" in element;

/** The actor, and a noun for each slot. */
export const arityOf = ({ elements }: CompiledLine): number =>
  1 + elements.filter(({ kind }) => kind !== "literal" && kind !== "source").length;

export interface CompiledLine extends LineOptions {
  readonly verb: string;
  readonly module: string;
  /** For a mistake. */
  readonly reply: string | Wording | undefined;
  readonly hasText: boolean;
  /** Whether it was written in a module that gives way. */
  readonly givesWay: boolean;
  readonly elements: readonly Element[];
}

export const BUILT_IN: Record<string, TokenReader> = {
  number: (words) => language().readNumber(words),
  time: (words) => language().readTime(words),
  duration: (words) => language().readDuration(words),
};

/** A token for a fixed set of phrases. A list gives the phrase itself; an object maps each phrase to a value. */
export function oneOf(phrases: readonly string[] | Readonly<Record<string, unknown>>): TokenReader {
  const pairs = Array.isArray(phrases) ? phrases.map((phrase) => [phrase, phrase] as const) : Object.entries(phrases);
  const values = new Map(pairs.map(([phrase, value]) => [wordsOf(tokenize(phrase)).join(" "), value]));
  const read: TokenReader = (words) => values.get(words.join(" "));
  read.phrases = pairs.map(([phrase]) => phrase);
  read.values = pairs.map(([, value]) => value);
  return read;
}

const MAX_ELEMENTS = 20;
const LINE_OPTIONS = ["line", "when", "reversed", "secret", "wholeLine", "reply"];

export function compileLine(
  verb: string,
  written: GrammarLine | Mistake,
  readers: ReadonlyMap<string, TokenReader>,
  module: LoadedModule,
): CompiledLine {
  const options: LineOptions & Partial<Mistake> = typeof written === "string" ? { line: written } : written;
  const { line, when, reversed = false, wholeLine, reply, secret = reply !== undefined } = options;
  const place = `The grammar line "${line}" in module "${module.name}"`;
  const stray = Object.keys(options).find((key) => !LINE_OPTIONS.includes(key));
  if (stray) throw new LoadError(`${place} has an unknown option, "${stray}".${didYouMean(stray, LINE_OPTIONS)}`);
  const elements: Element[] = [];
  for (const piece of String(line).match(/\[[^[\]]*\]|\S+/g) ?? []) {
    if (piece.startsWith("[") && piece.endsWith("]"))
      elements.push(compileSlot(piece.slice(1, -1), readers, place, module));
    else for (const literal of compileLiteral(piece, place)) elements.push(literal);
  }
  const flaw = flawIn(elements, reversed);
  if (flaw) throw new LoadError(`${place} ${flaw}`);
  if (typeof reply !== "function") checkTemplate(reply ?? "");
  const hasText = elements.some(({ kind }) => kind === "text");
  const { givesWay = false } = module.definition;
  return { line, when, reversed, secret, wholeLine, reply, verb, module: module.name, elements, hasText, givesWay };
}

function flawIn(elements: readonly Element[], isReversed: boolean): string | undefined {
  const first = elements[0];
  if (first === undefined || (first.kind === "literal" && first.isOptional))
    return "must begin with a word that is not optional, or with a slot.";
  if (elements.length > MAX_ELEMENTS) return `has more than ${MAX_ELEMENTS} words and slots.`;
  const command = elements.findIndex(({ kind }) => kind === "command");
  if (command >= 0 && command < elements.length - 1) return "has a [command] that is not at its end.";
  if (command >= 0 && !elements.some(({ kind }) => kind === "thing"))
    return "has a [command], so it needs a [thing] to give it to.";
  if (isReversed && elements.filter(({ kind }) => kind !== "literal" && kind !== "source").length < 2)
    return "is reversed, so it needs two slots.";
  return undefined;
}

/** None, if it is malformed. */
const literalsIn = memoize((piece): readonly Literal[] => {
  const isOptional = piece.startsWith("(") && piece.endsWith(")");
  const body = isOptional ? piece.slice(1, -1) : piece;
  const choices = body.split("/").map((choice) => wordsOf(tokenize(choice)));
  const isOneColumn = isOptional || choices.length > 1;
  if (/[[\]()]/.test(body) || choices.some((words) => words.length === 0 || (words.length > 1 && isOneColumn)))
    return [];
  if (isOneColumn)
    return [{ kind: "literal", words: [...new Set(choices.map(([word]) => word as string))], isOptional }];
  return (choices[0] as string[]).map((word) => ({ kind: "literal", words: [word], isOptional }));
});

function compileLiteral(piece: string, place: string): readonly Literal[] {
  const literals = literalsIn(piece);
  if (literals.length > 0) return literals;
  throw new LoadError(
    `${place} cannot use "${piece}". Write a word, a choice of single words (in/into), an (optional) one or a [slot].`,
  );
}

const partsOfSlot = memoize((written) => {
  const [name = "", ...qualifiers] = written.split(/(?=[:!@])/);
  const after = (sign: string): string | undefined => qualifiers.find((one) => one.startsWith(sign))?.slice(1);
  return { name, isQualified: qualifiers.length > 0, hint: after(":"), filter: after("!"), range: after("@") };
});

function compileSlot(
  written: string,
  readers: ReadonlyMap<string, TokenReader>,
  place: string,
  module: LoadedModule,
): Slot {
  const { name, isQualified, hint, filter, range } = partsOfSlot(written);
  if (name === "thing" || name === "things" || name === "source") {
    const test = (guard: string | undefined): ThingSlot["hint"] =>
      guard === undefined ? undefined : testFor(guard, place, module);
    return { kind: name, hint: test(hint ?? filter), filter: test(filter), range };
  }
  const read = readers.get(name);
  if (!isQualified && read) return { kind: "value", name, read };
  if (!isQualified && (name === "command" || name === "text" || name === "raw")) return { kind: name };
  const known = ["thing", "things", "source", "command", "text", "raw", ...readers.keys()];
  throw new LoadError(`${place} has an unknown slot, [${written}].${hintForSlot(name, known)}`);
}

/** Inform's tokens, and the slot for each. */
const FROM_INFORM: readonly (readonly [RegExp, string])[] = [
  [/^(other things|things .+)$/, "[things]"],
  [/^((some|any) ?(thing|one|body)|noun|second noun)\b/, "[thing]"],
  [/^topic$/, "[text]"],
];

function hintForSlot(name: string, known: readonly string[]): string {
  const bare = name.replace(/^an? /, "");
  const meant =
    bare !== name && known.includes(bare) ? `[${bare}]` : FROM_INFORM.find(([token]) => token.test(name))?.[1];
  if (meant) return ` Write ${meant}.`;
  const others = known.filter((one) => one !== name);
  return didYouMean(name, others) || ` The slots are ${known.map((one) => `[${one}]`).join(", ")}.`;
}
