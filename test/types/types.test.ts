import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";

const here = fileURLToPath(new URL(".", import.meta.url));
const tsc = fileURLToPath(new URL("../../node_modules/.bin/tsc", import.meta.url));

// A line under @ts-expect-error that compiles is itself an error, so silence proves both directions.
test.each([false, true])("the fixtures compile, with experimentalDecorators %s", (isExperimental) => {
  const args = ["-p", here, "--experimentalDecorators", String(isExperimental)];
  const { stdout, stderr, status } = spawnSync(tsc, args, { encoding: "utf8" });
  expect({ output: stdout + stderr, status }).toEqual({ output: "", status: 0 });
});
