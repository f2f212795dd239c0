// What GOTO and PURLOIN do under `rulewright dev`, which adds this module. It has no grammar, so no player can reach it.
import {
  Backdrop,
  call,
  Door,
  type Entity,
  encloses,
  hook,
  Location,
  type ModuleDefinition,
  move,
  outermost,
  Region,
  Room,
  refuse,
  reveal,
  roomOf,
  rule,
  say,
  text,
  toActor,
  type Verdict,
  world,
} from "rulewright/lib/standard";

const isPlaced = (player: Entity): boolean => player.has(Location);

/** A door or a backdrop is in several rooms, and the first will do. */
function roomWith(target: Entity): Entity | undefined {
  const top = outermost(target);
  const places = (top.maybe(Door) ?? top.maybe(Backdrop))?.to ?? [];
  return roomOf(target) ?? places.map((id) => world.entity(id)).find((place) => place?.has(Room));
}

function goTo(player: Entity, target: Entity): Verdict | undefined {
  const room = roomWith(target);
  if (room === undefined) return refuse(text("{The target} [are] in no room.", { target }));
  move(player, room);
  call("orient", player);
  return undefined;
}

function purloin(player: Entity, thing: Entity): Verdict | undefined {
  const isPlace = [Room, Region, Door, Backdrop].some((kind) => thing.has(kind));
  if (isPlace || thing === player || encloses(thing, player)) {
    return refuse(text("Nobody could carry {the thing} from here.", { thing }));
  }
  reveal(thing);
  move(thing, player, "carried");
  say(toActor(text("Purloined: {the thing}.", { thing })));
  return undefined;
}

const hooks = {
  /** Puts the player in a place, or by a thing, whatever stands in the way. */
  debugGoto: hook("player: entity, target: entity"),
  /** Gives the player a thing, wherever it is. */
  debugPurloin: hook("player: entity, thing: entity"),
};

declare module "rulewright" {
  interface Declarations {
    "rulewright/lib/debugging": typeof hooks;
  }
}

/** It does not require the standard library, so that a game without rooms is left as it is. */
export const Debugging: ModuleDefinition = {
  name: "rulewright:debugging",
  hooks,
  rules: [
    rule.given("debugGoto: to the room", { player: isPlaced }, goTo),
    rule.given("debugPurloin: into the player's hands", { player: isPlaced }, purloin),
  ],
};
