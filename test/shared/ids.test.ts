import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { rule, world } from "rulewright";
import { becomePlayer, isShared, player, room, Standard, thing, woman } from "rulewright/lib/standard";
import { expect, onTestFinished, test } from "vitest";
import { MAIN } from "../cli/support.ts";
import { PASSWORD, script, temporaryFolder } from "../server/support.ts";
import { share } from "./support.ts";

const HOLDING = [
  'actor.id === "player"',
  '"key" == key?.id',
  '!(key.id !== KEY) && (key.id) != ("coin")',
  '(key.id === "key") === (0, actor.id === "player")',
  'key.get(Location).to === "player"',
  '(() => { switch (key.id) { case "key": return true; } })()',
  '["coin", "key"].includes(key.id)',
  'new Set(["key"]).has(key?.id ?? "")',
  'new Map([["key", true]]).get(key.id)',
  "({ player: { key: true } })[actor.id][key.id]",
  // What was so already stays so.
  'key.id !== "coin" && key.id !== actor.id && key.id === key.id',
  'world.query(Location).filter(({ id }) => id.includes("@") && id === key.id).length === 1',
  "globalThis.nothing?.at.all[key.id] === undefined && null == undefined",
  "(() => { const counts = { key: 1 }; counts[key.id] = 2; return counts.key === 1 && counts[key.id] === 2; })()",
];

const GAME = `
import { rule, say, world } from "rulewright";
import { Location, player, room, Standard, thing } from "rulewright/lib/standard";
const KEY = "key";
const test = (actor, key) => say("Results: " + [${HOLDING.join(",\n")}].join());
export default {
  requires: [Standard],
  world: [room("hall", "Hall"), player({ contains: [thing("key", "key")] })],
  rules: [rule.instead("drop", ["entity", "entity"], test)],
};`;

test("a served game's comparisons of ids hold of each player's copies", async () => {
  const folder = temporaryFolder();
  writeFileSync(join(folder, "game.ts"), GAME);
  const args = ["serve", "game.ts", "--port", "0", "--telnet", "0", "--data", "data"];
  const server = spawn(process.execPath, [MAIN, ...args], { cwd: folder, stdio: ["ignore", "pipe", "inherit"] });
  onTestFinished(async () => void (server.kill() && (await once(server, "exit"))));
  const [greeting] = await once(server.stdout, "data");
  const telnet = Number(String(greeting).match(/telnet \S+ (\d+)/)[1]);
  for (const name of ["Ann", "Bob"]) {
    const told = await script({ telnet }, name, PASSWORD, "drop key");
    expect(told).toContain(`Results: ${HOLDING.map(() => true)}`);
  }
});

const game = (one) => ({
  requires: [Standard],
  world: [room("hall", "Hall", { contains: [woman("cook", "Marta")] }), player({ contains: [thing("key", "key")] })],
  rules: [one],
});
const swap = () => becomePlayer(world.require("cook"));

test.each([
  [rule.given("jump: mine", [(one) => one.id === "player"], () => {}), /"jump: mine".*"player".*declaredId/],
  [rule.given("rub", ["entity", "entity"], () => {}, { when: (_, it) => it.id !== "key" }), /"key".*loadSharedGame/],
  [rule.given("jump", ["entity"], () => becomePlayer(world.require("cook"))), /becomePlayer.*private world/],
])("a game that would go wrong is refused, with the rule and the remedy: %#", (one, reason) => {
  expect(() => share(game(one))).toThrow(reason);
});

test.each([
  rule.given("jump", [(one) => one.id === "cook"], () => {}),
  rule.given("begin", ["entity"], () => becomePlayer(world.require("cook"))),
  rule.given("jump", ["entity"], () => void (isShared() || becomePlayer(world.require("cook")))),
])("one that would not is shared: %#", (one) => {
  expect(share(game(one)).join("Ann").heard()).toContain("Hall");
});

test("a becomePlayer that could not be foreseen undoes its turn, and the host is told why", () => {
  const { join, faults } = share(game(rule.given("jump", ["entity"], () => swap())));
  expect(join("Ann").play("jump")).toContain("nothing happened");
  expect(String(faults)).toContain("keeps their own character");
});
