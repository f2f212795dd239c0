import { ask, command, component, domainFail, Observer, random, rule, say, tx, world } from "rulewright";
import { barUndo } from "rulewright/story";
import { z } from "zod";

const Stake = component("stake", z.int());
const Nothing = z.object({});

/** Two seats, and nothing but commands. */
export default {
  name: "duel",
  story: { seats: ["left", "right"] },
  components: [Stake],
  rules: [
    rule.given("build", [], () => {
      tx.spawn("left", Observer(), Stake(0));
      tx.spawn("right", Stake(0));
      tx.spawn("loaded-die");
    }),
  ],
  commands: [
    command("BET", z.object({ amount: z.int(), on: z.enum(["high", "low"]).optional() }).describe("Raises your stake."))
      .validate((_, { amount }) => (amount > 9 ? domainFail("LIMIT", "The limit is 9.") : undefined))
      .mutate((_, { amount }, { actor }) => tx.set(actor, Stake(actor.get(Stake) + amount)))
      .emit((_, __, { actor, effects }) => {
        effects.add({ secretEffect: true });
        say(`The stake of ${actor.id} is ${actor.get(Stake)}.`);
      })
      .evident(),
    command("ROLL", z.object({ die: z.string() }))
      .calc(() => ({ secretData: random.int(1, 6) }))
      .mutate(() => barUndo())
      .typed("roll", () => ({ die: "loaded-die" })),
    command("NAME", Nothing).emit((_, __, { actor }) => say(`Hello, ${ask(actor, "Your name?")}.`)),
    command("CHALLENGE", Nothing).emit(() => say(`${ask(world.require("right"), "Show your ace?", ["yes", "no"])}!`)),
  ],
};
