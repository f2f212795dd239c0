import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterEach, beforeEach, vi } from "vitest";

export const MAIN = join(import.meta.dirname, "../../dist/src/cli/bin.cjs");
export const CASINO = join(import.meta.dirname, "fixtures/casino.ts");
export const WINNING = ["s", "n", "w", "inventory", "hang cloak on hook", "e", "s", "read message"];

/** Each test has an empty folder, which is its working directory and holds its data directory. */
export let sandbox = "";

beforeEach(() => {
  sandbox = realpathSync(mkdtempSync(join(tmpdir(), "rulewright-test-")));
  for (const name of ["HOME", "XDG_DATA_HOME", "LOCALAPPDATA"]) vi.stubEnv(name, join(sandbox, "data"));
  vi.stubEnv("NO_COLOR", "");
  vi.stubEnv("TERM", "xterm");
});

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
  rmSync(sandbox, { recursive: true, force: true });
});

export function rulewright(args, input = "", nodeOptions = []) {
  const options = { input, cwd: sandbox, encoding: "utf8", maxBuffer: 2 ** 26, timeout: 50_000 };
  const { status, stdout, stderr } = spawnSync(process.execPath, [...nodeOptions, MAIN, ...args], options);
  return { status, stdout, stderr };
}

export function jsonLines(text) {
  return text
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
}

export function writeFiles(files) {
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(sandbox, name)), { recursive: true });
    writeFileSync(join(sandbox, name), contents);
  }
}

export function filesMatching(pattern) {
  const paths = readdirSync(sandbox, { recursive: true }).filter((path) => pattern.test(path));
  return paths.sort().map((path) => join(sandbox, path));
}
