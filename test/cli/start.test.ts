// The command plays from one script and its cached bytecode. Neither may change what it does.
import { spawnSync } from "node:child_process";
import { chmodSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { beforeEach, expect, test, vi } from "vitest";
import { filesMatching, MAIN, rulewright, sandbox, WINNING, writeFiles } from "./support.ts";

beforeEach(() => void vi.stubEnv("XDG_CACHE_HOME", join(sandbox, "cache")));

const caches = () => filesMatching(/bytecode[\\/]./);

function win() {
  const played = rulewright(["play", "cloak"], WINNING.join("\n"));
  expect(played).toEqual({ status: 0, stdout: expect.stringContaining("*** You have won ***"), stderr: "" });
}

test.each(["cloak", "delve", "frontier", "lighthouse", "scry"])("%s plays and saves as its modules do", (game) => {
  const [script, modules] = [MAIN, join(MAIN, "../main.js")].map((entry, at) => {
    const input = `look\ntake all\nsave s${at}\n`;
    const { stdout } = spawnSync(process.execPath, [entry, "play", game, "--seed", "3"], { input, encoding: "utf8" });
    const [save] = filesMatching(new RegExp(`s${at}\\.json$`));
    return [stdout.replaceAll(`s${at}`, "s"), readFileSync(save, "utf8")];
  });
  expect(script).toEqual(modules);
});

test("wide characters and emoji take two columns in a terminal", () => {
  writeFiles({
    "game.ts": `import { room, Standard } from "rulewright/lib/standard";
      const hall = room("hall", "Hall", { description: "${"灯 👩‍🚀 ".repeat(20)}" });
      export default { requires: [Standard], world: [hall] };`,
  });
  const asTerminal = ["--import", new URL("fixtures/as-terminal.js", import.meta.url).href];
  expect(rulewright(["play", "game.ts"], "", asTerminal).stdout).toContain(`\n${"灯 👩‍🚀 ".repeat(13)}灯\n`);
});

test("bytecode is written once, for its owner alone", () => {
  win();
  const [cache] = caches();
  const { ino, mode } = statSync(cache);
  win();
  expect([caches(), statSync(cache).ino, mode & 0o777]).toEqual([[cache], ino, 0o600]);
});

test.each([
  ["empty", (cache) => writeFileSync(cache, "")],
  ["cut short", (cache) => writeFileSync(cache, readFileSync(cache).subarray(0, 100_000))],
  ["damaged within", (cache) => writeFileSync(cache, readFileSync(cache).fill(7, 50_000, 90_000))],
  ["made under other flags", () => rulewright(["play", "cloak"], "", ["--no-opt"])],
  ["writable by others", (cache) => chmodSync(cache, 0o666)],
])("bytecode that is %s is replaced", (_, spoil) => {
  win();
  const [cache] = caches();
  spoil(cache);
  const { ino } = statSync(cache);
  win();
  expect(statSync(cache).ino).not.toBe(ino);
});

test("a folder that others can write to is not used", () => {
  writeFiles({ "cache/rulewright/bytecode/.keep": "" });
  const [keep] = caches();
  chmodSync(dirname(keep), 0o777);
  win();
  expect(caches()).toEqual([keep]);
});

test("with nowhere to keep bytecode, it still plays", () => {
  writeFiles({ cache: "A file is in the way." });
  win();
});

test("a file that is named as a bundled game is played in its place", () => {
  writeFiles({ cloak: 'import { rule } from "rulewright"; throw new Error("It has " + typeof rule.given);' });
  expect(rulewright(["play", "cloak"]).stderr).toContain("It has function");
});
