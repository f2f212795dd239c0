// Every ts or js block in the manual is compiled against the built package, and run. A value in a statement's closing
// comment is compared with what it gives, and so is a text block of play or of output that follows the code.
import { expect, test } from "vitest";
import { problemsIn } from "./support/examples.ts";
import { manual } from "./support/pages.ts";

const fenced = (language: string, body: string): string => `\n\`\`\`${language}\n${body}\n\`\`\`\n`;

test("the manual's code compiles, and does what its pages show", () => {
  expect(problemsIn(manual)).toEqual([]);
});

test("a mistake on a page that nobody has listed is found, with its line", () => {
  const game = fenced("ts", 'import game from "./game.ts";\nexport default game;');
  const pages = {
    "import.md": fenced("ts", 'import type { Nothing } from "rulewright/host";'),
    "later.md": fenced("ts", "const count = 1;") + fenced("ts", "const word: string = count;"),
    "value.md": fenced("ts", "[1].concat(\n  2,\n); // [1, 3]"),
    "output.md": fenced("js", 'console.log("one");') + fenced("text", "two"),
    "play.md": game + fenced("text", "> take anvil\nTaken."),
    "load.md": fenced("ts", 'export default { remove: ["no such rule"] };'),
  };
  expect(problemsIn(pages)).toEqual([
    expect.stringMatching(/^import.md:3: .*Nothing/),
    expect.stringMatching(/^later.md:7: .*not assignable/),
    "value.md:5: gives [1,2]",
    'output.md:6: gives "one\\n"',
    expect.stringMatching(/^play.md:7: gives "> take anvil/),
    expect.stringMatching(/^load.md: throws .*no such rule/),
  ]);
});

test.each(["typescript", ""])("a block marked %j is not passed over", (language) => {
  expect(() => problemsIn({ "odd.md": fenced(language, "nonsense(") })).toThrow("odd.md:2");
});
