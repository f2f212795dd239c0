// The pie: an apple from the orchard, and flour from a mill that chokes again as soon as it has been cleared.
import {
  act,
  check,
  type Entity,
  given,
  holds,
  hook,
  instead,
  isScheduled,
  Likelihood,
  move,
  narrate,
  non,
  refuse,
  ruleset,
  say,
  schedule,
  text,
  toThoseIn,
  type Verdict,
  verb,
  within,
} from "rulewright/lib/standard";
import { craft, Goods, goods, oneHeld, supply } from "./goods.ts";
import { Lending, lent } from "./lending.ts";
import { bakery, detail, HANGING, lock, mill, nextApple, tree } from "./streets.ts";

const apple = goods.kind("apple", { edible: true, description: "Green, with one red cheek." });
const flour = goods.kind("flour", { description: "About a pie's worth." });
export const pie = goods.kind("pie", { edible: true, description: "Golden, and still ticking with heat." });

export const rake = lent("rake", "long rake", {
  in: lock,
  description: "On the handle is burnt: FOR WEED. BRING IT BACK.",
});
const wheel = detail("wheel, weed, waterwheel", "", { in: mill });

const isTurning = (): boolean => isScheduled("choke");

@ruleset({ name: "mill", requires: [Goods, Lending], world: [rake, wheel] })
export class Mill {
  clear = verb(
    ["rake/clear/unblock/free [thing]", "rake/clear/unblock/free/remove/pull [thing] with (the) (long) rake"],
    {
      refusal: "{The thing} [don't need] raking.",
    },
  );
  bake = verb(["bake", "bake/make/cook (a/an/the) (apple) pie"]);
  choke = hook("");

  @given({ thing: nextApple }) "likelihood: an apple that is at hand before one on the tree" = Likelihood.unlikely;

  @instead({ thing: [tree, nextApple] }) "take, pull, eat: the apples hang too high" = () => refuse(HANGING);

  @given({ thing: tree }) "shake: an apple falls"(actor: Entity): Verdict | undefined {
    if (oneHeld(actor, apple)) return refuse("One apple at a time is the custom.");
    supply(actor, apple("apple", "apple"));
    narrate(text("{The actor} [shake] the tree, and [catch] an apple."));
    return undefined;
  }

  @given({ thing: wheel }) "description: turning or choked" = () =>
    isTurning()
      ? "It is turning, and already gathering weed."
      : "It is choked with weed, too far out to reach by hand.";

  @instead({ thing: wheel }) "take, pull, push, turn, rub: it comes to raking" = (actor: Entity) =>
    act(actor, "clear", wheel());

  @check({ thing: wheel, when: isTurning }) "clear: not while it turns" =
    "It is clear, for the moment. Give it a minute.";
  @check({ thing: wheel, when: (actor) => !holds(actor, rake()) }) "clear: not by hand" =
    "You would need something long, with teeth.";

  @given({ thing: wheel }) "clear: a bag of flour for whoever does it"(actor: Entity): void {
    supply(actor, flour("flour", "bag of flour"));
    schedule(2, "choke");
    narrate(
      text(
        "{The actor} [rake] the weed away. The wheel groans round, and the chute drops a bag of flour into {their actor} arms.",
      ),
    );
  }

  @given({}) "choke: ready for the next player" = () =>
    say(toThoseIn(mill, "More weed drifts down, and the wheel stops."));

  @given({ thing: rake }) "putBack: at the lock" = () => move(rake(), lock());

  @check({ actor: non(within(bakery)) }) "bake: only in an oven" = "You would need the bakery's oven.";

  @given({}) "bake: an apple pie"(actor: Entity): Verdict | undefined {
    if (!craft(actor, pie("pie", "apple pie"), [apple, flour]))
      return refuse("A pie takes an apple and a bag of flour.");
    narrate(text("{The actor} [roll], [slice] and [crimp], and soon [have] an apple pie."));
    return undefined;
  }
}
