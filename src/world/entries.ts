import type { EventType } from "./definitions.ts";
import type { Row } from "./entity.ts";
import { Change, Entry } from "./journal.ts";
import type { Frozen, Json } from "./json.ts";
import type { Slot } from "./shape.ts";
import type { Store } from "./store.ts";

export interface Event<Data = unknown> {
  readonly type: string;
  readonly data: Frozen<Data>;
}

/** A component was set, changed or (with no `after`) removed. */
export class Wrote extends Change {
  constructor(
    readonly row: Row,
    readonly slot: Slot,
    readonly before: Json | undefined,
    readonly after: Json | undefined,
  ) {
    super();
  }

  undo(): void {
    (this.row.owner as Store).put(this.row, this.slot, this.before);
  }
}

export class Spawned extends Change {
  constructor(readonly row: Row) {
    super();
  }

  undo(): void {
    (this.row.owner as Store).dismiss(this.row);
  }
}

export class Destroyed extends Change {
  constructor(
    readonly row: Row,
    private readonly order: number,
  ) {
    super();
  }

  undo(): void {
    (this.row.owner as Store).admit(this.row, this.order);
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
