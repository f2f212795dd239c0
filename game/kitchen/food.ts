// The foods, and what can be done to them.
import { component, type Entity, thing } from "rulewright/lib/standard";
import * as z from "zod";

export const CutVerb = z.enum(["slice", "chop", "dice"]);
export const CookVerb = z.enum(["fry", "roast", "grill"]);
export type CutVerb = z.output<typeof CutVerb>;
export type CookVerb = z.output<typeof CookVerb>;

export const PARTICIPLES: Readonly<Record<CutVerb | CookVerb, string>> = {
  slice: "sliced",
  chop: "chopped",
  dice: "diced",
  fry: "fried",
  roast: "roasted",
  grill: "grilled",
};

/** The recipe calls for this food, prepared in these ways and no others. */
export const Ingredient = component("ingredient", z.object({ cut: CutVerb.optional(), cook: CookVerb.optional() }));
export const Cut = component("cut", z.object({ verb: CutVerb }));
export const Cooked = component("cooked", z.object({ verb: CookVerb }));

export const isCutRight = (one: Entity): boolean => one.get(Ingredient).cut === one.maybe(Cut)?.verb;
export const isCookedRight = (one: Entity): boolean => one.get(Ingredient).cook === one.maybe(Cooked)?.verb;

export const food = thing.kind("food", { edible: true });

export const FOODS = [
  "apple",
  "aubergine",
  "beetroot",
  "cabbage",
  "carrot",
  "cauliflower",
  "courgette",
  "herring",
  "leek",
  "mackerel",
  "mushroom",
  "onion",
  "parsnip",
  "pear",
  "pepper",
  "potato",
  "pumpkin",
  "sausage",
  "tomato",
  "turnip",
].map((name) => food(name, name));

export const meal = thing("meal", "meal", { edible: true, description: "It looks just as the cookbook promised." });
