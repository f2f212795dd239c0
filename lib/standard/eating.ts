import { after, check, type Entity, evident, given, non, ruleset } from "rulewright";
import { responses, verb } from "rulewright/story";
import { Edible } from "./components.ts";
import { firstInHand, Taking } from "./taking.ts";
import { banish } from "./tree.ts";

const says = responses("eat", {
  cannot: "{The thing} [aren't] food.",
  done: "{The actor} [eat] {the thing}.",
});

@ruleset({ name: "eating", requires: [Taking], responses: [says] })
export class Eating {
  eat = verb("eat/devour [thing:edible]");

  @check({}) "eat: first get it in hand" = firstInHand;
  @check({ thing: non(Edible) }) @evident() "eat: can only eat food" = says.cannot;
  @given({}) "eat: it is gone" = (_: Entity, thing: Entity) => banish(thing);
  @after({}) "eat: report" = says.done;
}
