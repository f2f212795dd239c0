import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { expect, test } from "vitest";

const root = join(import.meta.dirname, "../..");
/** Each is a folder of src, but for the public session and its reducer, which join those before them. */
const PORTABLE =
  "world/ rules/ commands/ text/ parser/ story/ session/ saves/ agents/ session.ts story-reducer.ts environment/ host/ mcp/".split(
    " ",
  );
const ON_NODE = ["node/", "tools/", "server/", "cli/"];
const LAYERS = [...PORTABLE, ...ON_NODE];

/** Each import in some sources: the file, what it names and, if that is a file, its path from the root. */
function importsIn(place) {
  const files = place.endsWith(".ts")
    ? [place]
    : readdirSync(join(root, place), { recursive: true, encoding: "utf8" }).map((name) => join(place, name));
  return files
    .filter((file) => /\.c?tsx?$/.test(file))
    .flatMap((file) =>
      Array.from(
        readFileSync(join(root, file), "utf8").matchAll(/(?:\bfrom |^import |\bimport\()"([^"\s]+)"[;)\s]/gm),
        ([, target]) => ({
          file,
          target,
          path: target.startsWith(".") ? relative(root, join(root, dirname(file), target)) : undefined,
        }),
      ),
    );
}

const isIn = (path, layers) => layers.some((layer) => path.startsWith(`src/${layer}`));

test.each(LAYERS)("src/%s imports only from the layers before it", (layer) => {
  const allowed = LAYERS.slice(0, LAYERS.indexOf(layer) + 1);
  const imports = importsIn(`src/${layer}`);
  expect(imports).not.toEqual([]);
  const isStray = ({ target, path }) =>
    path ? !isIn(path, allowed) : target.startsWith("node:") && !ON_NODE.includes(layer);
  expect(imports.filter(isStray)).toEqual([]);
});

test("src/web imports nothing that needs Node", () => {
  const imports = importsIn("src/web");
  expect(imports).not.toEqual([]);
  const isStray = ({ target, path }) =>
    path ? !isIn(path, [...PORTABLE, "web/", "server/messages.ts"]) : target.startsWith("node:");
  expect(imports.filter(isStray)).toEqual([]);
});

test("all in src is a layer or an entry point, and each tool has a folder", () => {
  const entries = (folder) =>
    readdirSync(join(root, folder), { withFileTypes: true }).map((one) => one.name + (one.isDirectory() ? "/" : ""));
  expect(entries("src").sort()).toEqual([...LAYERS, "web/", "index.ts", "story.ts", "tools.ts", "is-page.d.ts"].sort());
  expect(entries("src/tools").filter((name) => !name.endsWith("/"))).toEqual([]);
});

test("only src/rules reaches the transactor and the runtime", () => {
  const isStray = ({ file, path = "" }) =>
    /^src\/rules\/(transactor|runtime)\.ts$/.test(path) && !isIn(file, ["rules/"]);
  expect(importsIn("src").filter(isStray)).toEqual([]);
});

test.each(["src", "lib", "game"])("no files of %s import each other in a circle, even for types", (folder) => {
  const imports = importsIn(folder).filter(({ path }) => path);
  const circles = [];
  const done = new Set();
  function visit(route) {
    const file = route.at(-1);
    if (route.indexOf(file) < route.length - 1) circles.push(route.slice(route.indexOf(file)).join(" -> "));
    else if (!done.has(file)) {
      for (const { path } of imports.filter((one) => one.file === file)) visit([...route, path]);
      done.add(file);
    }
  }
  for (const { file } of imports) visit([file]);
  expect([...new Set(circles)]).toEqual([]);
});

test.each(["lib", "game"])("%s imports only the entry points, zod and its own files", (folder) => {
  const isStray = ({ file, target, path }) =>
    path
      ? !path.startsWith(`${file.split("/", 2).join("/")}/`)
      : !/^(zod|rulewright(\/story|\/lib\/[\w-]+)?)$/.test(target);
  // A game that uses lib/ink imports inkjs itself.
  const strays = importsIn(folder)
    .filter(isStray)
    .map(({ file, target }) => `${file}: ${target}`);
  expect(strays).toEqual(folder === "game" ? ["game/recipes/ferry-fare.ts: inkjs/full"] : []);
});
