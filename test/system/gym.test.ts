import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { findProgram } from "./programs.ts";

test("the Gymnasium wrapper passes check_env, and its own tests", () => {
  const env = { ...process.env, PYTHONPATH: join(import.meta.dirname, "../../python") };
  const args = ["-B", join(import.meta.dirname, "gym_test.py")];
  const { status, stderr } = spawnSync(findProgram("PYTHON", ["python3"]), args, { env, encoding: "utf8" });
  expect(status, stderr).toBe(0);
  expect(stderr).toMatch(/^Ran [1-9]\d* tests/m);
}, 180_000);
