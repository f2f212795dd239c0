// Compiles a game, the engine and the player to one script, and the player's styles to one sheet.
import { fileURLToPath } from "node:url";
import { type AnyNode, parse } from "acorn";
import { type BuildOptions, build, type Plugin } from "esbuild";
import type { Edition } from "../../host/page-edition.ts";
import { explainBuildFailure } from "../compile.ts";
import { refusalOf, SHARED } from "../shared-runtime.ts";
import { onlyEnglishZod, ownModules, replacing, withZodAsNamespace } from "./bundling.ts";

const WEB = fileURLToPath(new URL("../../web/", import.meta.url));

/** A `require` is made an import too, or the second pass would not see it. */
const withoutRuntime: Plugin = {
  name: "without-runtime",
  setup(build) {
    build.onResolve(
      { filter: SHARED },
      ({ path, kind }) =>
        refusalOf(path) ?? (kind === "require-call" ? { path, namespace: "required" } : { external: true }),
    );
    build.onLoad({ filter: /./, namespace: "required" }, ({ path }) => ({ contents: `export * from "${path}";` }));
  },
};

/**
 * Makes a function of a compiled game, which only the worker calls.
 * Were its imports late too, esbuild would wrap every module of the runtime.
 */
function asFunction(game: string): string {
  const { body } = parse(game, { ecmaVersion: "latest", sourceType: "module" });
  const textOf = (node: AnyNode): string => game.slice(node.start, node.end);
  const imports = body.filter(({ type }) => type === "ImportDeclaration").map(textOf);
  const statements = body.flatMap((node) => {
    if (node.type === "ExportNamedDeclaration") return node.specifiers.map(({ local }) => `return ${textOf(local)};`);
    return node.type === "ImportDeclaration" ? [] : textOf(node);
  });
  return [...imports.map(withZodAsNamespace), "export default () => {", ...statements, "};"].join("\n");
}

function withRuntime(game: string): Plugin {
  return {
    name: "with-runtime",
    setup(build) {
      build.onResolve({ filter: /^the game$/ }, ({ path }) => ({ path, namespace: "game" }));
      build.onLoad({ filter: /./, namespace: "game" }, () => ({ contents: asFunction(game) }));
      // As both packages declare, which esbuild does not look up for a path that it is handed.
      build.onResolve({ filter: SHARED }, ({ path }) => ({
        path: fileURLToPath(import.meta.resolve(path)),
        sideEffects: false,
      }));
    },
  };
}

/** What a page never reaches: it cannot share its world, and has no tools that trace. Each leaves an empty class. */
const UNREACHED = {
  "src/session/seating/shared.js": "SharedSeating",
  "src/story/shared/module.js": "withSharing",
  "src/session/shared-world.js": "SharedWorld",
  "src/rules/tracer.js": "Tracer",
};

const FOR_A_PAGE = [
  onlyEnglishZod,
  ...Object.entries(UNREACHED).map(([file, name]) => replacing(`dist/${file}`, `export class ${name} {}`)),
  ownModules((source) =>
    source
      .replace(/^ +whenShared: \[.*\],$/m, "")
      // The page may not make code, so zod's compiler would never run.
      .replace(/^import \{ compile,(.*) from "zod";$/m, 'const compile = (schema) => schema; import {$1 from "zod";'),
  ),
];

async function bundle(options: BuildOptions): Promise<string> {
  const { outputFiles } = await build({
    minify: true,
    ...options,
    bundle: true,
    write: false,
    logLevel: "silent",
  }).catch(explainBuildFailure);
  return outputFiles[0]?.text ?? "";
}

export async function bundleScript(entry: string, edition: Edition): Promise<string> {
  // The game is compiled first and alone, so that its names are all kept, and the runtime's need not be.
  const game = await bundle({
    stdin: { contents: `export { default } from ${JSON.stringify(entry)};`, resolveDir: WEB },
    format: "esm",
    target: "es2022",
    minify: false,
    keepNames: true,
    plugins: [withoutRuntime],
  });
  const contents = `
    import "./jitless.js";
    import { launch } from "./launch.js";
    import loadGame from "the game";
    launch(${JSON.stringify(edition)}, loadGame);`;
  return bundle({
    stdin: { contents, resolveDir: WEB },
    format: "iife",
    target: "es2022",
    plugins: [withRuntime(game), ...FOR_A_PAGE],
  });
}

/** The script of a page whose game runs elsewhere. `launcher` is a module of src/web that exports `launch()`. */
export function bundleRemoteScript(launcher: string): Promise<string> {
  const contents = `import "./jitless.js"; import { launch } from "./${launcher}.js"; launch();`;
  return bundle({ stdin: { contents, resolveDir: WEB }, format: "iife", target: "es2022", plugins: FOR_A_PAGE });
}

export const bundleStyles = (sheet: string): Promise<string> => bundle({ entryPoints: [`${WEB}styles/${sheet}.css`] });
