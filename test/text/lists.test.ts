import { any, anything, is, rule, world } from "rulewright";
import { nameOf } from "rulewright/story";
import { expect, test } from "vitest";
import { stage } from "./support.ts";

const cast = {
  mouse1: { name: "mouse" },
  mouse2: { name: "mouse" },
  can1: { name: "can of worms" },
  can2: { name: "can of worms" },
  cow1: { name: "cow", pluralName: "kine" },
  cow2: { name: "cow", pluralName: "kine" },
  tin: { name: "tin" },
};

function write(template, ids, options = {}) {
  const { read, all } = stage({ cast, ...options });
  return read(template, { things: all(...ids.split(" ").filter(Boolean)) });
}

const noting = (id, note) => rule.given(`notes: ${id} ${note}`, [is(id), anything], () => note);
const holding = (id, ...ids) => rule.given(`contentsShown: ${id}`, [is(id), anything], () => ids.map(world.require));

test.each([
  ["{A things} [are]", "", "Nothing is"],
  ["{A things} [are]", "owl", "An owl is"],
  ["{A things} [are]", "keys", "Some keys are"],
  ["{The things} [are]", "owl bob box", "The owl, Bob and the box are"],
  ["{either things}", "owl ann", "the owl or you"],
  ["{a things}", "mouse1 can1 cow1 mouse2 can2 cow2", "two mice, two cans of worms and two kine"],
  ["{the things's} nest", "mouse1 mouse2", "the two mice's nest"],
])("%s of %s", (template, ids, wanted) => expect(write(template, ids)).toBe(wanted));

test("the serial comma is an option", () => {
  const options = { narration: { serialComma: true } };
  expect(write("{a things}", "owl box tin", options)).toBe("an owl, a box, and a tin");
  expect(write("{a things}", "owl box", options)).toBe("an owl and a box");
});

test("a long list counts its duplicates too", () => {
  expect(write("{a things}", "box owl ".repeat(10))).toBe("ten boxes and ten owls");
});

test("things with different notes are not counted together", () => {
  const rules = [noting("mouse1", "asleep")];
  expect(write("{listed things}", "mouse1 mouse2", { rules })).toBe("a mouse (asleep) and a mouse");
});

const nested = [noting("box", "lit"), noting("tin", "open"), holding("tin", "owl"), noting("keys", "bent")];

test("an inner level is a clause, unless that would run on into its neighbours", () => {
  expect(write("{listed things}", "box", { rules: [...nested, holding("box", "keys", "tin")] })).toBe(
    "a box (lit, holding some keys that are bent and a tin that is open and holds an owl)",
  );
  expect(write("{listed things}", "box", { rules: [...nested, holding("box", "tin", "cow1")] })).toBe(
    "a box (lit, holding a tin (open, holding an owl) and a cow)",
  );
});

test("lines are indented by depth", () => {
  expect(write("{lines things}", "box bob", { rules: [...nested, holding("box", "tin")] })).toBe(
    "  a box (lit)\n    a tin (open)\n      an owl\n  Bob",
  );
});

test("a thing that is shown inside itself does not overflow the stack", () => {
  expect(write("{lines things}", "box", { rules: [holding("box", "box")] }).split("\n")).toHaveLength(101);
});

test("rules group and order a list", () => {
  const rules = [
    rule.given("listGroup", [any(is("owl"), is("cow1"))], () => "animals"),
    rule.given("listOrder", [anything, anything], (things) =>
      things.toSorted((a, b) => (nameOf(a) < nameOf(b) ? -1 : 1)),
    ),
  ];
  expect(write("{listed things}", "tin owl box cow1", { rules })).toBe(
    "a box, two animals (a cow and an owl) and a tin",
  );
  expect(write("{listed things}", "tin owl", { rules })).toBe("an owl and a tin");
});
