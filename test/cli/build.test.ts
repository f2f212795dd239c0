import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { MAIN, rulewright, sandbox, writeFiles } from "./support.ts";

function built(game) {
  const { status, stdout, stderr } = rulewright(["build", game, "--out", "out/game.html"]);
  expect([status, stderr]).toEqual([0, ""]);
  expect(stdout).toMatch(/^Wrote out\/game.html: \d+ KB, or \d+ KB gzipped/);
  return readFileSync(join(sandbox, "out/game.html"), "utf8");
}

const gameWith = (story) => `
  import { room, Standard } from "rulewright/lib/standard";
  export default { requires: [Standard], story: ${JSON.stringify(story)}, world: [room("hall", "Hall")] };`;
const gameTitled = (title) => gameWith({ id: "hall", title });

test("a page's policy allows its own script and styles, and no others", () => {
  const page = built("cloak");
  for (const tag of ["script", "style"]) {
    const [, inline] = new RegExp(`<${tag}>(.*)</${tag}>`, "s").exec(page);
    expect(page).toContain(`${tag}-src 'sha256-${createHash("sha256").update(inline).digest("base64")}';`);
  }
  expect(page).toContain("default-src 'none'");
  expect(page).not.toContain(join(MAIN, "../../.."));
  expect(gzipSync(page).length).toBeLessThan(250_000);
});

test("markup in a user's game cannot end an element", () => {
  writeFiles({ "game/index.ts": gameTitled("</title></script><!--<script>") });
  expect(built("./game").match(/<\/title><link|<\/script|<!--/gi)).toEqual(["</title><link", "</script"]);
});

test("the game's classes keep their names, and a package that requires the runtime shares it", () => {
  writeFiles({
    "game.ts": `import old from "old"; import { Standard, room } from "rulewright/lib/standard";
      class Keepsake {}
      export default [{ requires: [Standard], story: { id: "hall" }, world: [room("hall", "Hall")] }, Keepsake, old];`,
    "node_modules/old/index.js": 'module.exports = { rules: [require("rulewright").rule.given("f", [], () => 1)] };',
  });
  const page = built("game.ts");
  expect(page).toContain('"Keepsake"');
  expect(page).not.toContain('("rulewright")');
  expect(page.match(/modules are named/g)).toHaveLength(1);
});

test.each([
  ["does not load", gameTitled("A").replace('"Hall"', '"Hall", { exits: { north: "nowhere" } }'), "nowhere"],
  ["needs Node", `import { EOL } from "node:os"; console.assert(EOL); ${gameTitled("A")}`, "node:os"],
])("a game that %s is explained, and nothing is written", (_, source, cause) => {
  writeFiles({ "game.ts": source });
  const { status, stderr } = rulewright(["build", "game.ts", "--out", "game.html"]);
  expect([status, existsSync(join(sandbox, "game.html"))]).toEqual([1, false]);
  expect(stderr).toContain(cause);
});

test("source code is not written over", () => {
  writeFiles({ "game.ts": gameTitled("A") });
  expect(rulewright(["build", "game.ts", "--out", "game.ts"]).status).toBe(1);
  expect(readFileSync(join(sandbox, "game.ts"), "utf8")).toBe(gameTitled("A"));
});

test("only a page is written over, whatever it is called, and a folder is refused", () => {
  writeFiles({ "game.ts": gameTitled("A"), "notes/plot.txt": "The butler.", page: "<!doctype html>" });
  const build = (out) => rulewright(["build", "game.ts", "--out", out]);
  expect(build("notes/plot.txt")).toMatchObject({ status: 1, stderr: expect.stringContaining("is not a web page") });
  expect(readFileSync(join(sandbox, "notes/plot.txt"), "utf8")).toBe("The butler.");
  expect(build("notes")).toMatchObject({ status: 1, stderr: expect.stringContaining("notes is a folder") });
  expect(build("page")).toMatchObject({ status: 0, stdout: expect.stringContaining("Wrote page") });
});

test("play --web serves one page, on loopback and by a local name", async () => {
  const server = spawn(process.execPath, [MAIN, "play", "cloak", "--web", "--port", "0"]);
  onTestFinished(() => server.kill());
  const url = new URL(/http:\S+/.exec(await once(server.stdout, "data"))[0]);
  const statusOf = async (path, headers) =>
    (await once(get(new URL(path, url), { headers }), "response"))[0].resume().statusCode;
  expect(url.hostname).toBe("127.0.0.1");
  expect([await statusOf("/"), await statusOf("/package.json"), await statusOf("/", { host: "other.test" })]).toEqual([
    200, 404, 403,
  ]);
  expect(rulewright(["play", "cloak", "--web", "--port", url.port]).stderr).toContain("could not be served");
});
