import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { jsonLines, rulewright, sandbox, writeFiles } from "./support.ts";

const ROOT = join(import.meta.dirname, "../..");
const FAULTY = join(import.meta.dirname, "fixtures/faulty.ts");
const lines = readFileSync(FAULTY, "utf8").split("\n");
const placeOf = (code) => `faulty.ts:${lines.findIndex((line) => line.includes(code)) + 1}:`;

function node(script) {
  writeFiles({ "script.mjs": script });
  return spawnSync(process.execPath, ["script.mjs"], { cwd: sandbox, encoding: "utf8", timeout: 50_000 });
}

function install() {
  mkdirSync(join(sandbox, "node_modules"), { recursive: true });
  symlinkSync(ROOT, join(sandbox, "node_modules/rulewright"), "junction");
}

test("piped play stops a loop at the start of a line or later in one, and answers every line once", () => {
  const input = "take coin\nspin. drop coin\ni\ndrop coin. spin\ni\n";
  const { status, stdout, stderr } = rulewright(["play", FAULTY, "--json", "--stuck", "1"], input);
  expect(
    jsonLines(stdout)
      .map(({ text }) => text)
      .slice(1),
  ).toEqual([
    "You take the coin.",
    '[The game has a fault, so nothing happened. In rule "faulty/spin": It seems to be endless, and was stopped after 1 second.]',
    expect.stringContaining("coin"),
    expect.stringMatching(/^You put the coin down.*stopped again/s),
    "You are empty-handed.",
  ]);
  expect([status, stderr]).toEqual([0, expect.stringContaining(placeOf("for (;;)"))]);
});

test("a loop that eats memory is stopped before the heap is full", () => {
  const { stdout } = rulewright(["play", FAULTY, "--stuck", "40"], "hoard\ntake coin\n", ["--max-old-space-size=1500"]);
  expect(stdout).toMatch(/"faulty\/hoard".*before it used up the memory.*You take the coin/s);
});

test.each([
  ["echo", "Echo."],
  ["delay", "Late."],
  ["queue", "Queued."],
  ["linger", "for (;;)"],
  ["dawdle", "for (;;)"],
])("what %s leaves behind is reported with its line, and play ends well", (verb, code) => {
  const { status, stderr } = rulewright(["play", FAULTY, "--stuck", "1"], `${verb}\n`);
  expect(stderr).toContain("that a rule left behind");
  expect([status, stderr]).toEqual([0, expect.stringContaining(placeOf(code))]);
});

test.each([
  ["wind", "JSON.parse"],
  ["echo", "Echo."],
  ["spin", "for (;;)"],
])("%s fails a test, even one that is updated", (verb, code) => {
  writeFiles({ "script.txt": `> ${verb}\n` });
  const { status, stdout, stderr } = rulewright(["test", FAULTY, "script.txt", "--update", "--stuck", "1"]);
  expect([status, stdout + stderr]).toEqual([1, expect.stringContaining(placeOf(code))]);
});

test("serve() in a program outlives a game's faults, and leaves the program's own errors fatal", () => {
  install();
  const { status, stdout, stderr } = node(`
    import { connect } from "node:net";
    import { serve } from "rulewright/server";
    import { loadGame } from "rulewright/tools";
    const modules = await loadGame(${JSON.stringify(FAULTY)});
    const onFault = (error) => console.log(error.message);
    const { telnet } = await serve({ modules, port: 0, telnet: 0, data: "data", stuck: 1, onFault });
    const socket = connect(telnet, "127.0.0.1");
    socket.write(${JSON.stringify(["Ann", "open sesame", "echo", "spin", "take coin", ""].join("\r\n"))});
    socket.on("data", async (data) => {
      if (data.includes("You take the coin")) throw new Error("Mine.");
    });`);
  expect(stdout).toContain("that a rule left behind: say can only be used");
  expect(stdout).toContain('In rule "faulty/spin": It seems to be endless');
  expect([status, stderr]).toEqual([1, expect.stringContaining("Error: Mine.")]);
});

const LIBRARY = `import { rule, say } from "rulewright";
  export const Bells = { name: "bells", rules: [rule.given("jump", ["entity"], () => say("Ding."))] };
  export const ring = () => say("Dong.");`;
const GAME = `import { room, Standard } from "rulewright/lib/standard";
  import { Bells } from "bells";
  export default { name: "game", requires: [Standard, Bells], world: [room("hall", "Hall")] };`;
const CURE = /Module "bells", required by "game", uses a second copy of Rulewright.*peerDependencies.*npm dedupe/;

function writeLibrary(code) {
  install();
  const manifest = '{ "type": "module", "main": "index.js" }';
  writeFiles({ "game.mjs": GAME, "node_modules/bells/package.json": manifest, "node_modules/bells/index.js": code });
}

test("a library with its own copy installed is a load error in a program, and is lent the command's", () => {
  writeLibrary(LIBRARY);
  const copy = join(sandbox, "node_modules/bells/node_modules/rulewright");
  for (const part of ["package.json", "dist/src"]) cpSync(join(ROOT, part), join(copy, part), { recursive: true });
  symlinkSync(join(ROOT, "node_modules"), join(copy, "node_modules"), "junction");
  const opening = 'import { createSession } from "rulewright/story"; import game from "./game.mjs";';
  expect(node(`${opening} createSession({ modules: [game] });`).stderr).toMatch(CURE);
  const calling = 'import { createEngine } from "rulewright"; import { ring } from "bells";';
  expect(node(`${calling} createEngine({ modules: [] }).transact(ring);`).stderr).toContain(
    "calls say uses a second copy",
  );
  expect(rulewright(["play", "game.mjs"], "jump\n").stdout).toContain("Ding.");
});

test("a library with a copy bundled in is a load error", () => {
  const stdin = { contents: LIBRARY.replace('"rulewright"', '"./dist/src/index.js"'), resolveDir: ROOT };
  writeLibrary(buildSync({ stdin, bundle: true, format: "esm", write: false }).outputFiles[0].text);
  expect(rulewright(["play", "game.mjs"])).toMatchObject({ status: 1, stderr: expect.stringMatching(CURE) });
});
