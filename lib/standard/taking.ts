import {
  a,
  absent,
  after,
  anything,
  call,
  check,
  type Entity,
  evident,
  given,
  hook,
  isEntity,
  isNeeded,
  next,
  non,
  pass,
  priority,
  refuse,
  ruleset,
  say,
  type Verdict,
} from "rulewright";
import { ensure, first, Likelihood, list, report, responses, tell, verb } from "rulewright/story";
import {
  Capacity,
  Closed,
  Enterable,
  Fixed,
  Holdall,
  type How,
  Person,
  Scenery,
  SpaceBehind,
  SpaceUnder,
  Undescribed,
} from "./components.ts";
import { Listing, shownIn } from "./listing.ts";
import { forActor } from "./places.ts";
import { canReach, needsOf, Reach } from "./reach.ts";
import { toAllBut } from "./stock.ts";
import { carries, contentsOf, encloses, holderOf, holds, howHeld, move, moveBeside, ownerOf, reveal } from "./tree.ts";

export function isFull(holder: Entity, how: How): boolean {
  return holder.has(Capacity) && contentsOf(holder, how).length >= holder.get(Capacity).items;
}

/** Someone who has got in or on a thing, or anything that would be lifted with it. A bird in a cage is only contents. */
export function occupantOf(thing: Entity): Entity | undefined {
  for (const inner of contentsOf(thing, "in", "on", "part")) {
    const occupant = inner.has(Person) && thing.has(Enterable) && howHeld(inner) !== "part" ? inner : occupantOf(inner);
    if (occupant) return occupant;
  }
  return undefined;
}

const hasFullHands = a(Capacity, (actor: Entity) => isFull(actor, "carried"));

function wayToMakeRoom(actor: Entity, thing: Entity | undefined): [spare: Entity, bag: Entity] | undefined {
  const bag = contentsOf(actor).find((one) => one.has(Holdall) && !one.has(Closed) && !isFull(one, "in"));
  const spare = contentsOf(actor, "carried").find((one) => !one.has(Holdall) && !(thing && encloses(one, thing)));
  return bag && spare && [spare, bag];
}

/** For a check to return: gets a thing into the actor's hand, by taking it or taking it off, and goes on. */
export function firstInHand(actor: Entity, thing: Entity): Verdict {
  return ensure(() => carries(actor, thing), actor, holds(actor, thing) ? "doff" : "take", thing);
}

const says = responses("take", {
  fixed: "{The thing} [can't] be carried off.",
  part: "{The thing} [are] part of {the whole}.",
  person: "{The thing} [wouldn't] care to be picked up.",
  self: "{The actor} [can't] lift {themselves actor}.",
  theirs: "{The owner} [have] {the thing}, and [keep] hold of {them thing}.",
  enclosing: "{The actor} [would] have to get clear of {the thing} first.",
  occupied: "{The thing} [are] too heavy, with {the occupant} there.",
  already: "{The actor} [have] {the thing} already.",
  full: "{The actor} [can't] carry any more.",
  done: "{The actor} [take] {the thing}.",
  uncovered: "That [uncover] {a things}.",
});

/** For a check to return, ahead of `firstInHand`: refuses what plainly could never be in hand. */
export function unlessPortable(actor: Entity, thing: Entity): Verdict {
  const isRooted = thing.has(Fixed) || thing.has(Scenery) || thing.has(Person);
  return isRooted && !holds(actor, thing) ? refuse(says.fixed({ thing })) : pass;
}

const inventorySays = responses("inventory", {
  list: "{The actor} [have]:\n{lines things}",
  tall: "{The actor} [have]:\n{list}",
  wide: "{The actor} [have] {list}.",
  nothing: "{The actor} [are] empty-handed.",
  checked: "{The actor} [go] through {their actor} things.",
});

@ruleset({
  name: "taking",
  requires: [Reach, Listing],
  responses: [says, inventorySays],
  predicates: {
    loose: a(
      "portable",
      non(Undescribed),
      forActor((actor, thing) => !ownerOf(thing) && !encloses(thing, actor)),
    ),
  },
})
export class Taking {
  take = verb([
    "take/get/carry/hold/grab/remove [things:loose]",
    "pick up [things:loose]",
    "pick [things:loose] up",
    "take/get/remove [things:loose] from/off/in/on (of/inside) [source]",
    "take/get/remove [things:loose] out of [source]",
  ]);

  @check({ actor: hasFullHands }) "take: make room in a holdall"(actor: Entity, thing: Entity): Verdict {
    const stowing = wayToMakeRoom(actor, thing);
    return stowing ? first(actor, "insert", ...stowing) : refuse(says.full({ actor }));
  }

  @given({ actor: hasFullHands, verb: "take", when: (actor, _, [thing]) => !wayToMakeRoom(actor, thing as Entity) })
  "isUnlisted: taking with full hands" = true;

  @check({}) @evident() "take: can't take another's belongings"(actor: Entity, thing: Entity): Verdict {
    const owner = ownerOf(thing);
    return owner && owner !== actor && !encloses(owner, actor) ? refuse(says.theirs({ owner, thing })) : pass;
  }

  @check({ thing: occupantOf }) @evident() "take: can't take what someone is in"(
    _: Entity,
    thing: Entity,
  ): Verdict | undefined {
    const occupant = occupantOf(thing);
    return occupant && refuse(says.occupied({ thing, occupant }));
  }

  @check({ thing: "immovable" }) @evident() "take: can't take what is fixed" = says.fixed;

  @check({ thing: "part" }) @evident() "take: can't take a part" = (_: Entity, thing: Entity) =>
    refuse(says.part({ thing, whole: holderOf(thing) }));

  @check({ thing: Person }) @evident() "take: can't take people" = (actor: Entity, thing: Entity) =>
    refuse(thing === actor ? says.self({ actor }) : says.person({ thing }));

  @check({ when: (actor, thing) => encloses(thing, actor) }) @evident() "take: can't take what one is in" =
    says.enclosing;
  @check({ when: holds }) @evident() "take: can't take what is held" = says.already;
  @given({}) "take: pick it up" = (actor: Entity, thing: Entity) => move(thing, actor, "carried");
  @after({}) "take: report" = says.done;

  @after({ thing: [SpaceUnder, SpaceBehind] }) "take: leave what was under or behind it"(
    actor: Entity,
    thing: Entity,
  ): Verdict {
    const result = next();
    const things = contentsOf(thing, "under", "behind");
    for (const left of things) {
      reveal(left);
      moveBeside(left, actor);
    }
    if (things.length > 0) say(says.uncovered({ actor, things }));
    return result;
  }

  @check({}) @priority(-1) "act: first get in hand what must be held"(
    actor: Entity,
    action: string,
    nouns: readonly unknown[],
  ): Verdict {
    const needs = needsOf(action);
    const thing = nouns.find((_, at) => needs[at] === "held");
    return isEntity(thing) ? firstInHand(actor, thing) : pass;
  }

  @given({ verb: "take", when: (_, actor, thing) => holds(actor, thing) })
  "likelihood: not taking what is held" = Likelihood.veryUnlikely;

  @given({}) "preference: what is nearest to hand"(
    action: string,
    actor: Entity,
    thing: Entity,
    position: number,
  ): number {
    // What is only aimed at or spoken of is seldom what one holds.
    if (needsOf(action)[position] === "scope") return encloses(actor, thing) ? 0 : 1;
    const owner = ownerOf(thing);
    if (owner !== undefined && owner !== actor) return 0;
    if (!canReach(actor, thing)) return 1;
    return carries(actor, thing) ? 4 : owner === actor ? 3 : 2;
  }

  @given({ verb: "take", thing: "portable", source: anything }) "inAll: all that the source holds" = true;

  @given({ verb: "take", thing: "loose", source: absent })
  "inAll: not what is out of reach" = (_: string, actor: Entity, thing: Entity) => canReach(actor, thing);

  inventory = verb(["inventory/i/inv", "take inventory"], { doing: "taking inventory" });
  /** How INVENTORY lists things, as the options of `list`. It is tall, unless this says otherwise. */
  inventoryStyle = hook("actor: entity -> ListOptions");

  @given({}) "inventory: list what is held"(actor: Entity): void {
    if (!isNeeded()) return;
    const things = shownIn(actor, actor, "carried", "worn");
    const style = call("inventoryStyle", actor);
    const { tall = true } = style ?? {};
    const response = things.length === 0 ? "nothing" : style === undefined ? "list" : tall ? "tall" : "wide";
    tell(actor, inventorySays[response]({ actor, things, list: style && list(things, { ...style, tall }) }));
  }

  @after({}) "inventory: report" = (actor: Entity) => report(toAllBut(actor, inventorySays.checked({ actor })));
}
