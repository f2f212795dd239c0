// What the libraries of the physical world ask of each other.
import { type Entity, fact, hook, type ModuleDefinition, Observer, type Speech, stackedHook } from "rulewright";
import { banish, contentsOf, holderOf, howHeld, move, outermost, Person, reveal } from "rulewright/lib/standard";
import * as z from "zod";
import { Health } from "./bodies.ts";

export type Sense = "sight" | "sound" | "smell";

/** A light, a sound or a smell that something is giving off. */
export interface Emission {
  readonly source: Entity;
  /** A noun phrase, such as "a slow ticking". */
  readonly what: Speech;
  /** How many rooms away it can be made out. */
  readonly carries: number;
  /** It is noticed without listening or sniffing for it. */
  readonly obvious: boolean;
}

/** `by` is whoever lit it. */
export const CaughtFire = fact("caughtFire", z.object({ thing: z.string(), by: z.string().optional() }), { keep: 100 });
/** Liquid came into the world, from something that `supplies` it or, with no `source`, as rain. */
export const LiquidDrawn = fact(
  "liquidDrawn",
  z.object({ source: z.string().optional(), liquid: z.string(), amount: z.int().positive() }),
  { keep: 100 },
);

/** Takes a thing off-stage with its parts. What they held is left where it was, and any but players is given to `tellOf`. */
export function breakUp(thing: Entity, tellOf: (left: Entity[]) => void): void {
  const [holder, how] = [holderOf(thing), howHeld(thing)];
  const heldBy = (one: Entity): Entity[] =>
    contentsOf(one).flatMap((inner) => (howHeld(inner) === "part" ? heldBy(inner) : [inner]));
  const things = heldBy(thing);
  if (holder === undefined) return;
  for (const inner of things) {
    // Nobody can be carried, so whoever was inside lands on the floor.
    if (inner.has(Person) || inner.has(Health)) move(inner, outermost(holder));
    else move(inner, holder, how === "worn" || how === "part" ? undefined : how);
    if (how !== "under" && how !== "behind") reveal(inner);
  }
  const left = things.filter((one) => !one.has(Observer));
  if (left.length > 0) tellOf(left);
  banish(thing);
}

const hooks = {
  /** The liquid that can be drawn from a thing without end, as from a well. */
  supplies: hook("thing: entity -> string"),
  /** Weight that a thing has besides its own and that of the things it holds. */
  extraWeight: stackedHook("thing: entity -> number"),
  /** Its checks refuse to let a thing grow heavier by so much. */
  bear: hook("thing: entity, weight: number -> boolean"),
  /** Whether a thing is more than an actor can pull along behind them. */
  isTooHeavyToDrag: hook("thing: entity, actor: entity -> boolean"),
  /** What a journey would bring along, besides what is carried, ridden or pushed. */
  inTow: stackedHook("actor: entity, to: entity, trip: Trip -> entity[]"),
  /** The things that fire can pass to from a thing. */
  touching: stackedHook("thing: entity -> entity[]"),
  /** All that is being given off, anywhere, for the sense "sight", "sound" or "smell". */
  emissions: stackedHook("sense: string -> Emission[]"),
};

export const Physics: ModuleDefinition = {
  name: "physics",
  hooks,
  facts: [CaughtFire, LiquidDrawn],
  idsIn: { caughtFire: "values", liquidDrawn: "none", "liquidDrawn.source": "values" },
};

declare module "rulewright" {
  interface Declarations {
    "rulewright/lib/vocabulary": typeof hooks;
  }
  interface KindTypes {
    Emission: Emission;
  }
}
