import * as z from "zod";
import { derived, perEngine } from "../rules/derived.ts";
import { LoadError } from "../rules/errors.ts";
import type { LoadedModule } from "../rules/module.ts";
import { aFunction, anyList, byName, defineOptions, names } from "../rules/module-options.ts";
import type { Entity } from "../world/entity.ts";
import { flatMap } from "../world/flat-map.ts";
import { didYouMean } from "../world/suggest.ts";
import {
  BUILT_IN,
  type CompiledLine,
  compileLine,
  type GrammarLine,
  type Literal,
  type Mistake,
  type TokenReader,
} from "./grammar-lines.ts";
import { settleRivalLines } from "./rival-lines.ts";
import { setAsideSpares } from "./spare-lines.ts";
import { type Token, tokenize, wordsOf } from "./words.ts";

declare module "../rules/module.ts" {
  interface RulesetOptions {
    /** By action, the ways that it can be typed. They add to those of earlier modules. */
    readonly grammar?: Readonly<Record<string, GrammarLine | readonly GrammarLine[]>>;
    /** Lines that only get a reply. */
    readonly mistakes?: readonly Mistake[];
    /** Actions that are about the game and not in it. They take no time, and nobody can be ordered to do them. */
    readonly outOfWorld?: readonly string[];
    /** Further kinds of slot, by name. */
    readonly tokens?: Readonly<Record<string, TokenReader>>;
    /** New first words, each to be read as an existing one. */
    readonly aliases?: Readonly<Record<string, string>>;
    /** First words, or whole actions, that earlier modules' grammar should no longer understand. */
    readonly retire?: { readonly words?: readonly string[]; readonly actions?: readonly string[] };
    /**
     * Its verbs are only defaults. One that another module declares is left out. One that no other module's rule names
     * is in no list of actions, and its lines are tried only when no others fit.
     */
    readonly givesWay?: boolean;
  }
}

defineOptions(() => ({
  grammar: byName(),
  mistakes: anyList(),
  outOfWorld: names(),
  tokens: byName(aFunction()),
  aliases: byName(z.string()),
  retire: z.strictObject({ words: names(), actions: names() }).partial(),
  givesWay: z.boolean(),
}));

export interface Grammar {
  /** Those that begin with a given word. Later modules' lines come first, and so win ties. */
  readonly byFirstWord: ReadonlyMap<string, readonly CompiledLine[]>;
  /** The same, for the lines of modules that give way which no rule has put to use. */
  readonly spares: ReadonlyMap<string, readonly CompiledLine[]>;
  /** The modules that those are built on. A whole spare line is better than a question about one of their lines. */
  readonly beneathSpares: ReadonlySet<string>;
  /** Those that begin with a slot. */
  readonly unanchored: readonly CompiledLine[];
  /** Those that are nothing but free text. They fit any line, so they get only what nothing else begins to. */
  readonly lastResorts: readonly CompiledLine[];
  readonly outOfWorld: ReadonlySet<string>;
  /** These two are in the order written, and keep retired lines. An action is spoken of by its first line. */
  readonly byVerb: ReadonlyMap<string, readonly CompiledLine[]>;
  readonly byModule: ReadonlyMap<string, readonly CompiledLine[]>;
}

export const grammar: () => Grammar = derived((modules) => {
  const readers = new Map(
    [BUILT_IN, ...modules.map(({ definition }) => definition.tokens ?? {})].flatMap(Object.entries),
  );
  const byFirstWord = new Map<string, CompiledLine[]>();
  const [byVerb, byModule] = [new Map<string, CompiledLine[]>(), new Map<string, CompiledLine[]>()];
  for (const module of modules) {
    retire(module, byFirstWord);
    const lines = flatMap(Object.entries(module.definition.grammar ?? {}), ([verb, written]) =>
      (Array.isArray(written) ? written : [written]).map((line) => compileLine(verb, line, readers, module)),
    );
    for (const line of lines) if (!byVerb.get(line.verb)?.push(line)) byVerb.set(line.verb, [line]);
    byModule.set(module.name, lines);
    const mistakes = (module.definition.mistakes ?? []).map((line) => compileLine("", line, readers, module));
    for (const line of [...mistakes, ...lines].reverse()) {
      const [first] = line.elements;
      for (const word of first?.kind === "literal" ? first.words : [""])
        if (!byFirstWord.get(word)?.unshift(line)) byFirstWord.set(word, [line]);
    }
    alias(module, byFirstWord);
  }
  const spares = setAsideSpares(byFirstWord, modules);
  settleRivalLines(byFirstWord, modules);
  const slotFirst = byFirstWord.get("") ?? [];
  byFirstWord.delete("");
  const isLastResort = ({ elements: [first, second] }: CompiledLine): boolean =>
    second === undefined && (first?.kind === "text" || first?.kind === "raw");
  return {
    byFirstWord,
    spares,
    beneathSpares: new Set(
      modules.flatMap(({ definition, required }) => (definition.givesWay ? [...required].map(({ name }) => name) : [])),
    ),
    unanchored: slotFirst.filter((line) => !isLastResort(line)),
    lastResorts: slotFirst.filter(isLastResort),
    outOfWorld: new Set(modules.flatMap(({ definition }) => definition.outOfWorld ?? [])),
    byVerb,
    byModule,
  };
});

export function isVerb(word: string): boolean {
  return isVerbInUse(word) || grammar().spares.has(word);
}

/** A spare verb is often a noun too, as "ring" and "map" are, so it never decides what kind of line this is. */
export const isVerbInUse = (word: string): boolean => grammar().byFirstWord.has(word);

/** After a question or an "and", "7" or "ring" by itself is a poor answer or a missing thing sooner than a command. */
export const isLoneSpare = ([first, second]: readonly Token[]): boolean =>
  first !== undefined && second === undefined && isVerb(first.word) && !isVerbInUse(first.word);

/** The readers of the values that are a command by themselves, as a direction is. */
export function bareValues(): TokenReader[] {
  return grammar().unanchored.flatMap(({ elements: [first] }) => (first?.kind === "value" ? first.read : []));
}

export function beginsCommand(word: string, actor: Entity): boolean {
  return isVerbInUse(word) || bareValues().some((read) => read([word], word, actor) !== undefined);
}

const isOpenTo =
  (actor: Entity) =>
  ({ when, secret }: CompiledLine): boolean =>
    !secret && (when?.(actor, "") ?? true);

/** The verbs that may be suggested to an actor now. */
export function verbsFor(actor: Entity): string[] {
  return [...grammar().byFirstWord].flatMap(([verb, lines]) => (lines.some(isOpenTo(actor)) ? [verb] : []));
}

const sorted = perEngine(() => ({
  changeable: [...grammar().byFirstWord.values()].filter((lines) => lines.every(({ when, secret }) => when || secret)),
  open: undefined as string | undefined,
  verbs: [] as readonly string[],
}));

/** The same, sorted. It is the very same list for as long as no line's `when` changes it. */
export function sortedVerbsFor(actor: Entity): readonly string[] {
  const last = sorted();
  const open = last.changeable.map((lines) => Number(lines.some(isOpenTo(actor)))).join("");
  if (open !== last.open) Object.assign(last, { open, verbs: verbsFor(actor).sort() });
  return last.verbs;
}

const wordFor = (written: string): string => wordsOf(tokenize(written)).join(" ");

function retire({ name, definition }: LoadedModule, byFirstWord: Map<string, CompiledLine[]>): void {
  if (definition.retire === undefined) return;
  const { words = [], actions = [] } = definition.retire;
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

function alias({ name, definition }: LoadedModule, byFirstWord: Map<string, CompiledLine[]>): void {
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
      ...lines.map((line) => ({ ...line, module: name, elements: line.elements.with(0, first) })),
      ...(byFirstWord.get(word) ?? []),
    ]);
  }
}
