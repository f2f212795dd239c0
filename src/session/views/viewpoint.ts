import type { Engine } from "../../commands/engine.ts";
import { actingAs } from "../../rules/ambient.ts";
import { entityAt } from "../../story/seats.ts";
import { asPlayer } from "../../story/shared/players.ts";
import type { Entity } from "../../world/entity.ts";
import type { Computation, DependencyTracker } from "./dependency-tracker.ts";

export const sameItems = <Item>(some: readonly Item[], others: readonly Item[]): boolean =>
  some.length === others.length && some.every((item, at) => item === others[at]);

/** Runs queries as one seat's player. */
export class Viewpoint {
  constructor(
    readonly engine: Engine,
    readonly tracker: DependencyTracker,
    readonly seat: string,
    /** In a shared world, who has the seat. */
    readonly character?: Entity,
  ) {}

  /** As `DependencyTracker.run`. It also returns nothing if nobody has the seat. */
  run<Value>(work: (seat: Entity) => Value, computation?: Computation): Value | undefined {
    return this.tracker.run(() => {
      const seat = this.character ?? entityAt(this.seat);
      return seat && asPlayer(seat, () => actingAs(seat, () => work(seat)));
    }, computation);
  }
}
