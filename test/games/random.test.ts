// Random commands on every game. COMMANDS sets how many each gets, and SEED which: COMMANDS=100000 is the long run.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { Location } from "rulewright/lib/standard";
import { createSession, storyState } from "rulewright/story";
import { expect, test } from "vitest";
import { Barred } from "../../src/story/undo-barrier.ts";
import { commandsFor } from "./commands.ts";

const COMMANDS = Number(process.env.COMMANDS ?? 300);
const SEED = Number(process.env.SEED ?? 1);
/** Starting over now and then keeps the lines that lead to a fault few, and within the reach of undo. */
const LINES_A_GAME = 400;

const root = join(import.meta.dirname, "../..");
const games = [
  ...readdirSync(join(root, "game")).map((name) => `game/${name}/index.ts`),
  ...readdirSync(join(root, "game/recipes"))
    .filter((name) => name.endsWith(".ts"))
    .map((name) => `game/recipes/${name}`),
  "test/worlds/workshop.ts",
].filter((path) => path.endsWith(".ts") && existsSync(join(root, path)));

function faultInTree(engine) {
  const placed = engine.query(Location);
  const holderOf = (thing) => engine.entity(thing.maybe(Location)?.to ?? "");
  for (const thing of placed) {
    if (holderOf(thing) === undefined) return `"${thing}" is held by nothing that exists.`;
    if (!engine.related(Location, holderOf(thing)).includes(thing)) return `The holder of "${thing}" lacks it.`;
    let depth = 0;
    for (let holder = thing; holder; holder = holderOf(holder)) {
      if (depth++ > placed.length) return `"${thing}" is inside itself.`;
    }
  }
  const held = engine.query().reduce((sum, holder) => sum + engine.related(Location, holder).length, 0);
  return held === placed.length ? undefined : "Something is listed under a holder that it has left.";
}

/** Plays from the start until the story ends or `limit` lines are typed. */
function playOnce(session, nextLine, limit) {
  const { engine } = session;
  const state = () => JSON.stringify(engine.snapshot());
  const bars = () => engine.transact(() => storyState().maybe(Barred) ?? 0);
  const outOfWorld = new Set(engine.modules.flatMap(({ definition }) => definition.outOfWorld ?? []));
  const lines = [];
  const fail = (why) => expect.fail(`${why}\nWith seed ${session.seed}: ${JSON.stringify(lines)}`);
  let reply = session.play("restart");
  let successes = 0;
  /** The state before each line that took a turn, with the step that it was at. */
  const past = [];

  function undoLine() {
    const { before, step } = past.pop();
    // A line may have been several turns, and one that took no time may have moved only the generator.
    for (let left = 10; left > 0 && engine.step >= step && state() !== before; left--) play("undo");
    if (state() !== before) fail("Undo was not exact.");
  }

  function play(line) {
    lines.push(line);
    reply = session.play(line);
    const fault = reply.failure?.message ?? engine.transact(() => faultInTree(engine));
    if (fault) fail(fault);
    successes += reply.actions.filter(({ ok }) => ok).length;
  }

  while (lines.length < limit && reply.ended === null) {
    // A game with no map has no direction to offer.
    const line = nextLine(reply) ?? "look";
    if (line === "undo" && past.length > 0) undoLine();
    else {
      const start = { before: state(), step: engine.step, bars: bars() };
      play(line);
      // AGAIN may have repeated an undo.
      if (engine.step < start.step) past.length = 0;
      const inWorld = reply.actions.map(({ name }) => !outOfWorld.has(name));
      if (inWorld[0]) past.push(start);
      // What an out-of-world command changed is undone only with the turn before it, so this line has no start of its own.
      else if (inWorld.includes(true)) past.length = 0;
      // Undo goes back neither past a revelation nor to another seat.
      if (bars() > start.bars || reply.actions.some(({ name }) => name === "passSeat")) past.length = 0;
    }
  }
  if (past.length > 0) undoLine();
  return { typed: lines.length, successes };
}

test.each(games)(
  "%s",
  async (path) => {
    const session = createSession({ modules: [(await import(join(root, path))).default].flat(), seed: SEED });
    const nextLine = commandsFor(session, SEED);
    let successes = 0;
    for (let typed = 0; typed < COMMANDS; ) {
      const game = playOnce(session, nextLine, Math.min(LINES_A_GAME, COMMANDS - typed));
      typed += Math.max(1, game.typed);
      successes += game.successes;
    }
    expect(successes).toBeGreaterThan(COMMANDS / 20);
  },
  60_000 + COMMANDS * 10,
);
