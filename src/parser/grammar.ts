import { derived, testFor } from "../rules/derived.ts";
import { LoadError } from "../rules/errors.ts";
import type { LoadedModule } from "../rules/module.ts";
import { language } from "../text/language.ts";
import type { Entity } from "../world/entity.ts";
import { didYouMean } from "../world/suggest.ts";
import { tokenize, wordsOf } from "./words.ts";

export interface LineOptions {
  readonly line: string;
  /** The line is understood only while this holds. */
  readonly when?: (actor: Entity) => boolean;
  /** The first two slots are typed in the opposite order to the action's nouns: "give Bob the hat". */
  readonly reversed?: boolean;
  /** Its verb is never suggested or completed. */
  readonly secret?: boolean;
}

export type GrammarLine = string | LineOptions;

/** Reads words as a value for a slot, or gives `undefined`. `typed` is the same words as the player wrote them. */
export type TokenReader = (words: readonly string[], typed: string, actor: Entity) => unknown;

declare module "../rules/module.ts" {
  interface RulesetOptions {
    /** By action, the ways that it can be typed. They add to those of earlier modules. */
    readonly grammar?: Readonly<Record<string, GrammarLine | readonly GrammarLine[]>>;
    /** Further kinds of slot, by name. */
    readonly tokens?: Readonly<Record<string, TokenReader>>;
    /** New first words, each to be read as an existing one. */
    readonly aliases?: Readonly<Record<string, string>>;
    /** First words, or whole actions, that earlier modules' grammar should no longer understand. */
    readonly retire?: { readonly words?: readonly string[]; readonly actions?: readonly string[] };
  }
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

export type Slot =
  | ThingSlot
  | { readonly kind: "command" | "text" | "raw" }
  | { readonly kind: "value"; readonly name: string; readonly read: TokenReader };
export type Element = Literal | Slot;

export interface Line extends LineOptions {
  readonly verb: string;
  readonly elements: readonly Element[];
}

export interface Grammar {
  /** Those that begin with a given word. Later modules' lines come first, and so win ties. */
  readonly byFirstWord: ReadonlyMap<string, readonly Line[]>;
  /** Those that begin with a slot. */
  readonly unanchored: readonly Line[];
  /** By action, its first line, which is how the game itself speaks of it. */
  readonly canonical: ReadonlyMap<string, Line>;
}

const BUILT_IN: Record<string, TokenReader> = {
  number: (words) => language().readNumber(words),
  time: (words) => language().readTime(words),
  duration: (words) => language().readDuration(words),
};

/** A token for a fixed set of phrases. A list gives the phrase itself; an object maps each phrase to a value. */
export function oneOf(phrases: readonly string[] | Readonly<Record<string, unknown>>): TokenReader {
  const pairs = Array.isArray(phrases) ? phrases.map((phrase) => [phrase, phrase] as const) : Object.entries(phrases);
  const values = new Map(pairs.map(([phrase, value]) => [wordsOf(tokenize(phrase)).join(" "), value]));
  return (words) => values.get(words.join(" "));
}

export const grammar: () => Grammar = derived((modules) => {
  const readers = new Map(
    [BUILT_IN, ...modules.map(({ definition }) => definition.tokens ?? {})].flatMap(Object.entries),
  );
  const byFirstWord = new Map<string, Line[]>();
  const canonical = new Map<string, Line>();
  for (const module of modules) {
    retire(module, byFirstWord);
    const lines = Object.entries(module.definition.grammar ?? {}).flatMap(([verb, written]) =>
      [written].flat().map((line) => compileLine(verb, line, readers, module.name)),
    );
    for (const line of lines) if (!canonical.has(line.verb)) canonical.set(line.verb, line);
    for (const line of lines.reverse()) {
      const [first] = line.elements;
      for (const word of first?.kind === "literal" ? first.words : [""])
        byFirstWord.set(word, [line, ...(byFirstWord.get(word) ?? [])]);
    }
    alias(module, byFirstWord);
  }
  const unanchored = byFirstWord.get("") ?? [];
  byFirstWord.delete("");
  return { byFirstWord, unanchored, canonical };
});

/** The verbs that may be suggested to an actor now. */
export function verbsFor(actor: Entity): string[] {
  const isOpen = ({ when, secret }: Line): boolean => !secret && (when?.(actor) ?? true);
  return [...grammar().byFirstWord].flatMap(([verb, lines]) => (lines.some(isOpen) ? [verb] : []));
}

const wordFor = (written: string): string => wordsOf(tokenize(written)).join(" ");

function retire({ name, definition }: LoadedModule, byFirstWord: Map<string, Line[]>): void {
  const { words = [], actions = [] } = definition.retire ?? {};
  const verbs = new Set([...byFirstWord.values()].flat().map(({ verb }) => verb));
  const stray = actions.find((action) => !verbs.has(action));
  if (stray !== undefined)
    throw new LoadError(`Module "${name}" retires an unknown action, "${stray}".${didYouMean(stray, verbs)}`);
  for (const word of words) {
    if (byFirstWord.delete(wordFor(word))) continue;
    throw new LoadError(`Module "${name}" retires an unknown word, "${word}".${didYouMean(word, byFirstWord.keys())}`);
  }
  for (const [word, lines] of actions.length > 0 ? byFirstWord : []) {
    const kept = lines.filter(({ verb }) => !actions.includes(verb));
    if (kept.length > 0) byFirstWord.set(word, kept);
    else byFirstWord.delete(word);
  }
}

function alias({ name, definition }: LoadedModule, byFirstWord: Map<string, Line[]>): void {
  for (const [written, meaning] of Object.entries(definition.aliases ?? {})) {
    const lines = byFirstWord.get(wordFor(meaning));
    if (lines === undefined) {
      throw new LoadError(
        `Module "${name}" makes an alias of an unknown word, "${meaning}".${didYouMean(meaning, byFirstWord.keys())}`,
      );
    }
    const word = wordFor(written);
    const first: Literal = { kind: "literal", words: [word], isOptional: false };
    byFirstWord.set(word, [
      ...lines.map((line) => ({ ...line, elements: line.elements.with(0, first) })),
      ...(byFirstWord.get(word) ?? []),
    ]);
  }
}

const MAX_ELEMENTS = 20;

function compileLine(
  verb: string,
  written: GrammarLine,
  readers: ReadonlyMap<string, TokenReader>,
  module: string,
): Line {
  const options = typeof written === "string" ? { line: written } : written;
  const place = `The grammar line "${options.line}" in module "${module}"`;
  const pieces = String(options.line).match(/\[[^\]]*\]|\S+/g) ?? [];
  const elements = pieces.flatMap<Element>((piece) =>
    /^\[.*\]$/.test(piece) ? compileSlot(piece.slice(1, -1), readers, place) : compileLiteral(piece, place),
  );
  const [first] = elements;
  if (first === undefined || (first.kind === "literal" && first.isOptional)) {
    throw new LoadError(`${place} must begin with a word that is not optional, or with a slot.`);
  }
  if (elements.length > MAX_ELEMENTS) throw new LoadError(`${place} has more than ${MAX_ELEMENTS} words and slots.`);
  if (elements.slice(0, -1).some(({ kind }) => kind === "command")) {
    throw new LoadError(`${place} has a [command] that is not at its end.`);
  }
  if (elements.some(({ kind }) => kind === "command") && !elements.some(({ kind }) => kind === "thing")) {
    throw new LoadError(`${place} has a [command], so it needs a [thing] to give it to.`);
  }
  return { ...options, verb, elements };
}

function compileLiteral(piece: string, place: string): Literal[] {
  const isOptional = /^\(.*\)$/.test(piece);
  const body = isOptional ? piece.slice(1, -1) : piece;
  const choices = body.split("/").map((choice) => wordsOf(tokenize(choice)));
  if (
    /[[\]()]/.test(body) ||
    choices.some((words) => words.length === 0 || (words.length > 1 && (isOptional || choices.length > 1)))
  ) {
    throw new LoadError(
      `${place} cannot use "${piece}". Write a word, a choice of single words (in/into), an (optional) one or a [slot].`,
    );
  }
  const columns = choices.length > 1 ? [choices.flat()] : choices.flat().map((word) => [word]);
  return columns.map((words) => ({ kind: "literal", words, isOptional }));
}

function compileSlot(written: string, readers: ReadonlyMap<string, TokenReader>, place: string): Slot {
  const [name = "", ...qualifiers] = written.split(/(?=[:!@])/);
  const read = readers.get(name);
  if (name === "thing" || name === "things" || name === "source") {
    const [hint, filter, range] = [":", "!", "@"].map((sign) =>
      qualifiers.find((one) => one.startsWith(sign))?.slice(1),
    );
    const test = (guard: string | undefined): ThingSlot["hint"] =>
      guard === undefined ? undefined : testFor(guard, place);
    return { kind: name, hint: test(hint ?? filter), filter: test(filter), range };
  }
  if (qualifiers.length === 0 && read) return { kind: "value", name, read };
  if (qualifiers.length === 0 && (name === "command" || name === "text" || name === "raw")) return { kind: name };
  const known = ["thing", "things", "source", "command", "text", "raw", ...readers.keys()];
  throw new LoadError(
    `${place} has an unknown slot, [${written}].${didYouMean(
      name,
      known.filter((one) => one !== name),
    )}`,
  );
}
