import type { Engine } from "../../commands/engine.ts";
import { actingAs } from "../../rules/ambient.ts";
import { entityAt } from "../../story/seats.ts";
import { asPlayer } from "../../story/shared/players.ts";
import type { Entity } from "../../world/entity.ts";
import type { Cell, Cells } from "./cells.ts";

export const sameItems = <Item>(some: readonly Item[], others: readonly Item[]): boolean =>
  some.length === others.length && some.every((item, at) => item === others[at]);

/** Asks the rules things on behalf of one seat. */
export class Viewpoint {
  constructor(
    readonly engine: Engine,
    readonly cells: Cells,
    readonly seat: string,
    /** In a shared world, who has the seat. */
    readonly character?: Entity,
  ) {}

  /** As `Cells.run`. It gives nothing, too, if nobody has the seat. */
  run<Value>(work: (seat: Entity) => Value, cell?: Cell): Value | undefined {
    return this.cells.run(() => {
      const seat = this.character ?? entityAt(this.seat);
      return seat && asPlayer(seat, () => actingAs(seat, () => work(seat)));
    }, cell);
  }
}
