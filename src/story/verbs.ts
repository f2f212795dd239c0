// A verb is declared once: its grammar gives its parameters, and so the types of its rules.

import * as z from "zod";
import type { GrammarLine } from "../parser/grammar-lines.ts";
import { derived } from "../rules/derived.ts";
import { LoadError } from "../rules/errors.ts";
import { anything } from "../rules/guards.ts";
import {
  type Form,
  type Param,
  type ParamKind,
  type ParamsIn,
  readForm,
  type Signature,
  type TYPES,
} from "../rules/hooks.ts";
import type { Expansion, ModuleDefinition } from "../rules/module.ts";
import { byName, defineOptions } from "../rules/module-options.ts";
import { declared } from "../rules/origins.ts";
import { defineRule, type RuleDefinition } from "../rules/rule.ts";
import type { Wording } from "../rules/speech.ts";
import { responses } from "../text/prose.ts";
import { flatMap } from "../world/flat-map.ts";
import { withoutRedeclared } from "./redeclared-verbs.ts";

export interface VerbOptions {
  /** A template for what comes of it when no other rule applies: something harmless, or else a refusal. */
  readonly reply?: string;
  readonly refusal?: string;
  /** A template for it in the form "taking inventory", if its grammar does not give that. */
  readonly doing?: string;
  /** It is about the game and not in it, and takes no time. */
  readonly outOfWorld?: boolean;
  /** The nouns that its rules get, written as for a hook, where its grammar does not tell. */
  readonly takes?: string;
}

export interface Verb<Forms = unknown> extends VerbOptions {
  readonly option: "verbs";
  readonly isVerb: true;
  readonly grammar: readonly GrammarLine[];
  readonly [TYPES]?: { readonly forms: Forms; readonly result: "void" };
}

declare module "../rules/module.ts" {
  interface RulesetOptions {
    /** A class can give each as a field instead. */
    readonly verbs?: Readonly<Record<string, Verb>>;
  }
}

const unread: (() => z.ZodRawShape)[] = [];
const verbOptions: Record<string, z.core.$ZodType> = {};

/** Adds options for verbs to give, each with its schema. Call it where they are merged into `VerbOptions`. */
export function defineVerbOptions(schemas: () => z.ZodRawShape): void {
  unread.push(schemas);
  defineOptions(() => {
    for (const more of unread.splice(0)) Object.assign(verbOptions, more());
    return { verbs: byName(z.strictObject(verbOptions).partial()) };
  });
}

export function defineOwnVerbOptions(): void {
  defineVerbOptions(() => {
    const [text, any] = [z.string(), z.unknown()];
    return {
      option: any,
      isVerb: any,
      grammar: any,
      reply: text,
      refusal: text,
      doing: text,
      takes: text,
      outOfWorld: z.boolean(),
    };
  });
}

// These types do for tsc what `formOf` does.
type SlotName<Slot> = Slot extends `${infer Name}${":" | "!" | "@"}${string}` ? SlotName<Name> : Slot;
type ParamFor<Name> = Name extends "thing" | "things"
  ? [["thing", "entity"]]
  : Name extends "source"
    ? []
    : Name extends "number" | "time" | "duration"
      ? [[Name, "number"]]
      : Name extends "text" | "raw"
        ? [["text", Name extends "text" ? "text" : "string"]]
        : [[Name, `[${Name & string}]`]];
type SlotsIn<Line> = Line extends `${string}[${infer Slot}]${infer Rest}`
  ? [...ParamFor<SlotName<Slot>>, ...SlotsIn<Rest>]
  : [];
type Swapped<Params> = Params extends [infer First, infer Second, ...infer Rest] ? [Second, First, ...Rest] : Params;
type Another<Name> = Name extends "thing" ? "other" : `other${Capitalize<Name & string>}`;
type Renamed<Params, Used = never> = Params extends [[infer Name extends string, infer Kind], ...infer Rest]
  ? (Name extends Used ? (Another<Name> extends Used ? `${Name}3` : Another<Name>) : Name) extends infer Free
    ? [[Free, Kind], ...Renamed<Rest, Used | Free>]
    : never
  : [];
/** Of a line that is worked out as the game loads, tsc knows nothing, and the loader does the checking. */
type AnyNouns = [["thing" | "number" | "text", "unknown"], ["other" | "number" | "text" | "direction", "unknown"]];
type NounsOf<Line> = Line extends readonly (infer Each)[]
  ? NounsOf<Each>
  : string extends Line
    ? AnyNouns
    : Line extends { readonly line: infer Written }
      ? Renamed<Line extends { readonly reversed: true } ? Swapped<SlotsIn<Written>> : SlotsIn<Written>>
      : Renamed<SlotsIn<Line>>;
type WithActor<Nouns> = Nouns extends unknown[] ? [["actor", "entity"], ...Nouns] : never;

/** Declares an action, with the ways to type it: `shake = verb("shake/rattle [thing]")`. */
export function verb<const Lines extends GrammarLine | readonly GrammarLine[], const Takes extends string = never>(
  grammar: Lines,
  options: VerbOptions & { readonly takes?: Takes } = {},
): Verb<WithActor<[Takes] extends [never] ? NounsOf<Lines> : ParamsIn<Takes>>> {
  return declared({ option: "verbs", isVerb: true, ...options, grammar: [grammar].flat() as GrammarLine[] });
}

const ACTOR: Param = { name: "actor", kind: "entity" };

const SLOTS: ReadonlyMap<string, Param> = new Map([
  ["thing", { name: "thing", kind: "entity" }],
  ["things", { name: "thing", kind: "entity" }],
  ["text", { name: "text", kind: "text" }],
  ["raw", { name: "text", kind: "string" }],
  ...["number", "time", "duration"].map((name) => [name, { name, kind: "number" }] as const),
]);

const another = (name: string): string =>
  name === "thing" ? "other" : `other${name.charAt(0).toUpperCase()}${name.slice(1)}`;

/** The names of a line's slots, in the order of the action's nouns. */
function slotsOf(written: GrammarLine): string[] {
  const { line, reversed = false } = typeof written === "string" ? { line: written } : (written ?? { line: "" });
  const slots = (String(line).match(/(?<=\[)[^\]:!@]+/g) ?? []).filter((slot) => slot !== "source");
  if (reversed) slots.unshift(...slots.splice(1, 1));
  return slots;
}

/** None for an order, whose arguments are those of the `order` hook. */
function formOf(slots: readonly string[]): Form[] {
  if (slots.includes("command")) return [];
  const form = [ACTOR];
  for (const slot of slots) {
    const { name, kind } = SLOTS.get(slot) ?? { name: slot, kind: `[${slot}]` };
    const isFree = (one: string): boolean => form.every((param) => param.name !== one);
    form.push({ name: [name, another(name)].find(isFree) ?? `${name}3`, kind });
  }
  return [form];
}

function signatureOf(
  lines: readonly GrammarLine[],
  takes: string | undefined,
  { tokens }: ModuleDefinition,
): Signature {
  const ruleForms = takes === undefined ? undefined : [[ACTOR, ...readForm(takes)]];
  // Most of a verb's lines have the same slots, and each of its rules is fitted to each form.
  const kindsIn = (line: GrammarLine): string[] => slotsOf(line).map((slot) => tokens?.[slot]?.standsFor ?? slot);
  const distinct = new Map(lines.map(kindsIn).map((slots) => [slots.join(), slots]));
  const forms = [...flatMap([...distinct.values()], formOf), ...(ruleForms ?? [])];
  return { option: "hooks", forms, ruleForms, result: "void", isVerb: true, isStacked: false };
}

/** The rule of a verb that only answers. It comes first in its module, so every other given outranks it. */
function stockRule(name: string, declaration: Verb, wording: Wording): RuleDefinition {
  const rule = defineRule("given", `${name}: stock`, {}, wording);
  if (declaration.refusal === undefined) return declared(rule, declaration);
  // It refuses as a check does, but is a given.
  return declared({ ...rule, short: { phase: "check", named: {}, body: wording } }, declaration);
}

const templatesOf = (verbs: [string, Verb][], pick: (one: Verb) => string | undefined): Record<string, string> =>
  Object.fromEntries(verbs.flatMap(([name, one]) => (pick(one) === undefined ? [] : [[name, pick(one) as string]])));

/** A slot made with `oneOf` has values that can be listed, so that a rule's misspelt one is caught. */
const tokenKinds = ({ tokens = {} }: ModuleDefinition): [string, ParamKind][] =>
  Object.entries(tokens).flatMap(([name, { values }]) =>
    values ? [[`[${name}]`, { guard: anything, known: () => values.map(String) }]] : [],
  );

/** Turns a module's verbs into grammar and rules, and all its grammar into signatures. */
export const withVerbs: Expansion = (written, module, modules) => {
  if (!written.verbs && !written.grammar && !written.tokens) return written;
  const definition = written.givesWay ? withoutRedeclared(written, module, modules) : written;
  const verbs = Object.entries(definition.verbs ?? {});
  const stray = verbs.find(([, one]) => one?.isVerb !== true);
  if (stray) throw new LoadError(`The verb "${stray[0]}" in module "${module}" must be made with verb(...).`);
  const lines = new Map(verbs.map(([name, { grammar }]) => [name, grammar]));
  for (const [name, more] of Object.entries(definition.grammar ?? {}))
    lines.set(name, [lines.get(name) ?? [], more].flat());
  const signatures = [...lines].map(
    ([name, all]) => [name, signatureOf(all, definition.verbs?.[name]?.takes, definition)] as const,
  );
  const stock = responses(
    "stock",
    templatesOf(verbs, ({ reply, refusal }) => refusal ?? reply),
  );
  const doings = responses(
    "doing",
    templatesOf(verbs, ({ doing }) => doing),
  );
  const stockRules = verbs.flatMap(([name, one]) =>
    Object.hasOwn(stock, name) ? stockRule(name, one, stock[name] as Wording) : [],
  );
  return {
    ...definition,
    grammar: Object.fromEntries(lines),
    hooks: { ...Object.fromEntries(signatures.filter(([, { forms }]) => forms.length > 0)), ...definition.hooks },
    kinds: { ...Object.fromEntries(tokenKinds(definition)), ...definition.kinds },
    outOfWorld: [...(definition.outOfWorld ?? []), ...verbs.flatMap(([name, one]) => (one.outOfWorld ? name : []))],
    responses: [stock, doings, ...(definition.responses ?? [])],
    rules: [...stockRules, ...(definition.rules ?? [])],
  };
};

/** By name, what the modules have said of each verb. Where they differ, the later counts. */
export const declaredVerbs: () => ReadonlyMap<string, VerbOptions> = derived((modules) => {
  const all = new Map<string, VerbOptions>();
  for (const { definition } of modules)
    for (const [name, one] of Object.entries(definition.verbs ?? {})) all.set(name, { ...all.get(name), ...one });
  return all;
});
