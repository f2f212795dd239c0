// Prints how the cost of each interface, and of each odd shape of world, grows. Words after the command pick rows.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { time } from "./measure.js";
import { BOARDS } from "./wide-boards.js";
import { INTERFACES } from "./wide-interfaces.js";
import { SHAPES } from "./wide-shapes.js";

const TABLES = { interface: INTERFACES, shape: SHAPES, board: BOARDS };
const SCALES = [1, 10, 100];

/** Each row has a process of its own, so that none inherits another's heap or compiled code. */
function report(words) {
  console.log(`Node ${process.version}, ${process.arch}; CPU time per operation`);
  for (const [title, rows] of Object.entries(TABLES)) {
    const picked = rows.filter(([work]) => words.every((word) => `${title} ${work}`.includes(word)));
    if (picked.length > 0) console.log(`\n| ${title} | 1x is | 1x | 10x | 100x |\n| --- | --- | --: | --: | --: |`);
    for (const [work, size, unit] of picked) {
      const output = execFileSync(process.execPath, [fileURLToPath(import.meta.url), "--row", work], {
        env: { ...process.env, NODE_ENV: "production" },
      });
      console.log(`| ${work} | ${size.toLocaleString("en")} ${unit} | ${JSON.parse(output).map(time).join(" | ")} |`);
    }
  }
}

async function measureRow(name) {
  const [, size, , cost] = Object.values(TABLES)
    .flat()
    .find(([work]) => work === name);
  const costs = [];
  for (const scale of SCALES) costs.push(await cost(size * scale));
  return costs;
}

const words = process.argv.slice(2);
if (words[0] === "--row") console.log(JSON.stringify(await measureRow(words[1])));
else report(words);
