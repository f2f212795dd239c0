// Rows for a game with no story: listing its moves, and watching it.
import assert from "node:assert/strict";
import * as z from "zod";
import { command, component, createEngine, domainFail, fact, tx, world } from "../../dist/src/index.js";
import { costOf, range } from "./measure.js";

const Stones = component("stones", z.int());
const Scored = fact("scored", z.object({}));

/** Each square is an entity. A stone may be added to the first in each ten. */
function board(squares, narrow = (add) => add) {
  const Add = command("add", z.object({ at: z.int().min(0).lt(squares) }))
    .validate((_, { at }) => (at % 10 === 0 ? undefined : domainFail("BLOCKED", "That square is blocked.")))
    .mutate((_, { at }) => {
      const square = world.require(`s${at}`);
      tx.set(square, Stones(square.get(Stones) + 1));
    });
  const engine = createEngine({ modules: [{ components: [Stones], commands: [narrow(Add)] }] });
  engine.transact(() => range(squares).map((at) => tx.spawn(`s${at}`, Stones(0))));
  return engine;
}

const listing = (narrow, expected) => (squares) => {
  const engine = board(squares, narrow);
  return costOf(() => assert.equal(engine.legalActions().length, expected(squares)));
};

/** The cost of a move, with listeners to these reads, of which `changed` must hear of it. */
const watching = (readsFor, changed) => async (squares) => {
  const engine = board(squares);
  let heard = 0;
  for (const read of readsFor(squares, engine)) engine.watch(read).subscribe(() => heard++);
  const moves = await costOf(() => {
    heard = 0;
    for (let move = 0; move < 10; move++) engine.execute("add", { at: 0 });
    assert.equal(heard, 10 * changed);
  });
  return moves / 10;
};

const eachSquare = (squares) => range(squares).map((at) => () => world.require(`s${at}`).get(Stones));
const wholeBoard = () => [() => world.query(Stones).map((square) => square.get(Stones))];

export const BOARDS = [
  ["legal moves, from the schema", 100, "squares", listing(undefined, (squares) => squares / 10)],
  [
    "legal moves, from one candidate",
    100,
    "squares",
    listing(
      (add) => add.candidates(() => [{ at: 0 }]),
      () => 1,
    ),
  ],
  ["a move, with no watch", 100, "squares", watching(() => [], 0)],
  ["a move, with a watch on each square", 100, "squares", watching(eachSquare, 1)],
  ["a move, with one watch on them all", 100, "squares", watching(wholeBoard, 1)],
  [
    "a move, with a watch on the legal moves",
    100,
    "squares",
    watching((_, engine) => [() => engine.legalActions()], 0),
  ],
  [
    "a move, with watches on other facts",
    100,
    "watches",
    watching((count) => range(count).map(() => () => world.facts(Scored)), 0),
  ],
];
