// The verbs that this story adds, and what they say where no chapter has a better answer.
import { type ModuleDefinition, ruleset, Standard, verb } from "rulewright/lib/standard";

const orWith = <Line extends string>(line: Line) => [line, `${line} with/using [thing:carried]`] as const;

@ruleset({ name: "new verbs", requires: [Standard] })
class NewVerbs {
  ring = verb(orWith("ring/sound/toll [thing]"), { refusal: "{The thing} [have] no note in {them thing}." });
  lift = verb(
    [
      ...orWith("lift/raise/lever/prise/pry/heave/boost/hoist (up) [thing]"),
      "lift/lever/prise/pry/boost/hoist [thing] up/off",
      "move/push/shift [thing] with/using [thing:carried]",
    ],
    { refusal: "Nothing would be gained by heaving at {the thing}." },
  );
  aid = verb(orWith("help/free/rescue/release [thing:someoneElse]"), {
    refusal: "It is a new impulse, and you are not sure how to begin. (HINT may tell you.)",
  });
  sign = verb([...orWith("sign/approve/grant/countersign [thing]"), ...orWith("write in/on [thing]")], {
    refusal: "{The thing} [don't need] your signature.",
  });
  deliver = verb("deliver/serve [thing:carried]", { refusal: "{The thing} [aren't] addressed to anyone." });
  launch = verb("launch/row/scull/sail [thing]", { refusal: "{The thing} [wouldn't] get you far." });
}

declare module "rulewright" {
  interface Declarations {
    lighthouse: NewVerbs;
  }
}

export const Verbs: ModuleDefinition = {
  name: "verbs",
  requires: [NewVerbs],
  aliases: {
    bang: "hit",
    spin: "turn",
    revolve: "turn",
    relight: "light",
    wind: "fix",
    fuel: "fill",
  },
  grammar: {
    switchOff: ["blow/put/snuff out [thing:on]", "blow/put/snuff [thing:on] out", "douse/snuff [thing:on]"],
    insert: [
      "pour/empty/tip [thing:carried] in/into [thing]",
      "lift/boost/hoist/help/push/put/send [thing] through/into/to [thing]",
      "lift/boost/hoist/help [thing] up to/through/into [thing]",
    ],
    putUnder: "wedge/slide/jam/insert [thing:carried] under/beneath [thing]",
    enter: "climb/crawl/squeeze/get through/into/in [thing]",
    push: ["push/turn [thing] round/around"],
    cut: ["tear/rip/shred (up) [thing]", "tear/rip [thing] up"],
    sing: ["sing/recite/chant (the/a/your) (song/rhyme)", "count", "keep (the) time"],
    unlock: "unlock [thing:locked]",
    fill: "fill/refill [thing] using [thing:carried]",
    pour: "empty (out) [thing:carried]",
    wait: "stay (here/there/put)",
    tie: "hang [thing:carried] in/on/from [thing]",
    show: "read [thing] to [thing:someoneElse]",
  },
  reword: {
    "look.switched": "{The thing} [are] {if thing is on}lit{else}unlit{/if}.",
    "switch.already": "{The thing} [are] {if thing is on}lit{else}out{/if} already.",
    "switch.on": "{The actor} [strike] a match and [light] {the thing}.",
    "switch.off": "{The actor} [blow] {the thing} out.",
    "take.fixed": "{The thing} [belong] where {they thing} [are].",
    "stock.pour": "Not here. It would have to be accounted for.",
    "stock.follow": "You will have to pick a direction.",
    "stock.thank": "It comes out stiffly, from want of use.",
    "stock.swim": "The Board does not require its clerks to swim, and you never have.",
    "stock.fix": "It would need parts, and you know what became of the request for them.",
    "stock.think": "You review the file. (HINT will do it for you.)",
    "system.help": `Type what you want to do: TAKE LANTERN, READ LETTER, HIT SOMETHING WITH SOMETHING.
Move with NORTH, SOUTH, UP and so on (N, S, U), or GO TO a place that you know. EXITS lists the ways out.
LOOK (L) describes the room, EXAMINE (X) a thing, and INVENTORY (I) what you have.
You can TALK TO TIB, ASK TIB ABOUT THE LIGHT, or give an order: TIB, OPEN THE DOOR.
UNDO takes back a turn. SAVE, RESTORE, SCORE and QUIT do as they say.`,
  },
};
