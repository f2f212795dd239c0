import {
  actingAs,
  attempt,
  call,
  check,
  defineOptions,
  delegate,
  derived,
  type Entity,
  evident,
  given,
  isEntity,
  pass,
  refuse,
  ruleset,
  Verdict,
} from "rulewright";
import { responses } from "rulewright/story";
import * as z from "zod";
import { Closed, Distant, Room } from "./components.ts";
import { fixturesOf, hasLight, Sight, sees } from "./sight.ts";
import { encloses, holderOf, howHeld, outermost } from "./tree.ts";

/** What an action needs of a noun. All but "nothing" need it in scope, and "held" takes it first. */
export type Need = "held" | "reach" | "sight" | "scope" | "nothing";

declare module "rulewright" {
  interface RulesetOptions {
    /** By action, for each noun in turn. The default is "reach". */
    readonly needs?: Readonly<Record<string, readonly Need[]>>;
  }
  interface Signatures {
    /** Its checks refuse what an actor cannot touch. */
    reach(actor: Entity, thing: Entity): boolean;
  }
}

defineOptions(() => ({ needs: z.object().catchall(z.array(z.enum(["held", "reach", "sight", "scope", "nothing"]))) }));

const needs = derived(
  (modules) => new Map(modules.flatMap(({ definition }) => Object.entries(definition.needs ?? {}))),
);
const USUAL: readonly Need[] = [];

export const needsOf = (verb: string): readonly Need[] => needs().get(verb) ?? USUAL;

export function mustTouch(verb: string, position: number): boolean {
  const need = needsOf(verb)[position];
  return need === undefined || need === "reach" || need === "held";
}

export function canReach(actor: Entity, thing: Entity): boolean {
  return actingAs(actor, () => attempt("reach", actor, thing).ok);
}

/** The outermost shut container that holds `inner` and not `other`. */
function shutAround(inner: Entity, other: Entity): Entity | undefined {
  let barrier: Entity | undefined;
  for (let thing = inner, holder = holderOf(thing); holder !== undefined; thing = holder, holder = holderOf(thing)) {
    if (holder.has(Closed) && howHeld(thing) === "in" && holder !== other && !isInside(other, holder)) barrier = holder;
  }
  return barrier;
}

function isInside(thing: Entity, container: Entity): boolean {
  let inner = thing;
  for (let holder = holderOf(inner); holder !== undefined && holder !== container; holder = holderOf(inner))
    inner = holder;
  return encloses(container, inner) && howHeld(inner) === "in";
}

const says = responses("reach", {
  absent: "{The actor} [see] nothing like that here.",
  dark: "It [are] too dark for that.",
  far: "{The thing} [are] too far away.",
  shutAway: "{The thing} [are] shut inside {the barrier}.",
  shutIn: "{The actor} [can't] reach {the thing} from inside {the barrier}.",
});

/** What every action needs before its own rules have their say: presence, then light, then reach. */
@ruleset({ name: "reach", requires: [Sight], responses: [says] })
export class Reach {
  @given("entity", "entity")
  "reach: unless a check objects"(): boolean {
    return true;
  }

  @check("entity", "entity")
  "reach: not through a shut container"(actor: Entity, thing: Entity): Verdict {
    const outer = shutAround(thing, actor);
    if (outer) return refuse(says.shutAway({ thing, barrier: outer }));
    const barrier = shutAround(actor, thing);
    return barrier ? refuse(says.shutIn({ actor, thing, barrier })) : pass;
  }

  @check("entity", "entity")
  "reach: not into another room"(actor: Entity, thing: Entity): Verdict {
    const [here, there] = [outermost(actor), outermost(thing)];
    return here === there || (here.has(Room) && fixturesOf(here).includes(there)) ? pass : refuse(says.far({ thing }));
  }

  @check("entity", Distant)
  "reach: not to what is distant"(_: Entity, thing: Entity): Verdict {
    return refuse(says.far({ thing }));
  }

  @check("entity", "string", "array")
  @evident()
  "act: only on what is in reach"(actor: Entity, verb: string, nouns: readonly unknown[]): Verdict {
    for (const [position, noun] of nouns.entries()) {
      const reached = isEntity(noun) && mustTouch(verb, position) && delegate("reach", actor, noun);
      if (reached instanceof Verdict) return reached;
    }
    return pass;
  }

  @check("entity", "string", "array")
  @evident()
  "act: not by sight in the dark"(actor: Entity, verb: string): Verdict {
    return needsOf(verb).includes("sight") && !hasLight(actor) ? refuse(says.dark()) : pass;
  }

  @check("entity", "string", "array")
  "act: only on what is in scope"(actor: Entity, verb: string, nouns: readonly unknown[]): Verdict {
    const isAbsent = (noun: unknown, position: number): boolean =>
      isEntity(noun) &&
      needsOf(verb)[position] !== "nothing" &&
      !sees(actor, noun) &&
      !call("scope", actor)?.includes(noun);
    return nouns.some(isAbsent) ? refuse(says.absent({ actor })) : pass;
  }
}
