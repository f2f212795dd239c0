// The plain imports that rules use. Each finds the engine that is running.

import type { ComponentType, FactType, Link, Part } from "../world/definitions.ts";
import { Entity } from "../world/entity.ts";
import type { Fact, FactFilter } from "../world/facts.ts";
import { fixedNumberOf } from "../world/fixed-id.ts";
import { DICE, FACTS, STEP, VOLATILE } from "../world/parts.ts";
import type { Random } from "../world/random.ts";
import { didYouMean } from "../world/suggest.ts";
import type { Transaction, Writer } from "../world/writer.ts";
import { type Guard, type Handle, is, type Reference } from "./guards.ts";
import type { Kernel } from "./kernel.ts";
import type { Outcome } from "./outcome.ts";
import { query } from "./query.ts";
import type { Runtime } from "./runtime.ts";
import type { ArgumentsOf, FunctionName, ResultOf } from "./signatures.ts";
import type { Speech, Worded } from "./speech.ts";
import { current, made, refuseEarlyCall } from "./transactor.ts";
import { Verdict } from "./verdict.ts";

export type Acts<Name> = [before: unknown, given: ResultOf<Name> | undefined, after: unknown] | [];

// biome-ignore lint/suspicious/noConfusingVoidType: it picks out the functions that are declared to return void
type Delegated<Name> = ([ResultOf<Name>] extends [void] ? undefined : ResultOf<Name>) | Verdict;

export function orElse<Value>(result: unknown, fallback: Value): Value {
  return result instanceof Verdict ? fallback : (result as Value);
}

/** Runs the first applicable rule of each phase, and gives the given's value. */
export function call<Name extends FunctionName>(name: Name, ...args: ArgumentsOf<Name>): ResultOf<Name> | undefined {
  return orElse(current("call").run("call", name, args), undefined);
}

/** As `call`, but runs every applicable given, and gives their values. */
export function stack<Name extends FunctionName>(name: Name, ...args: ArgumentsOf<Name>): ResultOf<Name>[] {
  return orElse(current("stack").run("stack", name, args), []);
}

/** As `call`, but gives the values of the before, the given and the after. */
export function actStack<Name extends FunctionName>(name: Name, ...args: ArgumentsOf<Name>): Acts<Name> {
  return orElse(current("actStack").run("actStack", name, args), []);
}

/** As `call`, but gives the outcome, and does not add a refusal to the caller's text. */
export function attempt<Name extends FunctionName>(name: Name, ...args: ArgumentsOf<Name>): Outcome<ResultOf<Name>> {
  return current("attempt").attempt({ mode: "call", name, args }) as Outcome<ResultOf<Name>>;
}

/** As `call`, but gives a failure as a verdict. A rule that returns it fails in the same way, or passes. */
export function delegate<Name extends FunctionName>(name: Name, ...args: ArgumentsOf<Name>): Delegated<Name> {
  return current("delegate").run("call", name, args) as Delegated<Name>;
}

/** As `delegate`, but every applicable given runs. */
export const delegateStack = (name: string, args: readonly unknown[]): unknown =>
  current("stack").run("stack", name, args);

/** Runs the next applicable rule of this phase, and gives its result. */
export function next<Result = Verdict>(): Result {
  const { frame } = current("next").runtime;
  if (!frame?.rule?.id) throw new Error("next can only be used in a rule.");
  return frame.next() as Result;
}

/** Undoes the whole dispatch. Only `text` is said. A rule that makes a refusal must return it. */
export function refuse<const Words extends Speech>(text?: Worded<Words>): Verdict {
  return made(new Verdict("REFUSED", text));
}

/** Ends the dispatch as a failure, but keeps what it has done and said so far. */
export function stop<const Words extends Speech>(text?: Worded<Words>): Verdict {
  return made(new Verdict("STOPPED", text));
}

export function say<const Words extends Speech>(speech: Worded<Words>): void {
  const transactor = current("say");
  (transactor.isOpen ? transactor.runtime : transactor.writing("say")).say(speech);
}

/** Runs `work` with `actor` as the one whom plain strings reach. */
export function actingAs<Result>(actor: Entity, work: () => Result): Result {
  return current("actingAs").runtime.actingAs(actor, work);
}

/** Gives `who`'s answer. Until there is one, the outermost dispatch is undone and the question waits. */
export function ask(who: Entity, prompt: string): string;
export function ask<const Choice>(who: Entity, prompt: string, choices: readonly Choice[]): Choice;
export function ask(who: Entity, prompt: string, choices?: readonly unknown[]): unknown {
  if (!(who instanceof Entity) || typeof prompt !== "string")
    throw new TypeError('ask takes an entity and then a string: ask(actor, "Which?").');
  if (choices?.length === 0) throw new RangeError(`"${prompt}" has no choices, so it could never be answered.`);
  return current("ask").ask({ who, prompt, choices: choices && [...choices] });
}

const writing = (): Runtime => current("tx").writing("tx");
const writer = (): Writer => writing().writer;

export const tx: Transaction = {
  spawn(first?: string | Part, ...rest: Part[]) {
    const isId = typeof first === "string" || first === undefined;
    return isId ? writer().spawn(first, rest) : writer().spawn(undefined, [first, ...rest]);
  },
  set: (entity, ...parts) => writer().set(entity, parts),
  patch: (entity, component, fields) => writer().patch(entity, component, fields),
  update: (entity, component, recipe) => writer().update(entity, component, recipe),
  remove: (entity, component) => writer().remove(entity, component),
  destroy: (entity) => writer().destroy(entity),
  record: (fact) => writer().record(fact, writing().ruleId),
  emit: (event) => writer().emit(event),
};

function volatile({ store, state }: Runtime, part = VOLATILE, about?: string): Runtime["state"] {
  store.reads?.add(VOLATILE);
  store.reads?.add(part, about);
  return state;
}

const dice = (): Random => volatile(current("random").writing("random"), DICE).dice;

export const random: Random = {
  int: (min, max) => dice().int(min, max),
  float: () => dice().float(),
  pick: (items) => dice().pick(items),
  shuffle: (items) => dice().shuffle(items),
};

/** Reads the world as the transaction so far has left it. Lists are in spawning order, and are the caller's own. */
export interface World {
  /** The step that facts recorded now will carry. */
  readonly step: number;
  /** The entity with this id, or the one that stands in for it just now. See `Entity.declaredId`. */
  entity(id: string): Entity | undefined;
  /** As `entity`, but never a stand-in. */
  exactly(id: string): Entity | undefined;
  /** As `entity`, for one that must exist. */
  require(id: string): Entity;
  query(...guards: Guard[]): Entity[];
  /** The entities whose `relation` points to `target`. */
  related(relation: ComponentType<Link>, target: Entity): Entity[];
  /** Oldest first; of every type when none is given. */
  facts<Data>(type?: FactType<Data>, filter?: FactFilter): Fact<Data>[];
}

const reading = (): Runtime => current("world").runtime;

const lookups: Omit<World, "step"> = {
  entity(id) {
    const { store, hooks } = reading();
    const entity = store.find(id);
    return hooks === undefined || entity === undefined ? entity : hooks.resolve(entity);
  },
  exactly: (id) => reading().store.find(id),
  require(id) {
    const { store, hooks } = reading();
    const entity = store.find(id);
    if (entity) return hooks?.resolve(entity) ?? entity;
    throw new Error(`There is no entity "${id}".${didYouMean(String(id), store.everything.list().map(String))}`);
  },
  query: (...guards) => query(reading(), guards),
  related(relation, target) {
    if (!relation?.isRelation || !(target instanceof Entity)) {
      throw new TypeError("related takes a component made with relation(), and an entity.");
    }
    const sources = reading().store.pointingAt(target, relation.key);
    return sources.length === 0 ? [] : sources.slice();
  },
  facts: <Data>(type?: FactType<Data>, filter?: FactFilter) =>
    volatile(reading(), FACTS, type?.name).facts.select(type, filter) as Fact<Data>[],
};

// With the getter in the literal, V8 would keep the object as a hash table, and inline none of its methods.
export const world = Object.defineProperty(lookups, "step", {
  enumerable: true,
  get: () => volatile(reading(), STEP).step,
}) as World;

/** As `world.entity`, for an id that is looked up again and again. */
export function finderOf(id: string): () => Entity | undefined {
  // It is given at the first use, since most of a game's ids have none.
  let number: number | undefined;
  return () => {
    const { store, hooks } = reading();
    number ??= fixedNumberOf(id);
    const entity = store.findFixed(id, number);
    return hooks === undefined || entity === undefined ? entity : hooks.resolve(entity);
  };
}

/** A handle for the entity with this id, or for the one that `find` gives. */
export function handleFor(id: string, find: (id: string) => Entity | undefined = finderOf(id)): Handle {
  const entity = (): Entity => {
    refuseEarlyCall(id);
    return find(id) ?? world.require(id);
  };
  // An entity's methods, so that a handle which is passed for one says so wherever it is first read.
  const has = (): never => {
    throw new TypeError(`The handle of "${id}" was used where its entity is wanted. Call it: add () after its name.`);
  };
  return Object.assign(entity, { id, asGuard: is(id), has, get: has, maybe: has, field: has, target: has });
}

export const entityFor = (reference: Reference): Entity =>
  typeof reference === "function" && reference.id ? reference() : world.require(reference as string);

export { made };

/** The insides of the running engine, for `what` to use. Only the layers of `src` may. */
export const kernel: (what: string) => Kernel = current;

/** Runs `work` within the open transaction as if it were a rule, so that it may refuse. */
export function asRule(work: () => unknown): void {
  current("asRule").run("transact", "", [work]);
}

export { noteVolatile } from "./transactor.ts";
