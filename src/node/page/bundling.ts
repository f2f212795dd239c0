// What the page and the command's scripts both do to this package's compiled modules, to bundle them small.
import { readFile } from "node:fs/promises";
import type { Plugin } from "esbuild";
import { ownFolder } from "../folders.ts";

const isIn = (part: "src" | "lib" | "game", path: string): boolean => path.startsWith(ownFolder(part)[1]);

/** esbuild keeps all of a namespace that is imported by name, as `z` is. */
export const withZodAsNamespace = (source: string): string =>
  source.replace(/^import \{ (?:z as )?(z\d*) \} from "zod";$/gm, 'import * as $1 from "zod";');

/**
 * A class's name is its module's, which saves and other modules go by. esbuild's `keepNames` would name every
 * function too, which swells a page; and V8 is much slower with a renamed class, so the runtime's are left alone.
 */
const withClassNames = (source: string): string =>
  source.replace(/^(?:export (?:default )?|let \w+ = (?:\w+ = )?)?class (\w+) .*\{$/gm, '$& static name = "$1";');

export function ownModules(amend: (source: string, path: string) => string): Plugin {
  return {
    name: "own-modules",
    setup(build) {
      build.onLoad({ filter: /\.js$/, namespace: "file" }, async ({ path }) => {
        const holdsRules = isIn("lib", path) || isIn("game", path);
        if (!holdsRules && !isIn("src", path)) return undefined;
        const source = withZodAsNamespace(await readFile(path, "utf8"));
        return { contents: amend(holdsRules ? withClassNames(source) : source, path) };
      });
    },
  };
}

/** `ending` is the end of a file's path. */
export function replacing(ending: string, contents: string): Plugin {
  const filter = new RegExp(`/${ending}$`.replaceAll(".", "\\.").replaceAll("/", "[\\\\/]"));
  return { name: "replacing", setup: (build) => build.onLoad({ filter }, () => ({ contents })) };
}

export const onlyEnglishZod = replacing("zod/v4/locales/index.js", 'export { default as en } from "./en.js";');
