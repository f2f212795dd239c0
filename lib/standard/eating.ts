import { after, check, type Entity, evident, given, non, refuse, ruleset, type Verdict } from "rulewright";
import { report, responses } from "rulewright/story";
import { Edible } from "./components.ts";
import { firstInHand, Taking } from "./taking.ts";
import { banish } from "./tree.ts";

const says = responses("eat", {
  cannot: "{The thing} [aren't] food.",
  done: "{The actor} [eat] {the thing}.",
});

@ruleset({ name: "eating", requires: [Taking], responses: [says], grammar: { eat: "eat/devour [thing:edible]" } })
export class Eating {
  @check("entity", "entity")
  "eat: first get it in hand"(actor: Entity, thing: Entity): Verdict {
    return firstInHand(actor, thing);
  }

  @check("entity", non(Edible))
  @evident()
  "eat: can only eat food"(_: Entity, thing: Entity): Verdict {
    return refuse(says.cannot({ thing }));
  }

  @given("entity", "entity")
  "eat: it is gone"(_: Entity, thing: Entity): void {
    banish(thing);
  }

  @after("entity", "entity")
  "eat: report"(actor: Entity, thing: Entity): Verdict {
    return report(says.done({ actor, thing }));
  }
}
