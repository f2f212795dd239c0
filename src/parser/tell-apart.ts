// Things that have the same words, but are not all the same to a player: one is in hand, or is lit.
import { stack } from "../rules/ambient.ts";
import { textFor } from "../text/prose.ts";
import type { Entity } from "../world/entity.ts";
import { groupedBy } from "../world/grouped-by.ts";
import type { Entry } from "./lexicon.ts";
import { wordsIn } from "./words.ts";

/** Those to which `measure` gives the most. */
export function greatest(entries: readonly Entry[], measure: (thing: Entity) => number): Entry[] {
  const sizes = entries.map(({ thing }) => measure(thing));
  const top = sizes.reduce((best, size) => Math.max(best, size), -Infinity);
  return entries.filter((_, at) => sizes[at] === top);
}

/** Of each sort, those that are preferred. Where they still look different, each has that as words of its own. */
export function toldApart(entries: readonly Entry[], preference: (thing: Entity) => number, speaker: Entity): Entry[] {
  return [...groupedBy(entries, ({ vocabulary }) => vocabulary.key).values()].flatMap((alike) => {
    const preferred = alike.length > 1 ? greatest(alike, preference) : alike;
    if (preferred.length === 1) return preferred;
    const notes = preferred.map(({ thing }) => noteOn(thing, speaker));
    return new Set(notes).size === 1 ? preferred : preferred.map((entry, at) => noted(entry, notes[at] as string));
  });
}

/** What a player can see to set a thing apart. */
export function noteOn(thing: Entity, speaker: Entity): string {
  return [...stack("particulars", thing, speaker), ...stack("notes", thing, speaker)]
    .map((note) => note && textFor(speaker, note))
    .filter(Boolean)
    .join(", ");
}

function noted({ thing, vocabulary }: Entry, note: string): Entry {
  const words = wordsIn(note);
  return {
    thing,
    note,
    vocabulary: {
      ...vocabulary,
      key: `${vocabulary.key}\n(${note})`,
      words: new Set([...vocabulary.words, ...words]),
      exact: [...vocabulary.exact, ...words],
    },
  };
}
