import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { z } from "zod";
import { command, createEngine, createReducer, domainFail, tx, world } from "../../dist/src/index.js";
import { measure, range } from "./measure.js";
import { Purse, paying } from "./transactions.js";

const Pay = command("pay", z.object({ from: z.string(), to: z.string(), coins: z.int().positive() }))
  .validate((_, { from, to }) =>
    world.entity(from) && world.entity(to) ? undefined : domainFail("NO_PURSE", "No such purse."),
  )
  .load((_, { from, to }) => ({ payer: world.require(from), payee: world.require(to) }))
  .calc(({ payer, payee }, { coins }) => ({
    left: payer.get(Purse).coins - coins,
    held: payee.get(Purse).coins + coins,
  }))
  .mutate(({ payer, payee, left, held }) => {
    tx.patch(payer, Purse, { coins: left });
    tx.patch(payee, Purse, { coins: held });
  })
  .emit((_, { coins }, { effects }) => effects.add({ paid: coins }));

const modules = [{ components: [Purse], commands: [Pay] }];
const idsFor = (size) => range(size).map((n) => `p${n}`);
const filling = (ids) => () => ids.map((id) => tx.spawn(id, Purse({ coins: 100, owner: id })));

/** boardgame.io at its quickest: its bare reducer, with no client, log or undo. */
function peer(size) {
  const { CreateGameReducer, InitializeGame } = createRequire(import.meta.url)("boardgame.io/internal");
  const pay = ({ G }, from, to) => {
    G.purses[from].coins--;
    G.purses[to].coins++;
  };
  const game = {
    disableUndo: true,
    setup: () => ({ purses: idsFor(size).map((owner) => ({ coins: 100, owner })) }),
    moves: { pay },
  };
  const reducer = CreateGameReducer({ game });
  let state = InitializeGame({ game, numPlayers: 1 });
  const { run, check } = paying(size, (...args) => {
    state = reducer(state, { type: "MAKE_MOVE", payload: { type: "pay", args, playerID: "0" } });
  });
  return { run, check: () => check(state.G.purses.map(({ coins }) => coins)) };
}

function reducing(size) {
  const ids = idsFor(size);
  const reducer = createReducer({ modules, setUp: filling(ids) });
  let state = reducer.initial;
  const { run, check } = paying(size, (from, to) => {
    state = reducer.dispatch(state, { type: "pay", payload: { from: ids[from], to: ids[to], coins: 1 } }).state;
  });
  return { run, check: () => check(reducer.snapshot(state).entities.map(({ components }) => components.purse.coins)) };
}

function simulating(size) {
  const ids = idsFor(size);
  const engine = createEngine({ modules });
  const purses = engine.transact(filling(ids));
  const { run } = paying(size, (from, to) => {
    const { result, diff } = engine.simulate("pay", { from: ids[from], to: ids[to], coins: 1 });
    if (result.data.left !== 99 || diff.mutated[1] !== ids[to]) throw new Error("We gave a wrong answer.");
  });
  return { run, check: () => assert.ok(purses.every((purse) => purse.get(Purse).coins === 100)) };
}

function compare(...sides) {
  const times = measure(...sides.map(({ run }) => run));
  for (const { check } of sides) check();
  return times;
}

export const jsonAction = (size) => compare(reducing(size), peer(size));
export const simulate = (size) => compare(simulating(size), peer(size));
export const jsonActionAgainstHundred = (size) => compare(reducing(size), reducing(100));
