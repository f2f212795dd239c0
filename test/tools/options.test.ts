import { createEnvironment } from "rulewright/agents";
import * as tools from "rulewright/tools";
import { expect, test } from "vitest";

test.each([
  ["createEnvironment", () => createEnvironment({ modules: [], alow: [] }), "allow"],
  ["solve", () => tools.solve({ modules: [], second: 1 }), "seconds"],
  ["solveGame", () => tools.solveGame("cloak", { quik: true }), "quick"],
  ["diagnose", () => tools.diagnose("cloak", { through: true }), "thorough"],
  ["testGame", () => tools.testGame("cloak", { path: [] }), "paths"],
  ["checkTranscript", () => tools.checkTranscript([], "none.txt", { sead: 1 }), "seed"],
  ["indexGame", () => tools.indexGame([], { sead: 1 }), "seed"],
  ["gatherFeedback", () => tools.gatherFeedback("cloak", [], { byfolder: true }), "byFolder"],
  ["openWorkbench", () => tools.openWorkbench("none", { wach: true }), "watch"],
  ["releaseGame", () => tools.releaseGame("none", { forse: true }), "force"],
  ["createStarter", () => tools.createStarter("", { libary: true }), "library"],
  ["watchRules", () => tools.watchRules({ stuk: 1 }), "stuck"],
])("%s refuses an unknown option", async (name, use, near) => {
  await expect(async () => use()).rejects.toThrow(new RegExp(`^${name} has no option .* Did you mean "${near}"`));
});
