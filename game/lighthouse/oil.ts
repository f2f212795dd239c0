// The oil store: barred on the inside, with a hatch that only Tib will fit.
import {
  a,
  anything,
  check,
  delegate,
  type Entity,
  evident,
  given,
  instead,
  is,
  non,
  Observer,
  pass,
  refuse,
  ruleset,
  type Verdict,
  when,
} from "rulewright";
import {
  act,
  award,
  carries,
  doing,
  door,
  involving,
  Likelihood,
  Locked,
  move,
  quietly,
  scenery,
  tell,
  text,
  thePlayer,
  thing,
  tryTo,
  within,
} from "rulewright/lib/standard";
import { the } from "./state.ts";
import { Tib } from "./tib.ts";

const isBarred = (): boolean => the("store-door").has(Locked);
const sendTibIn = (player: Entity): Verdict | undefined =>
  delegate("order", player, the("tib"), "enter", [the("hatch")]);

@ruleset({
  name: "oil",
  requires: [Tib],
  world: [
    door("store-door", "store door", {
      scenery: true,
      locked: true,
      aka: ["oil", "bar", "latch"],
      description:
        "{if thing is locked}In place of a latch it has a bar on the inside, which the wind has shaken down. Someone would have to get in to lift it.{else}The bar is up, and wedged with a spoon.{/if}",
    }),
    scenery("hatch", "hatch", {
      seenFrom: ["yard", "store"],
      aka: ["vent", "window", "opening"],
      description: "An air vent, seven feet up and a foot square. A child could get through it, if she were lifted.",
    }),
    thing("can", "oil can", {
      in: "store",
      aka: ["paraffin", "can of oil", "fuel"],
      initial: "A can of oil stands ready filled under the tap.",
      description: "Two gallons of paraffin: one night's light.",
    }),
  ],
})
export class Oil {
  @check(non(within("store")), a(is("store-door"), Locked))
  "unlock: the bar is on the inside"(): Verdict {
    return refuse(
      text("The store door gives an inch and stops: its bar has dropped, on the inside. Above it is the hatch."),
    );
  }

  @instead(Observer, doing("unlock", "lift", "attack", "push", "pull"), involving("store-door"))
  @when(isBarred)
  "act: no forcing the store door"(): Verdict {
    return refuse("There is no keyhole, and no getting at the bar from this side. Above the door is the hatch.");
  }

  @instead(anything, doing("lock"), involving("store-door"))
  "act: the bar stays up"(): Verdict {
    return refuse("It was trouble enough the first time.");
  }

  @instead(Observer, is("oil-store"))
  "open: the store is opened by its door"(player: Entity): Verdict | undefined {
    return act(player, "open", the("store-door"));
  }

  @instead(Observer, doing("enter", "climb", "open", "search"), involving("hatch"))
  "act: the hatch is too small for you"(): Verdict {
    return refuse("It is open, but it would take your hat and nothing else. Tib is about the size.");
  }

  @instead(a(Observer, within("yard")), doing("lift", "take", "aid", "insert", "putOn"), involving("tib"))
  @when(isBarred)
  "act: lifting Tib is sending her in"(player: Entity): Verdict | undefined {
    return sendTibIn(player);
  }

  @instead(within("yard"), is("tib"), doing("open", "unlock", "lift", "climb", "enter"), anything)
  @when(isBarred)
  "order: to get into the store is to use the hatch"(
    player: Entity,
    _: Entity,
    verb: string,
    [thing]: readonly Entity[],
  ): Verdict | undefined {
    const isHatch = thing === the("hatch") && verb !== "enter";
    return isHatch || thing === the("store-door") || thing === the("oil-store") ? sendTibIn(player) : pass;
  }

  @instead(is("tib"), is("hatch"))
  @evident()
  "enter: Tib goes through the hatch"(tib: Entity): void {
    tell(
      thePlayer(),

      "You make a stirrup of your hands. She weighs about as much as a quarter's correspondence. The lantern goes through the hatch, then Tib, then her boots.",
    );
    move(tib, the("store"));
  }

  @instead(is("tib"), is("hatch"))
  @when((tib: Entity) => !carries(tib, the("lantern")))
  "enter: not the hatch without the lantern"(): Verdict {
    return refuse(
      text(`"I'd fit," says Tib. "But it's black in there and it's a long drop. Give me the lantern first."`),
    );
  }

  @instead(is("tib"), is("hatch"))
  @when(() => !isBarred())
  "enter: not the hatch when the door will do"(): Verdict {
    return refuse(text(`"There's a door," says Tib.`));
  }

  @given(anything, anything, is("can"), anything, anything)
  "likelihood: oil means the can, not the store"(): number {
    return Likelihood.likely;
  }

  @given(Observer)
  @when(() => isBarred() && within("store")(the("tib")))
  "everyTurn: Tib lets you in"(player: Entity): void {
    tryTo(the("tib"), "open", the("store-door"));
    quietly(the("tib"), "go", "west");
    award(5, "opening the oil store");
    tell(
      player,
      `There is a thump, a word she should not know, and a scrape of wood. The store door swings open, and Tib comes out with cobweb in her hair. "The can's in there," she says. "You'll have to carry it."`,
    );
  }
}
