import type { ComponentType } from "../world/definitions.ts";
import type { Entity } from "../world/entity.ts";

// biome-ignore lint/suspicious/noExplicitAny: the guards beside a predicate decide what reaches it, which no type can follow
export type Predicate = (...values: any[]) => unknown;

/** A condition on one argument: a component, the name of a predicate or component, a function, or a blend. */
export type Guard = ComponentType | string | Predicate | Blend;

export class Blend {
  constructor(
    readonly operator: "a" | "any" | "non" | "has" | "equals" | "is",
    readonly operands: readonly unknown[],
  ) {}
}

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
export function is(entity: string | Entity): Blend {
  return new Blend("is", [entity]);
}

/** Names a function guard after the call that made it, as `within("bar")`, for traces. */
export function labelled<Test extends Predicate>(maker: string, args: readonly string[], test: Test): Test {
  return Object.defineProperty(test, "name", { value: `${maker}(${JSON.stringify(args).slice(1, -1)})` });
}

export const anything: Blend = new Blend("a", []);
