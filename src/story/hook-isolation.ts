// `stack` ends at the first refusal or stop, and a refusal undoes all the rules before it. But the rules of the
// session's hooks come from authors who know nothing of each other, so each is isolated from the others.

import { kernel, say, stack } from "../rules/ambient.ts";
import type { ClassInstances } from "../rules/class-instances.ts";
import { invoke } from "../rules/dispatch.ts";
import { Failed, LoadError } from "../rules/errors.ts";
import { alone, checkedBody, checkedGuard, ruleAlone, takeVerdict } from "../rules/fail-alone.ts";
import type { Predicate } from "../rules/guards.ts";
import { loadExpanded } from "../rules/load-order.ts";
import type { LoadedModule, Module, ModuleDefinition } from "../rules/module.ts";
import { declared } from "../rules/origins.ts";
import type { RuleDefinition } from "../rules/rule.ts";
import { functionName } from "../rules/rule-order.ts";
import { textFor } from "../rules/speech.ts";
import { restoreOnStop } from "../rules/stopping.ts";
import { pass, Verdict } from "../rules/verdict.ts";
import { responses } from "../text/prose.ts";
import type { Entity } from "../world/entity.ts";
import { withCommandGrammar } from "./command-grammar.ts";

export const faultSays = responses("fault", {
  alone: "{note}[[The game has a fault, so this turn went on without {part}. {reason}]]{/note}",
});

const IN_PLAY = new Set(["begin", "everyTurn", "review", "sceneBegins", "sceneEnds", "attempted"]);
const IN_LOADING = new Set(["build", "verify"]);
/** A fault in a rule of one of these undoes that rule alone. The values name each hook in fault messages. */
const EACH_TURN = { everyTurn: "the every-turn rules", review: "the review rules" };
/** Checks and insteads decide for the whole hook, so they are not isolated. */
const PHASES = new Set(["before", "given", "after"]);

/** The same modules, in load order, as a session's engine needs them. */
export function forSession(
  modules: readonly Module[],
  instances: ClassInstances | undefined,
  adapt = (module: ModuleDefinition) => module,
): ModuleDefinition[] {
  const copies = new Map<LoadedModule, ModuleDefinition>();
  for (const module of loadExpanded(modules, withCommandGrammar, instances)) {
    const { name, definition, direct } = module;
    const requires = direct.map((other) => copies.get(other) as ModuleDefinition);
    copies.set(module, { ...definition, name, requires, rules: adapt(definition).rules?.map(isolated) });
  }
  return [...copies.values()];
}

function isolated(rule: RuleDefinition): RuleDefinition {
  // A malformed rule is left for the engine to explain.
  if (!PHASES.has(rule?.phase) || typeof rule.name !== "string" || typeof rule.body !== "function") return rule;
  const hook = functionName(rule);
  if (!IN_PLAY.has(hook) && !IN_LOADING.has(hook)) return rule;
  const run = rule.body as (...args: unknown[]) => unknown;
  const body = (...args: unknown[]): unknown => {
    const { journal, ruleId } = kernel(hook);
    const savepoint = journal.head;
    const result = invoke(run, args);
    if (!(result instanceof Verdict) || result === pass) return result;
    const { code, lines = [] } = takeVerdict(result);
    if (IN_LOADING.has(hook)) {
      throw new LoadError(`The rule "${ruleId}" objects. ${textFor(undefined, lines)}`.trim());
    }
    if (code === "REFUSED") {
      journal.rollBack(savepoint);
      say((observer) => textFor(observer, lines) || undefined);
    }
    return undefined;
  };
  if (!Object.hasOwn(EACH_TURN, hook)) return declared({ ...rule, body: declared(body, run) }, rule);
  // A given that passed would keep the afters from running.
  const ifFailed = rule.phase === "given" ? undefined : pass;
  return declared({ ...rule, body: declared(isolatedBody(body, ifFailed), run), wrapTest: isolatedTest }, rule);
}

/** The run of such a hook that is under way. */
interface HookRun {
  /** Whether facts are reacted to as each rule ends, and not once they all have. */
  readonly reactsEarly: boolean;
  readonly failed: Failed[];
}

let hookRun: HookRun | undefined;
restoreOnStop(
  () => hookRun,
  (was) => {
    hookRun = was;
  },
);

/** Runs the rules of a hook that comes every turn. None of their faults undoes the turn. */
export function stackIsolated(hook: keyof typeof EACH_TURN, player: Entity, reactsEarly = false): void {
  const { journal, book } = kernel(hook);
  if (!book.has(hook)) return;
  const savepoint = journal.head;
  const outer = hookRun;
  const failed: Failed[] = [];
  hookRun = { reactsEarly, failed };
  try {
    if (alone(EACH_TURN[hook], () => stack(hook, player)) instanceof Failed && !reactsEarly) {
      // A reaction may have failed, and taken all the rules with it. This time it takes only the one that it reacts to.
      journal.rollBack(savepoint);
      stackIsolated(hook, player, true);
    }
    // A dispatch that no rule has handled is undone, and their notes with it.
    for (const { part, error } of failed) journal.add(new Failed(part, error));
  } finally {
    hookRun = outer;
  }
}

const reactsEarly = (): boolean => hookRun?.reactsEarly ?? false;

function hasFailed(result: unknown): result is Failed {
  if (result instanceof Failed) hookRun?.failed.push(result);
  return result instanceof Failed;
}

function isolatedBody(body: (...args: unknown[]) => unknown, ifFailed: unknown): typeof body {
  const checked = checkedBody(body, reactsEarly);
  return (...args) => {
    const result = ruleAlone(checked, args);
    return hasFailed(result) ? ifFailed : result;
  };
}

function isolatedTest(test: Predicate): Predicate {
  const checked = checkedGuard(test);
  return (...args: unknown[]) => {
    const result = ruleAlone(checked, args);
    return !hasFailed(result) && result;
  };
}
