/** A game may declare things without end as it is played, so only this many ids get a number. */
const MOST_FIXED_IDS = 20_000;
const fixedNumbers = new Map<string, number>();

/** An id that is looked up at every turn. Each store keeps its handle by number, which is quicker than hashing. */
export class FixedId {
  #number: number | undefined = undefined;

  constructor(readonly id: string) {}

  /** Or -1. It is given at the first use, since most of a game's ids have none. */
  get number(): number {
    if (this.#number !== undefined) return this.#number;
    if (!fixedNumbers.has(this.id) && fixedNumbers.size < MOST_FIXED_IDS) fixedNumbers.set(this.id, fixedNumbers.size);
    this.#number = fixedNumbers.get(this.id) ?? -1;
    return this.#number;
  }
}
