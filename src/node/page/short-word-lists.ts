// The lists of English verb forms repeat themselves, so a page holds them in short and spells them out as it starts.
import { readFileSync } from "node:fs";
import type { Plugin } from "esbuild";

/** Nearly all the listed -ing forms only double the last letter. */
function shortGerunds(gerunds: Record<string, string>): string {
  const isDoubled = ([verb, gerund]: [string, string]): boolean => gerund === `${verb}${verb.at(-1)}ing`;
  const all = Object.entries(gerunds);
  const doubled = all.filter(isDoubled).map(([verb]) => verb);
  return `export default Object.fromEntries([
    ...${JSON.stringify(doubled.join())}.split(",").map((verb) => [verb, verb + verb.at(-1) + "ing"]),
    ...${JSON.stringify(all.filter((entry) => !isDoubled(entry)))},
  ]);`;
}

/** Only the first past and participle of each verb are ever read. */
function shortIrregulars(irregulars: Record<string, string[][]>): string {
  const rows = Object.entries(irregulars).map(([verb, [forms = []]]) => [verb, ...forms].join());
  return `export default Object.fromEntries(
    ${JSON.stringify(rows.join(";"))}.split(";").map((row) => row.split(",")).map(([verb, ...forms]) => [verb, [forms]]),
  );`;
}

export const shortWordLists: Plugin = {
  name: "short-word-lists",
  setup(build) {
    build.onLoad({ filter: /english-verbs-(gerunds|irregular)[\\/]dist[\\/]\w+\.json$/ }, ({ path }) => {
      const shorten = path.endsWith("gerunds.json") ? shortGerunds : shortIrregulars;
      return { contents: shorten(JSON.parse(readFileSync(path, "utf8"))), loader: "js" };
    });
  },
};
