// A wireless is heard through a wall, a stew is smelt once a door is open, and a window looks out on the garden.
import { FromAfar, Heard, makeNoise, overlooks, Senses, Smell, Sound, Tiny } from "rulewright/lib/senses";
import {
  device,
  door,
  type Fact,
  given,
  man,
  on,
  room,
  ruleset,
  Standard,
  say,
  scenery,
  text,
  thing,
} from "rulewright/lib/standard";

const gardener = man("gardener", "gardener", {
  description: "He has a twig in his hair.",
  with: [FromAfar("He is a stooping shape among the beans.")],
});
const gong = thing("gong", "dinner gong");

@ruleset({
  requires: [Standard, Senses],
  story: { title: "Next Door" },
  world: [
    door("door", "kitchen door"),
    room("parlour", "Parlour", {
      exits: { north: { to: "kitchen", via: "door" } },
      contains: [
        thing("window", "window", { fixed: true, openable: true, transparent: true, with: [overlooks("garden")] }),
        gong,
      ],
    }),
    room("kitchen", "Kitchen", {
      exits: { east: "garden" },
      contains: [
        device("wireless", "wireless", { switchedOn: true, with: [Sound({ of: "dance music", carries: 2 })] }),
        thing("stew", "pot of stew", { with: [Smell({ of: "onions", carries: 1, obvious: true })] }),
      ],
    }),
    room("garden", "Garden", {
      contains: [gardener, scenery("beans", "beans", { plural: true }), thing("snail", "snail", { with: [Tiny()] })],
    }),
  ],
})
export default class NextDoor {
  @given({ thing: gong }) "ring: the gong"() {
    makeNoise(gong(), "a great boom", 1);
  }

  @on(Heard) "the gardener hears the gong"({ data }: Fact<{ listener: string }>) {
    if (data.listener === gardener.id) say(text("{The actor} [look] up hopefully.", { actor: gardener() }));
  }
}
