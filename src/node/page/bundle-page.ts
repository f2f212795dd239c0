// Compiles a game, the engine and the player to one script, and the player's styles to one sheet.
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type BuildOptions, build, type Plugin } from "esbuild";
import type { PageSettings } from "../../host/page-settings.ts";
import { explainBuildFailure } from "../compile.ts";
import { WEB_FOLDER } from "../folders.ts";
import { ownModules } from "../own-modules.ts";
import { shortWordLists } from "./short-word-lists.ts";

const GAME = "game";

/** Both packages declare that they have no side effects, which esbuild does not look up for a path that it is given. */
const fromThisPackage = ownModules((specifier) => ({
  path: fileURLToPath(import.meta.resolve(specifier)),
  sideEffects: false,
}));

export async function bundle(options: BuildOptions): Promise<string> {
  const { outputFiles } = await build({
    ...options,
    bundle: true,
    minify: true,
    write: false,
    logLevel: "silent",
  }).catch(explainBuildFailure);
  return outputFiles[0]?.text ?? "";
}

function bundleProgram(contents: string, options: BuildOptions = {}): Promise<string> {
  const stdin = { contents: `import "./jitless.js"; ${contents}`, resolveDir: WEB_FOLDER };
  return bundle({ ...options, stdin, format: "iife", target: "es2022", define: { IS_PAGE: "true" } });
}

/** Answers an import of "game" with this code. */
const gameAs = (contents: string): Plugin => ({
  name: GAME,
  setup(build) {
    build.onResolve({ filter: new RegExp(`^${GAME}$`) }, () => ({ path: GAME, namespace: GAME }));
    build.onLoad({ filter: /./, namespace: GAME }, () => ({ contents, resolveDir: WEB_FOLDER }));
  },
});

export async function bundleScript(entry: string, settings: PageSettings): Promise<string> {
  const gameLoader = await bundle({
    // With `require`, the game's code runs only in the worker that asks for it. esbuild wraps all that is required in
    // functions, so it is done in this step, which leaves out Rulewright's hundreds of modules.
    stdin: { contents: `export default () => require("${GAME}").default;` },
    format: "esm",
    target: "es2022",
    // Saves use the names of a game's classes. Rulewright's modules state theirs, so only the game pays to keep them.
    keepNames: true,
    plugins: [
      gameAs(`export { default } from ${JSON.stringify(entry)};`),
      ownModules((path) => ({ path, external: true })),
    ],
  });
  const program = `
    import { launch } from "./launch.js";
    import loadGame from "${GAME}";
    launch(${JSON.stringify(settings)}, loadGame);`;
  return bundleProgram(program, { plugins: [fromThisPackage, gameAs(gameLoader), shortWordLists] });
}

/** The script of a page whose game runs elsewhere. `launcher` is a module of src/web that exports `launch()`. */
export const bundleRemoteScript = (launcher: string): Promise<string> =>
  bundleProgram(`import { launch } from "./${launcher}.js"; launch();`);

export const bundleStyles = (sheet: string): Promise<string> =>
  bundle({ entryPoints: [join(WEB_FOLDER, `styles/${sheet}.css`)] });
