import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plusFromState } from "pure-rand/generator/xoroshiro128plus";
import type { RandomGenerator } from "pure-rand/types/RandomGenerator";
import { Entry, type Journal } from "./journal.ts";

export interface Random {
  /** A whole number from `min` to `max`, both included. */
  int(min: number, max: number): number;
  /** From 0 up to, but not including, 1. */
  float(): number;
  pick<Item>(items: readonly Item[]): Item;
  /** A shuffled copy. */
  shuffle<Item>(items: readonly Item[]): Item[];
}

export class Drew extends Entry {
  constructor(
    private readonly dice: Dice,
    readonly before: RandomGenerator,
  ) {
    super();
  }

  undo(): void {
    this.dice.state = this.before.getState();
  }
}

export function generatorFor(seed: number): RandomGenerator {
  if (!Number.isSafeInteger(seed)) throw new RangeError(`The seed must be a whole number, not ${seed}.`);
  const generator = xoroshiro128plusFromState([-1, ~seed, seed | 0, Math.floor(seed / 2 ** 32)]);
  // Without a jump, neighbouring seeds would begin with nearly the same draws.
  generator.jump();
  return generator;
}

/** The engine's one generator. Each draw is journalled, so an undone draw comes up again. */
export class Dice implements Random {
  #generator: RandomGenerator;

  constructor(
    private readonly journal: Journal,
    seed: number,
  ) {
    this.#generator = generatorFor(seed);
  }

  /** Draws from another generator, until this is undone. */
  replace(generator: RandomGenerator): void {
    this.journal.add(new Drew(this, this.#generator));
    this.#generator = generator;
  }

  get state(): readonly number[] {
    return this.#generator.getState();
  }

  set state(state: readonly number[]) {
    this.#generator = xoroshiro128plusFromState(state);
  }

  int(min: number, max: number): number {
    if (!(Number.isSafeInteger(min) && Number.isSafeInteger(max) && min <= max)) {
      throw new RangeError(`random.int needs two whole numbers, the lower first, not ${min} and ${max}.`);
    }
    return uniformInt(this.#advancing(), min, max);
  }

  float(): number {
    return uniformFloat64(this.#advancing());
  }

  pick<Item>(items: readonly Item[]): Item {
    if (items.length === 0) throw new RangeError("random.pick needs at least one item.");
    return items[this.int(0, items.length - 1)] as Item;
  }

  shuffle<Item>(items: readonly Item[]): Item[] {
    const generator = this.#advancing();
    const shuffled = [...items];
    for (let at = shuffled.length - 1; at > 0; at--) {
      const other = uniformInt(generator, 0, at);
      [shuffled[at], shuffled[other]] = [shuffled[other] as Item, shuffled[at] as Item];
    }
    return shuffled;
  }

  #advancing(): RandomGenerator {
    this.journal.add(new Drew(this, this.#generator));
    this.#generator = this.#generator.clone();
    return this.#generator;
  }
}
