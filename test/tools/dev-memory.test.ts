import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { sandbox, writeFiles } from "../cli/support.ts";
import { SHED } from "./dev-support.ts";

const TOOLS = new URL("../../dist/src/tools.js", import.meta.url).href;
const BALLAST_BYTES = 400_000;
const BALLAST = `const ballast = Array(${BALLAST_BYTES / 8}).fill(0.5);\n`;

/** Each version has an array of its own as ballast, which anything that keeps its code or its world keeps too. */
const RELOADING = `import { writeFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { openWorkbench } from ${JSON.stringify(TOOLS)};

const workbench = await openWorkbench("game.ts", { seed: 1, watch: false });
for (const command of ["take lamp", "north", "roll"]) workbench.session.play(command);
let version = 0;

async function heapAfter(reloads) {
  for (; version < reloads; version++) {
    writeFileSync("words.ts", \`export const SHED = "Shed \${version}.";\`);
    const { kind, fault } = await workbench.reload();
    if (kind !== "reloaded") throw new Error(fault);
    workbench.session.play("why");
  }
  // What is held weakly is let go only between tasks.
  gc();
  await setTimeout(20);
  gc();
  return process.memoryUsage().heapUsed;
}

console.log(JSON.stringify([await heapAfter(20), await heapAfter(60)]));
`;

test("dev lets go of the old versions of a game", () => {
  const game = BALLAST + SHED["game.ts"].replace("() => {}", "() => void ballast.at(0)");
  writeFiles({ ...SHED, "game.ts": game, "reloading.mjs": RELOADING });
  const output = execFileSync(process.execPath, ["--expose-gc", "reloading.mjs"], { cwd: sandbox, encoding: "utf8" });
  const [early, late] = JSON.parse(output);
  expect((late - early) / 40).toBeLessThan(BALLAST_BYTES / 2);
});
