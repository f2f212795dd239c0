// Commands on several things, such as DROP CUP AND PEN, as stages: name any of the things, then do each in any order.
import { usualMinutes } from "../../../story/time.ts";
import type { Entity } from "../../../world/entity.ts";
import { getOrCreate } from "../../../world/get-or-create.ts";
import { ALL, type Diagram, NONE } from "../diagrams/nodes.ts";
import { listedNoun } from "../menu.ts";
import type { KnownAction } from "./known-actions.ts";
import type { Learner } from "./learner.ts";
import type { Stage, Stages } from "./stages.ts";
import type { Variable } from "./variables.ts";

/** Alike for actions that one command can do together. */
export function familyOf({ option }: KnownAction): string | undefined {
  const at = listedNoun(option);
  return at < 0 || option.fillers[at] ? undefined : `${option.actor} ${option.verb} ${option.nouns.with(at, "")}`;
}

export class SeveralThings {
  /** The steps from the prompt, which name the things. */
  readonly edges = new Map<Stage, Diagram>();
  /** By family: the stage at which things are named and none is done, and that at which some are. */
  readonly families = new Map<string, readonly [Stage, Stage]>();
  /** By thing, whether it has been named and is still to be done. */
  private readonly marks = new Map<Entity, Variable>();
  private readonly usual: Stage;

  constructor(
    private readonly learner: Learner,
    private readonly stages: Stages,
  ) {
    this.usual = stages.after(learner.game.engine.transact(usualMinutes));
  }

  /** Makes the stages afresh, for each family of which two can matter in a row from these states. */
  update(actions: readonly KnownAction[], states: Diagram): void {
    const members = new Map<string | undefined, KnownAction[]>();
    for (const action of actions)
      if (action.matters && !action.problem) getOrCreate(members, familyOf(action), () => []).push(action);
    for (const [family, some] of members) {
      if (family === undefined || !(this.families.has(family) || this.canFollow(some, states))) continue;
      this.build(some, ...getOrCreate(this.families, family, () => [this.stages.add(), this.stages.add()] as const));
    }
  }

  private canFollow(members: readonly KnownAction[], states: Diagram): boolean {
    const { conditions, sets } = this.learner;
    let [step, active] = [NONE, NONE];
    for (const { behaviour, guard } of members) {
      const own = conditions.and(guard, behaviour.writing);
      active = conditions.or(active, own);
      for (const [next, one] of behaviour.results)
        if (!next.stop) step = conditions.merge(step, conditions.and(one, own));
    }
    return members.length > 1 && sets.meets(sets.after(states, step), active);
  }

  private build(members: readonly KnownAction[], named: Stage, begun: Stage): void {
    const { conditions, variables } = this.learner;
    const doing = new Map<Stage, Diagram>();
    let [naming, allDone] = [ALL, ALL];
    for (const { option, behaviour, guard } of members) {
      const thing = option.nouns[listedNoun(option)] as Entity;
      const { level } = getOrCreate(this.marks, thing, () => variables.markFor(thing));
      const becomes = (value: number): Diagram => conditions.writing(new Map([[level, value]]));
      naming = conditions.and(naming, conditions.merge(ALL, conditions.and(guard, becomes(1))));
      allDone = conditions.and(allDone, conditions.is(level, 0));
      for (const [next, step] of behaviour.results) {
        const unusual = `"${option.verb}" can take an unusual time, which is not followed in a command on several things.`;
        const to = next.stop ? next : next === this.usual ? begun : this.stages.gap(unusual);
        const done = conditions.and(conditions.and(step, guard), conditions.and(conditions.is(level, 1), becomes(0)));
        doing.set(to, conditions.merge(doing.get(to) ?? NONE, done));
      }
    }
    this.edges.set(named, naming);
    named.given = doing;
    begun.given = new Map(doing).set(this.usual, allDone);
  }
}
