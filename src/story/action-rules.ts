import { call, delegate, world } from "../rules/ambient.ts";
import { any, anything, equals, type Guard, labelled } from "../rules/guards.ts";
import type { ModuleDefinition } from "../rules/module.ts";
import { rule } from "../rules/rule.ts";
import { pass, refuse, stop, Verdict } from "../rules/verdict.ts";
import { tell, textFor } from "../text/prose.ts";
import { isEntity } from "../world/entity.ts";
import { count, Done, Tried } from "./action-counts.ts";
import { actionSays, tryTo } from "./actions.ts";
import { commands } from "./command-grammar.ts";

/** A guard for the verb of `act`, `order` or `obeys`. */
export function doing(...verbs: string[]): Guard {
  return any(...verbs.map(equals));
}

/** A guard for the nouns of `act`, `order` or `obeys`: all of these are among them, in any order. */
export function involving(...ids: string[]): (nouns: readonly unknown[]) => boolean {
  return labelled("involving", ids, (nouns: readonly unknown[]) =>
    ids.every(
      (id) => nouns.includes(world.require(id)) || nouns.some((noun) => isEntity(noun) && noun.declaredId === id),
    ),
  );
}

export const Acting: ModuleDefinition = {
  name: "acting",
  components: [Done, Tried],
  idsIn: { [Done.name]: "none", [Tried.name]: "none" },
  responses: [actionSays],
  rules: [
    rule.given("act: by the verb's own rules", ["entity", "string", "array"], (actor, verb, nouns) => {
      // A command takes its params alone, and learns the actor from its context.
      const result = commands().has(verb) ? delegate(verb, ...nouns) : delegate(verb, actor, ...nouns);
      if (result === pass) return refuse(actionSays.unhandled());
      if (result instanceof Verdict) return result;
      count(Done, verb, nouns, actor);
      return undefined;
    }),
    rule.check(
      "order: needs a willing listener",
      ["entity", "entity", anything, anything],
      (speaker, actor, verb, nouns) =>
        call("obeys", actor, speaker, verb, nouns)
          ? pass
          : refuse(textFor(speaker, actionSays.unwilling({ actor, speaker }))),
    ),
    rule.given(
      "order: the listener tries it",
      ["entity", "entity", anything, anything],
      (speaker, actor, verb, nouns) => {
        const result = tryTo(actor, verb, ...nouns);
        if (result.ok) return undefined;
        call("excuse", actor, speaker, result);
        return stop();
      },
    ),
    rule.given("excuse: the refusal itself", ["entity", "entity", anything], (actor, speaker, { reason }) => {
      tell(speaker, reason(speaker) ?? actionSays.refused({ actor }));
    }),
  ],
};
