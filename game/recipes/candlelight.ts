// Degrees of light: each thing takes so many burning candles to examine, and four of them wake the wyrm.
import { check, component, type Entity, given, pass, refuse, ruleset, say, type Verdict, world } from "rulewright";
import {
  type Declaration,
  endStory,
  Lamp,
  On,
  player,
  room,
  Standard,
  scenery,
  sees,
  text,
  thing,
} from "rulewright/lib/standard";
import * as z from "zod";

const Faint = component("faint", z.object({ candles: z.int() }));

const burning = (actor: Entity): number => world.query(Lamp, On, (candle: Entity) => sees(actor, candle)).length;
const carving = (id: string, candles: number, description: string): Declaration =>
  scenery(id, id, { description, with: [Faint({ candles })] });

@ruleset({
  requires: [Standard],
  story: { title: "Candlelight" },
  aliases: { snuff: "extinguish" },
  reword: {
    "switch.on": "{The actor} [light] {a thing}.",
    "switch.off": "{The actor} [pinch] out {a thing}.",
    "switch.already": "{The thing} [are] {if thing is on}burning{else}out{/if} already.",
    "look.switched": "{The thing} [are] {if thing is on}burning{else}unlit{/if}.",
  },
  world: [
    room("barrow", "Barrow", {
      description: "A wyrm sleeps around a tomb, on which are a crest and an epitaph.",
      dark: true,
      contains: [
        scenery("wyrm", "wyrm", { description: "Its eyelids look very thin." }),
        carving("tomb", 1, "One block of granite, as long as a boat."),
        carving("crest", 2, "A heron, swallowing a key."),
        carving("epitaph", 3, "It reads: THREE LIGHTS FOR THE SCHOLAR, FOUR FOR THE FOOL."),
      ],
    }),
    player({ contains: [1, 2, 3, 4].map((number) => thing(`candle-${number}`, "candle", { lamp: true })) }),
  ],
})
export default class Candlelight {
  @check("entity", Faint)
  "examine: needs enough candles"(actor: Entity, thing: Entity): Verdict {
    const count = burning(actor);
    return count < thing.get(Faint).candles
      ? refuse(
          text("{Words count} {if isOne}candle is{else}candles are{/if} not enough to make out {the thing}.", {
            count,
            isOne: count === 1,
            thing,
          }),
        )
      : pass;
  }

  @given((actor: Entity) => burning(actor) > 3)
  "everyTurn: too much light wakes the wyrm"(): void {
    say("The barrow is as bright as morning. The wyrm opens one eye, and then its mouth.");
    endStory("You have been eaten", { won: false });
  }
}
