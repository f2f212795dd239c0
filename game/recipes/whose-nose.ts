// Everyone is given a nose. A bare NOSE means someone else's when there is company, and your own when there is none.
import { anything, component, type Entity, given, ruleset, say } from "rulewright";
import {
  animal,
  create,
  holderOf,
  Likelihood,
  man,
  Named,
  Person,
  room,
  Standard,
  text,
  textFor,
  thePlayer,
  thing,
  woman,
} from "rulewright/lib/standard";

const Nose = component("nose");

@ruleset({
  requires: [Standard],
  story: { title: "Whose Nose" },
  world: [
    room("wings", "Wings", { exits: { north: "ring" } }),
    room("ring", "Ring", { exits: { north: "caravan" }, contains: [man("bobo", "Bobo")] }),
    room("caravan", "Caravan", { contains: [woman("zaza", "Zaza"), animal("seal", "seal")] }),
  ],
})
export default class WhoseNose {
  @given(Person)
  "furnish: a nose each"(owner: Entity): void {
    const name = textFor(thePlayer(), text("{the owner's} nose", { owner }));
    create(thing(`${owner.id}-nose`, name, { partOf: owner.id, proper: owner.get(Named).proper, with: [Nose()] }));
  }

  @given(anything, "entity", Nose, anything, anything)
  "likelihood: another's nose before one's own"(_: string, actor: Entity, nose: Entity): number {
    return holderOf(nose) === actor ? Likelihood.unlikely : Likelihood.likely;
  }

  @given("entity", Nose)
  "squeeze: a nose honks"(_: Entity, nose: Entity): void {
    say(text("{The nose} [honk].", { nose }));
  }
}
