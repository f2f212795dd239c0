import type { Entry } from "./journal.ts";
import type { State } from "./state.ts";

interface Checkpoint {
  readonly step: number;
  /** The journal of each transaction committed since. */
  readonly commits: Entry[];
}

/** Undo across transactions. It keeps their journals rather than copies of the world. */
export class History {
  #checkpoints: Checkpoint[] = [];

  constructor(
    private readonly state: State,
    private readonly limit: number,
  ) {}

  checkpoint(): void {
    if (this.#checkpoints.push({ step: this.state.step, commits: [] }) > this.limit) this.#checkpoints.shift();
  }

  keep(commit: Entry): void {
    if (this.#checkpoints.length > 0) this.#checkpoints.at(-1)?.commits.push(commit);
  }

  undo(): boolean {
    const checkpoint = this.#checkpoints.pop();
    if (checkpoint === undefined) return false;
    const { journal } = this.state;
    for (const commit of checkpoint.commits.reverse()) {
      journal.head = commit;
      journal.rollBack(null);
    }
    this.state.step = checkpoint.step;
    return true;
  }

  clear(): void {
    this.#checkpoints = [];
  }
}
