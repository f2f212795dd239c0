import assert from "node:assert/strict";
import { animal, createSession, room, Standard } from "../../dist/lib/standard/index.js";
import { StatusEffects } from "../../dist/lib/status/index.js";
import { Health, Statuses } from "../../dist/lib/vocabulary/index.js";
import { measure, range } from "./measure.js";

const TURNS = 1e9;

/** Ten creatures to a room, out of the player's sight. The afflicted are spread evenly, and heal a point a turn. */
function ticking(creatures, afflicted) {
  const stride = Math.floor(creatures / afflicted);
  const dose = Statuses({ regenerating: { turns: TURNS, strength: 1 } });
  const creature = (n) =>
    animal(`rat${n}`, "rat", {
      in: `room${Math.floor(n / 10)}`,
      with: [Health({ now: 1, max: TURNS }), ...(n % stride === 0 && n / stride < afflicted ? [dose] : [])],
    });
  const rooms = range(Math.ceil(creatures / 10)).map((n) => room(`room${n}`, "Room"));
  const world = [room("hall", "Hall"), ...rooms, ...range(creatures).map(creature)];
  const session = createSession({ modules: [{ requires: [Standard, StatusEffects], world }], seed: 1 });
  let turns = 0;
  return {
    run(count) {
      for (const last = turns + count; turns < last; turns++) session.play("wait");
    },
    check() {
      const ticked = session.engine.query(Statuses);
      assert.equal(ticked.length, afflicted);
      assert.ok(ticked.every((one) => one.get(Health).now === 1 + turns));
      assert.ok(ticked.every((one) => one.get(Statuses).regenerating.turns === TURNS - turns));
    },
  };
}

/** One turn in each world, given as its numbers of creatures and of the afflicted. */
export function tickAgainst(...worlds) {
  const sides = worlds.map((sizes) => ticking(...sizes));
  const times = measure(...sides.map(({ run }) => run));
  for (const { check } of sides) check();
  return times;
}
