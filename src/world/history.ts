import { Fault } from "./fault.ts";
import { type Entry, entriesUpTo, withoutFleeting } from "./journal.ts";
import type { State } from "./state.ts";
import { type Returning, type Reversal, reversalOf, reverse } from "./stored-undo.ts";

/** The journals of committed transactions, the newest first. An array would be four times the size. */
interface Commits {
  readonly head: Entry;
  readonly earlier: Commits | undefined;
}

/** The commits to undo to reach one checkpoint, in the order of undoing. */
export type UndoStep = readonly Reversal[];

interface Checkpoint {
  readonly step: number;
  since: Commits | undefined;
  /** For a checkpoint made by an earlier process, what to undo after those commits. */
  readonly imported: UndoStep | undefined;
  /** The cached result of `export`, valid until another commit is added. */
  exported: { readonly step: UndoStep; readonly returning: Returning } | undefined;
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

  checkpoint(imported?: UndoStep): void {
    if (this.limit < 1) return;
    this.latest = { step: this.state.step, since: undefined, imported, exported: undefined };
    this.checkpoints[this.taken++ % this.limit] = this.latest;
  }

  keep(commit: Entry): void {
    const { latest } = this;
    if (latest === undefined) return;
    const head = withoutFleeting(commit);
    if (head === null) return;
    latest.since = { head, earlier: latest.since };
    latest.exported = undefined;
  }

  undo(): boolean {
    const { latest, checkpoints, limit, state } = this;
    if (latest === undefined) return false;
    checkpoints[--this.taken % limit] = undefined;
    this.latest = checkpoints[(this.taken - 1) % limit];
    for (let commit = latest.since; commit !== undefined; commit = commit.earlier) state.journal.takeBack(commit.head);
    if (latest.imported) return this.undoImported(latest.imported);
    state.step = latest.step;
    return true;
  }

  clear(): void {
    this.checkpoints = [];
    this.taken = 0;
    this.latest = undefined;
  }

  /** The latest steps as plain JSON, oldest first. One that has not changed is the same object each time. */
  export(most: number): UndoStep[] {
    const steps: UndoStep[] = [];
    const later: Returning[] = [];
    for (let at = this.taken - 1; at >= Math.max(0, this.taken - Math.min(most, this.limit)); at--) {
      const checkpoint = this.checkpoints[at % this.limit];
      if (checkpoint === undefined) break;
      checkpoint.exported ??= this.exportOne(checkpoint, later);
      steps.push(checkpoint.exported.step);
      later.push(checkpoint.exported.returning);
    }
    // It is asked after every turn, so this is the one that has just become too old to be wanted.
    const older = most < this.limit ? this.checkpoints[(this.taken - most - 1) % this.limit] : undefined;
    if (older) older.exported = undefined;
    return steps.reverse();
  }

  /** Imports undo steps. The state must be as it was when they were exported. */
  import(steps: readonly UndoStep[]): void {
    for (const step of steps) this.checkpoint(step);
  }

  private exportOne(checkpoint: Checkpoint, later: readonly Returning[]): Checkpoint["exported"] & object {
    const { step, since, imported } = checkpoint;
    const commits: Entry[][] = [];
    for (let commit = since; commit !== undefined; commit = commit.earlier)
      commits.push(entriesUpTo(commit.head, null));
    const { reversal, returning } = reversalOf(this.state, step, commits.reverse().flat(), later);
    return { step: imported && !since ? imported : [reversal, ...(imported ?? [])], returning };
  }

  private undoImported(step: UndoStep): boolean {
    try {
      for (const reversal of step) reverse(this.state, reversal);
      return true;
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      // The game's schemas have changed since, so nothing earlier can be reached either.
      this.clear();
      return false;
    }
  }
}
