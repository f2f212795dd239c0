import { anything, ask, Observer, random, rule, say, tx, world } from "rulewright";
import { barUndo, createSession, System } from "rulewright/lib/standard";
import { expect, test } from "vitest";

const Cards = {
  name: "cards",
  requires: [System],
  story: { seats: ["A", "B"] },
  grammar: { draw: "draw", challenge: "challenge" },
  rules: [
    rule.given("build", [], () => void [tx.spawn("A", Observer()), tx.spawn("B")]),
    rule.given("draw", [anything], () => void [say(String(random.int(1, 1e9))), barUndo()]),
    rule.given("challenge", [anything], () => say(`${ask(world.require("B"), "Play your ace?", ["yes", "no"])}!`)),
  ],
};
const table = (options) => createSession({ modules: [Cards], seed: 1, ...options });

test("a detour through another playthrough does not lift the bar on going back", () => {
  const session = table();
  const early = session.save();
  const drawn = session.play("draw").text;
  session.restore(table({ seed: 2 }).save());
  expect(() => session.restore(early)).toThrow(/since been revealed/);
  session.play("restart");
  expect(session.play("draw").text).not.toBe(drawn);
});

test("a fixed seat neither sees nor answers another's question", () => {
  const challenge = (seat) => table({ seat }).act({ type: "challenge", answers: ["yes"] });
  expect(challenge("A").text).toMatch(/^That needs an answer from another seat[^?!]*$/);
  expect(challenge("A").question).toBeNull();
  expect(challenge("B").text).toMatch(/your ace.*yes!/s);
});
