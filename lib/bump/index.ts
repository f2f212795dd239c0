import {
  a,
  act,
  banish,
  check,
  component,
  contentsOf,
  delegate,
  type Entity,
  type Fact,
  fact,
  Going,
  given,
  hook,
  isVerb,
  Moved,
  move,
  moveBeside,
  next,
  non,
  on,
  outermost,
  Person,
  Pushable,
  pass,
  priority,
  refuse,
  responses,
  ruleset,
  type Speech,
  say,
  sees,
  stop,
  type Trip,
  textFor,
  tx,
  Verdict,
  wayFrom,
  world,
} from "rulewright/lib/standard";
import { Bodies, Dead, Health, Hostile, Pet } from "rulewright/lib/vocabulary";
import * as z from "zod";

/** It stands in the way of this exit from its room, until it is moved or killed. */
export const Blocks = component("blocks", z.object({ direction: z.string() }));
/** As an obstacle, it breaks when bumped. */
export const Fragile = component("fragile");

export const Bumped = fact("bumped", z.object({ actor: z.string(), obstacle: z.string() }), { keep: 100 });

const says = responses("bump", {
  blocks: "{A thing} [block] the way {direction}.",
  solid: "{The obstacle} [are] in the way.",
  unseen: "{The actor} [walk] into something unseen.",
  person: "{The obstacle} [don't stand] aside.",
  pet: "{The actor} [change] places with {the obstacle}.",
  pushed: "{The actor} [shove] {the obstacle} {direction}.",
  broken: "{The actor} [walk] into {the obstacle}, and {they obstacle} [fall] to pieces.",
});

const isStanding = (thing: Entity): boolean => !thing.has(Dead) && thing.maybe(Health)?.now !== 0;

/** What stands in the way of an exit. */
export function blockersOf(room: Entity, direction: string): Entity[] {
  return contentsOf(room).filter((thing) => thing.maybe(Blocks)?.direction === direction && isStanding(thing));
}

@ruleset({
  name: "bumping",
  requires: [Going, Bodies],
  components: [Blocks, Fragile],
  facts: [Bumped],
  idsIn: { blocks: "none", bumped: "values" },
  responses: [says],
})
export class Bumping {
  /** Someone walks into what blocks their way. True lets them by; false keeps what was done, but not the journey. */
  bump = hook("actor: entity, obstacle: entity, direction: direction -> boolean");

  // On `travel`, so that whatever stops someone from setting out has had its say first.
  @check({}) "travel: past whatever is in the way"(actor: Entity, from: Entity, _: Entity, trip: Trip): Verdict {
    const obstacles = blockersOf(from, trip.direction).filter(
      (one) => ![actor, trip.vehicle, trip.pushing].includes(one),
    );
    if (obstacles.length === 0) return pass;
    for (const obstacle of obstacles) {
      const result = delegate("bump", actor, obstacle, trip.direction);
      if (result instanceof Verdict) return result;
      tx.record(Bumped({ actor: actor.id, obstacle: obstacle.id }));
      if (result !== true) return stop();
    }
    return next();
  }

  @given({}) @priority(-10) "bump: it is solid"(actor: Entity, obstacle: Entity): Verdict {
    if (!sees(actor, obstacle)) return refuse(says.unseen({ actor }));
    return refuse((obstacle.has(Person) ? says.person : says.solid)({ actor, obstacle }));
  }

  @given({ obstacle: Pushable, direction: non("up", "down") })
  "bump: push it on ahead"(actor: Entity, obstacle: Entity, direction: string): boolean | Verdict {
    const beyond = wayFrom(outermost(obstacle), direction)?.to;
    if (!beyond) return pass;
    say(says.pushed({ actor, obstacle, direction }));
    move(obstacle, beyond, "in");
    return true;
  }

  @given({ obstacle: Fragile }) "bump: break what is fragile"(actor: Entity, obstacle: Entity): boolean {
    say(says.broken({ actor, obstacle }));
    for (const thing of contentsOf(obstacle, "in", "on", "under", "behind")) moveBeside(thing, obstacle);
    banish(obstacle);
    return false;
  }

  @given({ obstacle: Pet, when: (actor: Entity, obstacle: Entity) => obstacle.get(Pet).to === actor.id })
  "bump: change places with a pet"(actor: Entity, obstacle: Entity): boolean {
    say(says.pet({ actor, obstacle }));
    return true;
  }

  @given({
    actor: non(Hostile),
    obstacle: Hostile,
    when: (actor: Entity, obstacle: Entity) => isVerb("attack") && sees(actor, obstacle),
  })
  "bump: attack the hostile"(actor: Entity, obstacle: Entity): boolean | Verdict {
    return act(actor, "attack", obstacle) ?? false;
  }

  // Coming from off-stage is being put in place, and not being moved out of it.
  @on(Moved)
  "what is moved no longer blocks"({
    data: { thing, from, to },
  }: Fact<{ thing: string; from: string | null; to: string | null }>): void {
    const moved = world.entity(thing);
    if (moved?.has(Blocks) && from !== null && from !== to) tx.remove(moved, Blocks);
  }

  @given({ thing: a(Blocks, isStanding) })
  @priority(10)
  "paragraph: which way it blocks"(thing: Entity, actor: Entity): Speech {
    const parts = [next<Speech | undefined>(), says.blocks({ thing, ...thing.get(Blocks) })];
    return parts
      .map((part) => textFor(actor, part ?? ""))
      .filter(Boolean)
      .join(" ");
  }
}

declare module "rulewright" {
  interface Declarations {
    "rulewright/lib/bump": Bumping;
  }
}
