import { readFileSync } from "node:fs";
import { join } from "node:path";
import { room, Standard, thing } from "rulewright/lib/standard";
import { assertTranscript, checkTranscript } from "rulewright/tools";
import { expect, test } from "vitest";
import { sandbox, writeFiles } from "../cli/support.ts";

const den = (description = "Snug.") => ({
  requires: [Standard],
  world: [
    room("den", "Den", { description, contains: [thing("hat", "felt hat"), thing("bed", "bed", { fixed: true })] }),
  ],
});

function fileOf(text) {
  writeFiles({ "loose.txt": text });
  return join(sandbox, "loose.txt");
}

const LOOSE = `# A walkthrough.

> look
? has den
? lacks unicorn

> take hat
? succeeds take
? has FELT   hat

> take bed
? fails

> wait
? anything
`;

test("checks pass however the game is worded", () => {
  for (const game of [den(), { ...den("Bare."), reword: { "take.done": "Got {the thing}!" } }])
    expect(checkTranscript(game, fileOf(LOOSE))).toMatchObject({ status: "passed", commands: 4 });
});

test.each([
  ["take hat", "? has at", 'The reply does not have "at". The game said:\n  You take the felt hat.'],
  ["take hat", "? has hat felt", 'does not have "hat felt"'],
  ["take hat", "? lacks Hat", 'The reply has "Hat", and should not.'],
  ["take hat", "? lacks", '"? lacks" needs some words after it.'],
  ["take hat", "? fails", '"take" should fail, but succeeded.'],
  ["take hat and bed", "? succeeds", '"take" should succeed, but failed.'],
  ["take hat", "? succeeds wear", 'The action "wear" should succeed, but the line led to "take".'],
  ["frob", "? succeeds", "An action should succeed, but the line led to none."],
  ["take unicorn", "? fails", "An action should fail, but the line led to none."],
])("after %s, %s fails at its own line, and no update accepts it", (command, check, message) => {
  const text = `> ${command}\n${check}\n`;
  const file = fileOf(text);
  expect(checkTranscript(den(), file, { update: true })).toMatchObject({
    status: "failed",
    errors: [{ line: 2, message: expect.stringContaining(message) }],
  });
  expect(readFileSync(file, "utf8")).toBe(text);
  expect(() => assertTranscript(den(), file)).toThrow(`> ${command}\n  ${check}`);
});

test("a misspelt check is an error, and is not written over", () => {
  const { errors } = checkTranscript(den(), fileOf("> look\n? suceeds\n"), { update: true });
  expect(errors).toEqual([{ line: 1, message: expect.stringContaining('Did you mean "succeeds"?') }]);
});

test.each([
  ["> look\n# Now the hat.\n> take hat\n", "is not a comment"],
  ["#The hat.\n> take hat\n", "is not a comment"],
  ["> look\n  > take hat\n", "is indented"],
  ["> look\n  ? has hat\n", "is indented"],
])("a misplaced line is an error, and is not written over: %j", (text, problem) => {
  const file = fileOf(text);
  const { errors } = checkTranscript(den(), file, { update: true });
  expect(errors).toEqual([{ line: 1, message: expect.stringContaining(problem) }]);
  expect(readFileSync(file, "utf8")).toBe(text);
});

test("an update keeps a comment among the commands, and accepts a game's own line that begins with #", () => {
  const file = fileOf("> * The sign.\n> look\nDen\n# Closed\n");
  expect(checkTranscript(den("# Open"), file, { update: true }).status).toBe("updated");
  expect(readFileSync(file, "utf8")).toMatch(/> \* The sign\..*> look\nDen\n# Open/s);
});

test("an update keeps checks, and rewrites only the replies that were written out or left blank", () => {
  const file = fileOf(`${LOOSE}\n> drop hat\nOld words.\n? succeeds\n\n> z\n`);
  expect(checkTranscript(den(), file).differences).toHaveLength(2);
  expect(checkTranscript(den(), file, { update: true }).status).toBe("updated");
  expect(readFileSync(file, "utf8")).toBe(
    `${LOOSE}\n> drop hat\nYou put the felt hat down.\n? succeeds\n\n> z\nYou wait a moment.\n`,
  );
});

test("the opening can be checked", () => {
  expect(checkTranscript(den(), fileOf("? has snug\n> z\n? succeeds\n")).status).toBe("passed");
  expect(checkTranscript(den("Bare."), fileOf("? has snug\n> z\n? succeeds\n")).errors[0].message).toContain("opening");
});

test("a game's own line that looks like a check is recorded as text", () => {
  const [game, file] = [den("A sign:\n? has anyone seen my cat\n? shows help"), fileOf("> look\n")];
  checkTranscript(game, file, { update: true });
  expect(readFileSync(file, "utf8")).toContain("\\? has anyone seen my cat\n? shows help");
  expect(checkTranscript(game, file).status).toBe("passed");
});
