// Degrees of light: each thing takes so many burning candles to examine, and four of them wake the wyrm.
import {
  check,
  component,
  copies,
  type Entity,
  endStory,
  given,
  Lamp,
  On,
  pass,
  refuse,
  room,
  ruleset,
  Standard,
  say,
  scenery,
  seenBy,
  text,
  thing,
  world,
  you,
} from "rulewright/lib/standard";

const Faint = component("faint", { candles: 1 });

const burning = (actor: Entity) => world.query(Lamp, On, seenBy(actor.id)).length;
const carving = (id: string, candles: number, description: string) =>
  scenery(id, id, { description, with: [Faint({ candles })] });

const barrow = room("barrow", "Barrow", {
  description: "A wyrm sleeps around a tomb, on which are a crest and an epitaph.",
  dark: true,
  contains: [
    scenery("wyrm", "wyrm", { description: "Its eyelids look very thin." }),
    carving("tomb", 1, "One block of granite, as long as a boat."),
    carving("crest", 2, "A heron, swallowing a key."),
    carving("epitaph", 3, "It reads: THREE LIGHTS FOR THE SCHOLAR, FOUR FOR THE FOOL."),
  ],
});
const candles = copies(4, thing("candle", "candle", { carriedBy: you, lamp: true }));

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
  world: [barrow, candles],
})
export default class Candlelight {
  @check({ thing: Faint }) "examine: needs enough candles"(actor: Entity, thing: Entity) {
    const count = burning(actor);
    const tooFew = "{Words count} {if count > 1}candles are{else}candle is{/if} not enough to make out {the thing}.";
    return count < thing.get(Faint).candles ? refuse(text(tooFew, { count, thing })) : pass;
  }

  @given({ player: (player) => burning(player) > 3 }) "everyTurn: too much light wakes the wyrm"() {
    say("The barrow is as bright as morning. The wyrm opens one eye, and then its mouth.");
    endStory("You have been eaten", { won: false });
  }
}
