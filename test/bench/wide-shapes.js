// Rows for worlds and games that are stretched in one direction: the work, its usual size and unit, and its cost.
import assert from "node:assert/strict";
import { createSession } from "../../dist/src/story.js";
import { heap, hoard, libraries, motley, nest } from "../worlds/extremes.js";
import { namesFor } from "../worlds/names.js";
import { costOf, range } from "./measure.js";

const open = (game) => createSession({ modules: [game], seed: 1 });
const count = (text, sign) => text.match(sign)?.length ?? 0;

/** The cost of some lines, each paired with a sign and how often its reply must show it. */
const playing = (world, lines, first) => (size) => {
  const session = open(world(size));
  if (first) session.play(first);
  const steps = lines(size);
  return costOf(() => {
    for (const [line, sign, times = 1] of steps) assert.equal(count(session.play(line).text, sign), times, line);
  });
};

const creating = (world) => (size) => costOf(() => assert.match(open(world(size)).opening.text, /Hall/));

const listing = (world, options, takes) => (size) => {
  const session = open(world(size));
  const isTaking = ({ name }) => name === "take";
  return costOf(() =>
    assert.equal(session.legalActions({ all: true, ...options }).filter(isTaking).length, takes(size)),
  );
};

const afterTurns = (work) => (turns) => {
  const session = open(heap(10));
  for (const at of range(turns)) session.play(at % 2 ? "drop red ball" : "take red ball");
  assert.equal(session.status.right, `Turn ${turns + 1}`);
  return costOf(() => work(session));
};

const NAME = / (?:ball|book|coin|cup|hat|key|lamp|map|pen|ring|bell|comb|dish|fork|jar|mask|nail|pipe|rope|shoe)\b/g;
const all = (things) => [
  ["take all", /You take/g, things],
  ["drop all", /down\./g, things],
];
const OTHERS_IN_WORDS = {
  50: "forty-nine",
  500: "four hundred.* ninety-nine",
  5000: "four thousand.* nine hundred.* ninety-nine",
};
/** Like things share a line, which counts them. */
const allAlike = (coins) =>
  all(1).map(([line, sign]) => [line, new RegExp(`${sign.source}.* ${OTHERS_IN_WORDS[coins]} more`, "g")]);
const boxing = (things) => [
  ["put all in box", /in the box\./g, things],
  ["take all from box", /You take/g, things],
];
const naming = (things) => {
  const list = namesFor(things).slice(0, 50);
  return [
    [`take ${list.join(", ")}`, /You take/g, list.length],
    ["drop them", /down\./g, list.length],
  ];
};
const pearl = (depth) => [
  ["take pearl", /You take/g],
  [`put pearl in box ${depth - 1}`, /You put/g],
];
const takeAndDrop = (name) => () => [
  [`take ${name}`, /You take/g],
  [`drop ${name}`, /down\./g],
];

export const SHAPES = [
  ["a full room: LOOK", 50, "things", playing(heap, (things) => [["look", NAME, things]])],
  ["a full room: INVENTORY", 50, "things", playing(heap, (things) => [["i", NAME, things]], "take all")],
  ["a full room: TAKE and DROP one", 50, "things", playing(heap, takeAndDrop("red ball"))],
  ["a full room: TAKE ALL, DROP ALL", 50, "things", playing(heap, (things) => all(things + 1))],
  ["a full room: all into a box and out", 50, "things", playing(heap, boxing, "take all but box")],
  ["a full room: TAKE fifty by name, DROP THEM", 50, "things", playing(heap, naming)],
  ["a full room: a question", 50, "things", playing(heap, () => [["x ball", /\?/g]])],
  ["a full room: a misspelling", 50, "things", playing(heap, () => [["x balll", /"ball"|“ball”/g]])],
  ["a full room: legal actions", 2, "things", listing(heap, {}, (things) => things + 1)],
  ["a full room: legal actions for an author", 2, "things", listing(heap, { as: "author" }, (things) => things + 1)],
  ["a full room: legal takings", 50, "things", listing(heap, { type: "take" }, (things) => things + 1)],
  ["things alike: TAKE ALL, DROP ALL", 50, "coins", playing(hoard, allAlike)],
  ["things alike: legal actions", 5, "coins", listing(hoard, {}, () => 2)],
  ["nesting: a new session", 20, "deep", creating(nest)],
  ["nesting: from the innermost and back", 20, "deep", playing(nest, pearl)],
  [
    "nesting: TAKE ALL, UNDO",
    20,
    "deep",
    playing(nest, (depth) => [all(depth + 1)[0], ["undo", /undone|taken back/gi]]),
  ],
  ["entity shapes: a new session", 50, "shapes", creating(motley)],
  ["entity shapes: TAKE ALL, DROP ALL", 50, "shapes", playing(motley, all)],
  ["libraries: a new session", 10, "libraries", creating(libraries)],
  ["libraries: TAKE and DROP", 10, "libraries", playing(libraries, takeAndDrop("pearl"))],
  ["libraries: legal actions", 10, "libraries", listing(libraries, {}, () => 1)],
  ["a long game: a turn", 1000, "turns", afterTurns((session) => assert.match(session.play("i").text, /empty/))],
  [
    "a long game: save and restore",
    1000,
    "turns",
    afterTurns((session) => assert.match(session.restore(session.save()).text, /Hall/)),
  ],
];
