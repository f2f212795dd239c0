import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";

const root = join(import.meta.dirname, "../..");
const read = (file) => readFileSync(join(root, file), "utf8");
const { dependencies, peerDependencies } = JSON.parse(read("package.json"));
const declared = Object.keys({ ...dependencies, ...peerDependencies }).sort();

test("the architecture page says what each dependency is for, and names no other", () => {
  const [, section] = /^## Dependencies$(.*?)^## /ms.exec(read("docs/architecture.md"));
  const justified = Array.from(section.matchAll(/^\|(.*?)\| *\S.*\|$/gm), ([, names]) =>
    names.match(/(?<=`)[@\w]\S*(?=`)/g),
  );
  expect(justified.flat().filter(Boolean).sort()).toEqual(declared);
});

test("each dependency is imported, or is the peer of one that is", () => {
  const files = readdirSync(join(root, "src"), { recursive: true }).filter((file) => /\.tsx?$/.test(file));
  const source = files.map((file) => read(join("src", file))).join("");
  const imported = declared.filter((name) => new RegExp(`(from |import[ (])"${name}["/]`).test(source));
  const peers = imported.flatMap((name) =>
    Object.keys(JSON.parse(read(`node_modules/${name}/package.json`)).peerDependencies ?? {}),
  );
  // A game imports inkjs itself, and hands lib/ink a Story.
  expect(declared.filter((name) => !imported.includes(name) && !peers.includes(name))).toEqual(["inkjs"]);
});

test("the lockfile names no registry", () => {
  expect(read("package-lock.json")).not.toContain('"resolved"');
});
