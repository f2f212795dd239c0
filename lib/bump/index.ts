import {
  a,
  any,
  anything,
  check,
  component,
  delegate,
  type Entity,
  equals,
  type Fact,
  fact,
  given,
  next,
  non,
  on,
  pass,
  priority,
  refuse,
  ruleset,
  type Speech,
  say,
  stop,
  tx,
  Verdict,
  when,
  world,
} from "rulewright";
import {
  act,
  banish,
  contentsOf,
  Going,
  isVerb,
  Moved,
  move,
  moveBeside,
  outermost,
  Person,
  Pushable,
  responses,
  sees,
  type Trip,
  textFor,
  wayFrom,
} from "rulewright/lib/standard";
import { Bodies, Dead, Health, Hostile, Pet } from "rulewright/lib/vocabulary";
import * as z from "zod";

declare module "rulewright" {
  interface Signatures {
    /** Someone walks into what blocks their way. True lets them by; false keeps what was done, but not the journey. */
    bump(actor: Entity, obstacle: Entity, direction: string): boolean;
  }
}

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
  // On `travel`, so that whatever stops someone from setting out has had its say first.
  @check("entity", "entity", "entity", anything)
  "travel: past whatever is in the way"(actor: Entity, from: Entity, _: Entity, trip: Trip): Verdict {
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

  @given("entity", "entity", "string")
  @priority(-10)
  "bump: it is solid"(actor: Entity, obstacle: Entity): Verdict {
    if (!sees(actor, obstacle)) return refuse(says.unseen({ actor }));
    return refuse((obstacle.has(Person) ? says.person : says.solid)({ actor, obstacle }));
  }

  @given("entity", Pushable, non(any(equals("up"), equals("down"))))
  "bump: push it on ahead"(actor: Entity, obstacle: Entity, direction: string): boolean | Verdict {
    const beyond = wayFrom(outermost(obstacle), direction)?.to;
    if (!beyond) return pass;
    say(says.pushed({ actor, obstacle, direction }));
    move(obstacle, beyond, "in");
    return true;
  }

  @given("entity", Fragile, "string")
  "bump: break what is fragile"(actor: Entity, obstacle: Entity): boolean {
    say(says.broken({ actor, obstacle }));
    for (const thing of contentsOf(obstacle, "in", "on", "under", "behind")) moveBeside(thing, obstacle);
    banish(obstacle);
    return false;
  }

  @given("entity", Pet, "string")
  @when((actor: Entity, obstacle: Entity) => obstacle.get(Pet).to === actor.id)
  "bump: change places with a pet"(actor: Entity, obstacle: Entity): boolean {
    say(says.pet({ actor, obstacle }));
    return true;
  }

  @given(non(Hostile), Hostile, "string")
  @when((actor: Entity, obstacle: Entity) => isVerb("attack") && sees(actor, obstacle))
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

  @given(a(Blocks, isStanding), "entity")
  @priority(10)
  "paragraph: which way it blocks"(thing: Entity, actor: Entity): Speech {
    const parts = [next<Speech | undefined>(), says.blocks({ thing, ...thing.get(Blocks) })];
    return parts
      .map((part) => textFor(actor, part ?? ""))
      .filter(Boolean)
      .join(" ");
  }
}
