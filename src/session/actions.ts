import { z } from "zod";
import type { Action } from "../parser/command.ts";
import { grammar } from "../parser/grammar.ts";
import { actingAs, call, delegate, next, say, tx } from "../rules/ambient.ts";
import { derived } from "../rules/derived.ts";
import { any, anything, equals, type Guard } from "../rules/guards.ts";
import type { ModuleDefinition } from "../rules/module.ts";
import { rule } from "../rules/rule.ts";
import { textFor as heardIn, type Message, type Speech } from "../rules/speech.ts";
import { current } from "../rules/transactor.ts";
import { pass, refuse, stop, Verdict } from "../rules/verdict.ts";
import { language } from "../text/language.ts";
import { responses, tell, text, textFor } from "../text/prose.ts";
import { component } from "../world/definitions.ts";
import { type Entity, isEntity } from "../world/entity.ts";
import type { Frozen } from "../world/json.ts";
import { recallValues, StoredValue, storeValues } from "./stored.ts";

export type ActionResult =
  | { readonly ok: true }
  | {
      readonly ok: false;
      /** The id of the rule that blocked it, even inside an implicit action. */
      readonly rule: string | null;
      /** A refusal's words, which have not been said. A stop's have been, and are not repeated here. */
      readonly reason: Message;
    };

declare module "../rules/signatures.ts" {
  interface Signatures {
    /** Every action goes through this, and from here to the function named `verb`. */
    act(actor: Entity, verb: string, nouns: readonly unknown[]): void;
    order(speaker: Entity, actor: Entity, verb: string, nouns: readonly unknown[]): void;
    /** Whether `actor` will try what `speaker` asks. Nobody will, unless a rule says so. */
    obeys(actor: Entity, speaker: Entity, verb: string, nouns: readonly unknown[]): boolean;
    /** Tells of an order that was obeyed but failed. */
    excuse(actor: Entity, speaker: Entity, failure: Extract<ActionResult, { ok: false }>): void;
  }
}

declare module "../rules/module.ts" {
  interface RulesetOptions {
    /** Actions that are about the game and not in it. They take no time, and do not go through `act`. */
    readonly outOfWorld?: readonly string[];
    /** Actions to keep count of, for `timesDone`. */
    readonly counted?: readonly string[];
  }
}

export const outOfWorld: () => ReadonlySet<string> = derived(
  (modules) => new Set(modules.flatMap(({ definition }) => definition.outOfWorld ?? [])),
);

export const actionSays = responses("action", {
  first: "{note}({if isNested}before that,{else}first{/if} {doing}){/note}",
  unhandled: "Nothing [come] of it.",
  refused: "{The actor} [can't] do that.",
  done: "Done.",
  unwilling: "{The actor} [show] no sign of doing as {they speaker} [ask].",
});

/** An action under way. */
export interface Performance extends Action {
  /** Whether it is a step towards another action. */
  readonly isImplicit: boolean;
  readonly isQuiet: boolean;
  /** @internal */
  variables: Record<string, unknown> | undefined;
}

let performance: Performance | undefined;

export function currentAction(): Performance | undefined {
  return performance;
}

/** Where one action's rules can leave values for each other, and for any action that it turns into. */
export function actionVariables(): Record<string, unknown> {
  if (performance === undefined) return {};
  performance.variables ??= {};
  return performance.variables;
}

function perform(action: Performance): Verdict | undefined {
  const outer = performance;
  performance = action;
  try {
    const { actor, verb, nouns } = action;
    const result = actingAs(actor, () => delegate("act", actor, verb, nouns));
    return result instanceof Verdict ? result : undefined;
  } finally {
    performance = outer;
  }
}

/** Does an action, with all its rules. If it fails, a rule that returns this fails in the same way. */
export function act(actor: Entity, verb: string, ...nouns: unknown[]): Verdict | undefined {
  // An action that another turns into is as quiet as that one.
  const { isImplicit = false, isQuiet = false, variables } = performance?.actor === actor ? performance : {};
  return perform({ actor, verb, nouns, isImplicit, isQuiet, variables });
}

/** As `act`, but its reports are not said. A refusal still is. */
export function quietly(actor: Entity, verb: string, ...nouns: unknown[]): Verdict | undefined {
  return perform({ actor, verb, nouns, isImplicit: false, isQuiet: true, variables: undefined });
}

/** Announces and does a step towards the action under way. It gives a verdict if the step fails. */
export function implicitly(actor: Entity, verb: string, ...nouns: unknown[]): Verdict | undefined {
  const isQuiet = performance?.isQuiet ?? false;
  if (!isQuiet)
    tell(actor, actionSays.first({ isNested: performance?.isImplicit, doing: describeAction({ actor, verb, nouns }) }));
  return perform({ actor, verb, nouns, isImplicit: true, isQuiet, variables: undefined });
}

/** For a check to return: takes an implicit step and then, unless that failed, goes on to the other checks. */
export function first(actor: Entity, verb: string, ...nouns: unknown[]): Verdict {
  return implicitly(actor, verb, ...nouns) ?? next();
}

/** For an after to return: tells of the action, unless it is quiet or was announced, and goes on to the other afters. */
export function report(speech: Speech): Verdict {
  const { isQuiet, isImplicit, actor } = performance ?? {};
  if (!isQuiet && !isImplicit) say(speech);
  else if (!isQuiet && typeof speech !== "string")
    say((observer) => (observer === actor ? undefined : speech(observer)));
  return next();
}

/** Does an action whose failure is not the caller's: a character's, say. A refusal goes unsaid. */
export function tryTo(actor: Entity, verb: string, ...nouns: unknown[]): ActionResult {
  return resultOf(() => perform({ actor, verb, nouns, isImplicit: false, isQuiet: false, variables: undefined }));
}

export function resultOf(work: () => unknown): ActionResult {
  const { journal } = current("An action").runtime;
  const savepoint = journal.head;
  const verdict = work();
  if (!(verdict instanceof Verdict)) return { ok: true };
  const isStop = verdict.code === "STOPPED";
  if (!isStop) journal.rollBack(savepoint);
  const lines = isStop ? [] : (verdict.lines ?? []);
  return { ok: false, rule: verdict.rule, reason: (observer) => heardIn(observer, lines) || undefined };
}

/** A guard for the verb of `act`, `order` or `obeys`. */
export function doing(...verbs: string[]): Guard {
  return any(...verbs.map(equals));
}

/** "taking off the hat", in the words of the action's first grammar line. */
export function describeAction({ actor, verb, nouns }: Action): string {
  const phrases = nouns.map((noun) => textFor(actor, text("{the noun}", { noun })));
  const [opening = verb, ...rest] =
    grammar()
      .canonical.get(verb)
      ?.elements.flatMap((element) =>
        element.kind !== "literal" ? (phrases.shift() ?? []) : element.isOptional ? [] : element.words.slice(0, 1),
      ) ?? [];
  return [language().gerund(opening), ...rest, ...phrases].join(" ");
}

/** The schema of an action as a component can hold it. */
export const StoredAction = z.object({ actor: z.string(), verb: z.string(), nouns: z.array(StoredValue) });

export function storeAction({ actor, verb, nouns }: Action): z.input<typeof StoredAction> {
  return { actor: actor.id, verb, nouns: storeValues(nouns) };
}

/** Nothing, if its actor or a noun no longer exists. */
export function recallAction(stored: Frozen<z.output<typeof StoredAction>>): Action | undefined {
  const [actor, ...nouns] = recallValues([{ id: stored.actor }, ...stored.nouns]) ?? [];
  return isEntity(actor) ? { actor, verb: stored.verb, nouns } : undefined;
}

const Done = component("rulewright:done", z.record(z.string(), z.int()));

const counted = derived((modules) => new Set(modules.flatMap(({ definition }) => definition.counted ?? [])));

/** How often an action has succeeded on a thing or, for one that has no thing, for an actor. */
export function timesDone(verb: string, thing: Entity): number {
  if (!counted().has(verb)) throw new Error(`Nobody is counting "${verb}". Add counted: ["${verb}"] to your module.`);
  const done = thing.maybe(Done);
  return done !== undefined && Object.hasOwn(done, verb) ? (done[verb] as number) : 0;
}

function countDone(verb: string, thing: Entity): void {
  if (!counted().has(verb) || !thing.exists) return;
  tx.set(thing, Done({ ...thing.maybe(Done), [verb]: timesDone(verb, thing) + 1 }));
}

export const Acting: ModuleDefinition = {
  name: "acting",
  components: [Done],
  responses: [actionSays],
  rules: [
    rule.given("act: by the verb's own rules", ["entity", "string", "array"], (actor, verb, nouns) => {
      const result = delegate(verb, actor, ...nouns);
      if (result === pass) return refuse(actionSays.unhandled());
      if (result instanceof Verdict) return result;
      countDone(verb, isEntity(nouns[0]) ? nouns[0] : actor);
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
