import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { fileNameFor } from "../../src/node/file-names.ts";
import { FileStorage } from "../../src/node/file-storage.ts";
import { filesMatching, MAIN, rulewright, sandbox } from "./support.ts";

const AWKWARD = ["", ".", "..", "../up", "/root", "a\\b", "a/b", "a-b", "a b", "A B", "con", "NUL", "com1.txt", "end."];
const NAMES = [...AWKWARD, "\0", "\ud800", "\ud801", "ß", "ss", "é", "e\u0301", "𠀀".repeat(300), fileNameFor("a b")];

test("any text gets a file name of its own that every system accepts", () => {
  const files = NAMES.map(fileNameFor);
  expect(new Set(files).size).toBe(NAMES.length);
  for (const file of files) expect(file).toMatch(/^(?!(con|nul|com1)$)[a-z0-9_-]{1,60}$/);
});

test("saves keep their names and stay in their folder", () => {
  const storage = new FileStorage(() => join(sandbox, "game"));
  for (const name of AWKWARD) storage.write(name, `saved as ${name}`);
  expect(storage.list().sort()).toEqual(AWKWARD.toSorted());
  expect(AWKWARD.map((name) => storage.read(name))).toEqual(AWKWARD.map((name) => `saved as ${name}`));
  expect(storage.read("missing")).toBeUndefined();
  expect([readdirSync(sandbox), readdirSync(storage.folder)]).toEqual([["game"], ["saves"]]);
});

test("transcripts begun in the same instant have a file each", () => {
  vi.useFakeTimers();
  const storage = new FileStorage(() => sandbox);
  const transcripts = [storage.startTranscript(), storage.startTranscript()];
  for (const [at, transcript] of transcripts.entries()) transcript.append(`number ${at}`);
  expect(transcripts.map(({ place }) => readFileSync(place, "utf8"))).toEqual(["number 0", "number 1"]);
});

test.skipIf(process.platform === "win32")("a save that runs out of room leaves the old one whole", () => {
  rulewright(["play", "cloak"], "save");
  const [path] = filesMatching(/default\.json$/);
  const before = readFileSync(path, "utf8");
  const limited = ["-c", 'ulimit -f 1; exec "$@"', "sh", process.execPath, MAIN, "play", "cloak"];
  const { stdout } = spawnSync("sh", limited, { input: "s\nn\nw\nhang cloak on hook\nsave\n", encoding: "utf8" });
  expect(stdout).toContain("Nothing was saved.");
  expect(readFileSync(path, "utf8")).toBe(before);
});
