// What docs/guide/from-inform.md says of each stage of an action.
import { is, next, pass, type RuleDefinition, rule, say, stop } from "rulewright";
import { createSession, report, room, Standard, thing } from "rulewright/lib/standard";
import { expect, test } from "vitest";

const onBun = { thing: is("bun") };
const TAKEN = "You take the bun.";

function play(line: string, ...rules: RuleDefinition[]) {
  const world = [room("shop", "Shop", { contains: [thing("bun", "bun"), thing("moon", "moon", { distant: true })] })];
  const session = createSession({ modules: [{ requires: [Standard], world, grammar: { hum: "hum" }, rules }] });
  const { text, actions, failure } = session.play(line);
  return { text, ok: actions[0]?.ok, code: failure?.code, isTaken: session.play("i").text.includes("bun") };
}

const saying = (then: () => unknown) => (): never => {
  say("Mine.");
  return then() as never;
};
const [ends, goesOn, passes, stops] = [() => undefined, () => next(), () => pass, () => stop()];

test.each([
  ["an instead that ends succeeds", "instead", ends, { text: "Mine.", ok: true, isTaken: false }],
  ["an instead that stops fails", "instead", stops, { text: "Mine.", ok: false, isTaken: false }],
  ["a check that ends has no objection", "check", ends, { text: `Mine.\n${TAKEN}`, isTaken: true }],
  ["a check that passes is not heard", "check", passes, { text: TAKEN }],
  ["a given that ends replaces the library's", "given", ends, { ok: true, isTaken: false }],
  ["a given that goes on adds to it", "given", goesOn, { text: `Mine.\n${TAKEN}`, isTaken: true }],
  ["an after that ends skips the report", "after", ends, { text: "Mine.", isTaken: true }],
  ["an after that goes on adds to it", "after", goesOn, { text: `Mine.\n${TAKEN}` }],
  ["an after that reports replaces it", "after", () => report("Got."), { text: "Mine.\nGot." }],
] as const)("%s", (_, phase, then, expected) => {
  expect(play("take bun", rule[phase]("take: mine", onBun, saying(then)))).toMatchObject(expected);
});

test("a beforehand comes before the test of reach, and the verb's instead after it", () => {
  const early = rule.beforehand("take: early", {}, saying(stops));
  expect(play("take moon", early).text).toBe("Mine.");
  expect(play("take moon", rule.instead("take: late", {}, saying(ends))).text).not.toContain("Mine.");
});

test("an action with no rules fails", () => {
  expect(play("hum")).toMatchObject({ text: "Nothing comes of it.", ok: false });
});
