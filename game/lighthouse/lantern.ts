// The lantern, and getting about without it.
import {
  a,
  check,
  type Entity,
  equals,
  given,
  instead,
  is,
  next,
  Observer,
  refuse,
  ruleset,
  type Verdict,
} from "rulewright";
import { act, device, doing, inTheDark, involving, roomOf, scenery, within } from "rulewright/lib/standard";
import { Island } from "./island.ts";
import { the } from "./state.ts";
import { Verbs } from "./verbs.ts";

@ruleset({
  name: "lantern",
  requires: [Island, Verbs],
  world: [
    device("lantern", "storm lantern", {
      in: "kitchen",
      lamp: true,
      aka: ["lamp"],
      initial: "A storm lantern hangs by the door.",
      description: "Dented, full, and with its own matches wired to the handle.",
      parts: () => [
        scenery("matches", "matches", { plural: true, aka: ["match"], description: "Enough for any night." }),
      ],
    }),
  ],
  reword: {
    "room.dark":
      "{if actor is inBedroom}It is too dark to see, and nobody is snoring. You need a light. The kitchen is south.{else}You can see nothing without a light, but you can feel your way back.{/if}",
  },
  predicates: { inBedroom: within("bedroom") },
})
export class Lantern {
  // Otherwise a lantern blown out and put down in a dark room would be lost for good.
  @given(inTheDark)
  "scope: the lantern can be found by feel"(actor: Entity): readonly Entity[] {
    const toHand = next<readonly Entity[]>();
    const lantern = the("lantern");
    return roomOf(lantern) === roomOf(actor) && !toHand.includes(lantern) ? [...toHand, lantern] : toHand;
  }

  @instead("entity", doing("burn", "use"), involving("lantern", "matches"))
  "act: the matches light the lantern"(actor: Entity): Verdict | undefined {
    return act(actor, "switchOn", the("lantern"));
  }

  @instead(
    Observer,
    doing("burn", "attack", "use"),
    (nouns: readonly unknown[]) => nouns.length === 1 && nouns[0] === the("matches"),
  )
  "act: a match is struck for the lantern"(actor: Entity): Verdict | undefined {
    return act(actor, "switchOn", the("lantern"));
  }

  @check(a(Observer, within("tower-foot", "stair", "watch-room"), inTheDark), equals("up"))
  "go: no climbing the tower in the dark"(): Verdict {
    return refuse("Your foot feels for the next step and finds the edge of it. Not without a light.");
  }

  @check("entity", is("lantern"), is("range"))
  "insert: paraffin stays out of the fire"(): Verdict {
    return refuse("It is full of paraffin.");
  }
}
