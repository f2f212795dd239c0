import { Footprint, footprintsOf } from "../world/footprints.ts";
import type { PartReader } from "../world/parts.ts";
import type { Kernel } from "./kernel.ts";
import { pass } from "./verdict.ts";

/** As much of an engine as it takes to read from it. */
export interface Readable {
  readonly kernel: Kernel;
  transact(work: () => typeof pass): unknown;
}

/** Runs `work` as a rule would be run, and keeps nothing that it does. Gives nothing if it asks a question. */
export function readOnly<Value>(engine: Readable, work: () => Value): Value | undefined {
  let value: Value | undefined;
  const transaction = (): typeof pass => {
    value = work();
    return pass;
  };
  // Tentative, so that a question asked here does not displace one that is waiting.
  engine.kernel.tentatively(
    () => engine.transact(transaction),
    () => false,
  );
  return value;
}

/** Work that reads the world. `onStale` is called once, when footprints are settled, if what it last read has changed. */
export class Computation {
  private reader: PartReader | undefined = undefined;

  constructor(private readonly onStale: () => void) {}

  run<Value>(engine: Readable, work: () => Value, footprint = new Footprint()): Value | undefined {
    const footprints = footprintsOf(engine.kernel.store);
    this.drop();
    this.reader = { onStale: this.onStale };
    try {
      return footprints.track(footprint, () => readOnly(engine, work));
    } finally {
      footprints.subscribe(this.reader, footprint);
    }
  }

  drop(): void {
    if (this.reader) this.reader.onStale = undefined;
  }
}
