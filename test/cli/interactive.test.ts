import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { stripVTControlCharacters } from "node:util";
import { expect, onTestFinished, test, vi } from "vitest";
import { CASINO, filesMatching, jsonLines, MAIN, rulewright, sandbox, writeFiles } from "./support.ts";

const AS_TERMINAL = ["--import", new URL("fixtures/as-terminal.js", import.meta.url).href];
const inTerminal = (game, keys) => stripVTControlCharacters(rulewright(["play", game], keys, AS_TERMINAL).stdout);

test.each(["SIGHUP", "SIGINT", "SIGTERM", "SIGKILL"])("%s loses nothing that was shown", async (signal) => {
  const child = spawn(process.execPath, [...AS_TERMINAL, MAIN, "play", "cloak"], { cwd: sandbox });
  onTestFinished(() => child.kill("SIGKILL"));
  let shown = "";
  child.stdout.on("data", (chunk) => {
    shown += chunk;
  });
  child.stdin.write("look\rw\rhang cloak on hook\r");
  await vi.waitUntil(() => shown.includes("You put"), { timeout: 30_000, interval: 5 });
  child.kill(signal);
  await once(child, "exit");
  expect(inTerminal("cloak", "score\r")).toMatch(/Resumed.*Cloakroom.*scored 1 /s);
});

test("piped play neither reads nor writes the autosave", () => {
  inTerminal("cloak", "w\r");
  const files = () => filesMatching(/\.jsonl$/).map((path) => readFileSync(path, "utf8"));
  const before = files();
  expect(before).toHaveLength(2);
  expect(rulewright(["play", "cloak"], "s\n").stdout).toContain("In the Dark");
  expect(files()).toEqual(before);
});

test("replay shows the latest recording, or the one named", () => {
  const [first, second] = [1, 2].map(() => inTerminal(CASINO, "roll\r").match(/You roll \d+\./)[0]);
  expect(rulewright(["replay", CASINO])).toMatchObject({ status: 0, stdout: expect.stringContaining(second) });
  const { stdout } = rulewright(["replay", CASINO, filesMatching(/recordings./)[0], "--json"]);
  expect(jsonLines(stdout)[1].text).toBe(first);
});

test("replay explains a recording that is missing, damaged or another game's", () => {
  const complaint = (...args) => {
    const { status, stderr } = rulewright(["replay", ...args]);
    return `${status} ${stderr}`;
  };
  expect(complaint("cloak")).toMatch(/^1 This game has no recording yet/);
  writeFiles({ "script.txt": "look\n" });
  expect(complaint("cloak", "script.txt")).toBe("1 script.txt is not a recording, or is damaged.\n");
  inTerminal("cloak", "w\r");
  expect(complaint(CASINO, filesMatching(/recordings./)[0])).toMatch(/^1 .*another game, "Cloak of Darkness"/);
});
