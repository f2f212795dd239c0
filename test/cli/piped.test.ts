import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { linesOf } from "../../src/cli/input-lines.ts";
import { CASINO, filesMatching, jsonLines, rulewright, WINNING } from "./support.ts";

const CLOAK = ["play", "cloak", "--seed", "1"];

test("a script plays to the golden transcript, and writes no file", () => {
  const stdout = readFileSync(new URL("../../game/cloak/transcripts/won.txt", import.meta.url), "utf8");
  expect(rulewright(CLOAK, WINNING.join("\n"))).toEqual({ status: 0, stdout, stderr: "" });
  expect(filesMatching(/./)).toEqual([]);
});

test("a BOM, any line ending, blank lines and stray spaces change nothing", () => {
  const endings = ["\r\n", " \t\r\n\r\n  ", "\r", "\n \n"];
  const untidy = `\uFEFF${WINNING.map((line, at) => line + endings[at % endings.length]).join("")}`;
  expect(rulewright([...CLOAK, "--json"], untidy)).toEqual(rulewright([...CLOAK, "--json"], WINNING.join("\n")));
});

test("JSON has one object for the opening and one for each line, even after QUIT", () => {
  const { status, stdout } = rulewright([...CLOAK, "--json"], "w\n\nquit\nlook\n");
  const replies = jsonLines(stdout);
  expect(status).toBe(0);
  expect(replies.map(({ input }) => input)).toEqual([null, "w", "quit", "look"]);
  expect(replies[1]).toEqual({
    input: "w",
    text: expect.stringContaining("Cloakroom"),
    actions: [{ name: "go", actor: "player", args: ["west"], ok: true }],
    question: null,
    ended: null,
  });
});

test("a transcript stops at QUIT", () => {
  expect(rulewright(CLOAK, "quit\nlook\n").stdout).toMatch(/Goodbye\.\n$/);
});

test("a line larger than the heap is refused, and play goes on", () => {
  const { status, stdout } = rulewright([...CLOAK, "--json"], `${"x".repeat(1e8)}\nw\n`, ["--max-old-space-size=64"]);
  const [, refused, next] = jsonLines(stdout);
  expect(status).toBe(0);
  expect(refused.input).toHaveLength(1001);
  expect(refused.actions).toEqual([]);
  expect(next.text).toContain("Cloakroom");
});

test.each([1, 7, 1000, 1e6])("lines are the same in chunks of %i", async (size) => {
  const spaces = " ".repeat(2000);
  const text = `${spaces}look${spaces}\r\nlook${spaces}up\n \r\n\r\nwait\r${"y".repeat(1000)}`;
  const lines = [];
  for await (const batch of linesOf(text.match(new RegExp(`.{1,${size}}`, "gs")))) lines.push(...batch);
  expect(lines).toEqual(["look", `${"look".padEnd(1000)}u`, "\nwait", "y".repeat(1000)]);
});

test("the seed is fresh by default, is shown, and gives the same game again", () => {
  const { stdout } = rulewright(["play", CASINO], "roll");
  expect(rulewright(["play", CASINO, "--seed", stdout.match(/seed (\d+)/)[1]], "roll").stdout).toBe(stdout);
  expect(rulewright(["play", CASINO], "roll").stdout).not.toBe(stdout);
});

test.each([[[]], [["--json"]]])("neither game nor player can send control characters, with %j", (flags) => {
  const { stdout } = rulewright(["play", CASINO, ...flags], "scream\n\x1b[2J\x9b\n");
  expect(stdout).toContain("title");
  expect(stdout.replaceAll("\n", "")).not.toMatch(/\p{Cc}/u);
});

test("a save outlives the process", () => {
  rulewright(CLOAK, "w\nsave Café 1\n");
  const [, missing, restored] = jsonLines(rulewright([...CLOAK, "--json"], "restore x\nrestore café 1\n").stdout);
  expect(missing.text).toContain('You have "café 1".');
  expect(restored.text).toContain("Cloakroom");
});

test("a seed that is not a whole number is refused", () => {
  expect(rulewright(["play", "cloak", "--seed", "1.5"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("whole number"),
  });
});
