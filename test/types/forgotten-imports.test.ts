import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import * as standard from "rulewright/lib/standard";
import { expect, onTestFinished, test } from "vitest";
import { COMPILER } from "../../src/tools/starter/project.ts";

const tsc = fileURLToPath(new URL("../../node_modules/.bin/tsc", import.meta.url));

test("under the starter's options, no global stands in for an import that was forgotten", () => {
  const folder = mkdtempSync(join(tmpdir(), "rulewright-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const names = Object.keys(standard);
  writeFileSync(join(folder, "game.ts"), `${names.map((name) => `void ${name};`).join("\n")}\nconsole.log();`);
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify({ compilerOptions: { ...COMPILER, noEmit: true } }));
  const { stdout } = spawnSync(tsc, ["-p", folder, "--pretty", "false"], { encoding: "utf8" });
  expect(Array.from(stdout.matchAll(/: error [^']*'(\w+)'/g), ([, name]) => name)).toEqual(names);
});
