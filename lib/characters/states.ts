import { didYouMean, type Entity, say, text, tx } from "rulewright/lib/standard";
import { EnteredState, Leader, Progress, StateChanged, setProgress } from "./components.ts";
import { declaredCharacters, hasRoutine, nameOfState, type State } from "./declare.ts";

const statesOf = (actor: Entity): readonly State[] => declaredCharacters().get(actor.id)?.states ?? [];

export const currentState = (actor: Entity): State | undefined => statesOf(actor).findLast((one) => one(actor));

/** The name of the state that a character is in, if any. */
export const stateOf = (actor: Entity): string | undefined => currentState(actor)?.name;

/** As their state says or, if that does not, as the character's own options do. */
export const isHurried = (actor: Entity): boolean =>
  currentState(actor)?.options.isHurried ?? declaredCharacters().get(actor.id)?.isHurried ?? false;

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
  if (to) tx.set(actor, to.tag(), EnteredState(to.name));
  else tx.remove(actor, EnteredState);
  // A state's agenda and patrol begin afresh each time.
  for (const task of Object.keys(actor.maybe(Progress) ?? {}))
    if (from && task.startsWith(`${from.name}/`)) setProgress(actor, task, undefined);
  if (hasRoutine(to?.options) || from?.options.follows) tx.remove(actor, Leader);
  show(actor, to?.options.begins);
  tx.record(StateChanged({ actor: actor.id, from: from?.name ?? null, to: to?.name ?? null }));
}

export function firstState(actor: Entity): State | undefined {
  const { starts } = declaredCharacters().get(actor.id) ?? {};
  return starts === undefined ? undefined : statesOf(actor).find(({ name }) => name === nameOfState(starts));
}

/** Leaves a character in one state, after an update that has removed theirs or changed their first. */
export function mendState(actor: Entity): void {
  const [name, first] = [actor.get(EnteredState), firstState(actor)];
  const entered = statesOf(actor).find((one) => one.name === name);
  if (entered) {
    if (first && first !== entered && first(actor) && entered(actor)) tx.remove(actor, first.tag);
    return;
  }
  // Another character may still have a state of that name, and then the save has kept its tag.
  for (const { states = [] } of declaredCharacters().values())
    for (const one of states) if (one.name === name) tx.remove(actor, one.tag);
  // They are still in a state if a migration has renamed it.
  const now = currentState(actor) ?? first;
  if (now) tx.set(actor, now.tag(), EnteredState(now.name));
  else tx.remove(actor, EnteredState);
}
