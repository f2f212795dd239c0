import { Footprint, footprintsOf } from "../world/footprints.ts";
import { PartReader } from "../world/parts.ts";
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
  private readonly reader = new PartReader();

  constructor(private readonly onStale: () => void) {}

  run<Value>(engine: Readable, work: () => Value, footprint = new Footprint()): Value | undefined {
    const footprints = footprintsOf(engine.kernel.store);
    this.drop();
    try {
      return footprints.track(footprint, () => readOnly(engine, work));
    } finally {
      footprints.subscribe(this.reader, footprint, this.onStale);
    }
  }

  drop(): void {
    this.reader.expire();
  }
}
