// Everyone is given a nose. A bare NOSE means someone else's when there is company, and your own when there is none.
import {
  a,
  animal,
  create,
  type Entity,
  given,
  Likelihood,
  man,
  Named,
  person,
  room,
  ruleset,
  Standard,
  text,
  textFor,
  thing,
  within,
  woman,
  you,
} from "rulewright/lib/standard";

const nose = thing.kind("nose");

const caravan = room("caravan", "Caravan", { contains: [woman("zaza", "Zaza"), animal("seal", "seal")] });
const ring = room("ring", "Ring", { exits: { north: caravan }, contains: [man("bobo", "Bobo")] });
const wings = room("wings", "Wings", { exits: { north: ring } });

@ruleset({ requires: [Standard], story: { title: "Whose Nose" }, world: [wings, ring, caravan] })
export default class WhoseNose {
  @given({ thing: person }) "furnish: a nose each"(owner: Entity) {
    const name = textFor(you(), text("{the owner's} nose", { owner }));
    create(nose(`${owner.id}-nose`, name, { partOf: owner.id, proper: owner.get(Named).proper }));
  }

  @given({ thing: nose }) "likelihood: any nose" = Likelihood.likely;
  @given({ thing: a(nose, within(you)) }) "likelihood: but not one's own" = Likelihood.unlikely;
  @given({ thing: nose }) "squeeze: a nose honks" = "{The thing} [honk].";
}
