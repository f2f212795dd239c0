// The lines of a module that gives way are spare until another module's rule names their action.
import { kernel } from "../rules/ambient.ts";
import type { LoadedModule } from "../rules/module.ts";
import { atoms } from "../rules/pattern.ts";
import { functionName } from "../rules/rule-order.ts";
import { beforehandOf } from "../rules/short-rules.ts";
import type { CompiledLine } from "./grammar-lines.ts";

/** The functions that rules are for, and the values that their guards ask for, as `doing("dig")` does. */
function namedByRules(): Set<unknown> {
  const named = new Set<unknown>();
  for (const [{ module, definition }, { conditions }] of kernel("A grammar").book.rules) {
    if (module.definition.givesWay) continue;
    named.add(functionName(definition));
    for (const { pattern } of conditions)
      for (const atom of atoms(pattern)) if (atom.op === "equals") named.add(atom.value);
  }
  return named;
}

/** Takes the spare lines out and gives them. */
export function setAsideSpares(
  byFirstWord: Map<string, CompiledLine[]>,
  modules: readonly LoadedModule[],
): Map<string, CompiledLine[]> {
  const spares = new Map<string, CompiledLine[]>();
  const verbs = modules.flatMap(({ definition }) => (definition.givesWay ? Object.keys(definition.verbs ?? {}) : []));
  const named = namedByRules();
  const inUse = new Set(verbs.filter((verb) => named.has(verb) || named.has(beforehandOf(verb))));
  const isSpare = ({ givesWay, verb }: CompiledLine): boolean => givesWay && !inUse.has(verb);
  for (const [word, lines] of byFirstWord) {
    if (!lines.some(isSpare)) continue;
    const rest = lines.filter((line) => !isSpare(line));
    spares.set(word, lines.filter(isSpare));
    if (rest.length > 0) byFirstWord.set(word, rest);
    else byFirstWord.delete(word);
  }
  return spares;
}
