// Writes a full-size game as an author would, a file to each district: `node full-size.js DIR [SCALE] [SEED]`.
// At scale 1 it has 150 rooms, 1,500 things, 20 characters, 3,000 rules, 30 scenes and 60 puzzles.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { diceFor } from "./full-size/dice.js";
import { PUZZLES, writeDistrict } from "./full-size/district.js";

const DISTRICTS = 10;

const COMMON = `import {
  component, type Entity, random, type Reference, roomOf, ruleset, Standard, tryTo, verb, waysFrom, within,
} from "rulewright/lib/standard";

export const Solved = component("solved");
export const Pulled = component("pulled");

export function wander(walker: Entity, district: Reference) {
  const ways = waysFrom(roomOf(walker) as Entity).filter(({ to }) => within(district)(to));
  tryTo(walker, "go", random.pick(ways).direction);
}

@ruleset({ name: "common", requires: [Standard] })
export class Common {
  knock = verb("knock/rap (on) [thing]", { reply: "{The actor} [knock] on {the thing}." });
  shake = verb("shake/rattle [thing]", { reply: "{The thing} [make] no sound." });
}

declare module "rulewright" {
  interface Declarations {
    common: Common;
  }
}
`;

function indexOf(districts) {
  const numbers = Array.from({ length: districts }, (_, at) => at + 1);
  return `import { player, room, rule, endStory, within } from "rulewright/lib/standard";
${numbers.map((number) => `import { District${number} } from "./district-${number}.ts";`).join("\n")}

const harbour = room("harbour", "Harbour", { description: "It is over." });

export default {
  name: "city",
  requires: [${numbers.map((number) => `District${number}`).join(", ")}],
  story: { title: "The Long Street", maxScore: ${districts * PUZZLES} },
  world: [harbour, player({ in: "street-1-0" })],
  rules: [
    rule.given("everyTurn: reaching the harbour wins", { player: within(harbour) }, () => {
      endStory("You have won", { won: true });
    }),
  ],
};
`;
}

/** Gives the path of the game, and the commands that win it, which are also written to walkthrough.txt. */
export function writeFullSize(folder, scale = 1, seed = 1) {
  const dice = diceFor(seed);
  const districts = Math.max(1, Math.round(DISTRICTS * scale));
  const write = (file, text) => writeFileSync(join(folder, file), text);
  const walkthrough = [];
  mkdirSync(folder, { recursive: true });
  for (let number = 1; number <= districts; number++) {
    const { source, commands } = writeDistrict(number, number < districts ? `street-${number + 1}-0` : "harbour", dice);
    write(`district-${number}.ts`, source);
    walkthrough.push(...commands);
  }
  write("common.ts", COMMON);
  write("index.ts", indexOf(districts));
  write("walkthrough.txt", `${walkthrough.join("\n")}\n`);
  return { game: join(folder, "index.ts"), walkthrough };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [folder, ...numbers] = process.argv.slice(2);
  if (folder === undefined) throw new Error("Usage: node full-size.js DIR [SCALE] [SEED]");
  console.log(writeFullSize(folder, ...numbers.map(Number)).game);
}
