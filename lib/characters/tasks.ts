// Working through a list of steps.
import {
  audienceOf,
  call,
  casesOf,
  derived,
  type Entity,
  entityFor,
  isHandle,
  pass,
  sees,
  tryTo,
  tx,
  type Verdict,
} from "rulewright/lib/standard";
import { Progress, setProgress, TaskDone } from "./components.ts";
import type { Step, Task } from "./declare.ts";
import { setState, show } from "./states.ts";
import { isAt, walkToward } from "./walking.ts";

/** The conversation library is met only through its hooks, so that a game need not have it. */
export const hasDialogue = derived(() => ({ isLoaded: casesOf("bringUp", 3).length > 0 }));

export const watchersOf = (actor: Entity): Entity[] =>
  audienceOf(actor).filter((one) => one !== actor && sees(one, actor));

/** Whether a character has asked a player something, through the conversation library, and has had no answer. */
export function awaitsAnswer(actor: Entity): boolean {
  if (!hasDialogue().isLoaded) return false;
  return audienceOf(actor).some((one) => call("owesAnswer", one) && call("addressee", one) === actor);
}

export const isSpeech = ({ says, bringsUp }: Step): boolean => says !== undefined || bringsUp !== undefined;

const nounsOf = ([, ...nouns]: NonNullable<Step["does"]>): unknown[] =>
  nouns.map((noun) => (isHandle(noun) ? noun() : noun));

const isDoneAlready = (actor: Entity, { does }: Step): boolean =>
  does !== undefined && call("isDoneAlready", actor, does[0], nounsOf(does)) === true;

/** All of a step but the going. False if it cannot be done yet. */
function finish(actor: Entity, step: Step): boolean {
  const { waitsFor, does, says, bringsUp, seen, becomes, effect } = step;
  if (waitsFor && !waitsFor(actor)) return false;
  const [listener] = isSpeech(step) ? watchersOf(actor).filter((one) => isAt(one, actor)) : [];
  if (isSpeech(step) && listener === undefined) return false;
  if (does && !isDoneAlready(actor, step) && !tryTo(actor, does[0], ...nounsOf(does)).ok) return false;
  if (bringsUp !== undefined && listener && !call("bringUp", actor, listener, bringsUp)) return false;
  show(actor, says);
  show(actor, seen);
  if (becomes !== undefined) setState(actor, becomes);
  effect?.(actor);
  return true;
}

/** Spends a turn on a step. "begun" is a turn spent without finishing it. */
function takeStep(actor: Entity, step: Step): "done" | "begun" | "impossible" {
  if (Object.keys(step).length === 0) call("idle", actor);
  if (step.goTo === undefined) return finish(actor, step) ? "done" : "impossible";
  const goal = entityFor(step.goTo);
  if (isAt(actor, goal)) {
    if (finish(actor, step)) return "done";
    // They wait where they were sent. Otherwise their routine would lead them off, and this would lead them back.
    call("idle", actor);
    return "begun";
  }
  if (!walkToward(actor, goal)) return "impossible";
  return step.does === undefined && isAt(actor, goal) && finish(actor, step) ? "done" : "begun";
}

const stepsDone = (actor: Entity, name: string): number | undefined => actor.maybe(Progress)?.[name];

const OVER = -1;

export const isOver = (actor: Entity, name: string): boolean => stepsDone(actor, name) === OVER;

/** Whether a task is under way, or may begin. */
export function isDue(actor: Entity, name: string, { when, until }: Task): boolean {
  const done = stepsDone(actor, name);
  if (done !== undefined) return done !== OVER;
  return (when === undefined || Boolean(when(actor))) && !until?.(actor);
}

/** Gives up a task that is under way, if its `until` holds. */
export function giveUpIfDue(actor: Entity, name: string, { until, repeats }: Task): void {
  if ((stepsDone(actor, name) ?? OVER) !== OVER && until?.(actor)) setProgress(actor, name, repeats ? undefined : OVER);
}

/** Whether steps begin with an action, go nowhere, and have no action left to do. */
const areNeedless = (actor: Entity, steps: readonly Step[]): boolean =>
  steps.every((step, at) => step.goTo === undefined && (isDoneAlready(actor, step) || (at > 0 && !step.does)));

/** For a `behave` rule to return. It passes if the next step is impossible for now. */
export function workOn(actor: Entity, name: string, steps: readonly Step[], repeats = false): Verdict | undefined {
  // An update may have shortened the list.
  const at = Math.min(stepsDone(actor, name) ?? 0, steps.length - 1);
  // Otherwise a standing task, such as keeping a door shut, would take every turn.
  if (repeats && at === 0 && areNeedless(actor, steps)) return pass;
  // This is written first, since a change of state in the step may clear it.
  setProgress(actor, name, at);
  const outcome = takeStep(actor, steps[at] as Step);
  if (outcome === "impossible") return pass;
  if (outcome === "begun") return undefined;
  const isLast = at === steps.length - 1;
  if (stepsDone(actor, name) === at) setProgress(actor, name, isLast ? (repeats ? undefined : OVER) : at + 1);
  if (isLast) tx.record(TaskDone({ actor: actor.id, task: name }));
  return undefined;
}
