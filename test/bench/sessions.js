// Further sessions of a game that is loaded.
import assert from "node:assert/strict";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { createSession } from "../../dist/src/story.js";
import { loadGame } from "../../dist/src/tools.js";
import { informTurn } from "./commands.js";
import { withGames } from "./full-size.js";
import { measure, range } from "./measure.js";

export async function anotherSession(game) {
  const modules = await loadGame(game);
  const { text } = createSession({ modules, seed: 1 }).opening;
  const [time] = measure((count) => {
    for (let made = 0; made < count; made++) assert.equal(createSession({ modules, seed: 1 }).opening.text, text);
  });
  return [time, informTurn(10, 10)];
}

export const anotherFullSizeSession = () => withGames([1], ([{ game }]) => anotherSession(game));

/** The bytes that each further session keeps, and that the first does, with the game that it loads. */
export async function heapOfSessions(game) {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  const modules = await loadGame(game);
  const sessions = [];
  const heapFor = (count) => {
    collect();
    const before = process.memoryUsage().heapUsed;
    sessions.push(...range(count).map((seed) => createSession({ modules, seed })));
    collect();
    return (process.memoryUsage().heapUsed - before) / count;
  };
  const first = heapFor(1);
  return [heapFor(200), first];
}
