// test/transcripts/GAME/NAME.txt is played on game/GAME, and test/transcripts/recipes/NAME.txt on that recipe,
// with seed 1. To add one, write its "> command" lines, run `npx vitest run test/games -u`, and read the result.
import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { replay } from "rulewright/story";
import { expect, test } from "vitest";

const folder = join(import.meta.dirname, "../transcripts");
const transcripts = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((path) => path.endsWith(".txt"));

test.each(transcripts)("%s", async (path) => {
  const game = dirname(path) === "recipes" ? `recipes/${basename(path, ".txt")}.ts` : `${dirname(path)}/index.ts`;
  const modules = [(await import(join(import.meta.dirname, "../../game", game))).default].flat();
  const inputs = Array.from(readFileSync(join(folder, path), "utf8").matchAll(/^> (.*)$/gm), ([, input]) => input);
  const replies = replay({ modules, seed: 1 }, inputs);

  expect(inputs).not.toEqual([]);
  expect(replies.flatMap(({ failure }) => failure?.message ?? [])).toEqual([]);
  const played = replies.map(({ input, text }) => (input === null ? `${text}\n` : `\n> ${input}\n${text}\n`));
  await expect(played.join("")).toMatchFileSnapshot(join(folder, path));
});
