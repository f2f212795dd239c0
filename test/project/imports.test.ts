import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { expect, test } from "vitest";

const root = join(import.meta.dirname, "../..");
const LAYERS = ["world", "rules", "commands", "text", "parser", "session", "host", "tools", "server", "cli"];
const ON_NODE = ["tools", "server", "cli"];

/** Each import in a folder's sources: the file, what it names and, if that is a file, its path from the root. */
function importsIn(folder) {
  const files = readdirSync(join(root, folder), { recursive: true, encoding: "utf8" }).filter((file) =>
    /\.c?tsx?$/.test(file),
  );
  return files.flatMap((name) => {
    const file = join(folder, name);
    return Array.from(
      readFileSync(join(root, file), "utf8").matchAll(/(?:\bfrom |^import |\bimport\()"([^"\s]+)"[;)\s]/gm),
      ([, target]) => ({
        file,
        target,
        path: target.startsWith(".") ? relative(root, join(root, dirname(file), target)) : undefined,
      }),
    );
  });
}

test.each(LAYERS)("src/%s imports only from the layers before it", (layer) => {
  const allowed = LAYERS.slice(0, LAYERS.indexOf(layer) + 1).map((one) => `src/${one}/`);
  const imports = importsIn(`src/${layer}`);
  expect(imports).not.toEqual([]);
  const isStray = ({ target, path }) =>
    path ? !allowed.some((start) => path.startsWith(start)) : target.startsWith("node:") && !ON_NODE.includes(layer);
  expect(imports.filter(isStray)).toEqual([]);
});

test("src/web imports nothing that needs Node", () => {
  const portable = [...LAYERS.filter((layer) => !ON_NODE.includes(layer)), "web"].map((one) => `src/${one}/`);
  const imports = importsIn("src/web");
  expect(imports).not.toEqual([]);
  const isStray = ({ target, path }) =>
    path
      ? ![...portable, "src/server/messages.ts"].some((start) => path.startsWith(start))
      : target.startsWith("node:");
  expect(imports.filter(isStray)).toEqual([]);
});

test("every folder of src is a layer", () => {
  const folders = readdirSync(join(root, "src")).filter((name) => !name.includes("."));
  expect(folders.sort()).toEqual([...LAYERS, "web"].sort());
});

test.each(["lib", "game"])("%s imports only the entry points, zod and its own files", (folder) => {
  const isStray = ({ file, target, path }) =>
    path
      ? !path.startsWith(`${file.split("/", 2).join("/")}/`)
      : !/^(zod|rulewright(\/story|\/lib\/[\w-]+)?)$/.test(target);
  expect(importsIn(folder).filter(isStray)).toEqual([]);
});
