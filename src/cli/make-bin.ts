// The last step of the build. From the compiled modules it makes the command, and the scripts that it runs.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { type BuildOptions, build, type Plugin } from "esbuild";
import { ownFolder } from "../node/folders.ts";
import { bundledGames, specifierOf } from "../node/games.ts";
import { onlyEnglishZod, ownModules } from "../node/page/bundling.ts";

const HERE = import.meta.dirname;
const GAMES = bundledGames().map(specifierOf);
const LIBRARIES = readdirSync(ownFolder("lib")[1]).map((name) => `rulewright/lib/${name}`);
const RUNTIME = ["zod", "zod/v4", "zod/v4/core", "rulewright", "rulewright/story", "rulewright/host", ...LIBRARIES];

/** A module stays in a script, or is imported late by a subcommand that bin.ts never gives to that script. */
const FOR_PLAY = /\/(interactive|replay)\.js$/;
const FOR_ANY_GAME = /\/(interactive|replay|compile|mcp|solve\/index)\.js$/;

/** `held` is what `importOwn` finds in the script. Each is evaluated only when it is asked for. */
function holding(held: readonly string[], lateImports: RegExp): Plugin {
  return {
    name: "holding",
    setup(build) {
      build.onResolve({ filter: /^\./ }, ({ path, kind }) =>
        kind === "dynamic-import" && !held.includes(path) && !lateImports.test(path) ? { external: true } : undefined,
      );
      build.onLoad({ filter: /own-modules\.js$/ }, () => ({
        contents: `const held = new Map([${held.map((name) => `["${name}", () => import("${name}")]`)}]);
          export const importOwn = (specifier) => held.get(specifier)?.() ?? importModule(specifier);`,
      }));
    },
  };
}

/** Each module still finds files from where it was compiled to. */
const inPlace = ownModules((source, path) =>
  source.replaceAll("import.meta.url", `new URL("${relative(HERE, path).replaceAll(sep, "/")}", binUrl).href`),
);

/** commander loads this, and half of Node with it, for subcommands that are programs of their own. Ours are not. */
const noChildProcesses: Plugin = {
  name: "no-child-processes",
  setup(build) {
    build.onResolve({ filter: /^node:child_process$/ }, ({ path, importer }) =>
      importer.includes(`${sep}commander${sep}`) ? { path, namespace: "empty" } : undefined,
    );
    build.onLoad({ filter: /./, namespace: "empty" }, () => ({ contents: "" }));
  },
};

/** Stands for an object whose methods are called, and makes it at the first call. It is compiled in as text. */
function late(make: () => object): object {
  let made: object | undefined;
  function get(_: object, method: PropertyKey): unknown {
    made ??= make();
    return Reflect.get(made, method).bind(made);
  }
  return new Proxy({}, { get });
}

/** The packages that wrap text take 20 ms to set up a segmenter and a list of emoji, which ASCII never needs. */
const lateUnicode: Plugin = {
  name: "late-unicode",
  setup(build) {
    build.onLoad({ filter: /(string-width|wrap-ansi)[\\/]index\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replace(
        /^const (segmenter|rgiEmojiRegex) = (.*);$/gm,
        `const $1 = (${late})(() => $2);`,
      ),
    }));
  },
};

/** ASCII is the quickest to read. esbuild has escaped all but regular expressions and comments. */
const asAscii = (code: string): string =>
  code.replace(/[\x80-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** The folder of each package that has been compiled in. */
const inlined = new Set<string>();

function noticeOf(folder: string): string {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  return [
    `${name} ${version} (${license})`,
    ...files.map((file) => readFileSync(join(folder, file), "utf8").trim()),
  ].join("\n\n");
}

async function bundle(entry: string, options: BuildOptions): Promise<string> {
  const { outputFiles, metafile } = await build({
    ...options,
    entryPoints: [join(HERE, entry)],
    bundle: true,
    format: "cjs",
    platform: "node",
    target: "node20",
    // The project's paths would lead back to the sources.
    tsconfigRaw: {},
    external: ["esbuild", "atomically", "./main.js"],
    write: false,
    metafile: true,
  });
  for (const input of Object.keys(metafile.inputs)) {
    const folder = /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0];
    if (folder) inlined.add(folder);
  }
  return asAscii(outputFiles[0]?.text ?? "");
}

async function writeScript(name: string, { plugins = [], minify = false }: BuildOptions): Promise<void> {
  const code = await bundle("main.js", {
    minify,
    supported: { "dynamic-import": false },
    plugins: [...plugins, inPlace, noChildProcesses, lateUnicode],
  });
  const script = `(function (require, importModule, binUrl) {\n"use strict";\n${code}})`;
  const hash = createHash("sha256").update(script).digest("hex").slice(0, 16);
  writeFileSync(join(HERE, name), `// ${hash}\n${script}`);
}

// Short names are quicker to load. An author's game is not given them, since its errors quote the names of guards.
await writeScript("bundled-games.script", { plugins: [holding(GAMES, FOR_PLAY), onlyEnglishZod], minify: true });
await writeScript("any-game.script", { plugins: [holding([...GAMES, ...RUNTIME], FOR_ANY_GAME)] });
const bin = await bundle("bin.js", {
  plugins: [inPlace],
  banner: { js: '"use strict";\nconst binUrl = require("node:url").pathToFileURL(__filename);' },
});
writeFileSync(join(HERE, "bin.cjs"), bin, { mode: 0o755 });
writeFileSync(join(HERE, "NOTICES.txt"), `${[...inlined].sort().map(noticeOf).join("\n\n----\n\n")}\n`);
