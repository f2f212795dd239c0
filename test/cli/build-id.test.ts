import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { MAIN, rulewright, sandbox, writeFiles } from "./support.ts";

function writeGame(story) {
  writeFiles({
    "game.ts": `import { room, Standard } from "rulewright/lib/standard";
      const map = { name: "map", requires: [Standard], story: { ${story} }, world: [room("hall", "Hall")] };
      export default { name: "manor", requires: [map] };`,
  });
}

const build = () => rulewright(["build", "game.ts", "--out", "game.html"]);
const offers = () => build().stderr.match(/(?<=^ {2})id: .*,$/gm);
const FRESH = expect.stringMatching(/^id: "[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}",$/);

test("a game without an id is not built, and is offered a fresh one each time", () => {
  writeGame('title: "Manor"');
  const { status, stderr } = build();
  expect([status, existsSync(join(sandbox, "game.html"))]).toEqual([1, false]);
  expect(stderr).toContain("The game has no story.id");
  const [fresh] = offers();
  expect(fresh).toEqual(FRESH);
  expect(stderr).not.toContain(fresh);
  writeGame(`${fresh} title: "Manor"`);
  expect(build().status).toBe(0);
  expect(readFileSync(join(sandbox, "game.html"), "utf8")).toContain(fresh.split('"')[1]);
});

test.each([
  ["its title", String.raw`title: 'The "Old" \\ Manoir d’été'`, String.raw`id: "The \"Old\" \\ Manoir d’été",`],
  ["the name of its last module", "", 'id: "manor",'],
])("a game that is already out is offered %s, which keeps its saves", (_, story, line) => {
  writeGame(story);
  rulewright(["play", "game.ts"], "save early\n");
  expect(offers()).toEqual([FRESH, line]);
  writeGame(line + story);
  expect(build().status).toBe(0);
  expect(rulewright(["play", "game.ts"], "restore early\n").stdout).toContain("Restored");
});

test("a blank id is no id", () => {
  writeGame('id: " ", title: "Manor"');
  expect(offers()).toEqual([FRESH]);
});

test("play --web takes a game without an id", async () => {
  writeGame('title: "Manor"');
  const server = spawn(process.execPath, [MAIN, "play", "game.ts", "--web", "--port", "0"], { cwd: sandbox });
  onTestFinished(() => server.kill());
  const [url] = /http:\S+/.exec(await once(server.stdout, "data"));
  expect(await (await fetch(url)).text()).toContain("<title>Manor</title>");
});
