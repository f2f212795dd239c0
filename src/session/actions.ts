import { z } from "zod";
import type { Action } from "../parser/command.ts";
import { grammar } from "../parser/grammar.ts";
import { actingAs, call, delegate, next, say, stack, tx, world } from "../rules/ambient.ts";
import { derived } from "../rules/derived.ts";
import { any, anything, equals, type Guard } from "../rules/guards.ts";
import type { ModuleDefinition } from "../rules/module.ts";
import { rule } from "../rules/rule.ts";
import { textFor as heardIn, type Message, type Said, type Speech } from "../rules/speech.ts";
import { current } from "../rules/transactor.ts";
import { pass, refuse, stop, Verdict } from "../rules/verdict.ts";
import { language } from "../text/language.ts";
import { responses, tell, text, textFor } from "../text/prose.ts";
import { component } from "../world/definitions.ts";
import { type Entity, isEntity } from "../world/entity.ts";
import { Fleeting } from "../world/journal.ts";
import type { Frozen } from "../world/json.ts";
import { recallValues, StoredValue, storeValues } from "./stored.ts";

export interface ActionFailure {
  readonly ok: false;
  /** The id of the rule that blocked it, even inside an implicit action. */
  readonly rule: string | null;
  /** A refusal's words. A stop's have been said already, and are not repeated here. */
  readonly reason: Message;
}

export type ActionResult = { readonly ok: true } | ActionFailure;

declare module "../rules/signatures.ts" {
  interface Signatures {
    /** Every action goes through this, and from here to the function named `verb`. */
    act(actor: Entity, verb: string, nouns: readonly unknown[]): void;
    /** Every given runs once a player's action, or a `tryTo`, is over. What it does outlasts a refusal. */
    attempted(actor: Entity, verb: string, nouns: readonly unknown[], result: ActionResult): void;
    order(speaker: Entity, actor: Entity, verb: string, nouns: readonly unknown[]): void;
    /** Whether `actor` will try what `speaker` asks. Nobody will, unless a rule says so. */
    obeys(actor: Entity, speaker: Entity, verb: string, nouns: readonly unknown[]): boolean;
    /** Tells of an order that was obeyed but failed. */
    excuse(actor: Entity, speaker: Entity, failure: ActionFailure): void;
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
  first: "{note}(first {doing}){/note}",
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
  /** @internal The dispatch that has been narrated, whose later reports are therefore dropped. */
  narrated: object | undefined;
  /** @internal */
  announcement: Said | undefined;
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

type Manner = Partial<Pick<Performance, "isImplicit" | "isQuiet" | "variables" | "announcement">>;

const OPENLY: Manner = {};

function perform(actor: Entity, verb: string, nouns: readonly unknown[], manner: Manner): Verdict | undefined {
  const { isImplicit = false, isQuiet = false, variables, announcement } = manner;
  const outer = performance;
  performance = { actor, verb, nouns, isImplicit, isQuiet, variables, narrated: undefined, announcement };
  try {
    const result = actingAs(actor, () => delegate("act", actor, verb, nouns));
    return result instanceof Verdict ? result : undefined;
  } finally {
    performance = outer;
  }
}

/** Does an action, with all its rules. If it fails, a rule that returns this fails in the same way. */
export function act(actor: Entity, verb: string, ...nouns: unknown[]): Verdict | undefined {
  // An action that another turns into is as quiet as that one.
  return perform(actor, verb, nouns, performance?.actor === actor ? performance : OPENLY);
}

/** As `act`, but it is not narrated. A refusal is still said. */
export function quietly(actor: Entity, verb: string, ...nouns: unknown[]): Verdict | undefined {
  return perform(actor, verb, nouns, { isQuiet: true });
}

/** Announces and does a step towards the action under way. It gives a verdict if the step fails. */
export function implicitly(actor: Entity, verb: string, ...nouns: unknown[]): Verdict | undefined {
  const goal = performance;
  if (goal?.isQuiet) return perform(actor, verb, nouns, { isImplicit: true, isQuiet: true });
  const announcement = announce(
    actor,
    textFor(actor, actionSays.first({ doing: describeAction({ actor, verb, nouns }) })),
  );
  const failure = perform(actor, verb, nouns, { isImplicit: true, announcement });
  if (failure === undefined && goal?.announcement) postpone(goal, goal.announcement);
  return failure;
}

function announce(actor: Entity, words: string): Said | undefined {
  if (words === "") return undefined;
  tell(actor, words);
  return current("An action").runtime.journal.head as Said;
}

/** A step that turns out to need one of its own is announced after it, so that they read in the order done. */
function postpone(step: Performance, early: Said): void {
  const { line } = early;
  early.line = { to: undefined, text: "" };
  onUndo(() => {
    early.line = line;
    step.announcement = early;
  });
  step.announcement = announce(step.actor, line.text);
}

function onUndo(undo: () => void): void {
  current("An action").runtime.journal.add(new Fleeting(undo));
}

/** For a check to return: takes an implicit step and then, unless that failed, goes on to the other checks. */
export function first(actor: Entity, verb: string, ...nouns: unknown[]): Verdict {
  return implicitly(actor, verb, ...nouns) ?? next();
}

/** As `first`, but only if `isDone` does not hold, and stopping if a game's rules leave it so even then. */
export function ensure(isDone: () => boolean, actor: Entity, verb: string, ...nouns: unknown[]): Verdict {
  if (isDone()) return pass;
  return implicitly(actor, verb, ...nouns) ?? (isDone() ? next() : stop());
}

/**
 * Tells of the action under way, unless it is quiet or has been told of already: so a game's account takes the
 * place of a library's. One who has had an implicit step announced is not told again.
 */
export function narrate(speech: Speech): void {
  const action = performance;
  const { frame } = current("narrate").runtime;
  if (action !== undefined) {
    if (action.isQuiet || action.narrated === frame) return;
    const { narrated } = action;
    action.narrated = frame;
    onUndo(() => {
      action.narrated = narrated;
    });
  }
  if (!action?.isImplicit) say(speech);
  else if (typeof speech !== "string") say((observer) => (observer === action.actor ? undefined : speech(observer)));
}

/** For an after to return: narrates, and goes on to the other afters. */
export function report(speech: Speech): Verdict {
  narrate(speech);
  return next();
}

/** Does an action whose failure is not the caller's: a character's, say. A refusal goes unsaid. */
export function tryTo(actor: Entity, verb: string, ...nouns: unknown[]): ActionResult {
  return tryWith(actor, verb, nouns, false);
}

/** As `tryTo`, but the actor is told of a refusal, as a player is. */
export function tryAloud(actor: Entity, verb: string, ...nouns: unknown[]): ActionResult {
  return tryWith(actor, verb, nouns, true);
}

function tryWith(actor: Entity, verb: string, nouns: readonly unknown[], isAloud: boolean): ActionResult {
  const result = resultOf(() => perform(actor, verb, nouns, OPENLY));
  const reason = isAloud && !result.ok ? result.reason(actor) : undefined;
  if (reason !== undefined) tell(actor, reason);
  count(Tried, verb, nouns, actor);
  stack("attempted", actor, verb, nouns, result);
  return result;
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

/** A guard for the nouns of `act`, `order` or `obeys`: all of these are among them, in any order. */
export function involving(...ids: string[]): (nouns: readonly unknown[]) => boolean {
  return (nouns) => ids.every((id) => nouns.includes(world.require(id)));
}

/** "taking off the hat", in the words of the action's first grammar line. */
export function describeAction({ actor, verb, nouns }: Action): string {
  const phrases = nouns.map((noun) => textFor(actor, text("{the noun}", { noun })));
  const elements = grammar().canonical.get(verb)?.elements ?? [];
  // With a noun fewer than the line has slots, "unlock [thing] with [thing]" must lose its "with" too.
  const slots = elements.flatMap(({ kind }, at) => (kind === "literal" ? [] : [at]));
  const end = nouns.length < slots.length ? (slots[nouns.length - 1] ?? 0) + 1 : elements.length;
  const [opening = verb, ...rest] = elements
    .slice(0, end)
    .flatMap((element) =>
      element.kind !== "literal" ? (phrases.shift() ?? []) : element.isOptional ? [] : element.words.slice(0, 1),
    );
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

const Counts = z.record(z.string(), z.int());
const Done = component("rulewright:done", Counts);
const Tried = component("rulewright:tried", Counts);

const counted = derived((modules) => new Set(modules.flatMap(({ definition }) => definition.counted ?? [])));

function countIn(tally: typeof Done, verb: string, thing: Entity): number {
  if (!counted().has(verb)) throw new Error(`Nobody is counting "${verb}". Add counted: ["${verb}"] to your module.`);
  const counts = thing.maybe(tally);
  return counts !== undefined && Object.hasOwn(counts, verb) ? (counts[verb] as number) : 0;
}

function count(tally: typeof Done, verb: string, [noun]: readonly unknown[], actor: Entity): void {
  const thing = isEntity(noun) ? noun : actor;
  if (!counted().has(verb) || !thing.exists) return;
  tx.set(thing, tally({ ...thing.maybe(tally), [verb]: countIn(tally, verb, thing) + 1 }));
}

/** How often, before now, an action has succeeded on a thing or, if it takes none, for an actor. */
export function timesDone(verb: string, thing: Entity): number {
  return countIn(Done, verb, thing);
}

/** As `timesDone`, but of attempts by a player or through `tryTo`, refused ones included. */
export function timesTried(verb: string, thing: Entity): number {
  return countIn(Tried, verb, thing);
}

export const Acting: ModuleDefinition = {
  name: "acting",
  components: [Done, Tried],
  responses: [actionSays],
  rules: [
    rule.given("act: by the verb's own rules", ["entity", "string", "array"], (actor, verb, nouns) => {
      const result = delegate(verb, actor, ...nouns);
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
