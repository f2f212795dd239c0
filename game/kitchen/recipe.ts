// Reading the recipe, gathering what it calls for, and making and eating the meal.
import {
  a,
  after,
  award,
  banish,
  before,
  check,
  component,
  Eating,
  type Entity,
  endStory,
  evident,
  given,
  Handled,
  Looking,
  move,
  nameOf,
  next,
  non,
  ruleset,
  tx,
  type Verdict,
  verb,
  within,
  world,
} from "rulewright/lib/standard";
import { Ingredient, isCookedRight, isCutRight, meal } from "./food.ts";
import { COUNTER, cookbook, KITCHEN } from "./house.ts";

/** On the cookbook, once the player knows the recipe. */
export const Studied = component("studied");
/** On the meal, once it is made. */
export const Prepared = component("prepared");

const isInKitchen = within(KITCHEN);
const isReady = (one: Entity): boolean => one.has(Handled) && isInKitchen(one) && isCutRight(one) && isCookedRight(one);

function recipeText(): string {
  const ingredients = world.query(Ingredient);
  const directions = ingredients.flatMap((one) => {
    const { cut, cook } = one.get(Ingredient);
    return [cut, cook].flatMap((verb) => (verb ? `${verb} the ${nameOf(one)}` : []));
  });
  return [
    "Ingredients:",
    ...ingredients.map((one) => `- ${nameOf(one)}`),
    "Directions:",
    ...[...directions, "prepare the meal in the kitchen"].map((direction) => `- ${direction}`),
  ].join("\n");
}

@ruleset({ name: "recipe", requires: [Looking, Eating], components: [Ingredient, Studied, Prepared] })
export class Recipe {
  @given({ thing: cookbook }) "description: the recipe" = recipeText;

  @after({ thing: a(cookbook, non(Studied)) }) "examine: learning the recipe"(_: Entity, book: Entity): Verdict {
    tx.set(book, Studied());
    return next();
  }

  @before({ thing: a(Ingredient, non(Handled)) }) "take: finding an ingredient scores"(): Verdict {
    award(1);
    return next();
  }

  prepare = verb(["prepare meal", "prepare/make (the) (meal)"], { doing: "preparing the meal" });

  @check({ when: () => !world.query(Ingredient).every(isReady) }) "prepare: needs every ingredient ready" =
    "You must first gather all the ingredients here, cut and cooked as the recipe says.";
  @check({ when: () => !cookbook().has(Studied) }) @evident() "prepare: needs the recipe" =
    "You have not read the recipe.";
  @check({ actor: non(isInKitchen) }) @evident() "prepare: only in the kitchen" = "That is a job for the kitchen.";
  @check({ when: () => meal().has(Prepared) }) @evident() "prepare: only once" = "The meal is made already.";

  @given({}) "prepare: turn the ingredients into the meal"(): void {
    world.query(Ingredient).forEach(banish);
    tx.set(meal(), Prepared());
    move(meal(), world.require(COUNTER));
    award(1);
  }

  @after({}) "prepare: report" = "{The actor} [prepare] the meal, and [set] it on the counter.";

  @after({ thing: Ingredient }) "eat: eating an ingredient loses"(): Verdict {
    endStory("The recipe needed that. You have lost", { won: false });
    return next();
  }

  @after({ thing: meal }) "eat: eating the meal wins"(): Verdict {
    award(1);
    endStory("You have won", { won: true });
    return next();
  }
}
