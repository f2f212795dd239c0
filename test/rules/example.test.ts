import { a, check, component, createEngine, fact, given, non, refuse, ruleset, say, tx } from "rulewright";
import { expect, test } from "vitest";
import { z } from "zod";

const Container = component("container");
const Lid = component("lid", z.object({ open: z.boolean() }));
const Shut = fact("shut", z.object({ thing: z.string() }));

@ruleset({ name: "containers", components: [Container, Lid], predicates: { open: a(Lid, (e) => e.get(Lid).open) } })
class Containers {
  @check("entity", non("container"))
  close() {
    say("That has no lid.");
    return false;
  }

  @check("entity", a(Container, non("open")))
  "close: already shut"() {
    return refuse("The lid is down.");
  }

  @given("entity", a("open", Container))
  "close: lower the lid"(_actor, box) {
    tx.patch(box, Lid, { open: false });
    tx.record(Shut({ thing: box.id }));
    say("Down it goes.");
  }
}

function start() {
  const engine = createEngine({ modules: [Containers], seed: 1 });
  const [me, box] = engine.transact(() => [tx.spawn("me"), tx.spawn("box", Container(), Lid({ open: true }))]);
  return { engine, me, box };
}

test("a box closes once", () => {
  const { engine, me, box } = start();
  expect(engine.attempt("close", me, box)).toEqual({
    ok: true,
    value: undefined,
    text: "Down it goes.",
    facts: [{ type: "shut", data: { thing: "box" }, step: 1, rule: "containers/close: lower the lid" }],
    events: [],
  });
  expect(box.get(Lid)).toEqual({ open: false });
  expect(engine.attempt("close", me, box)).toEqual({
    ok: false,
    text: "The lid is down.",
    failure: { kind: "domain", code: "REFUSED", message: "The lid is down.", rule: "containers/close: already shut" },
  });
});

test("only a container closes", () => {
  const { engine, me } = start();
  expect(engine.attempt("close", me, me)).toMatchObject({ text: "That has no lid.", failure: { code: "REFUSED" } });
});

test("engines built from one module share nothing, and importing it registers nothing", () => {
  const [one, other] = [start(), start()];
  one.engine.call("close", one.me, one.box);
  expect(other.box.get(Lid).open).toBe(true);
  expect(other.engine.facts(Shut)).toEqual([]);
  expect(createEngine({ modules: [] }).attempt("close", 1, 2).failure.code).toBe("UNHANDLED");
});
