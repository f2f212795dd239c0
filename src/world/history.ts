import { type Entry, withoutFleeting } from "./journal.ts";
import type { State } from "./state.ts";

/** The journals of committed transactions, the newest first. An array would be four times the size. */
interface Commits {
  readonly head: Entry;
  readonly earlier: Commits | undefined;
}

interface Checkpoint {
  readonly step: number;
  since: Commits | undefined;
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

  get canUndo(): boolean {
    return this.latest !== undefined;
  }

  checkpoint(): void {
    if (this.limit < 1) return;
    this.latest = { step: this.state.step, since: undefined };
    this.checkpoints[this.taken++ % this.limit] = this.latest;
  }

  keep(commit: Entry): void {
    const { latest } = this;
    if (latest === undefined) return;
    const head = withoutFleeting(commit);
    if (head !== null) latest.since = { head, earlier: latest.since };
  }

  undo(): boolean {
    const { latest, checkpoints, limit } = this;
    if (latest === undefined) return false;
    checkpoints[--this.taken % limit] = undefined;
    this.latest = checkpoints[(this.taken - 1) % limit];
    for (let commit = latest.since; commit !== undefined; commit = commit.earlier)
      this.state.journal.takeBack(commit.head);
    this.state.step = latest.step;
    return true;
  }

  clear(): void {
    this.checkpoints = [];
    this.taken = 0;
    this.latest = undefined;
  }
}
