// Refuses a game that would go wrong if shared, as far as the text of its rules can tell.

import { kernel } from "../../rules/ambient.ts";
import { functionName } from "../../rules/arrange.ts";
import { LoadError } from "../../rules/errors.ts";
import { originalOf } from "../../rules/origins.ts";
import type { RuleDefinition } from "../../rules/rule.ts";

/** `loadSharedGame` compiles these away. */
const ID_COMPARISON = /\.id\s*[!=]==?\s*["'`](.+?)["'`]/g;

const codeOf = ({ body, guards, when = [] }: RuleDefinition): string =>
  [body, ...guards, ...[when].flat()].map((part) => (typeof part === "function" ? originalOf(part) : "")).join("\n");

function faultIn(rule: RuleDefinition, copied: readonly string[]): string | undefined {
  const code = codeOf(rule);
  const id = Array.from(code.matchAll(ID_COMPARISON), ([, id = ""]) => id).find((id) => copied.includes(id));
  if (id !== undefined) {
    return `compares an id with "${id}", of which each player has a copy. Compare declaredId, or load the game with loadSharedGame from rulewright/tools.`;
  }
  const isInPlay = !["build", "begin"].includes(functionName(rule));
  return isInPlay && /\bbecomePlayer\d*\b/.test(code) && !/\bisShared/.test(code)
    ? "calls becomePlayer, but each player keeps their own character. Give each player a private world, or have the rule ask isShared()."
    : undefined;
}

/** `copied` is the ids of the declared player and their belongings. */
export function checkFitness(copied: readonly string[]): void {
  for (const { definition } of kernel("A shared world").book.modules) {
    for (const rule of definition.rules ?? []) {
      const fault = faultIn(rule, copied);
      if (fault) throw new LoadError(`This game cannot be shared, since the rule "${rule.name}" ${fault}`, rule);
    }
  }
}
