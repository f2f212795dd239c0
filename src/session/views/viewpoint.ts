import type { Engine } from "../../commands/engine.ts";
import { actingAs } from "../../rules/ambient.ts";
import { Computation, readOnly } from "../../rules/computation.ts";
import { EngineError, type Failure } from "../../rules/errors.ts";
import { entityAt } from "../../story/seats.ts";
import { asPlayer } from "../../story/shared/players.ts";
import type { Entity } from "../../world/entity.ts";
import { Footprint } from "../../world/footprints.ts";

export type Query<Value> = (seat: Entity) => Value;

/** Runs queries as one seat's player. */
export class Viewpoint {
  constructor(
    readonly engine: Engine,
    private readonly onFault: (failure: Failure) => void,
    readonly seat: string,
    /** In a shared world, who has the seat. */
    readonly character?: Entity,
  ) {}

  /** As `read`. It also returns nothing if nobody has the seat. */
  run<Value>(work: Query<Value>, computation?: Computation): Value | undefined {
    return this.read(() => {
      const seat = this.character ?? entityAt(this.seat);
      return seat && asPlayer(seat, () => actingAs(seat, () => work(seat)));
    }, computation);
  }

  /** Keeps nothing that `work` writes, and returns nothing if it fails or asks. */
  read<Value>(work: () => Value, computation?: Computation): Value | undefined {
    try {
      return computation ? computation.run(this.engine, work, new Footprint(true)) : readOnly(this.engine, work);
    } catch (error) {
      if (!(error instanceof EngineError)) throw error;
      this.onFault(error.failure);
      return undefined;
    }
  }
}

/** What a query gives, which is kept until something that it read has changed. */
export class Answer<Value> {
  isStale = true;
  private value: Value | undefined = undefined;
  private readonly computation: Computation;

  constructor(
    private readonly viewpoint: Viewpoint,
    private readonly query: Query<Value>,
    onStale?: () => void,
  ) {
    this.computation = new Computation(() => {
      this.isStale = true;
      onStale?.();
    });
  }

  current(): Value | undefined {
    if (this.isStale) this.value = this.viewpoint.run(this.query, this.computation);
    this.isStale = false;
    return this.value;
  }

  drop(): void {
    this.computation.drop();
    this.isStale = true;
  }
}
