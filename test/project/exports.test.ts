import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { manual, root } from "./support/pages.ts";

const entryPoints = Object.values(manifest.exports)
  .filter((file) => file.endsWith(".js"))
  .flatMap((file) =>
    file.includes("*") ? readdirSync(join(root, "lib")).map((name) => file.replace("*", name)) : file,
  );

const code = Object.values(manual).flatMap((text) => text.match(/```.*?```|`[^`\n]*`/gs) ?? []);
const taught = new Set(code.join().match(/\w+/g));

test("the manual names every value that an entry point exports", () => {
  // In Node itself, since vitest would compile the whole package again.
  const list =
    "for (const file of process.argv.slice(1)) for (const name in await import(file)) console.log(name, file)";
  const args = ["--input-type=module", "--eval", list, ...entryPoints];
  const exported = execFileSync(process.execPath, args, { cwd: root, encoding: "utf8" }).trim().split("\n");
  expect(exported).toContain("Altars ./dist/lib/altars/index.js");
  expect(exported.filter((line) => !taught.has(line.replace(/ .*/, "")))).toEqual([]);
});
