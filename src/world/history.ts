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
  /** The history's `revision` when this was made or last added to. */
  revision: number;
}

/** Where the latest steps lie among all that have been taken, as of one moment. */
export interface StepRange {
  readonly first: number;
  /** The first that is new, or has been added to, since the range that was asked about. */
  readonly firstChanged: number;
  readonly end: number;
  readonly revision: number;
}

/** Undo across transactions. It keeps their journals rather than copies of the world. */
export class History {
  /** A ring: the newest is at `(taken - 1) % limit`, and overwrites the oldest. */
  private checkpoints: (Checkpoint | undefined)[] = [];
  private taken = 0;
  private oldest = 0;
  private latest: Checkpoint | undefined = undefined;
  private revision = 0;

  constructor(
    private readonly state: State,
    private readonly limit: number,
  ) {}

  get canUndo(): boolean {
    return this.latest !== undefined;
  }

  checkpoint(imported?: UndoStep): void {
    if (this.limit < 1) return;
    this.latest = { step: this.state.step, since: undefined, imported, revision: ++this.revision };
    this.checkpoints[this.taken++ % this.limit] = this.latest;
    this.oldest = Math.max(this.oldest, this.taken - this.limit);
  }

  keep(commit: Entry): void {
    const { latest } = this;
    if (latest === undefined) return;
    const head = withoutFleeting(commit);
    if (head === null) return;
    latest.since = { head, earlier: latest.since };
    latest.revision = ++this.revision;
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
    this.taken = this.oldest = 0;
    this.latest = undefined;
  }

  /** The latest steps as plain JSON, oldest first. */
  export(most: number): UndoStep[] {
    const steps: UndoStep[] = [];
    const later: Returning[] = [];
    for (let place = this.taken - 1; place >= this.firstOf(most); place--) {
      const { step, since, imported } = this.at(place);
      const commits: Entry[][] = [];
      for (let commit = since; commit !== undefined; commit = commit.earlier)
        commits.push(entriesUpTo(commit.head, null));
      const { reversal, returning } = reversalOf(this.state, step, commits.reverse().flat(), later);
      steps.push(imported && !since ? imported : [reversal, ...(imported ?? [])]);
      later.push(returning);
    }
    return steps.reverse();
  }

  /** Lets a caller that has exported the steps of an earlier range export only those that it lacks. */
  range(most: number, earlier?: StepRange): StepRange {
    const { taken: end, revision } = this;
    const first = this.firstOf(most);
    let firstChanged = earlier && earlier.first <= first ? end : first;
    while (firstChanged > first && this.at(firstChanged - 1).revision > (earlier as StepRange).revision) firstChanged--;
    return { first, firstChanged, end, revision };
  }

  /** Imports undo steps. The state must be as it was when they were exported. */
  import(steps: readonly UndoStep[]): void {
    for (const step of steps) this.checkpoint(step);
  }

  private firstOf(most: number): number {
    return Math.max(this.oldest, this.taken - most);
  }

  private at(place: number): Checkpoint {
    return this.checkpoints[place % this.limit] as Checkpoint;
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
