import { call, stack } from "../rules/ambient.ts";
import type { Speech } from "../rules/speech.ts";
import { type Entity, isEntity } from "../world/entity.ts";
import type { Language, Noun } from "./language.ts";
import { nounOf } from "./names.ts";

export type ListForm = "the" | "a" | "either" | "listed" | "lines";

/** What the list writer needs of the text that it is part of. */
export interface ListContext {
  readonly observer: Entity | undefined;
  readonly language: Language;
  readonly serialComma: boolean;
  /** The observer's word for themselves, or nothing for anything else. Either way the thing counts as mentioned. */
  mention(thing: Entity): string | undefined;
  speak(speech: Speech): string;
  holding(contents: string): string;
}

const SHORT = 16;

interface Item {
  readonly noun: Noun;
  /** Notes, and any contents. */
  readonly tail: string;
  count: number;
}

/** Writes things, or plain values, as a list. Those that would read alike are counted, not repeated. */
export function writeList(values: readonly unknown[], form: ListForm, context: ListContext, indent = "  "): string {
  const { language, serialComma } = context;
  const article = form === "the" || form === "either" ? "the" : "a";
  const phrases = itemsOf(values, form, context, indent).map(({ noun, tail, count }) =>
    count > 1 ? language.counted(noun, count, article) + tail : language.withArticle(noun, article) + tail,
  );
  if (form === "lines") return indent + phrases.join(`\n${indent}`);
  return language.join(phrases, form === "either" ? "or" : "and", serialComma);
}

function itemsOf(values: readonly unknown[], form: ListForm, context: ListContext, indent: string): Item[] {
  const isFull = form === "listed" || form === "lines";
  const items: Item[] = [];
  // Hashing every name costs more than it saves, until the list is long.
  const alike = values.length > SHORT ? new Map<string, Item>() : undefined;
  for (const value of isFull ? grouped(values) : values) {
    const item = itemFor(value, form, context, indent);
    const { noun, tail } = item;
    const twin = alike
      ? alike.get(noun.name + tail)
      : items.find((other) => other.noun.name === noun.name && other.tail === tail);
    if (twin && !noun.proper) twin.count++;
    else {
      alike?.set(noun.name + tail, item);
      items.push(item);
    }
  }
  return items;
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

function itemFor(value: unknown, form: ListForm, context: ListContext, indent: string): Item {
  if (value instanceof Group) {
    const { name, members } = value;
    const tail = ` (${writeList(members, "a", context)})`;
    return { noun: { name, pluralName: name }, tail, count: members.length };
  }
  if (!isEntity(value)) return { noun: { name: String(value), proper: true }, tail: "", count: 1 };
  const self = context.mention(value);
  const noun = self === undefined ? nounOf(value) : { name: self, proper: true };
  return { noun, tail: form === "listed" || form === "lines" ? tailOf(value, form, context, indent) : "", count: 1 };
}

function tailOf(thing: Entity, form: ListForm, context: ListContext, indent: string): string {
  const notes = stack("notes", thing, context.observer);
  const contents = call("contentsShown", thing, context.observer);
  if (notes.length === 0 && !contents?.length) return "";
  const remarks = notes.map((note) => context.speak(note));
  const inner = contents?.length ? writeList(contents, form, context, `${indent}  `) : undefined;
  if (inner !== undefined && form === "listed") remarks.push(context.holding(inner));
  const tail = remarks.length > 0 ? ` (${remarks.join(", ")})` : "";
  return inner !== undefined && form === "lines" ? `${tail}\n${inner}` : tail;
}
