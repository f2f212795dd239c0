// How many turns each state is from some targets, worked out backwards for as far as is needed.
import { type Diagram, NONE } from "../diagrams/nodes.ts";
import type { State } from "../diagrams/state-sets.ts";
import type { StateSpace, Targets } from "./state-space.ts";

export class Distances {
  /** By distance, all the states that are no further. A command on several things is used only where nothing else will do. */
  private readonly layers: Diagram[];
  /** The states of the last layer alone. */
  private readonly frontier: Diagram[];
  private isComplete = false;

  constructor(
    private readonly space: StateSpace,
    private readonly targets: Targets,
  ) {
    this.layers = [targets.get(space.stages.prompt) ?? NONE];
    this.frontier = [...targets.values()];
    space.kept.add(this.layers).add(this.frontier);
  }

  /** All the states from which a target can be reached. */
  get all(): Diagram {
    while (this.grow());
    return this.layers.at(-1) as Diagram;
  }

  /** Infinity, if it is further than has been worked out. */
  known(state: State): number {
    const at = this.layers.findIndex((layer) => this.space.learner.sets.has(layer, state));
    return at < 0 ? Infinity : at;
  }

  of(state: State): number {
    while (this.known(state) === Infinity && this.grow());
    return this.known(state);
  }

  /** Adds a layer. False if there is none to add. */
  grow(): boolean {
    if (this.isComplete) return false;
    const { space, layers } = this;
    const { sets } = space.learner;
    const { prompt } = space.stages;
    const known = layers.at(-1) as Diagram;
    const nearest = layers.length === 1 ? this.targets : new Map([[prompt, this.frontier[0] as Diagram]]);
    let fresh = sets.minus(space.before(space.open, space.firstSteps("single"), nearest), known);
    if (fresh === NONE)
      fresh = space.before(
        sets.minus(space.open, known),
        space.firstSteps("several"),
        layers.length === 1 || this.targets.size > 1
          ? new Map(this.targets).set(prompt, known)
          : new Map([[prompt, known]]),
      );
    this.isComplete = fresh === NONE;
    if (this.isComplete) return false;
    this.frontier.splice(0, Infinity, fresh);
    layers.push(sets.union(known, fresh));
    space.tidy(...this.targets.values());
    return true;
  }

  close(): void {
    for (const kept of [this.layers, this.frontier]) this.space.kept.delete(kept);
  }
}
