// Runs an author's TypeScript with no build step. Node never lets go of an ES module, and `dev` loads a game at each
// save, so the game is compiled to the body of a function, and is handed what it imports.
import { mkdtempSync, realpathSync, rmSync, statSync } from "node:fs";
import { createRequire, isBuiltin } from "node:module";
import { tmpdir } from "node:os";
import { join, relative, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { type BuildFailure, build, formatMessages, type Plugin } from "esbuild";
import { recordOrigins } from "../rules/origins.ts";
import { UsageError } from "./faults.ts";
import { gameFiles } from "./lines-quoted.ts";
import { ownModules, runningCopyOf } from "./own-modules.ts";
import { BUNDLE } from "./sites.ts";

/** Told of each of the game's files that the compiler is about to read, whether or not the game then compiles. */
export type OnRead = (file: string) => void;

type Exports = Record<string, unknown>;

const ENTRY = `entry-of-${BUNDLE}`;
const HANDED = "handed";
const RESERVED = /^(default|null|void|enum|function|instanceof|catch|delete|\W.*)$/;

// The closure keeps the module, and with it the source map, for as long as any of the game's functions.
const OPENING = `"use strict"; module.exports = async (__handed, __meta, __give) => { void (() => module);`;

/** Answers each import of Rulewright, zod or Node with a module that only names what `handed` will hold. */
function importPlugins(handed: Map<string, Exports>, onRead: OnRead | undefined): Plugin[] {
  const setup: Plugin["setup"] = (build) => {
    build.onResolve({ filter: /^[^./]/ }, ({ path, kind }) =>
      isBuiltin(path) && kind !== "require-call" ? { path, namespace: HANDED } : undefined,
    );
    build.onLoad({ filter: /./, namespace: HANDED }, async ({ path }) => {
      const exports: Exports = await import(isBuiltin(path) ? path : runningCopyOf(path));
      handed.set(path, exports);
      const lines = Object.keys(exports).map((name, at) => {
        const local = RESERVED.test(name) ? `_${at}` : name;
        return `var ${local} = /* @__PURE__ */ __handed("${path}", "${name}"); export { ${local} as "${name}" };`;
      });
      return { contents: lines.join("\n") };
    });
    build.onLoad({ filter: /./, namespace: "file" }, ({ path }) => {
      if (path.includes(`${sep}node_modules${sep}`)) return undefined;
      gameFiles.add(path);
      return void onRead?.(path);
    });
  };
  return [ownModules((path) => ({ path, namespace: HANDED })), { name: HANDED, setup }];
}

export async function compileAndImport(path: string, onRead: OnRead | undefined): Promise<Exports> {
  recordOrigins();
  process.setSourceMapsEnabled(true);
  gameFiles.clear();
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "rulewright-")));
  const outfile = join(folder, BUNDLE);
  const require = createRequire(outfile);
  const handed = new Map<string, Exports>();
  try {
    await build({
      stdin: {
        // With import(), each file gets a function of its own. V8 finds a frame's line by reading through its function.
        contents: `__give(await import(${JSON.stringify(path)}));`,
        sourcefile: ENTRY,
        resolveDir: folder,
      },
      outfile,
      bundle: true,
      format: "esm",
      platform: "node",
      target: "node20",
      keepNames: true,
      sourcemap: "inline",
      sourcesContent: false,
      logLevel: "silent",
      // Each of these would lose a rule or an option without a word.
      logOverride: { "duplicate-class-member": "error", "duplicate-object-key": "error" },
      define: { "import.meta": "__meta" },
      banner: { js: OPENING },
      footer: { js: "};" },
      plugins: importPlugins(handed, onRead),
    }).catch((failure: BuildFailure) => {
      if (!failure.errors.some(({ location }) => location?.file.endsWith(ENTRY))) return explainBuildFailure(failure);
      const what = statSync(path).isDirectory() ? "a folder with no index.ts" : "not TypeScript or JavaScript";
      throw new UsageError(`"${relative("", path) || "."}" is ${what}. Name the game's main file, such as game.ts.`);
    });
    let exports: Exports = {};
    const meta = { url: pathToFileURL(outfile).href, filename: outfile, dirname: folder };
    await require(outfile)(
      (specifier: string, name: string) => handed.get(specifier)?.[name],
      meta,
      (given: Exports) => (exports = given),
    );
    return exports;
  } finally {
    delete require.cache[outfile];
    rmSync(folder, { recursive: true });
  }
}

export async function explainBuildFailure({ errors }: BuildFailure): Promise<never> {
  const inGame = errors.map((error) => ({
    ...error,
    text: error.text.replace(`${HANDED}:`, ""),
    notes: error.notes.map((note) => (note.location?.file.startsWith(HANDED) ? { ...note, location: null } : note)),
  }));
  throw new UsageError((await formatMessages(inGame, { kind: "error" })).join("").trimEnd());
}
