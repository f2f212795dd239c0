import type { Action } from "../parser/command.ts";
import { delegate, delegateStack, kernel, next, noteVolatile, stack, stop } from "../rules/ambient.ts";
import { derived } from "../rules/derived.ts";
import { beforehandOf } from "../rules/short-rules.ts";
import { textFor as heardIn, type Message, type Speech, type Worded } from "../rules/speech.ts";
import { restoreOnStop } from "../rules/stopping.ts";
import { pass, Verdict } from "../rules/verdict.ts";
import { responses, tell, textFor } from "../text/prose.ts";
import type { Entity } from "../world/entity.ts";
import type { Savepoint } from "../world/journal.ts";
import { NO_ACTION } from "../world/parts.ts";
import { count, Tried } from "./action-counts.ts";
import { describeAction } from "./describe-action.ts";
import { type Account, announce, handBack, type Narration, narrateDraft, narrateOnce, postpone } from "./narration.ts";
import { sharing } from "./shared/players.ts";

export interface ActionFailure {
  readonly ok: false;
  /** The id of the rule that blocked it, even inside an implicit action. */
  readonly rule: string | null;
  /** REFUSED, STOPPED, or a command's own code. */
  readonly code: string;
  /** A refusal's words. A stop's have been said already, and are not repeated here. */
  readonly reason: Message;
}

/** The failure of an order that was obeyed. The action is the one that was ordered, even if a step towards it failed. */
export interface OrderFailure extends ActionFailure, Pick<Action, "verb" | "nouns"> {}

export type ActionResult = { readonly ok: true } | ActionFailure;

export const actionSays = responses("action", {
  first: "{note}(first {doing}){/note}",
  unhandled: "Nothing [come] of it.",
  refused: "{The actor} [can't] do that.",
  done: "Done.",
  alike: "The same goes for {words count} more.",
  unwilling: "{The actor} [show] no sign of doing as {they speaker} [ask].",
});

/** An action under way. */
interface RunningAction extends Action, Narration {
  /** Whether it is a step towards another action. */
  readonly isImplicit: boolean;
  readonly isQuiet: boolean;
  /** @internal */
  variables: Record<string, unknown> | undefined;
}

let running: RunningAction | undefined;
restoreOnStop(
  () => running,
  (was) => {
    running = was;
  },
);

export function currentAction(): RunningAction | undefined {
  // The list of actions tries guards with no action under way, and must not rely on this answer.
  if (running === undefined) noteVolatile(NO_ACTION);
  return running;
}

/** Where one action's rules can leave values for each other, and for any action that it turns into. */
export function actionVariables(): Record<string, unknown> {
  const action = currentAction();
  if (action === undefined) return {};
  action.variables ??= {};
  return action.variables;
}

type ActionOptions = Partial<Pick<RunningAction, "isImplicit" | "isQuiet" | "variables" | "announcement">>;

const NO_OPTIONS: ActionOptions = {};
const NO_ACCOUNT: Account = { lines: [], order: 0 };

/** The verbs that have `beforehand` rules, and "act" if any is for every action. */
const withBeforehand = derived(() => {
  const prefix = beforehandOf("");
  return new Set(
    kernel("An action").book.names.flatMap((name) => (name.startsWith(prefix) ? name.slice(prefix.length) : [])),
  );
});

/** Gives a verdict if one of the rules ends the action. */
function runBeforehand(name: string, args: readonly unknown[]): Verdict | undefined {
  const result = withBeforehand().has(name) && delegateStack(beforehandOf(name), args);
  return result instanceof Verdict && result !== pass ? result : undefined;
}

/** `finish` is given the verdict, if any, and where the action began and its `beforehand` rules ended. */
function perform<Result>(
  actor: Entity,
  verb: string,
  nouns: readonly unknown[],
  options: ActionOptions,
  finish: (verdict: Verdict | undefined, start: Savepoint, afterBeforehand: Savepoint) => Result,
): Result {
  const { isImplicit = false, isQuiet = false, variables, announcement } = options;
  const outer = running;
  running = {
    actor,
    verb,
    nouns,
    isImplicit,
    isQuiet,
    variables,
    narrated: undefined,
    began: null,
    draft: undefined,
    announcement,
    account: options === outer ? NO_ACCOUNT : undefined,
  };
  const shared = sharing();
  const outerNouns = shared?.nouns ?? nouns;
  if (shared) shared.nouns = nouns;
  const engine = kernel("An action");
  const outerActor = engine.actor;
  engine.actor = actor;
  try {
    const start = engine.journal.head;
    let kept = start;
    let result: unknown;
    if (withBeforehand().size > 0) {
      result = runBeforehand("act", [actor, verb, nouns]);
      if (result === undefined) kept = engine.journal.head;
      result ??= runBeforehand(verb, [actor, ...nouns]);
      if (result === undefined) kept = engine.journal.head;
    }
    // Its rules are in action-rules.ts.
    result ??= delegate("act", actor, verb, nouns);
    if (options === outer) handBack(outer, running.account as Account);
    return finish(result instanceof Verdict ? result : undefined, start, kept);
  } finally {
    running = outer;
    engine.actor = outerActor;
    if (shared) shared.nouns = outerNouns;
  }
}

/** A refusal would undo the calling action too. So once a `beforehand` rule has done something, it becomes a stop. */
function forCaller(verdict: Verdict | undefined, start: Savepoint, kept: Savepoint): Verdict | undefined {
  if (kept === start || verdict?.code !== "REFUSED") return verdict;
  return new Verdict("STOPPED", undefined, verdict.lines, verdict.rule, verdict.reason);
}

const asResult = (verdict: Verdict | undefined, _: Savepoint, kept: Savepoint): ActionResult => resultOf(kept, verdict);

/** Does an action, with all its rules. If it fails, a rule that returns this fails in the same way. */
export function act(actor: Entity, verb: string, ...nouns: unknown[]): Verdict | undefined {
  // An action that another turns into is as quiet as that one.
  return perform(actor, verb, nouns, running?.actor === actor ? running : NO_OPTIONS, forCaller);
}

/** As `act`, but it is not narrated. A refusal is still said. */
export function quietly(actor: Entity, verb: string, ...nouns: unknown[]): Verdict | undefined {
  return perform(actor, verb, nouns, { isQuiet: true }, forCaller);
}

/** Announces and does a step towards the action under way. It gives a verdict if the step fails. */
export function implicitly(actor: Entity, verb: string, ...nouns: unknown[]): Verdict | undefined {
  const goal = running;
  if (goal?.isQuiet) return perform(actor, verb, nouns, { isImplicit: true, isQuiet: true }, forCaller);
  const announcement = announce(
    actor,
    textFor(actor, actionSays.first({ doing: describeAction({ actor, verb, nouns }) })),
  );
  const failure = perform(actor, verb, nouns, { isImplicit: true, announcement }, forCaller);
  if (failure === undefined && goal?.announcement) postpone(goal, goal.announcement);
  return failure;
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
export function narrate<const Words extends Speech>(speech: Worded<Words>): void {
  narrateOnce(running, speech as Speech);
}

/** As `narrate`, for a library's given that must tell of the action ahead of its effects. A game's report still takes its place. */
export function narrateEarly<const Words extends Speech>(speech: Worded<Words>): void {
  narrateDraft(running, speech as Speech);
}

/** For an after to return: narrates, and goes on to the other afters. */
export function report<const Words extends Speech>(speech: Worded<Words>): Verdict {
  narrate<Speech>(speech);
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
  const result = perform(actor, verb, nouns, NO_OPTIONS, asResult);
  const reason = isAloud && !result.ok ? result.reason(actor) : undefined;
  if (reason !== undefined) tell(actor, reason);
  count(Tried, verb, nouns, actor);
  stack("attempted", actor, verb, nouns, result);
  return result;
}

/** What an action that began at `savepoint` has come to. A refusal is taken out of the text, to be its reason. */
export function resultOf(savepoint: Savepoint, verdict: unknown): ActionResult {
  if (!(verdict instanceof Verdict)) return { ok: true };
  const isStop = verdict.code === "STOPPED";
  if (!isStop) kernel("An action").journal.rollBack(savepoint);
  const lines = isStop ? [] : (verdict.lines ?? []);
  return {
    ok: false,
    code: verdict.reason ?? verdict.code,
    rule: verdict.rule,
    reason: (observer) => heardIn(observer, lines) || undefined,
  };
}
