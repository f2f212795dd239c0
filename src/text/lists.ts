import { call, stack } from "../rules/ambient.ts";
import type { Speech } from "../rules/speech.ts";
import { type Entity, isEntity } from "../world/entity.ts";
import type { Language, Noun } from "./language.ts";
import { nounOf } from "./names.ts";
import type { Slots } from "./slot-values.ts";

export type ListForm = "the" | "a" | "either" | "listed" | "lines";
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
export function writeList(values: readonly unknown[], form: ListForm, context: ListContext, depth = 0): string {
  const { language, serialComma } = context;
  const article = form === "the" || form === "either" ? "the" : "a";
  const phrases = itemsOf(values, form, context, depth).map((item, at, items) => {
    const { noun, suffix, count } = item;
    const name = count > 1 ? language.counted(noun, count, article) : language.withArticle(noun, article);
    return name + (depth > 0 && form === "listed" ? innerSuffix(item, at === items.length - 1, context) : suffix.text);
  });
  if (form !== "lines") return language.join(phrases, form === "either" ? "or" : "and", serialComma);
  const indent = "  ".repeat(depth + 1);
  return indent + phrases.join(`\n${indent}`);
}

/** Inside brackets, a clause reads better than more brackets. Only the last can list contents without confusion. */
function innerSuffix({ noun, suffix, count }: Item, isLast: boolean, context: ListContext): string {
  const { text, notes, contents } = suffix;
  if (contents === undefined ? notes.length === 0 : !isLast) return text;
  return context.listPart("inner", { notes, contents, count: noun.plural ? 2 : count });
}

function itemsOf(values: readonly unknown[], form: ListForm, context: ListContext, depth: number): Item[] {
  const isFull = form === "listed" || form === "lines";
  const items: Item[] = [];
  // Hashing every name costs more than it saves, until the list is long.
  const alike = values.length > SHORT ? new Map<string, Item>() : undefined;
  for (const value of isFull ? grouped(ordered(values, context)) : values) {
    const item = itemFor(value, form, context, depth);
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

function itemFor(value: unknown, form: ListForm, context: ListContext, depth: number): Item {
  if (value instanceof Group) {
    const { name, members } = value;
    const suffix = { ...NO_SUFFIX, text: ` (${writeList(members, "a", context)})` };
    return { noun: { name, pluralName: name }, suffix, count: members.length };
  }
  if (!isEntity(value)) {
    const name = typeof value === "function" ? context.speak(value as Speech) : String(value);
    return { noun: { name, proper: true }, suffix: NO_SUFFIX, count: 1 };
  }
  const self = context.mention(value);
  const noun = self === undefined ? nounOf(value) : { name: self, proper: true };
  return {
    noun,
    suffix: form === "listed" || form === "lines" ? suffixOf(value, form, context, depth) : NO_SUFFIX,
    count: 1,
  };
}

function suffixOf(thing: Entity, form: ListForm, context: ListContext, depth: number): Suffix {
  const speeches = stack("notes", thing, context.observer);
  const shown = depth < MAX_DEPTH ? call("contentsShown", thing, context.observer) : undefined;
  if (speeches.length === 0 && !shown?.length) return NO_SUFFIX;
  const notes = speeches.map((note) => context.speak(note)).filter((note) => note !== "");
  const contents = shown?.length ? writeList(shown, form, context, depth + 1) : undefined;
  const remarks =
    contents !== undefined && form === "listed" ? [...notes, context.listPart("holding", { contents })] : notes;
  const brackets = remarks.length > 0 ? ` (${remarks.join(", ")})` : "";
  return { text: contents !== undefined && form === "lines" ? `${brackets}\n${contents}` : brackets, notes, contents };
}
