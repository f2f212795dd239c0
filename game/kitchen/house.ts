// The rooms and their furniture. They are the same in every task, so that a new task only has to place things.
import { component, container, type Declaration, door, room, supporter, thing } from "rulewright/lib/standard";
import type { CookVerb } from "./food.ts";
import type { Settings } from "./settings.ts";

export const Blade = component("blade");
export const Fries = component("fries");
export const Roasts = component("roasts");
export const Grills = component("grills");

export const knife = thing("knife", "knife", { with: [Blade], description: "It will slice, chop or dice." });
export const cookbook = thing("cookbook", "cookbook", { aka: ["book", "recipe"] });

export const APPLIANCES: Readonly<Record<CookVerb, Declaration>> = {
  fry: thing("stove", "stove", { fixed: true, with: [Fries], description: "It is for frying." }),
  roast: thing("oven", "oven", { fixed: true, with: [Roasts], description: "It is for roasting." }),
  grill: thing("barbecue", "barbecue", { fixed: true, with: [Grills], description: "It is for grilling." }),
};

export const KITCHEN = "kitchen";
export const COUNTER = "counter";

interface RoomPlan {
  readonly name: string;
  readonly surface: string;
  readonly store: string;
  readonly appliances?: readonly Declaration[];
  /** It leads to an earlier room, so the first few rooms always make a whole house. */
  readonly exit?: readonly [direction: string, to: string, door: string];
}

const ROOMS: readonly RoomPlan[] = [
  { name: "Kitchen", surface: COUNTER, store: "fridge", appliances: [APPLIANCES.fry, APPLIANCES.roast] },
  { name: "Pantry", surface: "shelf", store: "crock", exit: ["east", KITCHEN, "white door"] },
  {
    name: "Yard",
    surface: "bench",
    store: "crate",
    appliances: [APPLIANCES.grill],
    exit: ["south", KITCHEN, "green door"],
  },
  { name: "Hall", surface: "table", store: "cupboard", exit: ["north", KITCHEN, "oak door"] },
  { name: "Garden", surface: "wheelbarrow", store: "hamper", exit: ["south", "yard", "gate"] },
  { name: "Parlour", surface: "sofa", store: "cabinet", exit: ["west", "hall", "glass door"] },
  { name: "Shed", surface: "trestle", store: "locker", exit: ["west", "yard", "tin door"] },
  { name: "Cellar", surface: "rack", store: "barrel", exit: ["up", "pantry", "hatch"] },
  { name: "Study", surface: "desk", store: "trunk", exit: ["east", "hall", "red door"] },
  { name: "Porch", surface: "stool", store: "chest", exit: ["north", "hall", "blue door"] },
];

function declareRoom({ name, surface, store, appliances = [], exit }: RoomPlan, settings: Settings): Declaration[] {
  const id = name.toLowerCase();
  const stores = settings.containers ? [container(store, store, { openable: true, fixed: true })] : [];
  const contains = [supporter(surface, surface), ...stores, ...appliances];
  if (exit === undefined) return [room(id, name, { contains })];
  const [direction, to, doorName] = exit;
  const doors = settings.doors ? [door(`${id}-door`, doorName)] : [];
  return [room(id, name, { contains, exits: { [direction]: { to, via: doors[0] } } }), ...doors];
}

export function declareHouse(settings: Settings): Declaration[] {
  return ROOMS.slice(0, settings.rooms).flatMap((plan) => declareRoom(plan, settings));
}
