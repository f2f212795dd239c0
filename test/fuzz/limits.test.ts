// What docs/reference/limits.md says of the limits on input: at each, all is well, and one past it is refused.
import { component, tx } from "rulewright";
import { checkTemplate } from "rulewright/story";
import { expect, test } from "vitest";
import { z } from "zod";
import { EMPTY_LIST, extended } from "../../game/scry/deck-list.ts";
import { start } from "../session/support.ts";

const Anything = component("anything", z.unknown());
const nested = (depth) => (depth === 0 ? 1 : [nested(depth - 1)]);
const plays = (line) => start().play(line).actions.length > 0;
const loads = (list) => typeof extended(EMPTY_LIST, list) !== "string";

function succeeds(work) {
  try {
    work();
    return true;
  } catch {
    return false;
  }
}

test.each([
  ["a line", 1000, (size) => plays(`take${"lamp".padStart(size - 4)}`)],
  ["a paste", 100_000, (size) => plays(`look${"look".padStart(size - 4, "\n".padStart(900))}`)],
  ["a JSON action", 100_000, (size) => plays(`{"type":"look"${"}".padStart(size - 14)}`)],
  ["a save's name", 60, (size) => /^Saved/.test(start().play(`save ${"a".repeat(size)}`).text)],
  ["a grammar line", 20, (size) => succeeds(() => start({ grammar: { look: "a ".repeat(size) } }))],
  ["nested tags", 50, (size) => succeeds(() => checkTemplate("{b}".repeat(size) + "{/b}".repeat(size)))],
  ["a tag", 300, (size) => succeeds(() => checkTemplate(`{${"a".repeat(size)}}`))],
  ["variants", 200, (size) => succeeds(() => checkTemplate("{first}a{/first}".repeat(size)))],
  ["alternatives", 30, (size) => succeeds(() => checkTemplate(`{cycle}${"{or}".repeat(size - 1)}{/cycle}`))],
  [
    "nested data",
    200,
    (size) => !start({ verbs: { zap: (actor) => tx.set(actor, Anything(nested(size))) } }).play("zap").failure,
  ],
  ["a deck list", 10_000, (size) => loads("Elf\n".repeat(size))],
  ["copies of a card", 999, (size) => loads(`${size} Elf`)],
  ["a deck list's entry", 300, (size) => loads("e".repeat(size))],
])("%s may be as large as %i", (_, limit, isTaken) => {
  expect([isTaken(limit), isTaken(limit + 1)]).toEqual([true, false]);
});
