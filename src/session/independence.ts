// `stack` ends at the first refusal or stop, and a refusal undoes all the rules before it. But the rules of the
// session's hooks come from authors who know nothing of each other, so each is made to answer for itself alone.
import { say } from "../rules/ambient.ts";
import { functionName } from "../rules/arrange.ts";
import { LoadError } from "../rules/errors.ts";
import { loadOrder } from "../rules/load-order.ts";
import type { LoadedModule, Module, ModuleDefinition } from "../rules/module.ts";
import { declared } from "../rules/origins.ts";
import type { RuleDefinition } from "../rules/rule.ts";
import { textFor } from "../rules/speech.ts";
import { current } from "../rules/transactor.ts";
import { pass, Verdict } from "../rules/verdict.ts";
import { withCommandGrammar } from "./typed-commands.ts";

const IN_PLAY = new Set(["begin", "everyTurn", "review", "sceneBegins", "sceneEnds", "attempted"]);
const IN_LOADING = new Set(["build", "verify"]);
/** A check or an instead is a ruling on the whole hook, and stays one. */
const PHASES = new Set(["before", "given", "after"]);

/** The same modules, in load order, as one session's engine needs them. */
export function forSession(
  modules: readonly Module[],
  adapt = (module: ModuleDefinition) => module,
): ModuleDefinition[] {
  const copies = new Map<LoadedModule, ModuleDefinition>();
  for (const module of loadOrder(modules, withCommandGrammar)) {
    const { name, definition, direct } = module;
    const requires = direct.map((other) => copies.get(other) as ModuleDefinition);
    copies.set(module, { ...definition, name, requires, rules: adapt(definition).rules?.map(independent) });
  }
  return [...copies.values()];
}

function independent(rule: RuleDefinition): RuleDefinition {
  // A malformed rule is left for the engine to explain.
  if (!PHASES.has(rule?.phase) || typeof rule.name !== "string" || typeof rule.body !== "function") return rule;
  const hook = functionName(rule);
  if (!IN_PLAY.has(hook) && !IN_LOADING.has(hook)) return rule;
  const run = rule.body as (...args: unknown[]) => unknown;
  const body = (...args: unknown[]): unknown => {
    const { runtime } = current(hook);
    const savepoint = runtime.journal.head;
    const result = run(...args);
    if (!(result instanceof Verdict) || result === pass) return result;
    const { code, lines = [] } = runtime.takeUp(result, runtime.ruleId);
    if (IN_LOADING.has(hook)) {
      throw new LoadError(`The rule "${runtime.ruleId}" objects. ${textFor(undefined, lines)}`.trim());
    }
    if (code === "REFUSED") {
      runtime.journal.rollBack(savepoint);
      say((observer) => textFor(observer, lines) || undefined);
    }
    return undefined;
  };
  return declared({ ...rule, body: declared(body, run) }, rule);
}
