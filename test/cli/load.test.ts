import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CASINO, jsonLines, rulewright, sandbox, writeFiles } from "./support.ts";

const casino = readFileSync(CASINO, "utf8");

test.each([
  ["with no package.json or tsconfig", "game.ts", { "game.ts": casino }],
  ["in a CommonJS package", "game.ts", { "game.ts": casino, "package.json": '{"type":"commonjs"}' }],
  ["as a folder with an odd name", "my game #1", { "my game #1/index.ts": casino }],
  [
    "with experimentalDecorators",
    "game.ts",
    {
      "game.ts": `${casino}
        function legacy(_, name) { if (typeof name !== "string") throw new Error("standard decorators"); }
        class Probe { @legacy method() {} }`,
      "tsconfig.json": '{"compilerOptions":{"experimentalDecorators":true}}',
    },
  ],
  [
    "that imports files and packages",
    "game.ts",
    {
      "game.ts": 'import casino from "./parts/casino.js"; import old from "old"; export default [casino, old];',
      "parts/casino.ts": casino,
      "node_modules/old/index.js": `const { rule } = require("rulewright");
        module.exports = { name: require("node:path").basename("/old"), rules: [rule.given("f", [], () => 1)] };`,
    },
  ],
])("a game plays %s", (_, game, files) => {
  writeFiles(files);
  expect(rulewright(["play", game], "roll")).toEqual({
    status: 0,
    stdout: expect.stringMatching(/You roll \d+/),
    stderr: "",
  });
});

test.each([
  ["a compile error", "\nconst = 1;", /Expected identifier.*game\.ts:2:6/s],
  ["a missing file", '\nimport "./nowhere.ts";', /Could not resolve "\.\/nowhere\.ts".*game\.ts:2/s],
  ["a missing library", '\nimport "rulewright/lib/nope";', /There is no "rulewright\/lib\/nope".*game\.ts:2/s],
  ["a missing entry point", '\nimport "rulewright/nope";', /There is no "rulewright\/nope".*game\.ts:2/s],
  [
    "a missing name",
    '\nimport { gven } from "rulewright"; gven();',
    /game\.ts:2:.*Did you mean to import "given" instead\?\n$/s,
  ],
  ["no default export", "export const game = {};", /game\.ts has no default export/],
  ["a default export that is no module", "export default 3;", /3, which is neither a class nor a plain module/],
  ["a throw at import", '\nthrow new RangeError("Too soon.");', /^RangeError: Too soon\.\n +at .*game\.ts:2:7\)?\n$/],
  ["a throw of what is no error", 'throw "up";', /The game threw 'up'/],
  ["an unknown guard", casino.replace('"entity"', '"entty"'), /^LoadError: .*"entty".*"entity"/],
  ["a bare decorator", casino.replace('@given("entity")', "@given"), /needs its parentheses.*game\.ts:\d+/s],
  [
    "a faulty template",
    'import { checkTemplate } from "rulewright/story";\ncheckTemplate("{if open}ajar");',
    /^TemplateError: .*ajar\n +at .*game\.ts:2:1\)?\n$/,
  ],
  [
    "a rule that fails at the start",
    casino.replace("crash() {", "begin() {"),
    /begin.*The wheel came off\.\n +at .*game\.ts:32:11/,
  ],
])("%s is explained, and play does not start", (_, source, message) => {
  writeFiles({ "game.ts": source });
  const { status, stdout, stderr } = rulewright(["play", "game.ts", "--json"]);
  expect({ status, stdout, stderr }).toEqual({ status: 1, stdout: "", stderr: expect.stringMatching(message) });
  expect(stderr).not.toMatch(/node:internal|dist.src|\.mjs/);
});

test.each([
  ["game", 'Did you mean "game.ts"?'],
  [".", '"." is a folder with no index.ts.'],
  ["README.md", '"README.md" is not TypeScript or JavaScript.'],
  ["walkthrough.txt", "walkthrough.txt is text, and not a game."],
])("%s, named in place of the game, is explained in a line", (game, message) => {
  writeFiles({ "game.ts": casino, "README.md": "# Casino", "walkthrough.txt": "> roll" });
  const { status, stderr } = rulewright(["play", game]);
  expect([status, stderr.trimEnd().split("\n")]).toEqual([1, [expect.stringContaining(message)]]);
});

test("--version gives the package's", () => {
  const { version } = JSON.parse(readFileSync(join(import.meta.dirname, "../../package.json"), "utf8"));
  expect(rulewright(["--version"])).toEqual({ status: 0, stdout: `${version}\n`, stderr: "" });
});

test("a misspelt game gets a suggestion", () => {
  expect(rulewright(["play", "claok"])).toMatchObject({ status: 1, stderr: expect.stringContaining('"cloak"') });
});

test("a rule that fails in play is placed on standard error, beside the author's logs, and play goes on", () => {
  writeFiles({ "game.ts": `${casino}console.log("loaded");` });
  const { status, stdout, stderr } = rulewright(["play", "game.ts", "--json"], "crash\nroll");
  const [, failed, next] = jsonLines(stdout);
  expect(status).toBe(0);
  expect(failed.text).toContain("The wheel came off.");
  expect(next.text).toContain("You roll");
  expect(stderr).toMatch(/^loaded\n/);
  expect(stderr).toContain(`${join(sandbox, "game.ts")}:32:11`);
});
