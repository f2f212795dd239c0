import { expect, test } from "vitest";
import { jsonLines, rulewright, sandbox, writeFiles } from "../cli/support.ts";
import { writeFullSize } from "../worlds/full-size.js";

const problemsIn = (game) => jsonLines(rulewright(["dev", game, "--json"]).stdout).flatMap((one) => one.problems ?? []);

test("a game with no tsconfig.json is checked against Rulewright's types", () => {
  writeFiles({
    "game.ts": `import { room, Standard } from "rulewright/lib/standard";
export default { name: "cave", requires: [Standard], world: [room("cave", "Cave", { dark: 3 })] };`,
  });
  expect(problemsIn("game.ts")).toMatchObject([{ by: "tsc", place: "game.ts:2" }]);
});

test("the generated game has no problems", () => {
  expect(problemsIn(writeFullSize(sandbox, 0.2).game)).toEqual([]);
});
