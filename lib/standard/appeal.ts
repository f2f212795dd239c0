import { type ComponentType, type Entity, given, isEntity, ruleset } from "rulewright";
import { declaredVerbs } from "rulewright/story";
import { Closed, Container, Door, Enterable, Lockable, Person, Scenery, Supporter, Writing } from "./components.ts";
import { Reach } from "./reach.ts";
import { holderOf, holds } from "./tree.ts";

type Appeal = (actor: Entity, thing: Entity, other: Entity) => number | boolean;

const putting =
  (suitable: ComponentType): Appeal =>
  (actor, thing, other) =>
    holds(actor, thing) && other.has(suitable) && !other.has(Closed) && 2.5;

/** These go only by what can be seen. What is plainly futile is left to the evident checks. */
const APPEALS: Readonly<Record<string, number | Appeal>> = {
  go: 9,
  take: 8,
  open: 7,
  switchOn: 6,
  read: (_, thing) => thing.has(Writing) && 6,
  examine: (_, thing) => (thing.has(Scenery) ? 4 : 6),
  askAbout: (_, thing) => thing.has(Person) && 5,
  consult: 5,
  talk: 5,
  exit: (actor) => holderOf(actor)?.has(Enterable) === true && 5,
  eat: 4,
  wear: 4,
  enter: (_, thing) => thing.has(Enterable) && !thing.has(Door) && 4,
  unlock: (actor, thing, key) => thing.has(Lockable) && thing.has(Closed) && (key ? holds(actor, key) && 3 : 4),
  look: 3,
  inventory: 3,
  wait: (_, duration) => duration === undefined && 3,
  switchOff: 3,
  give: (actor, thing) => holds(actor, thing) && 2.5,
  insert: putting(Container),
  putOn: putting(Supporter),
  drop: (actor, thing) => holds(actor, thing) && 2,
  close: 2,
  doff: 2,
};

/** Other ways of saying those, and what is seldom worth a turn. */
const UNAPPEALING = new Set(
  "askFor exits find getOff goTo lock lookBehind lookToward lookUnder pushTo putBehind putUnder search show takeFrom throwAt throwToward toggle waitUntil".split(
    " ",
  ),
);

/** The order of the player's short list of actions. */
@ruleset({ name: "appeal", requires: [Reach] })
export class Appeals {
  @given({}) "appeal: by the verb, and by what can be seen"(
    actor: Entity,
    verb: string,
    nouns: readonly unknown[],
  ): number {
    if (nouns.includes(actor)) return 0;
    const [thing, other] = nouns as [Entity, Entity];
    const appeal = Object.hasOwn(APPEALS, verb) ? APPEALS[verb] : undefined;
    if (appeal !== undefined) return typeof appeal === "number" ? appeal : Number(appeal(actor, thing, other));
    const { reply, refusal } = declaredVerbs().get(verb) ?? {};
    if ((reply ?? refusal) !== undefined || UNAPPEALING.has(verb)) return 0;
    const things = nouns.filter(isEntity);
    if (things.some((one) => one.has(Scenery))) return 0;
    return things.length === 0 ? 3 : Number(things.length === 1 || things.some((one) => holds(actor, one)));
  }
}
