// To add a transcript, write its "> command" lines, run `npx rulewright test GAME --update`, and read the result.
import { readdirSync } from "node:fs";
import { join, relative } from "node:path";
import { assertTranscript, findTranscripts } from "rulewright/tools";
import { describe, test } from "vitest";

const root = join(import.meta.dirname, "../../game");
const recipes = readdirSync(join(root, "recipes")).filter((name) => name.endsWith(".ts"));
const games = [
  ...readdirSync(root).flatMap((name) => (name === "recipes" ? [] : [[`${name}/index.ts`, `${name}/transcripts`]])),
  ...recipes.map((name) => [`recipes/${name}`, `recipes/transcripts/${name.slice(0, -3)}`]),
];

describe.each(games)("%s", (entry, folder) => {
  test.each(findTranscripts(join(root, folder)).map((file) => relative(root, file)))("%s", async (file) => {
    assertTranscript((await import(join(root, entry))).default, join(root, file));
  });
});
