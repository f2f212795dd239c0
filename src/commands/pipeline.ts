import { kernel } from "../rules/ambient.ts";
import { LoadError } from "../rules/errors.ts";
import { anything } from "../rules/guards.ts";
import type { Expansion, LoadedModule } from "../rules/module.ts";
import { declared } from "../rules/origins.ts";
import { refusePromise } from "../rules/pattern.ts";
import type { RuleDefinition } from "../rules/rule.ts";
import { show } from "../rules/show.ts";
import { restoreOnStop } from "../rules/stopping.ts";
import { Verdict } from "../rules/verdict.ts";
import { Entity } from "../world/entity.ts";
import { Fault } from "../world/fault.ts";
import { Change, type Entry, type Journal, type Savepoint, TransientEntry } from "../world/journal.ts";
import { Emitted, Spawned, Wrote } from "../world/journal-entries.ts";
import { BadData, frozenCopy, isPlainObject, type Json } from "../world/json.ts";
import { type CommandContext, type CommandDefinition, domainFail, STAGES } from "./command.ts";
import { parseParams, Rejection, refuseBadSchema } from "./params.ts";
import { seal } from "./seal-state.ts";

/** Journalled, so that whatever undoes a command takes its effects away too. */
class Effect extends TransientEntry {
  constructor(readonly value: Json) {
    super();
  }
}

export function effectsIn(entries: readonly Entry[]): Json[] {
  const effects: Json[] = [];
  for (const entry of entries) if (entry instanceof Effect) effects.push(entry.value);
  return effects;
}

const effects: CommandContext["effects"] = {
  add(effect) {
    const { journal } = kernel("ctx.effects");
    try {
      journal.add(new Effect(frozenCopy(effect)));
    } catch (error) {
      throw error instanceof BadData ? journal.abort(error.toFault("effect", "of a command")) : error;
    }
  },
};

/** Params that have been through their schema already, on their way to the command by way of other modules' checks. */
let parsed: { readonly data: unknown } | undefined;
restoreOnStop(
  () => parsed,
  (was) => {
    parsed = was;
  },
);

export function withParsed<Result>(params: { readonly data: unknown }, work: () => Result): Result {
  const outer = parsed;
  parsed = params;
  try {
    return work();
  } finally {
    parsed = outer;
  }
}

function ruleFor({ key, schema, rules, isEvident }: CommandDefinition): RuleDefinition {
  refuseBadSchema(schema, `command "${key}"`, { isLoaded: true });
  const inOrder = STAGES.flatMap((stage) => rules.filter((rule) => rule.stage === stage));

  const body = (input: unknown): unknown => {
    const params = parsed !== undefined && parsed.data === input ? parsed : parseParams(schema, input, key, "params");
    if (params instanceof Rejection) return domainFail(params.failure.code, params.failure.message);
    // A stage that calls a command with these very params is a new caller, whose input must be checked.
    parsed = undefined;
    const { journal, actor } = kernel("A command");
    const context = { actor, effects };
    const sealed: { readonly fragment: object; readonly hash: number }[] = [];
    let acc: object = NOTHING;
    for (const { stage, run } of inOrder) {
      const savepoint = journal.head;
      const result = run(acc as never, params.data as never, context);
      if (stage !== "mutate" && journal.head !== savepoint) refuseWrites(journal, savepoint, stage);
      // `tx.spawn` gives an entity, which a short arrow function returns without meaning to.
      if (result === undefined || (stage === "mutate" && result instanceof Entity)) continue;
      if (result instanceof Verdict) return result;
      const fragment = checkFragment(result, acc, stage);
      sealed.push({ fragment, hash: seal(fragment) });
      acc = acc === NOTHING ? fragment : Object.freeze({ ...acc, ...fragment });
    }
    const changed = sealed.find(({ fragment, hash }) => seal(fragment) !== hash);
    if (changed === undefined) return acc;
    throw new Fault(
      "INTEGRITY_MUTATION",
      `A stage changed what an earlier one had returned, in ${Object.keys(changed.fragment).join(", ")}.`,
    );
  };
  return { phase: "given", name: key, guards: [anything], body, evident: isEvident };
}

const NOTHING = Object.freeze({});

function checkFragment(result: unknown, acc: object, stage: string): object {
  if (!isPlainObject(result)) {
    refusePromise(result, `A ${stage} stage`);
    throw new Fault(
      "INVALID_RESULT",
      `A ${stage} stage returned ${show(result)}, not a plain object, domainFail() or nothing.`,
    );
  }
  for (const key in result) {
    if (Object.hasOwn(acc, key))
      throw new Fault("DUPLICATE_RESULT_KEY", `A ${stage} stage returned "${key}", which an earlier one had.`);
  }
  return result;
}

function refuseWrites(journal: Journal, savepoint: Savepoint, stage: string): void {
  // Saying a text with variants moves them on, which is the runtime's own write and not the stage's.
  const isTheRuntimes = (entry: Entry): boolean =>
    (entry instanceof Wrote || entry instanceof Spawned) && entry.entity.id.startsWith("rulewright:text");
  if (
    journal
      .since(savepoint)
      .some((entry) => (entry instanceof Change || entry instanceof Emitted) && !isTheRuntimes(entry))
  ) {
    throw new Fault("INVALID_WRITE", `A ${stage} stage used tx. Only a mutate stage may.`);
  }
}

export const withCommandRules: Expansion = (definition, moduleName) => {
  const { commands, rules = [] } = definition;
  if (commands === undefined) return definition;
  for (const one of [commands].flat()) {
    if (!Array.isArray(one?.rules))
      throw new LoadError(`Module "${moduleName}" lists ${show(one)} among its commands.`);
    if (one.rules.length === 0)
      throw new LoadError(`The command "${one.key}" in module "${moduleName}" has no rule in any stage.`);
  }
  return { ...definition, rules: [...[commands].flat().map((one) => declared(ruleFor(one), one)), ...rules] };
};

/** By key. A module may give a new command under the key of one that it requires. */
export function commandsOf(modules: readonly LoadedModule[]): Map<string, CommandDefinition> {
  const owners = new Map<string, LoadedModule>();
  const commands = new Map<string, CommandDefinition>();
  for (const module of modules) {
    for (const one of [module.definition.commands ?? []].flat()) {
      const rival = owners.get(one.key);
      if (rival && commands.get(one.key) !== one && !module.required.has(rival)) {
        throw new LoadError(
          `Modules "${rival.name}" and "${module.name}" have different commands called "${one.key}".`,
        );
      }
      owners.set(one.key, module);
      commands.set(one.key, one);
    }
  }
  return commands;
}
