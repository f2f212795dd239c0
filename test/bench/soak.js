// Memory in a long game.
import assert from "node:assert/strict";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { container, room, Standard, thing } from "../../dist/lib/standard/index.js";
import { random, rule, say } from "../../dist/src/index.js";
import { clock, createSession, schedule, text } from "../../dist/src/story.js";

/** Everything that a turn can touch comes and goes: facts, timers and their ids, a scene, variants and the dice. */
const STEADY = {
  name: "steady",
  requires: [Standard],
  world: [
    room("hall", "Hall", {
      exits: { east: "yard" },
      contains: [container("box", "box"), thing("red", "red ball"), thing("blue", "blue ball")],
    }),
    room("yard", "Yard"),
  ],
  scenes: { shower: { recurring: true, lasts: { turns: 7 } } },
  rules: [
    rule.given("everyTurn", ["entity"], () => schedule(random.int(0, 5), "drip")),
    rule.given("drip", [], () => say(text("{cycle}Drip.{or}Drop.{/cycle}"))),
  ],
};

/** Ten turns, with a question, an error, a refusal, an out-of-world command and an undo among them. */
const ROUND = [
  "look",
  "take ball",
  "red",
  "x it",
  "put it in box",
  "frob",
  "take all from box",
  "drop red",
  "take me",
  "i",
  "score",
  "z",
  "undo",
  "e. w",
];

/** The bytes of heap in use, after collection, at 100,000 turns and at 1,000,000. */
export function heapAfterTurns() {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  const session = createSession({ modules: [STEADY], seed: 1 });
  let played = 0;
  return [100_000, 1_000_000].map((turns) => {
    for (; played < turns; played += 10) for (const line of ROUND) assert.equal(session.play(line).failure, undefined);
    collect();
    const { heapUsed } = process.memoryUsage();
    assert.equal(session.engine.transact(clock).turns, turns);
    return heapUsed;
  });
}
