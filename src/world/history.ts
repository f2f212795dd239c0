import type { Entry } from "./journal.ts";
import type { State } from "./state.ts";

interface Checkpoint {
  readonly step: number;
  /** The journal of each transaction committed since. */
  readonly commits: Entry[];
}

/** Undo across transactions. It keeps their journals rather than copies of the world. */
export class History {
  /** A ring: the newest is at `(taken - 1) % limit`, and overwrites the oldest. */
  private checkpoints: (Checkpoint | undefined)[] = [];
  private taken = 0;
  private latest: Checkpoint | undefined = undefined;

  constructor(
    private readonly state: State,
    private readonly limit: number,
  ) {}

  checkpoint(): void {
    if (this.limit < 1) return;
    this.latest = { step: this.state.step, commits: [] };
    this.checkpoints[this.taken++ % this.limit] = this.latest;
  }

  keep(commit: Entry): void {
    this.latest?.commits.push(commit);
  }

  undo(): boolean {
    const { latest, checkpoints, limit } = this;
    if (latest === undefined) return false;
    checkpoints[--this.taken % limit] = undefined;
    this.latest = checkpoints[(this.taken - 1) % limit];
    for (const commit of latest.commits.reverse()) this.state.journal.takeBack(commit);
    this.state.step = latest.step;
    return true;
  }

  clear(): void {
    this.checkpoints = [];
    this.taken = 0;
    this.latest = undefined;
  }
}
