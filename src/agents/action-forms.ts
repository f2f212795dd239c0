// The grammar indexed by action rather than by word: the nouns that each action takes, and its grammar lines.
import { type Grammar, grammar } from "../parser/grammar.ts";
import { type CompiledLine, isThingSlot, type Slot } from "../parser/grammar-lines.ts";
import { derived } from "../rules/derived.ts";
import type { Entity } from "../world/entity.ts";
import { getOrCreate } from "../world/get-or-create.ts";

export interface Wording {
  readonly line: CompiledLine;
  /** A first word that the line still answers to. */
  readonly verbWord: string | undefined;
  /** In the order of the action's nouns. */
  readonly slots: readonly Slot[];
}

/** An action with one list of nouns. `wait` has two: with a duration, and without. */
export interface Form {
  readonly verb: string;
  /** The name in a JSON payload of each noun. */
  readonly fields: readonly string[];
  readonly wordings: Wording[];
}

export const isOffered = ({ line }: Wording, actor: Entity): boolean => line.when?.(actor, "") ?? true;

function fieldsOf(slots: readonly Slot[]): string[] {
  const kinds = slots.map((slot) => (isThingSlot(slot) ? "thing" : slot.kind === "value" ? slot.name : "text"));
  return kinds.map((kind, at) => {
    const earlier = kinds.slice(0, at).filter((other) => other === kind).length;
    return earlier === 0 ? kind : earlier === 1 && kind === "thing" ? "other" : `${kind}${earlier + 1}`;
  });
}

type Lines = Pick<Grammar, "byFirstWord" | "unanchored" | "lastResorts">;

function wordings({ byFirstWord, unanchored, lastResorts }: Lines): Wording[] {
  const { byVerb } = grammar();
  const words = new Map<CompiledLine, string | undefined>(
    [...unanchored, ...lastResorts].map((line) => [line, undefined]),
  );
  for (const [word, lines] of byFirstWord) {
    for (const line of lines) {
      const [first] = line.elements;
      if (!words.has(line) || (first?.kind === "literal" && first.words[0] === word)) words.set(line, word);
    }
  }
  const isCanonical = ({ line }: Wording): number => Number(byVerb.get(line.verb)?.[0] === line);
  return Array.from(words, ([line, verbWord]) => {
    const slots = line.elements.filter((element) => element.kind !== "literal");
    if (line.reversed) slots.unshift(...slots.splice(1, 1));
    return { line, verbWord, slots };
  })
    .filter(({ line, slots }) => line.reply === undefined && !slots.some(({ kind }) => kind === "source"))
    .sort((one, other) => isCanonical(other) - isCanonical(one));
}

function formsOf(lines: Lines) {
  const byVerb = new Map<string, Form[]>();
  const outOfWorld = new Map<string, Form[]>();
  const orders: Wording[] = [];
  for (const wording of wordings(lines)) {
    const { verb } = wording.line;
    if (wording.slots.at(-1)?.kind === "command") orders.push(wording);
    else {
      const known = getOrCreate(grammar().outOfWorld.has(verb) ? outOfWorld : byVerb, verb, () => []);
      const fields = fieldsOf(wording.slots);
      const form = known.find((one) => String(one.fields) === String(fields));
      if (form) form.wordings.push(wording);
      else known.push({ verb, fields, wordings: [wording] });
    }
  }
  return { byVerb, inWorld: [...byVerb.values()].flat(), outOfWorld: [...outOfWorld.values()].flat(), orders };
}

export const forms = derived(() => formsOf(grammar()));

/** Those of the stock verbs that no rule names. */
export const spareForms = (): Form[] =>
  formsOf({ byFirstWord: grammar().spares, unanchored: [], lastResorts: [] }).inWorld;

/** A line with these phrases, given in the order of the nouns, in its slots. */
export function lineFor({ line, verbWord, slots }: Wording, phrases: readonly string[]): string {
  let typed = "";
  line.elements.forEach((element, at) => {
    const isSlot = element.kind !== "literal";
    const piece = isSlot
      ? phrases[slots.indexOf(element)]
      : !element.isOptional && (at === 0 ? verbWord : element.words[0]);
    if (piece) typed += typed === "" || piece.startsWith(",") ? piece : ` ${piece}`;
  });
  return typed;
}
