import { createSession, man, player, room, Standard } from "rulewright/lib/standard";
import { expect, test } from "vitest";
import Workshop from "../worlds/workshop.ts";

const games = new WeakMap();
const NO_ADDITIONS = {};

/** Sessions with the same `key` are of one game, which is loaded once. */
function sessionOf(key, game) {
  if (!games.has(key)) games.set(key, game);
  return createSession({ modules: [games.get(key)], seed: 1 });
}

export const workshop = (additions = NO_ADDITIONS) =>
  sessionOf(additions, { name: "additions", requires: [Workshop], ...additions });

/** One room with these things in it, and Bob. */
export function shed(things, additions) {
  const world = [room("shed", "Shed", { contains: [...things, man("bob", "Bob")] }), player()];
  return sessionOf(additions ? {} : things, { name: "shed", requires: [Standard], world, ...additions });
}

/** What a reply shows was understood: "take hat; bob: go north", "asks", or "" for nothing. */
export function understood({ actions, question, failure }) {
  if (failure) throw failure.error;
  const done = actions.map(({ actor, name, args }) =>
    [...(actor === "player" ? [] : [`${actor}:`]), name, ...args].join(" "),
  );
  return [...done, ...(question ? ["asks"] : [])].join("; ").replace(/coin-\d/g, "coin");
}

/** Plays lines parted by " | ", and gives the last reply. */
export const play = (session, lines) =>
  lines
    .split(" | ")
    .map((line) => session.play(line))
    .at(-1);

/** A test for each row of "lines => what the last is understood as". */
export function table(rows, start = workshop) {
  const cases = rows
    .trim()
    .split("\n")
    .map((row) => row.split("=>").map((side) => side.trim()));
  test.each(cases)("%s", (lines, wanted) => expect(understood(play(start(), lines))).toBe(wanted));
}
