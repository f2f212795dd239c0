import { call, stack } from "../rules/ambient.ts";
import { hasRules } from "../rules/derived.ts";
import type { Speech } from "../rules/speech.ts";
import { type Entity, isEntity } from "../world/entity.ts";
import type { Language, Noun } from "./language.ts";
import { nounOf } from "./names.ts";
import type { Slots } from "./slot-values.ts";
import { plainText } from "./slot-values.ts";

export type ListForm = "the" | "a" | "either" | "listed" | "lines";

export interface ListOptions {
  /** A line for each thing, in place of a sentence. */
  readonly tall?: boolean;
  /** What each thing holds is listed with it. */
  readonly nested?: boolean;
  /** The `listOrder` and `listGroup` rules are obeyed. */
  readonly grouped?: boolean;
  readonly articles?: "a" | "the" | false;
  /** Remarks such as "(worn)" follow each name. */
  readonly notes?: boolean;
  readonly conjunction?: "and" | "or";
}

export type ListStyle = Required<ListOptions>;

const PLAIN: ListStyle = {
  tall: false,
  nested: false,
  grouped: false,
  articles: "a",
  notes: false,
  conjunction: "and",
};
const FULL: ListStyle = { ...PLAIN, nested: true, grouped: true, notes: true };

export const STYLES: Readonly<Record<ListForm, ListStyle>> = {
  a: PLAIN,
  the: { ...PLAIN, articles: "the" },
  either: { ...PLAIN, articles: "the", conjunction: "or" },
  listed: FULL,
  lines: { ...FULL, tall: true },
};

export type ListPart = "holding" | "inner";

/** What the list writer needs of the text that it is part of. */
export interface ListContext {
  readonly observer: Entity | undefined;
  readonly language: Language;
  readonly serialComma: boolean;
  /** The observer's word for themselves, or nothing for anything else. Either way the thing counts as mentioned. */
  mention(thing: Entity): string | undefined;
  speak(speech: Speech): string;
  listPart(part: ListPart, slots: Slots): string;
}

const SHORT = 16;

/** Contents any deeper are left out, so that no nesting can overflow the stack. */
const MAX_DEPTH = 100;

/** What is said of a thing after its name. */
interface Suffix {
  /** In brackets or, for contents in a list of lines, indented. */
  readonly text: string;
  readonly notes: readonly string[];
  readonly contents: string | undefined;
}

const NO_SUFFIX: Suffix = { text: "", notes: [], contents: undefined };

interface Item {
  readonly noun: Noun;
  readonly suffix: Suffix;
  count: number;
}

/** Writes things, or plain values, as a list. Those that would read alike are counted, not repeated. */
export function writeList(values: readonly unknown[], style: ListStyle, context: ListContext, depth = 0): string {
  const { language, serialComma } = context;
  const { articles, tall, conjunction } = style;
  const phrases = itemsOf(values, style, context, depth).map((item, at, items) => {
    const { noun, suffix, count } = item;
    const single = count === 1 && (articles ? language.withArticle(noun, articles) : noun.name);
    const name = single === false ? language.counted(noun, count, articles || "a") : single;
    return name + (depth > 0 && !tall ? innerSuffix(item, at === items.length - 1, context) : suffix.text);
  });
  if (!tall) return language.join(phrases, conjunction, serialComma);
  const indent = "  ".repeat(depth + 1);
  return indent + phrases.join(`\n${indent}`);
}

/** Inside brackets, a clause reads better than more brackets. Only the last can list contents without confusion. */
function innerSuffix({ noun, suffix, count }: Item, isLast: boolean, context: ListContext): string {
  const { text, notes, contents } = suffix;
  if (contents === undefined ? notes.length === 0 : !isLast) return text;
  return context.listPart("inner", { notes, contents, count: noun.plural ? 2 : count });
}

function itemsOf(values: readonly unknown[], style: ListStyle, context: ListContext, depth: number): Item[] {
  const items: Item[] = [];
  // Hashing every name costs more than it saves, until the list is long.
  const alike = values.length > SHORT ? new Map<string, Item>() : undefined;
  for (const value of style.grouped ? grouped(ordered(values, context)) : values) {
    const item = itemFor(value, style, context, depth);
    const { noun, suffix } = item;
    const twin = alike
      ? alike.get(noun.name + suffix.text)
      : items.find((other) => other.noun.name === noun.name && other.suffix.text === suffix.text);
    if (twin && !noun.proper) twin.count++;
    else {
      alike?.set(noun.name + suffix.text, item);
      items.push(item);
    }
  }
  return items;
}

function ordered(values: readonly unknown[], { observer }: ListContext): readonly unknown[] {
  return (values.length > 1 && values.every(isEntity) && call("listOrder", values, observer)) || values;
}

class Group {
  readonly members: Entity[] = [];
  constructor(readonly name: string) {}
}

function grouped(values: readonly unknown[]): readonly unknown[] {
  if (!hasRules("listGroup")) return values;
  let groups: Map<string, Group> | undefined;
  const entries: unknown[] = [];
  for (const value of values) {
    const name = isEntity(value) ? call("listGroup", value) : undefined;
    if (name === undefined) {
      entries.push(value);
      continue;
    }
    groups ??= new Map();
    const group = groups.get(name) ?? new Group(name);
    if (group.members.push(value as Entity) === 1) entries.push(group);
    groups.set(name, group);
  }
  return groups
    ? entries.map((entry) => (entry instanceof Group && !entry.members[1] ? entry.members[0] : entry))
    : entries;
}

function itemFor(value: unknown, style: ListStyle, context: ListContext, depth: number): Item {
  if (value instanceof Group) {
    const { name, members } = value;
    const suffix = { ...NO_SUFFIX, text: ` (${writeList(members, { ...PLAIN, articles: style.articles }, context)})` };
    return { noun: { name, pluralName: name }, suffix, count: members.length };
  }
  if (!isEntity(value)) {
    const name = typeof value === "function" ? context.speak(value as Speech) : plainText(value, "A list");
    return { noun: { name, proper: true }, suffix: NO_SUFFIX, count: 1 };
  }
  const self = context.mention(value);
  const noun = self === undefined ? nounOf(value) : { name: self, proper: true };
  return {
    noun,
    suffix: style.notes || style.nested ? suffixOf(value, style, context, depth) : NO_SUFFIX,
    count: 1,
  };
}

function suffixOf(thing: Entity, style: ListStyle, context: ListContext, depth: number): Suffix {
  const speeches = style.notes ? stack("notes", thing, context.observer) : [];
  const shown = style.nested && depth < MAX_DEPTH ? call("contentsShown", thing, context.observer) : undefined;
  if (speeches.length === 0 && !shown?.length) return NO_SUFFIX;
  const notes = speeches.map((note) => context.speak(note)).filter((note) => note !== "");
  const contents = shown?.length ? writeList(shown, style, context, depth + 1) : undefined;
  const remarks = contents !== undefined && !style.tall ? [...notes, context.listPart("holding", { contents })] : notes;
  const brackets = remarks.length > 0 ? ` (${remarks.join(", ")})` : "";
  return { text: contents !== undefined && style.tall ? `${brackets}\n${contents}` : brackets, notes, contents };
}
