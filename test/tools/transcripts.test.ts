import { readFileSync } from "node:fs";
import { join } from "node:path";
import { rule, say } from "rulewright";
import { createSession, MemoryStorage, room, Standard, thing } from "rulewright/lib/standard";
import { assertTranscript, checkTranscript } from "rulewright/tools";
import { describe, expect, test } from "vitest";
import { filesMatching, rulewright, sandbox, writeFiles } from "../cli/support.ts";

const SOURCE = `import { random, rule, say } from "rulewright";
import { room, Standard } from "rulewright/lib/standard";
export default {
  name: "den",
  requires: [Standard],
  grammar: { roll: "roll", hum: "hum", crash: "crash" },
  world: [room("den", "Den", { description: "Snug." })],
  rules: [
    rule.given("roll", ["entity"], () => say(String(random.float()))),
    rule.given("hum", ["entity"], () => say("Hmm.")),
    rule.given("crash", ["entity"], () => { throw new Error("Snap."); }),
  ],
};`;

const read = (name: string): string => readFileSync(join(sandbox, name), "utf8");

describe("rulewright test", () => {
  test("fills in a list of commands, passes, shows a change, and accepts it", () => {
    writeFiles({ "den/game.ts": SOURCE, "den/transcripts/a.txt": "# Mine.\n> look\n>roll\n" });
    expect(rulewright(["test", "den/game.ts"])).toMatchObject({ status: 1, stdout: expect.stringMatching(/--update/) });
    expect(rulewright(["test", "den/game.ts", "--update"]).status).toBe(0);
    expect(read("den/transcripts/a.txt")).toMatch(/^# Mine\.\n\nden\n.*\n> look\nDen\nSnug\.\n\n> roll\n0\.\d+\n$/s);

    const passed = rulewright(["test", "den/game.ts"]);
    expect(passed.status).toBe(0);
    expect(passed.stdout).toContain('2 of 3 rules never ran:\n  den/game.ts:10  given "den/hum"\n  den/game.ts:11 ');

    writeFiles({ "den/game.ts": SOURCE.replace("Snug", "Bare") });
    const failed = rulewright(["test", "den/game.ts"]);
    expect(failed.status).toBe(1);
    expect(failed.stdout).toContain("  den/transcripts/a.txt:9\n  > look\n    Den\n  - Snug.\n  + Bare.\n");
    rulewright(["test", "den/game.ts", "-u"]);
    const report = JSON.parse(rulewright(["test", "den/game.ts", "--json", "--coverage", "off"]).stdout);
    expect(report).toMatchObject({ ok: true, coverage: null, transcripts: [{ status: "passed", commands: 2 }] });
  });

  test.each([
    ["from the start", "script\nroll\nroll\nrestart\nyes\nroll\n"],
    ["in mid-game", "roll\nsave\nroll. script\nroll\nundo\nroll\n"],
  ])("plays what SCRIPT recorded %s, and what was piped", (_, commands) => {
    writeFiles({ "game.ts": SOURCE });
    writeFiles({ "piped.txt": rulewright(["play", "game.ts"], commands).stdout });
    const { status, stdout } = rulewright(["test", "game.ts", ...filesMatching(/\.txt$/)]);
    expect(stdout).toContain("2 transcripts: 2 passed.");
    expect(status).toBe(0);
  });

  test("a rule that throws fails the run, and is not accepted", () => {
    writeFiles({ "game.ts": SOURCE, "transcripts/a.txt": "> crash\n" });
    const { status, stdout } = rulewright(["test", "game.ts", "--update"]);
    expect(status).toBe(1);
    expect(stdout).toMatch(/Snap\..*game\.ts:11/s);
    expect(read("transcripts/a.txt")).toBe("> crash\n");
  });

  test.each([
    [[], "There are no transcripts in"],
    [["lost.txt"], 'There is no file or folder "lost.txt".'],
    [["."], 'There are no .txt files in ".".'],
  ])("with nothing to play in %j, it fails", (paths, message) => {
    writeFiles({ "game.ts": SOURCE });
    const { status, stderr } = rulewright(["test", "game.ts", ...paths]);
    expect([status, stderr]).toEqual([1, expect.stringContaining(message)]);
  });

  test("finds a bundled game's transcripts from anywhere, and a library's rules in their TypeScript", () => {
    const { ok, transcripts, coverage } = JSON.parse(rulewright(["test", "cloak", "--json", "--coverage=all"]).stdout);
    expect([ok, transcripts.length]).toEqual([true, 2]);
    const { site, id } = coverage.neverRan.find(({ module }) => module === "eating");
    const lines = readFileSync(site.file, "utf8").split("\n");
    expect(lines.slice(site.line - 1, site.line + 3).join()).toContain(id.replace("eating/", ""));
  });
});

describe("a transcript file", () => {
  const Cafe = {
    name: "cafe",
    requires: [Standard],
    grammar: { quote: "quote" },
    world: [room("cafe", "Café", { contains: [thing("bun", "bun")] })],
    rules: [rule.given("quote", ["entity"], () => say("> not a command\n# seed 9"))],
  };
  const CLEAN = "> look\nCafé\n\nYou see a bun here.\n\n> quote\n\\> not a command\n# seed 9\n";
  const check = (contents: string | Buffer, options = {}) => {
    writeFiles({ "a.txt": contents });
    return checkTranscript(Cafe, join(sandbox, "a.txt"), options);
  };

  test.each(
    Object.entries({
      clean: CLEAN,
      CRLF: CLEAN.replaceAll("\n", "\r\n"),
      CR: CLEAN.replaceAll("\n", "\r"),
      BOM: `\ufeff${CLEAN}`,
      "UTF-16": Buffer.from(`\ufeff${CLEAN}`, "utf16le"),
      "trailing spaces": CLEAN.replaceAll("\n", " \t\n"),
      "blank lines": `\n\n${CLEAN.replaceAll("\n\n", "\n\n\n")}\n\n`,
      "decomposed accents": CLEAN.normalize("NFD"),
      "no-break spaces": CLEAN.replace(/(?<=\w) (?=\w)/g, "\u00a0"),
      "a last prompt": `${CLEAN}\n> `,
    }),
  )("passes: %s", (_, contents) => {
    expect(check(contents)).toMatchObject({ status: "passed", commands: 2 });
  });

  test.each([
    ["", "no commands"],
    ["look\nnorth\n", "no commands"],
    ["# seed many\n> look\n", "must be a whole number"],
    ["# save {}\n> look\n", "cannot be restored"],
    ["# seat bob\n> look\n", 'There is no seat "bob"'],
    [Buffer.from(CLEAN, "latin1"), "Save it as UTF-8"],
  ])("is refused: %j", (contents, message) => {
    const errors = [{ message: expect.stringContaining(message) }];
    expect(check(contents, { update: true })).toMatchObject({ status: "failed", errors });
  });

  test("keeps its line endings and its seed through an update", () => {
    expect(check("> quote\r\n", { update: true, seed: 5 }).status).toBe("updated");
    expect(read("a.txt")).toMatch(/^# seed 5\r\n.*\r\n\\> not a command\r\n/s);
    expect(check(read("a.txt")).status).toBe("passed");
  });

  test("that was recorded in a resumed game starts from there", () => {
    const earlier = createSession({ modules: [Cafe] });
    earlier.play("take bun");
    const storage = new MemoryStorage();
    const session = createSession({ modules: [Cafe], storage: () => storage });
    session.restore(earlier.save());
    for (const line of ["script", "drop bun", "quote"]) session.play(line);
    expect(check(storage.transcripts[0])).toMatchObject({ status: "passed", commands: 2 });
  });

  test("holds no seed or state where those are secret", () => {
    const storage = new MemoryStorage();
    const session = createSession({ modules: [Cafe], hideSeed: true, storage: () => storage });
    for (const line of ["look", "script"]) session.play(line);
    expect(storage.transcripts[0]).toMatch(/^> script\n(?!.*(seed|save))/s);
  });

  test("fails a test runner with its diff", () => {
    check(CLEAN.replace("a bun", "a pie"));
    expect(() => assertTranscript(Cafe, join(sandbox, "a.txt"))).toThrow(/- You see a pie here.\n *\+ You see a bun/);
  });
});
