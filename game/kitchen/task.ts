// Draws a task from the game's seed.
import { Container, type Entity, move, Room, random, Supporter, tx, within, world, you } from "rulewright/lib/standard";
import { CookVerb, CutVerb, FOODS, Ingredient } from "./food.ts";
import { APPLIANCES, COUNTER, cookbook, KITCHEN, knife } from "./house.ts";
import type { Settings } from "./settings.ts";

/** Chooses the recipe, and places the foods, the knife, the cookbook and the player. */
export function drawTask({ ingredients, distractors, cutting, cooking }: Settings): void {
  const places: Entity[] = [...world.query(Supporter), ...world.query(Container)];
  // A small house has no barbecue.
  const methods = CookVerb.options.filter((verb) => world.entity(APPLIANCES[verb].id));
  const foods = random.shuffle(FOODS).slice(0, ingredients + distractors);
  for (const food of foods.slice(0, ingredients)) {
    const cut = cutting ? random.pick(CutVerb.options) : undefined;
    const cook = cooking ? random.pick(methods) : undefined;
    tx.set(food(), Ingredient({ cut, cook }));
  }
  for (const food of foods) move(food(), random.pick(places));
  move(knife(), random.pick(places.filter(within(KITCHEN))));
  move(cookbook(), world.require(COUNTER));
  move(you(), random.pick(world.query(Room)));
}
