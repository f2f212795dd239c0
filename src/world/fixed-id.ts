/** A game may declare things without end as it is played, so only this many ids get a number. */
const MOST_FIXED_IDS = 20_000;
const fixedNumbers = new Map<string, number>();

/** For an id that is looked up at every turn, or -1. Each store keeps its handle by this, which is quicker than hashing. */
export function fixedNumberOf(id: string): number {
  if (!fixedNumbers.has(id) && fixedNumbers.size < MOST_FIXED_IDS) fixedNumbers.set(id, fixedNumbers.size);
  return fixedNumbers.get(id) ?? -1;
}
