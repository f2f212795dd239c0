// The page's map and exits, against the world, in small worlds made at random.
import fc from "fast-check";
import { rule, world } from "rulewright";
import { createSession, hasVisited, outermost, room, Standard, thePlayer, waysFrom } from "rulewright/lib/standard";
import { Terrain, Terrains } from "rulewright/lib/terrain";
import { expect, test } from "vitest";
import { layOut } from "../../src/host/map-layout.ts";
import { drawablesOf } from "../../src/web/drawables.ts";
import { hosted } from "../host/hosting.ts";

const NAMES = "Attic Barn Cellar Dairy Entry Forge Garden Hall Inn Jail Kitchen Loft".split(" ");
const STRIDES = { east: 1, south: 3, down: 6 };

/** Two levels of three rooms by two. `walls` are the gaps that are not open. */
function house(ice, walls) {
  const rooms = NAMES.map((name, at) => {
    const isOpen = { east: at % 3 < 2, south: at % 6 < 3, down: at < 6 };
    const exits = Object.entries(STRIDES)
      .filter(([way], kind) => isOpen[way] && !walls.includes(at * 3 + kind))
      .map(([way, stride]) => [way, NAMES[at + stride]]);
    return room(name, name, { exits: Object.fromEntries(exits), with: ice.includes(at) ? [Terrain("ice")] : [] });
  });
  const warning = rule.given("wayWarning", { to: Terrain }, () => "icy");
  return { story: { id: "House" }, requires: [Standard, Terrains], world: rooms, rules: [warning] };
}

function known() {
  const player = thePlayer();
  const visited = NAMES.map((name) => world.require(name)).filter((one) => hasVisited(player, one));
  const ways = (from) =>
    waysFrom(from).map(({ direction, to }) => [direction, visited.includes(to) && to.id, to.has(Terrain)]);
  return { here: outermost(player).id, rooms: Object.fromEntries(visited.map((one) => [one.id, ways(one)])) };
}

function check({ view }, session) {
  const { here, rooms } = session.engine.transact(known);
  const { places, panels } = drawablesOf(view.entities);
  const { boxes, paths } = layOut(places);
  const nameAt = (point) => boxes.find(({ at }) => at === point).place.label;
  const depth = (name) => Number(NAMES.indexOf(name) >= 6);
  const drawn = boxes.map(({ place, level, stubs }) => [
    place.label,
    { isHere: place.isHere, level, unexplored: stubs.map(({ label, warning }) => [label, warning === "icy"]) },
  ]);
  const real = Object.entries(rooms).map(([name, ways]) => [
    name,
    {
      isHere: name === here,
      level: depth(here) - depth(name),
      unexplored: ways.filter(([, to]) => !to).map(([way, , isIcy]) => [way, isIcy]),
    },
  ]);
  expect(Object.fromEntries(drawn)).toEqual(Object.fromEntries(real));
  const joined = Object.entries(rooms).flatMap(([name, ways]) =>
    ways.flatMap(([, to]) => (to && name < to ? `${name},${to}` : [])),
  );
  expect(paths.map(({ points }) => String([points[0], points.at(-1)].map(nameAt).sort())).sort()).toEqual(
    joined.sort(),
  );
  expect(panels.find(({ title }) => title === "Exits")?.items.map(({ label }) => label) ?? []).toEqual(
    rooms[here].map(([way, to, isIcy]) => `${way}${to ? ` to ${to}` : ""}${isIcy ? " (icy)" : ""}`),
  );
}

const move = fc.constantFrom("n", "s", "e", "e", "w", "u", "d");
const line = fc.oneof(
  { weight: 5, arbitrary: move },
  { weight: 2, arbitrary: fc.array(move, { minLength: 2, maxLength: 3 }).map((moves) => moves.join(". ")) },
  { weight: 1, arbitrary: fc.constantFrom(...NAMES).map((name) => `go to ${name}`) },
  { weight: 1, arbitrary: fc.constant("undo") },
);
const lines = fc.array(line, { minLength: 12, maxLength: 20 });
const ice = fc.uniqueArray(fc.integer({ min: 1, max: 11 }), { minLength: 3, maxLength: 8 });
const walls = fc.uniqueArray(fc.nat(35), { maxLength: 10 });

test("the map and the exits are what the player knows of the world, through slides, walks, undo and a save from a terminal", {
  tags: ["long"],
}, async () => {
  let slides = 0;
  const property = fc.asyncProperty(ice, walls, lines, lines, async (icy, walled, typed, clicked) => {
    const modules = [house(icy, walled)];
    const { host, join, faults } = hosted({ modules });
    const { client, say } = join();
    await client.start();
    for (const one of clicked) {
      if ((await say(one)).includes("slide on")) slides++;
      check(client, host.session);
    }
    const terminal = createSession({ modules, seed: 2 });
    for (const one of typed) terminal.play(one);
    host.restore(terminal.save());
    await client.resync();
    check(client, host.session);
    expect(faults).toEqual([]);
  });
  await fc.assert(property, { seed: 1, numRuns: 15 });
  expect(slides).toBeGreaterThan(5);
});

test("EXITS gives the same warning", () => {
  const session = createSession({ modules: [house([1], [])], seed: 1 });
  expect(session.play("exits").text).toBe("You can go east (icy), south or down.");
});
