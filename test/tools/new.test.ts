import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, realpathSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { createStarter } from "rulewright/tools";
import { expect, test, vi } from "vitest";
import { rulewright, sandbox, writeFiles } from "../cli/support.ts";

const read = (...path) => readFileSync(join(sandbox, ...path), "utf8");
const start = (...args) => JSON.parse(rulewright(["new", "--no-install", "--json", ...args]).stdout);

test.each([
  ["snowed-in", "snowed-in", "Snowed In"],
  [`Zoë's "café" $(x) {y} \`z\``, "zoes-cafe-x-y-z", "Zoë's Café X Y Z"],
  ["-雪/雪", "untitled", "雪"],
  ["rulewright", "my-rulewright", "Rulewright"],
])("a game in %s is the package %s, and passes its test", (dir, name, title) => {
  const { folder, next } = start("--", dir);
  expect(JSON.parse(read(dir, "package.json")).name).toBe(name);
  expect(read(dir, "transcripts/walkthrough.txt")).toContain(`\n${title}\n`);
  expect(rulewright(["test", join(folder, "game.ts")]).status).toBe(0);
  const reached = execFileSync("sh", ["-c", next.replace(/npm install.*/, "pwd")], { cwd: sandbox, encoding: "utf8" });
  expect(realpathSync(reached.trimEnd())).toBe(folder);
});

test("the game is clean under the doctor, and can be won with no dead end", () => {
  start("game");
  expect(rulewright(["doctor", "game/game.ts", "--thorough"]).status).toBe(0);
  const { status, stdout } = rulewright(["solve", "game/game.ts", "--strict"]);
  expect(status).toBe(0);
  expect(rulewright(["play", "game/game.ts"], stdout).stdout).toContain("*** You have won ***");
});

test("the library passes its test and the doctor, and no registry would be asked for Rulewright", () => {
  start("wells", "--library");
  for (const tool of ["test", "doctor"]) expect(rulewright([tool, "wells/game.ts"]).status).toBe(0);
  expect(JSON.parse(read("wells/package.json"))).toMatchObject({
    devDependencies: { rulewright: expect.stringMatching(/^file:vendor\//) },
    peerDependenciesMeta: { rulewright: { optional: true } },
  });
});

test.each([[[]], [["--library"]]])("each project made with %j has a UUID of its own as its id", (flags) => {
  const ids = ["one/snow", "two/snow"].map((dir) => {
    start(dir, ...flags);
    expect(rulewright(["build", `${dir}/game.ts`, "--out", "game.html"]).status).toBe(0);
    const [, id] = /story: {\s+id: "([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})"/.exec(read(dir, "game.ts"));
    expect(read("game.html")).toContain(id);
    return id;
  });
  expect(ids[0]).not.toBe(ids[1]);
});

test("a folder may hold other files, which are left alone", () => {
  writeFiles({ "notes.txt": "mine" });
  expect(start(".")).toMatchObject({ kind: "game", folder: sandbox, next: "npm install && npm run dev" });
  expect(read("notes.txt")).toBe("mine");
});

test.each(["game.ts", "README.md", "transcripts", "package-lock.json", "dist"])(
  "nothing is written beside a %s",
  (file) => {
    writeFiles({ [`old/${file}`]: "mine" });
    expect(() => createStarter(join(sandbox, "old"))).toThrow(`already has ${file}, so nothing was written`);
    expect(readdirSync(join(sandbox, "old"))).toEqual([file]);
    expect(read("old", file)).toBe("mine");
  },
);

test("a dangling link, a file and an empty name are refused", () => {
  writeFiles({ file: "mine" });
  mkdirSync(join(sandbox, "old"));
  symlinkSync("../elsewhere", join(sandbox, "old/game.ts"));
  for (const [dir, cause] of [
    ["old", "already has game.ts"],
    ["file", "is a file"],
    ["", "Name a folder"],
  ]) {
    expect(rulewright(["new", dir])).toMatchObject({ status: 1, stdout: "", stderr: expect.stringContaining(cause) });
  }
});

test("if the install fails, the project is kept and the user is told what to run", () => {
  // The sandbox's cache is empty.
  vi.stubEnv("npm_config_cache", join(sandbox, "cache"));
  vi.stubEnv("npm_config_offline", "true");
  expect(rulewright(["new", "game"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('"npm install" failed'),
  });
  expect(read("game/game.ts")).toContain("@ruleset");
});
