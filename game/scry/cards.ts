// Card names: how they are compared, counted and listed. There is no card database, so any name is a card.
import { didYouMean } from "rulewright";

export const LAND_TYPES = ["Plains", "Island", "Swamp", "Mountain", "Forest", "Wastes"] as const;

/** What is left of a name without its case, accents, spaces and punctuation. */
export function keyOf(name: string): string {
  return name
    .normalize("NFKD")
    .toLowerCase()
    .replaceAll("æ", "ae")
    .replace(/[^\p{L}\p{N}]/gu, "");
}

export const basicsOf = (landType: string): string[] => [landType, `Snow-Covered ${landType}`];

const BASICS = new Map(LAND_TYPES.flatMap(basicsOf).map((name) => [keyOf(name), name]));

/** The proper spelling, if it is a basic land. */
export const asBasic = (name: string): string | undefined => BASICS.get(keyOf(name));

/** Sorted, so that nothing made from it can tell of a library's order. */
export const distinct = (cards: readonly string[]): string[] => [...new Set(cards)].sort();

/** The card that is meant. One of two faces, such as "Fire // Ice", also answers to each. */
export function findCard(typed: string, cards: readonly string[]): string | undefined {
  const names = distinct(cards);
  const isMeant = (name: string): boolean => keyOf(name) === keyOf(typed);
  return names.find(isMeant) ?? names.find((name) => name.split(/\/+/).filter(Boolean).some(isMeant));
}

/** A sentence to follow a name that was not found, or nothing. */
export function suggestion(typed: string, cards: readonly string[]): string {
  const names = distinct(cards);
  const key = keyOf(typed);
  const longer = key.length < 3 ? [] : names.filter((name) => keyOf(name).includes(key)).slice(0, 5);
  return longer.length > 0 ? ` Did you mean "${longer.join('" or "')}"?` : didYouMean(typed, names);
}

export function tally(cards: readonly string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const card of cards) counts.set(card, (counts.get(card) ?? 0) + 1);
  return counts;
}

/** The cards, less one copy for each of `taken`. */
export function without(cards: readonly string[], taken: readonly string[]): string[] {
  const owed = tally(taken);
  return cards.filter((card) => {
    const count = owed.get(card) ?? 0;
    owed.set(card, count - 1);
    return count <= 0;
  });
}

export const counted = (count: number, noun = "card"): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** On one line. Names hold commas, so semicolons part them. */
export const inline = (cards: readonly string[]): string =>
  Array.from(tally(cards), ([name, count]) => `${count} ${name}`).join("; ");

export const numbered = (cards: readonly string[]): string =>
  cards.map((name, at) => `  ${at + 1}. ${name}`).join("\n");
