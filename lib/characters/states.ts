import { didYouMean, type Entity, say, text, tx } from "rulewright/lib/standard";
import { Leader, Progress, StateChanged, setProgress } from "./components.ts";
import { type Conduct, declaredCharacters, hasRoutine, nameOfState, type State } from "./declare.ts";

const statesOf = (actor: Entity): readonly State[] => declaredCharacters().get(actor.id)?.states ?? [];

export const currentState = (actor: Entity): State | undefined => statesOf(actor).findLast((one) => one(actor));

/** The name of the state that a character is in, if any. */
export const stateOf = (actor: Entity): string | undefined => currentState(actor)?.name;

/** The state's option if it has one, and otherwise the character's. */
export function conductOf<Option extends keyof Conduct>(actor: Entity, option: Option): Conduct[Option] {
  return currentState(actor)?.options[option] ?? declaredCharacters().get(actor.id)?.[option];
}

/** Those who can see the character read it. */
export function show(actor: Entity, template: string | undefined): void {
  if (template) say(text(template, { actor, thing: actor }));
}

/** Puts a character in one of their states or, given nothing, in none. */
export function setState(actor: Entity, wanted?: State | string): void {
  const states = statesOf(actor);
  const name = wanted && nameOfState(wanted);
  const [from, to] = [currentState(actor), states.find((one) => one.name === name)];
  if (name !== undefined && to === undefined)
    throw new RangeError(`"${actor}" has no state "${name}".${didYouMean(name, states.map(nameOfState))}`);
  if (from === to) return;
  show(actor, from?.options.ends);
  for (const { tag } of states) if (actor.has(tag)) tx.remove(actor, tag);
  if (to) tx.set(actor, to.tag());
  // A state's agenda and patrol begin afresh each time.
  for (const task of Object.keys(actor.maybe(Progress) ?? {}))
    if (from && task.startsWith(`${from.name}/`)) setProgress(actor, task, undefined);
  if (hasRoutine(to?.options) || from?.options.follows) tx.remove(actor, Leader);
  show(actor, to?.options.begins);
  tx.record(StateChanged({ actor: actor.id, from: from?.name ?? null, to: to?.name ?? null }));
}
