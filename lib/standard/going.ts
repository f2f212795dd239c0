import {
  after,
  call,
  check,
  delegate,
  type Entity,
  evident,
  given,
  hook,
  next,
  non,
  Observer,
  pass,
  refuse,
  ruleset,
  say,
  type Verdict,
} from "rulewright";
import {
  act,
  actionVariables,
  currentAction,
  responses,
  storyEnding,
  tell,
  text,
  textFor,
  verb,
} from "rulewright/story";
import { Door, Pushable, Room, Vehicle } from "./components.ts";
import { directions } from "./directions.ts";
import { type OpenWay, type Way, wayFrom, waysFrom } from "./exits.ts";
import { firstOpen, Opening } from "./opening.ts";
import { Rooms } from "./rooms.ts";
import { hasLight } from "./sight.ts";
import { toAllBut } from "./stock.ts";
import { encloses, holderOf, howHeld, move, outermost } from "./tree.ts";

export interface Trip {
  readonly direction: string;
  readonly door: Entity | undefined;
  readonly vehicle: Entity | undefined;
  readonly pushing: Entity | undefined;
}

const wayFor = (actor: Entity, direction: string): Way | undefined => wayFrom(outermost(actor), direction);

export const isSecret = ({ door }: Way, actor: Entity): boolean =>
  door !== undefined && call("isHidden", door, actor) === true;

export function vehicleOf(actor: Entity): Entity | undefined {
  const holder = holderOf(actor);
  return holder?.has(Vehicle) && holderOf(holder)?.has(Room) ? holder : undefined;
}

const says = responses("go", {
  noWay: "There [are] no way {direction} from here.{if ways} {The actor} [can] go {either ways}.{/if}",
  enclosed: "{The actor} [would] have to get out of {the holder} first.",
  leaves: "{The actor} [go] {direction}{if vehicle} {how} {the vehicle}{/if}{if pushing}, pushing {the pushing}{/if}.",
  arrives: "{The actor} [arrive] {from}{if vehicle} {how} {a vehicle}{/if}{if pushing}, pushing {a pushing}{/if}.",
  pushed: "{The actor} [push] {the pushing} {direction}.",
});

const pushSays = responses("pushTo", {
  cannot: "{The thing} [can't] be pushed from place to place.",
  vertical: "{The thing} [can't] be pushed up or down.",
  inside: "{The actor} [can't] push {the thing} anywhere from where {they actor} [are].",
});

@ruleset({ name: "going", requires: [Rooms, Opening], responses: [says, pushSays] })
export class Going {
  go = verb(["go/walk/run/climb/head (to) [direction]", "[direction]"]);

  @check({}) "go: first open the door"(actor: Entity, direction: string): Verdict | undefined {
    const door = wayFor(actor, direction)?.door;
    return door && firstOpen(actor, door);
  }

  @check({}) @evident() "go: can't walk while in or on something"(actor: Entity): Verdict {
    const holder = holderOf(actor);
    return !holder || holder.has(Room) || vehicleOf(actor) ? pass : refuse(says.enclosed({ actor, holder }));
  }

  @check({}) "go: not a blocked way, or none in the dark"(actor: Entity, direction: string): Verdict {
    const way = wayFor(actor, direction);
    if (way?.blocked !== undefined) return refuse(text(way.blocked, { actor }));
    return way && !isSecret(way, actor) ? pass : refuse(says.noWay({ actor, direction, ways: [] }));
  }

  @check({}) @evident() "go: needs a way"(actor: Entity, direction: string): Verdict {
    const way = wayFor(actor, direction);
    if ((way && !isSecret(way, actor)) || !hasLight(actor)) return pass;
    return refuse(says.noWay({ actor, direction, ways: visibleWays(actor).map((one) => one.direction) }));
  }

  @given({}) "go: travel"(actor: Entity, direction: string): unknown {
    const { to, door } = wayFor(actor, direction) ?? {};
    const pushing = actionVariables().pushing as Entity | undefined;
    return to
      ? delegate("travel", actor, outermost(actor), to, { direction, door, vehicle: vehicleOf(actor), pushing })
      : pass;
  }

  @given({ thing: Door }) "particulars: the way that a door leads" = (door: Entity, speaker: Entity) =>
    visibleWays(speaker).find((way) => way.door === door)?.direction ?? pass;

  @after({ actor: Observer }) "go: describe the new room"(actor: Entity): Verdict {
    say("");
    if (!currentAction()?.isQuiet && storyEnding() === undefined) call("describeRoom", actor, true);
    return next();
  }

  /** A few words on a danger that an actor can see along a way, for EXITS and for a page's exits and map. */
  wayWarning = hook("actor: entity, direction: direction, to: entity -> Speech");

  /** The journey itself, once `go` has found a way. Rules about going from, to, through or by belong here. */
  travel = hook("actor: entity, from: entity, to: entity, trip: Trip");

  @given({})
  "travel: move, seen off and seen in"(actor: Entity, origin: Entity, to: Entity, trip: Trip): void {
    const { direction, door, vehicle, pushing } = trip;
    const opposite = directions().get(direction)?.opposite as string;
    const from = directions().get(opposite)?.from ?? `from the ${opposite}`;
    const slots = { actor, direction, door, vehicle, pushing, how: howHeld(actor), from };
    const isSeen = !currentAction()?.isQuiet;
    // One who can see both rooms is told once: of the arrival if it is where they are, and otherwise of the leaving.
    const [leaving, told] = [toAllBut(actor, says.leaves(slots)), [] as unknown[]];
    if (isSeen)
      say((observer) => {
        if (observer && to !== origin && outermost(observer) === to && hasLight(observer)) return undefined;
        const words = leaving(observer);
        if (words && to !== origin) told.push(observer);
        return words;
      });
    if (isSeen && pushing) tell(actor, says.pushed(slots));
    move(vehicle ?? actor, to, "in");
    if (pushing) move(pushing, to, "in");
    const arrival = toAllBut(actor, says.arrives(slots));
    if (isSeen)
      say((observer) =>
        observer && (told.includes(observer) || encloses(vehicle ?? pushing ?? actor, observer))
          ? undefined
          : arrival(observer),
      );
  }

  pushTo = verb("push/move/shift/roll [thing:pushable] (to) [direction]");

  @check({ direction: ["up", "down"] }) @evident() "pushTo: not up or down" = pushSays.vertical;

  @check({ when: (actor, thing) => holderOf(actor) !== holderOf(thing) || !holderOf(actor)?.has(Room) })
  "pushTo: both must be on the floor" = pushSays.inside;

  @check({ thing: non(Pushable) }) @evident() "pushTo: needs something pushable" = pushSays.cannot;

  @given({}) "pushTo: go, with it"(actor: Entity, thing: Entity, direction: string): Verdict | undefined {
    actionVariables().pushing = thing;
    return act(actor, "go", direction);
  }
}

/** The ways out that an actor could know of: not those through a door that is hidden from them. */
export function visibleWays(actor: Entity, room = outermost(actor)): OpenWay[] {
  return waysFrom(room).filter((way) => !isSecret(way, actor));
}

export const warningOf = (actor: Entity, direction: string, to: Entity): string =>
  textFor(actor, call("wayWarning", actor, direction, to) ?? "");
