// The bell, which takes two players: one holds the brake off upstairs while the other pulls.
import {
  act,
  after,
  check,
  component,
  contentsOf,
  type Entity,
  given,
  instead,
  narrate,
  next,
  refuse,
  ruleset,
  say,
  stop,
  text,
  toEveryone,
  toThoseIn,
  tx,
  type Verdict,
} from "rulewright/lib/standard";
import { credit } from "./deeds.ts";
import { Goods, signatureOf } from "./goods.ts";
import { belfry, church, lever, rope } from "./streets.ts";

const HoldingLever = component("holdingLever");

/** One who has logged out is not in the belfry, so nobody can leave the brake off for others. */
const brakesman = (): Entity | undefined => contentsOf(belfry()).find((one) => one.has(HoldingLever));

@ruleset({ name: "bell", requires: [Goods], components: [HoldingLever], grammar: { pull: "hold (down) [thing]" } })
export class Bell {
  @instead({ thing: lever }) "take, push, use: it comes to pulling" = (actor: Entity) => act(actor, "pull", lever());
  @instead({ thing: rope }) "ring, use: it comes to pulling" = (actor: Entity) => act(actor, "pull", rope());

  @given({ thing: belfry }) "description: how the brake stands" = () =>
    `Great Maud, the bell, hangs here with her brake ${brakesman() ? "off" : "on"}. A lever sticks out beside her. The way out is down.`;

  @check({ thing: lever, when: () => brakesman() !== undefined }) "pull: one at a time" = () =>
    refuse(text("{The other} is holding it already. The rope is down in the church.", { other: brakesman() }));

  @check({ thing: lever, actor: HoldingLever }) "pull: not twice" =
    "You are holding it already. Now somebody else must pull the rope.";

  @given({ thing: lever }) "pull: the brake comes off"(actor: Entity): void {
    tx.set(actor, HoldingLever());
    narrate(text("{The actor} [lean] on the lever, and [hold] it there. The brake is off."));
    say(toThoseIn(church, "There is a clank overhead, and the bell rope twitches."));
  }

  @instead({ thing: lever }) "drop: the brake goes back on"(actor: Entity): Verdict {
    if (!actor.has(HoldingLever)) return refuse("You are not holding the lever.");
    tx.remove(actor, HoldingLever);
    return stop(text("{The actor} [let] go of the lever, and it springs back. The brake is on."));
  }

  @after({ actor: HoldingLever }) "go: the lever springs back"(actor: Entity): Verdict {
    tx.remove(actor, HoldingLever);
    say("The lever springs back as you leave it.");
    return next();
  }

  @given({ thing: rope }) "pull: she rings if the brake is off"(actor: Entity): Verdict | undefined {
    const other = brakesman();
    if (other === undefined) return refuse("It will not budge. Someone must hold the brake off, up in the belfry.");
    tx.remove(other, HoldingLever);
    narrate(text("{The actor} [haul] on the rope, and [are] lifted a yard off the floor."));
    const ringers = { one: signatureOf(actor), other: signatureOf(other) };
    say(toEveryone(text("BONG. Great Maud speaks over the town, for {one} and {other}.", ringers)));
    say(toThoseIn(belfry, "The lever jumps back, and the brake is on again."));
    for (const ringer of [actor, other]) credit(ringer, "bell");
    return undefined;
  }
}
