// Runs the compiled examples, one after another, and prints what was not as its page says.
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import { format, isDeepStrictEqual } from "node:util";
import { replay } from "rulewright/story";

const problems = [];
const asJson = (value) => value && JSON.parse(JSON.stringify(value));

/** The opening is left out, as it is on the pages. */
function play(game, listing) {
  const inputs = Array.from(listing.matchAll(/^> (.*)/gm), ([, input]) => input);
  const [opening, ...replies] = replay({ modules: [game].flat(), seed: 1 }, inputs);
  if (opening.failure) throw new Error(opening.failure.message);
  return replies.map(({ input, text }) => `> ${input}\n${text}\n`).join("\n");
}

for (const { page, path, listings } of JSON.parse(readFileSync(0, "utf8"))) {
  let logged = "";
  console.log = (...values) => {
    logged += `${format(...values)}\n`;
  };
  globalThis.shows = (value, shown, line) => {
    if (!isDeepStrictEqual(asJson(value), shown)) problems.push(`${page}:${line}: gives ${JSON.stringify(value)}`);
  };
  try {
    process.chdir(dirname(path));
    const { default: game } = await import(pathToFileURL(path));
    if (game) play(game, "");
    for (const { body, line } of listings) shows(/^> /m.test(body) ? play(game, body) : logged, body, line);
  } catch (error) {
    problems.push(`${page}: throws ${error}`);
  }
}
process.stdout.write(JSON.stringify(problems));
