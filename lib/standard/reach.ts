import {
  actingAs,
  attempt,
  check,
  checkName,
  commonTest,
  defineOptions,
  delegate,
  derived,
  type Entity,
  evident,
  given,
  hook,
  isEntity,
  pass,
  refuse,
  ruleset,
  Verdict,
} from "rulewright";
import { declaredVerbs, defineVerbOptions, inScope, responses } from "rulewright/story";
import * as z from "zod";
import { Closed, Distant, Person, Room } from "./components.ts";
import { fixturesOf, hasLight, Sight, sees } from "./sight.ts";
import { encloses, holderOf, holds, howHeld, outermost } from "./tree.ts";

/** What an action needs of a noun. All but "nothing" need it in scope, and "held" takes it first. */
export type Need = "held" | "reach" | "sight" | "scope" | "nothing";

declare module "rulewright" {
  interface RulesetOptions {
    /** By action, for each noun in turn. The default is "reach". */
    readonly needs?: Readonly<Record<string, readonly Need[]>>;
  }
}

declare module "rulewright/story" {
  interface VerbOptions {
    /** What the actor needs of each noun in turn. The default is "reach". */
    readonly needs?: readonly Need[];
    /** With a `reply` or a `refusal`, it is listed for the player only with a person as its first noun. */
    readonly ofPeople?: boolean;
  }
}

const needsSchema = (): z.ZodType => z.array(z.enum(["held", "reach", "sight", "scope", "nothing"]));

defineOptions(() => ({ needs: z.object().catchall(needsSchema()) }));
defineVerbOptions(() => ({ needs: needsSchema(), ofPeople: z.boolean() }));

const needs = derived((modules) => {
  const all = new Map<string, readonly Need[]>();
  for (const { definition } of modules) {
    for (const [name, one] of Object.entries(definition.verbs ?? {})) if (one.needs) all.set(name, one.needs);
    for (const [name, one] of Object.entries(definition.needs ?? {})) all.set(name, one);
  }
  return all;
});

const needsOptions = derived((modules) => modules.filter(({ definition }) => definition.needs));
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

const isShutOff = commonTest(
  (actor: Entity, thing: Entity) => (shutAround(thing, actor) ?? shutAround(actor, thing)) !== undefined,
);

const isInAnotherRoom = commonTest((actor: Entity, thing: Entity) => {
  const [here, there] = [outermost(actor), outermost(thing)];
  return here !== there && !(here.has(Room) && fixturesOf(here).includes(there));
});

function hasAbsentNoun(actor: Entity, verb: string, nouns: readonly unknown[]): boolean {
  return nouns.some(
    (noun, position) =>
      isEntity(noun) && needsOf(verb)[position] !== "nothing" && !sees(actor, noun) && !inScope(actor, noun),
  );
}

/** Every pair of things in a room, for every verb, would bury what a player might really try. */
function isFarFetched(actor: Entity, verb: string, nouns: readonly unknown[]): boolean {
  const { reply, refusal, ofPeople } = declaredVerbs().get(verb) ?? {};
  if ((reply ?? refusal) === undefined) return false;
  const things = nouns.filter(isEntity);
  if (ofPeople && things[0] !== undefined && !things[0].has(Person)) return true;
  return things.length > 1 && !things.some((thing) => holds(actor, thing));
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
  /** Its checks refuse what an actor cannot touch. */
  reach = hook("actor: entity, thing: entity -> boolean");

  @given({}) "reach: unless a check objects" = true;

  @check({ when: isShutOff }) "reach: not through a shut container"(actor: Entity, thing: Entity): Verdict {
    const outer = shutAround(thing, actor);
    return refuse(
      outer
        ? says.shutAway({ thing, barrier: outer })
        : says.shutIn({ actor, thing, barrier: shutAround(actor, thing) }),
    );
  }

  @check({ when: isInAnotherRoom }) "reach: not into another room" = says.far;
  @check({ thing: Distant }) "reach: not to what is distant" = says.far;

  @check({}) @evident() "act: only on what is in reach"(
    actor: Entity,
    verb: string,
    nouns: readonly unknown[],
  ): Verdict {
    for (let position = 0; position < nouns.length; position++) {
      const noun = nouns[position];
      const reached = isEntity(noun) && mustTouch(verb, position) && delegate("reach", actor, noun);
      if (reached instanceof Verdict) return reached;
    }
    return pass;
  }

  @check({ when: (actor, verb) => needsOf(verb).includes("sight") && !hasLight(actor) })
  @evident()
  "act: not by sight in the dark" = says.dark;

  @check({ when: hasAbsentNoun }) "act: only on what is in scope" = says.absent;

  @given({ when: isFarFetched }) "isUnlisted: a verb that only answers, when far-fetched" = true;

  @given({}) "proofread: the verbs that have needs"(): void {
    for (const { name, definition } of needsOptions())
      for (const verb of Object.keys(definition.needs ?? {}))
        checkName("verb", verb, { about: `The needs of module "${name}"` });
  }
}
