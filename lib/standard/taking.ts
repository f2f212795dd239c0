import {
  a,
  after,
  any,
  anything,
  check,
  type Entity,
  evident,
  given,
  isEntity,
  next,
  non,
  pass,
  priority,
  refuse,
  ruleset,
  say,
  type Verdict,
  when,
} from "rulewright";
import { doing, ensure, first, Likelihood, report, responses, tell } from "rulewright/story";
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
import { Listing, listable } from "./listing.ts";
import { forActor } from "./places.ts";
import { canReach, needsOf, Reach } from "./reach.ts";
import { toAllBut } from "./stock.ts";
import { carries, contentsOf, encloses, holderOf, holds, move, moveBeside, ownerOf, reveal } from "./tree.ts";

export function isFull(holder: Entity, how: How): boolean {
  return holder.has(Capacity) && contentsOf(holder, how).length >= holder.get(Capacity).items;
}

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
  grammar: {
    take: [
      "take/get/carry/hold/grab/remove [things:loose]",
      "pick up [things:loose]",
      "pick [things:loose] up",
      "take/get/remove [things:loose] from/off/in/on (of/inside) [source]",
      "take/get/remove [things:loose] out of [source]",
    ],
    inventory: ["inventory/i/inv", "take inventory"],
  },
})
export class Taking {
  @check("entity", "entity")
  @when((actor: Entity) => isFull(actor, "carried"))
  "take: make room in a holdall"(actor: Entity, thing: Entity): Verdict {
    const stowing = wayToMakeRoom(actor, thing);
    return stowing ? first(actor, "insert", ...stowing) : refuse(says.full({ actor }));
  }

  @given("entity", doing("take"), "array")
  @when(
    (actor: Entity, _: string, [thing]: readonly Entity[]) => isFull(actor, "carried") && !wayToMakeRoom(actor, thing),
  )
  "isUnlisted: taking with full hands"(): boolean {
    return true;
  }

  @check("entity", "entity")
  @evident()
  "take: can't take another's belongings"(actor: Entity, thing: Entity): Verdict {
    const owner = ownerOf(thing);
    return owner && owner !== actor && !encloses(owner, actor) ? refuse(says.theirs({ owner, thing })) : pass;
  }

  @check("entity", Enterable)
  @evident()
  "take: can't take what someone is in"(_: Entity, thing: Entity): Verdict {
    const occupant = contentsOf(thing, "in", "on").find((inside) => inside.has(Person));
    return occupant ? refuse(says.occupied({ thing, occupant })) : pass;
  }

  @check("entity", "immovable")
  @evident()
  "take: can't take what is fixed"(_: Entity, thing: Entity): Verdict {
    return refuse(says.fixed({ thing }));
  }

  @check("entity", "part")
  @evident()
  "take: can't take a part"(_: Entity, thing: Entity): Verdict {
    return refuse(says.part({ thing, whole: holderOf(thing) }));
  }

  @check("entity", Person)
  @evident()
  "take: can't take people"(actor: Entity, thing: Entity): Verdict {
    return refuse(thing === actor ? says.self({ actor }) : says.person({ thing }));
  }

  @check("entity", "entity")
  @when((actor: Entity, thing: Entity) => encloses(thing, actor))
  @evident()
  "take: can't take what one is in"(actor: Entity, thing: Entity): Verdict {
    return refuse(says.enclosing({ actor, thing }));
  }

  @check("entity", "entity")
  @when(holds)
  @evident()
  "take: can't take what is held"(actor: Entity, thing: Entity): Verdict {
    return refuse(says.already({ actor, thing }));
  }

  @given("entity", "entity")
  "take: pick it up"(actor: Entity, thing: Entity): void {
    move(thing, actor, "carried");
  }

  @after("entity", "entity")
  "take: report"(actor: Entity, thing: Entity): Verdict {
    return report(says.done({ actor, thing }));
  }

  @after("entity", any(SpaceUnder, SpaceBehind))
  "take: leave what was under or behind it"(actor: Entity, thing: Entity): Verdict {
    const result = next();
    const things = contentsOf(thing, "under", "behind");
    for (const left of things) {
      reveal(left);
      moveBeside(left, actor);
    }
    if (things.length > 0) say(says.uncovered({ actor, things }));
    return result;
  }

  @check("entity", "string", "array")
  @priority(-1)
  "act: first get in hand what must be held"(actor: Entity, verb: string, nouns: readonly unknown[]): Verdict {
    const needs = needsOf(verb);
    const thing = nouns.find((_, at) => needs[at] === "held");
    return isEntity(thing) ? firstInHand(actor, thing) : pass;
  }

  @given(doing("take"), "entity", "entity", anything, anything)
  @when((_: string, actor: Entity, thing: Entity) => holds(actor, thing))
  "likelihood: not taking what is held"(): number {
    return Likelihood.veryUnlikely;
  }

  @given("string", "entity", "entity", "integer")
  "preference: what is nearest to hand"(verb: string, actor: Entity, thing: Entity, position: number): number {
    // What is only aimed at or spoken of is seldom what one holds.
    if (needsOf(verb)[position] === "scope") return encloses(actor, thing) ? 0 : 1;
    const owner = ownerOf(thing);
    if (owner !== undefined && owner !== actor) return 0;
    if (!canReach(actor, thing)) return 1;
    return carries(actor, thing) ? 4 : owner === actor ? 3 : 2;
  }

  @given(doing("take"), "entity", "portable", "entity")
  "inAll: all that the source holds"(): boolean {
    return true;
  }

  @given(doing("take"), "entity", "loose", "undefined")
  "inAll: not what is out of reach"(_: string, actor: Entity, thing: Entity): boolean {
    return canReach(actor, thing);
  }

  @given("entity")
  "inventory: list what is held"(actor: Entity): void {
    const things = listable(actor, actor, "carried", "worn");
    tell(actor, inventorySays[things.length > 0 ? "list" : "nothing"]({ actor, things }));
  }

  @after("entity")
  "inventory: report"(actor: Entity): Verdict {
    return report(toAllBut(actor, inventorySays.checked({ actor })));
  }
}
