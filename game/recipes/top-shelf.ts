// The marmalade is out of reach until the player stands on the stool, which the cook is sitting on.
import { bed, chair, High, Postures, Suits } from "rulewright/lib/postures";
import {
  after,
  type Entity,
  endStory,
  given,
  next,
  room,
  ruleset,
  Standard,
  supporter,
  thing,
  woman,
} from "rulewright/lib/standard";

const marmalade = thing("marmalade", "pot of marmalade");
const cook = woman("cook", "the cook");

@ruleset({
  requires: [Standard, Postures],
  story: { title: "Top Shelf" },
  world: [
    room("pantry", "Pantry", {
      contains: [
        supporter("shelf", "top shelf", { with: [High()], contains: [marmalade] }),
        chair("stool", "stool", { contains: [cook] }),
        bed("sacks", "heap of sacks", { with: [Suits(["lying", "sitting"])] }),
      ],
    }),
  ],
})
export default class TopShelf {
  @given({ actor: cook, verb: ["stand", "sit", "lie"] }) "obeys: the cook will move if she is asked" = true;

  @after({ thing: marmalade }) "take: breakfast is saved"(_: Entity) {
    endStory("Breakfast is saved", { won: true });
    return next();
  }
}
