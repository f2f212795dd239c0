// The player: what they start with, how they toughen, and what they can tell at a glance.

import { Blocks } from "rulewright/lib/bump";
import {
  a,
  absent,
  act,
  award,
  component,
  type Entity,
  given,
  Likelihood,
  type Message,
  narrate,
  next,
  non,
  player,
  ruleset,
  type Speech,
  Standard,
  say,
  text,
  textFor,
  tx,
  type Verdict,
} from "rulewright/lib/standard";
import {
  Armour,
  Bodies,
  Corpse,
  expose,
  Health,
  Hostile,
  isAlive,
  madeOf,
  Roofless,
  Strikes,
} from "rulewright/lib/vocabulary";
import { Property } from "rulewright/lib/witnesses";
import * as z from "zod";
import { body } from "./bestiary.ts";
import { healing, weapon } from "./loot.ts";
import { depthOf, Spot } from "./spot.ts";

const Deepest = component("deepest", z.int());
const HEALTH_A_LEVEL = 5;
const GLANCES = ["look", "examine", "inventory", "exits", "lookToward"];

@ruleset({
  name: "delve-delver",
  requires: [Standard, Bodies],
  components: [Deepest],
  world: [
    player({
      in: "surface",
      description: "The parish's choice, by short straw. Health: {thing.health.now} of {thing.health.max}.",
      with: [...body(20, 1, 2), Deepest(1)],
      contains: [weapon("blackthorn stick", "wood", 2, 4, "From the inn, which wants it back."), healing],
    }),
  ],
})
export class Delver {
  @given({ player: Deepest }) "everyTurn: each new depth toughens"(player: Entity): void {
    const depth = depthOf(player);
    if (depth <= player.get(Deepest) || !isAlive(player)) return;
    const { now, max } = player.get(Health);
    tx.set(player, Deepest(depth), Health({ now: now + HEALTH_A_LEVEL, max: max + HEALTH_A_LEVEL }));
    say(`You are getting the way of this. Your greatest health rises to ${max + HEALTH_A_LEVEL}.`);
    award(10);
  }

  @given({ verb: GLANCES }) "timeTaken: a glance gives no monster a turn" = 0;

  @given({ thing: a(Strikes, non(Health)) }) "details: a weapon's damage"(thing: Entity): Message {
    return text("It does {min} to {max} damage.", thing.get(Strikes));
  }

  @given({ thing: a(Armour, non(Health)) }) "details: armour's worth"(thing: Entity): Message {
    return text("While worn, it takes {points} off each blow.", thing.get(Armour));
  }

  @given({ thing: a(Roofless, Spot) }) "description: and no roof"(_: Entity, actor: Entity): Speech {
    return `${textFor(actor, next<Speech>())} Far overhead is the open sky.`;
  }

  @given({ verb: "attack", thing: Hostile }) "likelihood: attacking an enemy" = Likelihood.likely;

  @given({ verb: "take", thing: [Corpse, Property] }) "inAll: no corpses, and no theft by accident" = false;

  @given({ thing: a(Blocks, non(Health)), other: absent })
  "attack: a barrier is walked into"(actor: Entity, barrier: Entity): Verdict | undefined {
    return act(actor, "go", barrier.get(Blocks).direction);
  }

  @given({ thing: madeOf("glass"), other: absent })
  "attack: glass"(actor: Entity, thing: Entity): void {
    narrate(text("{The actor} [strike] {the thing}.", { actor, thing }));
    expose(thing, "impact", actor);
  }
}
