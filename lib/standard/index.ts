// A game needs the story layer wherever it needs this library, so one import serves for both.
export * from "rulewright/story";
export { Clothing } from "./clothing.ts";
export * from "./components.ts";
export { create } from "./create.ts";
export { Devices } from "./devices.ts";
export { type Direction, directions } from "./directions.ts";
export { Eating } from "./eating.ts";
export { Entering } from "./entering.ts";
export { Gestures } from "./gestures.ts";
export { Going, type Trip } from "./going.ts";
export { Handling } from "./handling.ts";
export {
  animal,
  backdrop,
  container,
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
} from "./kinds.ts";
export { Listing } from "./listing.ts";
export { Locks } from "./locks.ts";
export { Looking } from "./looking.ts";
export { route, setExit, type Way, wayFrom, waysFrom } from "./map.ts";
export { Opening } from "./opening.ts";
export { People } from "./people.ts";
export { forActor, Places } from "./places.ts";
export { Dropping, Putting } from "./putting.ts";
export { canReach, type Need, Reach } from "./reach.ts";
export { Rooms } from "./rooms.ts";
export { hasLight, inTheDark, Sight, seenBy, sees, thingsInView } from "./sight.ts";
export { Standard } from "./standard.ts";
export { stockVerbs, toOnlookers } from "./stock.ts";
export { System } from "./system.ts";
export { firstInHand, Taking } from "./taking.ts";
export {
  banish,
  becomePlayer,
  carries,
  contentsOf,
  encloses,
  holderOf,
  holds,
  howHeld,
  isHeld,
  move,
  moveBeside,
  ownerOf,
  regionsOf,
  reveal,
  roomOf,
  wears,
  within,
} from "./tree.ts";
export { Wayfinding } from "./wayfinding.ts";
