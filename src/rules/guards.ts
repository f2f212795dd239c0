import type { ComponentType } from "../world/definitions.ts";
import type { Entity } from "../world/entity.ts";

// biome-ignore lint/suspicious/noExplicitAny: the guards beside a predicate decide what reaches it, which no type can follow
export type Predicate = (...values: any[]) => unknown;

/** A condition on one argument: a component, the name of a predicate or component, a function, or a blend. */
export type Guard = ComponentType | string | Predicate | Blend | StandsForGuard;

export class Blend {
  constructor(
    readonly operator: "a" | "any" | "non" | "has" | "equals" | "is" | "item",
    readonly operands: readonly unknown[],
  ) {}
}

/** Something with another use, such as a kind of thing, that can also be written where a guard belongs. */
export interface StandsForGuard {
  readonly asGuard: Guard;
}

export const standsForGuard = (value: unknown): value is StandsForGuard =>
  typeof value === "function" && "asGuard" in value;

/** Stands for one entity. Called in a rule, it gives that entity in the engine that is running. */
export interface Handle extends StandsForGuard {
  (...none: never[]): Entity;
  readonly id: string;
}

/** An entity's id, or its handle. */
export type Reference = string | Handle;

export const isHandle = (value: unknown): value is Handle => standsForGuard(value) && "id" in value;

export const idOf = (reference: Reference): string => (isHandle(reference) ? reference.id : reference);

/** All of them hold. It stops at the first that does not, so later guards can rely on earlier ones. */
export function a(...guards: Guard[]): Blend {
  return new Blend("a", guards);
}

/** At least one holds. */
export function any(...guards: Guard[]): Blend {
  return new Blend("any", guards);
}

/** None holds. */
export function non(...guards: Guard[]): Blend {
  return new Blend("non", guards);
}

/** An entity with all these components, even where a predicate has the same name. */
export function has(...components: (string | ComponentType)[]): Blend {
  return new Blend("has", components);
}

/** This value. Arrays and plain objects are compared by content. */
export function equals(value: unknown): Blend {
  return new Blend("equals", [value]);
}

/** The entity with this id. */
export function is(entity: Reference | Entity): Blend {
  return new Blend("is", [entity]);
}

/** What a function guard was made from, if that can be checked as a game loads. */
export interface NamesUsed {
  /** A kind of parameter, such as "entity" or "scene". */
  readonly kind: string;
  readonly names: readonly Reference[];
}

const MADE_BY = Symbol("made by");

interface Labelled {
  [MADE_BY]?: { readonly maker: string; readonly names: readonly Reference[]; readonly kind: string | undefined };
}

export function namesUsedBy(test: object): NamesUsed | undefined {
  const call = (test as Labelled)[MADE_BY];
  return call?.kind === undefined ? undefined : { kind: call.kind, names: call.names };
}

export function labelOf(test: object): string | undefined {
  const call = (test as Labelled)[MADE_BY];
  return call && `${call.maker}(${JSON.stringify(call.names.map(idOf)).slice(1, -1)})`;
}

/** Names a function guard after the call that made it, as `within("bar")`, for traces. */
export function labelled<Test extends Predicate>(
  maker: string,
  names: readonly Reference[],
  test: Test,
  kind?: string,
): Test {
  // Rules make such guards as they run, so the label is not written out until it is shown.
  (test as Labelled)[MADE_BY] = { maker, names, kind };
  return test;
}

/** A `when`. One that `exists` has made knows the keys of its components. */
export type When = Predicate & { readonly awaits?: readonly number[] };

export const whensIn = (when: When | readonly When[] | undefined): readonly When[] =>
  Array.isArray(when) ? when : when === undefined || when === null ? [] : [when as When];

export const anything: Blend = new Blend("a", []);

/** Among named guards: the action has no such noun. */
export const absent: Blend = new Blend("a", ["undefined"]);
