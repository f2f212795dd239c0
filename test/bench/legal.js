// Listing the legal actions in the corridor's first room.
import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { loadGame } from "../../dist/src/node/load.js";
import { createSession } from "../../dist/src/story.js";
import { measure, range } from "./measure.js";

async function listing(rooms, things, given) {
  const options = { all: true, ...given };
  Object.assign(process.env, { ROOMS: rooms, THINGS: things });
  const modules = await loadGame(fileURLToPath(new URL("../worlds/corridor.ts", import.meta.url)));
  const session = createSession({ modules, seed: 1 });
  assert.equal(session.engine.query("room").length, rooms);
  assert.equal(session.legalActions(options).filter(({ name }) => name === "take").length, things + 1);
  return (count) => range(count).map(() => session.legalActions(options).length);
}

export const legalAgainstSmall = async (rooms, things, options) =>
  measure(await listing(rooms, things, options), await listing(10, 10, options));
