// Cutting and cooking.
import {
  a,
  after,
  award,
  check,
  type Entity,
  endStory,
  evident,
  given,
  next,
  non,
  ruleset,
  Taking,
  tx,
  type Verdict,
  verb,
} from "rulewright/lib/standard";
import { Cooked, Cut, food, Ingredient, isCookedRight, isCutRight, PARTICIPLES } from "./food.ts";
import { Blade, Fries, Grills, Roasts } from "./house.ts";

function scorePoint(): Verdict {
  award(1);
  return next();
}

function spoilMeal(): Verdict {
  endStory("That is not what the recipe asks for. You have lost", { won: false });
  return next();
}

@ruleset({
  name: "cutting",
  requires: [Taking],
  components: [Cut, Blade],
  mistakes: [{ line: "cut [text]", reply: "Say how: SLICE, CHOP or DICE." }],
})
export class Cutting {
  slice = verb("slice [thing:food] with [thing:blade]", { needs: ["held", "held"] });
  chop = verb("chop [thing:food] with [thing:blade]", { needs: ["held", "held"] });
  dice = verb("dice [thing:food] with [thing:blade]", { needs: ["held", "held"] });

  @check({ thing: Cut }) @evident() "slice, chop, dice: only once" = "{The thing} [are] cut up already.";
  @check({ other: non(Blade) }) @evident() "slice, chop, dice: needs a blade" = "{The other} [have] no edge.";
  @check({ thing: non(food) }) @evident() "slice, chop, dice: only food" = "{The thing} [are] better left whole.";

  @given({}) "slice: cut it" = (_: Entity, thing: Entity) => tx.set(thing, Cut({ verb: "slice" }));
  @given({}) "chop: cut it" = (_: Entity, thing: Entity) => tx.set(thing, Cut({ verb: "chop" }));
  @given({}) "dice: cut it" = (_: Entity, thing: Entity) => tx.set(thing, Cut({ verb: "dice" }));

  @after({}) "slice: report" = "{The actor} [slice] {the thing}.";
  @after({}) "chop: report" = "{The actor} [chop] {the thing}.";
  @after({}) "dice: report" = "{The actor} [dice] {the thing}.";
  @after({ thing: a(Ingredient, isCutRight) }) "slice, chop, dice: the right cut scores" = scorePoint;
  @after({ thing: a(Ingredient, non(isCutRight)) }) "slice, chop, dice: a wrong cut loses" = spoilMeal;

  @given({ thing: Cut }) "notes: how it is cut" = (thing: Entity) => PARTICIPLES[thing.get(Cut).verb];
}

@ruleset({
  name: "cooking",
  requires: [Taking],
  components: [Cooked, Fries, Roasts, Grills],
  mistakes: [{ line: "cook [text]", reply: "Say how: FRY, ROAST or GRILL." }],
})
export class Cooking {
  fry = verb("fry [thing:food] on/in/with [thing:fries]", { needs: ["held"] });
  roast = verb("roast [thing:food] in/on/with [thing:roasts]", { needs: ["held"] });
  grill = verb("grill [thing:food] on/in/with [thing:grills]", { needs: ["held"] });

  @check({ thing: Cooked }) @evident() "fry, roast, grill: only once" = "{The thing} [are] cooked already.";
  @check({ other: non(Fries) }) @evident() "fry: needs a stove" = "Frying takes a stove.";
  @check({ other: non(Roasts) }) @evident() "roast: needs an oven" = "Roasting takes an oven.";
  @check({ other: non(Grills) }) @evident() "grill: needs a barbecue" = "Grilling takes a barbecue.";
  @check({ thing: non(food) }) @evident() "fry, roast, grill: only food" = "{The thing} [aren't] for cooking.";

  @given({}) "fry: cook it" = (_: Entity, thing: Entity) => tx.set(thing, Cooked({ verb: "fry" }));
  @given({}) "roast: cook it" = (_: Entity, thing: Entity) => tx.set(thing, Cooked({ verb: "roast" }));
  @given({}) "grill: cook it" = (_: Entity, thing: Entity) => tx.set(thing, Cooked({ verb: "grill" }));

  @after({}) "fry: report" = "{The actor} [fry] {the thing} on {the other}.";
  @after({}) "roast: report" = "{The actor} [roast] {the thing} in {the other}.";
  @after({}) "grill: report" = "{The actor} [grill] {the thing} on {the other}.";
  @after({ thing: a(Ingredient, isCookedRight) }) "fry, roast, grill: the right method scores" = scorePoint;
  @after({ thing: a(Ingredient, non(isCookedRight)) }) "fry, roast, grill: a wrong method loses" = spoilMeal;

  @given({ thing: Cooked }) "notes: how it is cooked" = (thing: Entity) => PARTICIPLES[thing.get(Cooked).verb];
}
