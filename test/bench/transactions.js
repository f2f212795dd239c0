import assert from "node:assert/strict";
import { produce } from "immer";
import { z } from "zod";
import { component, createEngine, rule, tx } from "../../dist/src/index.js";
import { measure, range, scattered } from "./measure.js";

export const Purse = component("purse", z.object({ coins: z.number().int(), owner: z.string() }));

/** Pays one coin between a new pair each time, and counts what each purse should then hold. */
export function paying(size, pay) {
  const order = scattered(size);
  const expected = new Int32Array(size).fill(100);
  let at = 0;
  const run = (count) => {
    for (let done = 0; done < count; done++) {
      const from = order[at];
      const to = order[at + 1];
      pay(from, to);
      expected[from]--;
      expected[to]++;
      at = (at + 2) % size;
    }
  };
  return { run, check: (coins) => assert.deepEqual(coins, [...expected]) };
}

export function patchTwo(size) {
  const pay = rule.given("pay", [Purse, Purse], (from, to) => {
    tx.patch(from, Purse, { coins: from.get(Purse).coins - 1 });
    tx.patch(to, Purse, { coins: to.get(Purse).coins + 1 });
  });
  const engine = createEngine({ modules: [{ rules: [pay] }] });
  const purses = engine.transact(() => range(size).map((n) => tx.spawn(Purse({ coins: 100, owner: `p${n}` }))));
  const ours = paying(size, (from, to) => engine.call("pay", purses[from], purses[to]));

  let state = range(size).map((n) => ({ coins: 100, owner: `p${n}` }));
  const peer = paying(size, (from, to) => {
    state = produce(state, (draft) => {
      draft[from].coins--;
      draft[to].coins++;
    });
  });

  const times = measure(ours.run, peer.run);
  ours.check(purses.map((purse) => purse.get(Purse).coins));
  peer.check(state.map((purse) => purse.coins));
  return times;
}
