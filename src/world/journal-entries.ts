import type { EventType } from "./definitions.ts";
import type { Entity } from "./entity.ts";
import { Change, Entry } from "./journal.ts";
import type { Frozen, Json } from "./json.ts";
import type { Slot } from "./shape.ts";

export interface Event<Data = unknown> {
  readonly type: string;
  readonly data: Frozen<Data>;
}

/** A component was set, changed or (with no `after`) removed. */
export class Wrote extends Change {
  constructor(
    readonly entity: Entity,
    readonly slot: Slot,
    readonly before: Json | undefined,
    readonly after: Json | undefined,
  ) {
    super();
  }

  undo(): void {
    this.entity.store.put(this.entity, this.slot, this.before);
  }
}

export class Spawned extends Change {
  constructor(readonly entity: Entity) {
    super();
  }

  undo(): void {
    const { entity } = this;
    entity.store.spawned = entity.order;
    entity.store.dismiss(entity);
  }
}

export class Destroyed extends Change {
  constructor(
    readonly entity: Entity,
    readonly order: number,
  ) {
    super();
  }

  undo(): void {
    this.entity.store.admit(this.entity, this.order);
  }
}

/** An id was made up for an entity that was spawned without one. */
export class MadeId extends Entry {
  constructor(
    private readonly counter: { madeIds: number },
    readonly before: number,
  ) {
    super();
  }

  undo(): void {
    this.counter.madeIds = this.before;
  }
}

export class Emitted extends Entry {
  constructor(
    readonly of: EventType,
    readonly event: Event,
  ) {
    super();
  }

  undo(): void {}
}
