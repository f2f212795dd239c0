// One import serves for a whole game.
export * from "rulewright";
export * from "rulewright/story";
export { Appeals } from "./appeal.ts";
export { Brevity } from "./brevity.ts";
export { Clothing } from "./clothing.ts";
export { CommonVerbs } from "./common-verbs.ts";
export * from "./components.ts";
export { Conversation, Discussed, isQuestion, withAddressee } from "./conversation.ts";
export { create, createAnother } from "./create.ts";
export type { StandardDeclarations } from "./declarations.ts";
export { Devices } from "./devices.ts";
export { type Direction, directions } from "./directions.ts";
export { Eating } from "./eating.ts";
export { Entering } from "./entering.ts";
export { type OpenWay, route, setExit, type Way, wayFrom, waysFrom } from "./exits.ts";
export { Gestures } from "./gestures.ts";
export { Going, type Trip, visibleWays } from "./going.ts";
export { Handling } from "./handling.ts";
export {
  animal,
  backdrop,
  container,
  copies,
  type Declaration,
  device,
  door,
  holdall,
  type Kind,
  man,
  person,
  player,
  type RoomOptions,
  region,
  room,
  scenery,
  supporter,
  type ThingOptions,
  thing,
  vehicle,
  woman,
  you,
} from "./kinds.ts";
export { hasVisited, noteVisit } from "./knowledge.ts";
export { Listing, mention } from "./listing.ts";
export { keyWith, Locks } from "./locks.ts";
export { Looking } from "./looking.ts";
export { type Links, links } from "./many-to-many.ts";
export { firstOpen, Opening } from "./opening.ts";
export { People } from "./people.ts";
export { Phrasings } from "./phrasings.ts";
export { forActor, Places } from "./places.ts";
export { Dropping, Putting } from "./putting.ts";
export { canReach, type Need, Reach } from "./reach.ts";
export { Rooms } from "./rooms.ts";
export { Updates } from "./save-repairs.ts";
export { toThoseIn } from "./shared/readers.ts";
export { hasLight, horizonOf, inTheDark, Sight, seenBy, sees, thingsInView } from "./sight.ts";
export { Standard } from "./standard.ts";
export { stockVerbs } from "./stock.ts";
export { System } from "./system.ts";
export { firstInHand, occupantOf, Taking } from "./taking.ts";
export {
  banish,
  becomePlayer,
  carries,
  contentsOf,
  encloses,
  having,
  holderOf,
  holds,
  howHeld,
  isHeld,
  move,
  moveBeside,
  outermost,
  ownerOf,
  regionsOf,
  reveal,
  roomOf,
  wears,
  within,
} from "./tree.ts";
export { Viewing } from "./view.ts";
export { stepToward, Wayfinding } from "./wayfinding.ts";
