// Rules find their engine through the runtime's own variables, so a game must import the copy that is running it.
// That is the package's modules or, under `play` and `replay`, the bundle that scripts/bundle-command.js makes.
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { OnResolveArgs, OnResolveResult, Plugin } from "esbuild";

const COMMAND = new URL("../command/", import.meta.url).href;

/** The URL of one of the bundle's entry points, if it is the bundle that is running. */
export function commandEntry(name: string): string | undefined {
  const url = `${COMMAND}${name.replaceAll("/", "-")}.js`;
  return import.meta.url.startsWith(COMMAND) && existsSync(new URL(url)) ? url : undefined;
}

/** The URL of the running copy of a module of Rulewright or zod. */
export const runningCopyOf = (specifier: string): string => commandEntry(specifier) ?? import.meta.resolve(specifier);

function isInstalled(specifier: string): boolean {
  try {
    return existsSync(fileURLToPath(import.meta.resolve(specifier)));
  } catch {
    return false;
  }
}

/** Has `resolve` answer a game's imports of Rulewright and zod, whatever is installed beside the game. */
export function ownModules(resolve: (specifier: string) => OnResolveResult): Plugin {
  const onResolve = ({ path, kind }: OnResolveArgs): OnResolveResult => {
    if (!isInstalled(path)) return { errors: [{ text: `There is no "${path}".` }] };
    return kind === "require-call" ? { path, namespace: "required" } : resolve(path);
  };
  return {
    name: "own-modules",
    setup(build) {
      build.onResolve({ filter: /^(rulewright|zod)(\/|$)/ }, onResolve);
      // They are ES modules, so a CommonJS library gets them by way of an import.
      build.onLoad({ filter: /./, namespace: "required" }, ({ path }) => ({ contents: `export * from "${path}";` }));
    },
  };
}
