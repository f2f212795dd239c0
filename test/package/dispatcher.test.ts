import { readFileSync } from "node:fs";
import { join } from "node:path";
import { runInNewContext } from "node:vm";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { expect, test } from "vitest";

const root = join(import.meta.dirname, "../..");

/** As a user's bundler would make it, from the built package. */
async function bundled(external) {
  const { outputFiles, metafile } = await build({
    stdin: { contents: readFileSync(join(import.meta.dirname, "consumer/plain.mjs"), "utf8"), resolveDir: root },
    absWorkingDir: root,
    tsconfigRaw: {},
    bundle: true,
    minify: true,
    external,
    format: external ? "esm" : "iife",
    metafile: true,
    write: false,
  });
  const { inputs } = Object.values(metafile.outputs)[0];
  const files = Object.keys(inputs).filter((file) => file !== "<stdin>" && inputs[file].bytesInOutput > 0);
  const parts = files.map((file) => /node_modules\/([^/]+)/.exec(file)?.[1] ?? file.split("/", 3).join("/"));
  return { code: outputFiles[0].text, parts: [...new Set(parts)].sort() };
}

test("a program that only dispatches bundles no text, parser, session or Node, and runs", async () => {
  const { code, parts } = await bundled();
  expect(parts).toEqual([
    ...["dist/src/commands", "dist/src/rules", "dist/src/world"],
    ...["fastest-levenshtein", "immer", "pure-rand", "reflect-metadata", "zod"],
  ]);
  const logged = [];
  runInNewContext(code, { console: { log: (line) => logged.push(line) } });
  expect(logged).toEqual(["Hello, world."]);
  expect(code).not.toContain("Ungültige");
  expect(gzipSync(code).length).toBeLessThan(88_000);
});

test("it is small beside zod and immer", async () => {
  expect(gzipSync((await bundled(["zod", "immer"])).code).length).toBeLessThan(47_000);
});
