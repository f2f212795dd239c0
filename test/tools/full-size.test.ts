import { expect, test } from "vitest";
import { rulewright, sandbox } from "../cli/support.ts";
import { writeFullSize } from "../worlds/full-size.js";

test.each([1, 2])("the generated game for seed %i can be won, and the doctor finds nothing in it", (seed) => {
  const { game, walkthrough } = writeFullSize(sandbox, 0.2, seed);
  const { stdout } = rulewright(["play", game, "--seed", String(seed)], walkthrough.join("\n"));
  expect(stdout).toContain("*** You have won ***");
  // Every command takes a turn, so none was misunderstood.
  expect(stdout).toContain(`12 out of 12 in ${walkthrough.length} turns`);
  expect(rulewright(["doctor", game]).stdout).toMatch(/^No findings/);
});

test("solve wins a generated game, by a walkthrough that plays", () => {
  const { game, walkthrough } = writeFullSize(sandbox, 0.3, 5);
  const { status, stdout } = rulewright(["solve", game, "--quick"]);
  expect(status).toBe(0);
  expect(stdout.split("\n").length).toBeLessThan(walkthrough.length);
  expect(rulewright(["play", game, "--seed", "1"], stdout).stdout).toContain("*** You have won ***");
});
