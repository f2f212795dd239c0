// Compiles a game, the engine and the player to one script, and the player's styles to one sheet.
import { readFile } from "node:fs/promises";
import { sep } from "node:path";
import { fileURLToPath } from "node:url";
import { type BuildOptions, build, type Plugin } from "esbuild";
import type { Edition } from "../host/page-edition.ts";
import { explainBuildFailure, ownCopyOf, SHARED } from "./load.ts";

const DIST = fileURLToPath(new URL("../../", import.meta.url));
const WEB = fileURLToPath(new URL("../web/", import.meta.url));

const sharedRuntime: Plugin = {
  name: "shared-runtime",
  setup(build) {
    build.onResolve({ filter: SHARED }, ({ path }) => {
      const file = ownCopyOf(path);
      // As both packages declare, which esbuild does not look up for a path that it is handed.
      return file ? { path: file, sideEffects: false } : { errors: [{ text: `There is no "${path}".` }] };
    });
  },
};

/** esbuild keeps all of a namespace that is imported by name, as `z` is, and zod's holds every language's messages. */
const leanZod: Plugin = {
  name: "lean-zod",
  setup(build) {
    build.onLoad({ filter: /zod[\\/]v4[\\/]locales[\\/]index\.js$/ }, () => ({
      contents: 'export { default as en } from "./en.js";',
    }));
    build.onLoad({ filter: /\.js$/ }, async ({ path }) => {
      if (!path.startsWith(DIST) || path.slice(DIST.length).split(sep).includes("node_modules")) return undefined;
      const source = await readFile(path, "utf8");
      const contents = source
        .replace(/^import \{ z \} from "zod";$/m, 'import * as z from "zod";')
        // The page may not make code, so zod's compiler would never run.
        .replace(/^import \{ compile,(.*) from "zod";$/m, 'const compile = (schema) => schema; import {$1 from "zod";');
      return { contents };
    });
  },
};

async function bundle(options: BuildOptions): Promise<string> {
  const { outputFiles } = await build({
    ...options,
    bundle: true,
    minify: true,
    write: false,
    logLevel: "silent",
  }).catch(explainBuildFailure);
  return outputFiles[0]?.text ?? "";
}

export function bundleScript(entry: string, edition: Edition): Promise<string> {
  const contents = `
    import "./jitless.js";
    import { launch } from "./launch.js";
    launch(${JSON.stringify(edition)}, () => require(${JSON.stringify(entry)}).default);`;
  return bundle({
    stdin: { contents, resolveDir: WEB },
    format: "iife",
    platform: "browser",
    target: "es2022",
    // A class's name is its module's, which saves and other modules go by.
    keepNames: true,
    plugins: [sharedRuntime, leanZod],
  });
}

/** The script of a page whose game runs elsewhere. `launcher` is a module of src/web that exports `launch()`. */
export function bundleRemoteScript(launcher: string): Promise<string> {
  const contents = `import "./jitless.js"; import { launch } from "./${launcher}.js"; launch();`;
  return bundle({ stdin: { contents, resolveDir: WEB }, format: "iife", target: "es2022", plugins: [leanZod] });
}

export const bundleStyles = (sheet: string): Promise<string> => bundle({ entryPoints: [`${WEB}styles/${sheet}.css`] });
