import { setTimeout as sleep } from "node:timers/promises";
import { ask, call, command, createEngine, rule, say, stillWorking, tx, world } from "rulewright";
import { Description, room, Standard, thing } from "rulewright/lib/standard";
import { schedule, text } from "rulewright/story";
import { watchRules } from "rulewright/tools";
import { afterAll, expect, test } from "vitest";
import * as z from "zod";
import { withClick } from "../../src/parser/clicks.ts";
import { forEachWatched } from "../../src/rules/stopping.ts";
import { atBeginning, bytes, everyTurn, game, names, placeOf, start } from "../session/support.ts";
import { share } from "../shared/support.ts";

const strays = [];
afterAll(watchRules({ stuck: 0.5, onFault: (error) => strays.push(error) }));

function spin() {
  for (;;);
}

function busy(milliseconds) {
  for (const end = performance.now() + milliseconds; performance.now() < end; );
}

function* stuck() {
  yield spin();
}

const LOOPS = {
  "does nothing": spin,
  says: () => {
    for (;;) say("Again.");
  },
  writes: () => {
    for (;;) tx.destroy(tx.spawn(Description({ text: "Brief." })));
  },
  "sets timers": () => {
    for (;;) schedule(1, "passTime", world.require("player"));
  },
  "calls other rules": () => {
    for (;;) call("passTime", world.require("player"));
  },
  "catches all": () => {
    for (;;) {
      try {
        tx.spawn();
      } catch {}
    }
  },
  "is in a generator": () => [...stuck()],
  "is in a message": () => say(text("{x}", { x: spin })),
  "is a regular expression": () => /(a+)+$/.test(`${"a".repeat(80)}b`),
};

test.each(Object.entries(LOOPS))("a loop that %s is stopped and named, and leaves no trace", (_, loop) => {
  const open = () => start({ verbs: { loop: () => [tx.spawn("half"), loop()] } });
  const [session, control] = [open(), open()];
  const { failure, text } = session.play("loop. n");
  expect(failure).toMatchObject({ kind: "engine", code: "ENDLESS_RULE", rule: "game/loop" });
  expect(failure.error.stack).toContain("watchdog.test.ts");
  expect(text).toMatch(/^\[The game has a fault, so nothing happened\. In rule "game\/loop": It seems to be endless/);
  expect(() => say("Outside.")).toThrow("can only be used while a rule");
  for (const line of ["take all", "n", "undo", "look"]) expect(session.play(line).text).toBe(control.play(line).text);
  expect(bytes(session)).toBe(bytes(control));
});

test("a guard is named by its rule, under a trace too", () => {
  const session = start({ rules: [rule.given("jump: high", [spin], () => {})] });
  expect(session.engine.trace(() => session.play("jump")).value.failure.rule).toBe("game/jump: high");
  expect(names(session.play("n"))).toEqual(["go"]);
});

test("an endless build is an error, and an endless opening is undone", () => {
  expect(() => start({ rules: [rule.given("build", [], spin)] })).toThrow(/"game\/build": It seems to be endless/);
  expect(start({ rules: [atBeginning(spin)] }).opening.failure.rule).toBe("game/begin");
});

const isLoose = () => world.entity("cue") !== undefined;

test.each([
  ['timer "ring"', { rules: [everyTurn("set", () => isLoose() && schedule(0, "ring")), rule.given("ring", [], spin)] }],
  ['rule "game/everyTurn: bad"', { rules: [everyTurn("bad", () => isLoose() && spin())] }],
  ['scene "bad"', { scenes: { bad: { begins: () => isLoose() && spin() } } }],
])("an endless %s undoes one turn, and after that fails alone", (part, options) => {
  const session = start(options);
  session.engine.transact(() => tx.spawn("cue"));
  expect(session.play("take lamp").text).toContain("nothing happened");
  expect(session.play("take lamp").text).toContain(`went on without ${part}`);
  expect(placeOf(session, "lamp")).toBe("player");
  expect(session.play("wait 3 hours")).toMatchObject({ actions: [{ ok: true }], errors: [{ code: "ENDLESS_RULE" }] });
});

test("in a shared world, a loop in another player's part of a timer leaves each player themselves", () => {
  const ring = rule.given("ring", [], spin);
  const { gather, faults } = share(game({ rules: [atBeginning(() => schedule(1, "ring")), ring] }));
  const [ann, bob] = gather("Ann", "Bob");
  for (let turn = 0; turn < 4; turn++) ann.play("z");
  expect(faults.map(({ code }) => code)).toEqual(["ENDLESS_RULE", "ENDLESS_RULE"]);
  expect(ann.play("take lamp")).toBe("You take the lamp.");
  expect(bob.heard()).toContain("Ann takes the lamp.");
  expect(bob.play("i")).toContain("empty-handed");
});

test("a click that is stopped in a server's batch does not make clicks of later lines", () => {
  const session = start({ verbs: { loop: spin, sign: (actor) => say(`Signed: ${ask(actor, "As whom?")}.`) } });
  const click = (line) => withClick({ player: "player", thing: "lamp" }, () => session.play(line));
  forEachWatched(session.engine.kernel, ["loop"], click);
  session.play("sign");
  expect(session.play("north").text).toBe("Signed: north.");
});

test("the params of a command that was stopped are checked again when they are next given", () => {
  const Pence = z
    .int()
    .max(10)
    .transform((pounds) => pounds * 100);
  const pay = command("pay", Pence).calc((_, pence) => ({ pence }));
  const loops = [spin];
  const rules = [rule.check("pay: loops once", ["number"], () => loops.pop()?.())];
  const engine = createEngine({ modules: [{ name: "shop", commands: [pay], rules }] });
  expect(engine.execute("pay", 5).failure.code).toBe("ENDLESS_RULE");
  expect(engine.attempt("pay", 500).failure?.code).toBe("INVALID_PARAMS");
});

test("an endless view is logged, and its player plays on", () => {
  const { join, faults } = share(game({ rules: [rule.given("status", ["entity"], spin)] }));
  expect(join("Ann", true).play("take lamp")).toContain("You take the lamp.");
  expect(faults[0]).toMatchObject({ code: "ENDLESS_RULE", rule: "game/status" });
});

test("an endless bot loses its move", () => {
  const table = { story: { seats: ["player", "lamp"] }, bots: { act: spin } };
  const reply = start(table).play("n");
  expect(reply).toMatchObject({ actions: [{ ok: true }], failure: { code: "ENDLESS_RULE" } });
});

test("many slow turns, a pause and a rule that is still working are not stopped", async () => {
  const dig = () => {
    for (let spade = 0; spade < 100; spade++) [busy(10), stillWorking()];
  };
  const session = start({ verbs: { excavate: dig, think: () => busy(20) } });
  expect(session.play("think. ".repeat(40)).failure).toBeUndefined();
  await sleep(600);
  expect(session.play("excavate").failure).toBeUndefined();
});

test("slow work of the program's own, after a stop, is left alone", () => {
  expect(start({ verbs: { spin } }).play("spin").failure.code).toBe("ENDLESS_RULE");
  busy(1200);
  expect(strays).toEqual([]);
});

test("a loop around rules that are still working is stopped", () => {
  const step = rule.given("step", [], stillWorking);
  const loop = () => {
    for (;;) call("step");
  };
  expect(start({ verbs: { loop }, rules: [step] }).play("loop").failure.rule).toBe("game/loop");
});

test("a loop in one thing's appearance leaves the others in the view", () => {
  const [apple, bell, cup] = ["apple", "bell", "cup"].map((name) => thing(name, name));
  const { join, faults } = share({
    name: "shelf",
    requires: [Standard],
    world: [room("hall", "Hall", { contains: [apple, bell, cup] })],
    rules: [rule.given("appearance: never ends", { thing: bell }, spin)],
  });
  const { entities } = join("Ann", true).messages.find(({ type }) => type === "snapshot").view;
  expect(Object.values(entities).flatMap(({ items }) => items.map(({ label }) => label))).toEqual([
    "a cup",
    "an apple",
  ]);
  expect(String(faults)).toContain("shelf/appearance: never ends");
});
