import fc from "fast-check";
import { anything, refuse, rule, say, tx, world } from "rulewright";
import { advanceClock, clock, endStory, isScheduled, schedule, scheduleAt, unschedule } from "rulewright/story";
import { expect, test } from "vitest";
import { atBeginning, play, read, start } from "./support.ts";

function ringing(setUp, { onRing = () => {}, ...options } = {}) {
  const rung = [];
  const ring = rule.given("ring", [anything], (what) => [rung.push(`${what}@${clock().turns}`), onRing(what)][1]);
  return { rung, session: start({ rules: [ring, atBeginning(setUp)], ...options }) };
}
const wait = (session, turns) => play(session, ...Array(turns).fill("z"));

test("timers fire when due, in the order that they were set, with their arguments", () => {
  const { session, rung } = ringing(() => {
    schedule(2, "ring", "late");
    schedule(0, "ring", world.require("lamp"));
    schedule(0, "ring", undefined);
    scheduleAt("9:01 am", "ring", "clock");
  });
  wait(session, 4);
  expect(rung).toEqual(["lamp@0", "undefined@0", "clock@1", "late@2"]);
});

test("one that sets itself waits for the next turn, or the next day", () => {
  const soon = ringing(() => schedule(0, "ring", "x"), { onRing: () => schedule(0, "ring", "x") });
  wait(soon.session, 2);
  expect(soon.rung).toEqual(["x@0", "x@1"]);
  const chime = () => scheduleAt("9 am", "ring", "x");
  const daily = ringing(chime, { onRing: chime, story: { minutesPerTurn: 8 * 60 } });
  wait(daily.session, 5);
  expect(daily.rung).toEqual(["x@0", "x@3"]);
});

test("a jump of the clock fires all that it passes, the earliest first", () => {
  const setUp = () => ["8 am", "noon", "10 am"].map((time) => scheduleAt(time, "ring", time));
  const { session, rung } = ringing(setUp, { verbs: { nap: () => advanceClock(600) } });
  session.play("nap");
  expect(rung).toEqual(["10 am@0", "noon@0"]);
});

test.each([
  ["cancelled by an earlier one", () => unschedule("ring", world.require("lamp")), ["a@0", "c@0"]],
  ["whose entity is destroyed", () => tx.destroy(world.require("lamp")), ["a@0", "c@0"]],
  ["after an ending", () => endStory("Over"), ["a@0"]],
  ["after a refusal", () => refuse(), ["a@0", "lamp@0", "c@0"]],
])("a timer %s", (_, first, expected) => {
  const setUp = () => ["a", world.require("lamp"), "c"].map((what) => schedule(0, "ring", what));
  const { session, rung } = ringing(setUp, { onRing: (what) => (what === "a" ? first() : undefined) });
  wait(session, 2);
  expect(rung).toEqual(expected);
});

test("a misspelt function fails where the timer is set", () => {
  const { session } = ringing(() => {}, { verbs: { arm: () => schedule(1, "rign", 1) } });
  expect(session.play("arm").failure.message).toMatch(/"rign", which has no rules.*ring/);
});

test("timers that are not due are hardly looked at", () => {
  const { session, rung } = ringing(() => {
    for (let at = 0; at < 10_000; at++) schedule(at, "ring", at);
  });
  const far = session.engine.require("#9000");
  let looks = 0;
  far.read = (key) => [looks++, Object.getPrototypeOf(far).read.call(far, key)][1];
  wait(session, 50);
  expect([rung.length, looks < 5]).toEqual([50, true]);
});

test("through refusals, undo and restore, timers keep to a plain model", { tags: ["long"] }, () => {
  const lines = fc.array(
    fc.constantFrom("arm 0", "arm 2", "arm 5", "botch", "defuse", "z", "undo", "save", "restore"),
    { size: "medium" },
  );
  const options = {
    grammar: { arm: "arm [number]" },
    verbs: { botch: () => [schedule(0, "bang"), refuse()][1], defuse: () => unschedule("bang") },
    rules: [
      rule.given("arm", ["entity", "number"], (_, turns) => schedule(turns, "bang")),
      rule.given("bang", [], () => say("Bang.")),
    ],
  };
  const check = (script) => {
    const session = start(options);
    let [past, saved] = [[[]], undefined];
    for (const line of script) {
      const bangs = session.play(line).text.split("Bang.").length - 1;
      if (line === "undo") past = past.length > 1 ? past.slice(0, -1) : past;
      else if (line === "save") saved = past.at(-1);
      else if (line === "restore") past = saved ? [saved] : past;
      else {
        const waits = line === "defuse" ? [] : [...past.at(-1), ...(line.match(/\d/g) ?? []).map(Number)];
        expect(bangs).toBe(waits.filter((turns) => turns === 0).length);
        past.push(waits.filter(Boolean).map((turns) => turns - 1));
      }
      expect(read(session, () => isScheduled("bang"))).toBe(past.at(-1).length > 0);
    }
  };
  fc.assert(fc.property(lines, check), { numRuns: 25 });
});
