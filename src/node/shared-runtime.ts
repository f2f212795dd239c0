// Rules find their engine through the runtime's own variables, so a game must share the copy that is running it.
// That copy may be inside the command's bundle, where no path leads, so it is handed over by way of a global.
import { createRequire } from "node:module";
import type { OnResolveResult, Plugin } from "esbuild";
import { importOwn } from "./own-modules.ts";

export const SHARED = /^(rulewright|zod)(\/|$)/;

export function refusalOf(specifier: string): OnResolveResult | undefined {
  try {
    createRequire(import.meta.url).resolve(specifier);
    return undefined;
  } catch {
    return { errors: [{ text: `There is no "${specifier}".` }] };
  }
}

/** Gives the names that a module exports, and an expression for it. */
async function lend(specifier: string): Promise<{ names: string[]; expression: string }> {
  const key = `rulewright: ${specifier}`;
  const module = await importOwn(specifier);
  Reflect.set(globalThis, Symbol.for(key), module);
  return { names: Object.keys(module), expression: `globalThis[Symbol.for(${JSON.stringify(key)})]` };
}

/** It stays outside the compiled game, whose own names would otherwise be changed to make room for these. */
async function urlOf(specifier: string): Promise<string> {
  const { names, expression } = await lend(specifier);
  const source = `const {${names.map((name) => `${name}:_${name}`)}}=${expression};
    export{${names.map((name) => `_${name} as ${name}`)}}`;
  return `data:text/javascript,${encodeURI(source)}`;
}

export const sharedRuntime: Plugin = {
  name: "shared-runtime",
  setup(build) {
    build.onResolve({ filter: SHARED }, async ({ path, kind }) => {
      const isRequired = kind === "require-call";
      return (
        refusalOf(path) ?? (isRequired ? { path, namespace: "required" } : { path: await urlOf(path), external: true })
      );
    });
    build.onLoad({ filter: /./, namespace: "required" }, async ({ path }) => ({
      contents: `module.exports = ${(await lend(path)).expression};`,
    }));
  },
};
