// The second half of the night: the lamp, the lens, and the packet that will not wait.
import {
  a,
  after,
  anything,
  check,
  delegate,
  type Entity,
  equals,
  evident,
  given,
  instead,
  is,
  next,
  non,
  Observer,
  refuse,
  ruleset,
  say,
  tx,
  type Verdict,
  when,
} from "rulewright";
import {
  act,
  award,
  backdrop,
  banish,
  device,
  doing,
  door,
  during,
  endStory,
  firstInHand,
  involving,
  Likelihood,
  Locked,
  On,
  type Status,
  scene,
  scenery,
  sees,
  text,
  toActor,
  topic,
  Visited,
  within,
  worldTurn,
} from "rulewright/lib/standard";
import { Oil } from "./oil.ts";
import { Search } from "./search.ts";
import { Dry, playerHas, Singing, Turning, the } from "./state.ts";

/** Twice what it takes someone who has come up without the oil. */
const MINUTES_TO_THE_REEF = 40;

const WARNINGS: Readonly<Record<number, string>> = {
  32: "Far off, the packet sounds her siren, asking where she is.",
  24: `The siren again, nearer. "Twenty-four minutes," says Tib, who has not looked at a clock.`,
  16: "You can hear the packet's engine now, between gusts. A quarter of an hour, or very little more.",
  10: `"Ten minutes," says Tib. "She's at the outer buoy."`,
  5: "Somebody aboard the packet is playing a melodeon. You can make out the tune. Five minutes.",
  2: `"Oh, please," says Tib, not to you.`,
};

export const minutesLeft = (): number => MINUTES_TO_THE_REEF - scene("approach").turns;

@ruleset({
  name: "light",
  requires: [Search, Oil],
  components: [Dry, Turning],
  scenes: {
    approach: {
      begins: () => the("lamp-room").has(Visited) && within("lamp-room")(the("tib")),
      ends: () => (the("lens").has(Turning) ? "saved" : minutesLeft() <= 0 && "wrecked"),
    },
  },
  world: [
    door("tower-door", "tower door", {
      scenery: true,
      locked: true,
      key: "key",
      aka: ["lock", "keyhole", "lighthouse"],
      description: "Oak, three inches thick{if thing is locked}, and locked. The keeper has the only key{/if}.",
    }),
    device("great-lamp", "great lamp", {
      in: "lamp-room",
      scenery: true,
      lamp: true,
      aka: ["burner", "wick", "wicks", "reservoir", "light", "beacon", "big"],
      with: [Dry()],
      description:
        "Four wicks, ready trimmed, over a brass reservoir that is {if thing is dry}quite dry{else}full{/if}.",
    }),
    scenery("lens", "lens", {
      in: "lamp-room",
      aka: ["prisms", "prism", "beehive", "handle", "broom", "bar"],
      description:
        "Three tons of glass on a ring of rollers. A broom handle has been lashed to it, to push it round by. The handle is stained brown in two places.",
    }),
    backdrop("packet", "packet", {
      seenFrom: ["lamp-room", "gallery"],
      aka: ["ship", "boat", "steamer", "marigold", "lights", "packet's"],
      distant: true,
      description:
        "The {i}Marigold{/i}. You can see her red lamp and her green together, which means that she is coming straight on.",
    }),
  ],
})
export class Light {
  @given(doing("open", "unlock", "enter"), anything, is("tower-door"), equals(0), anything)
  @when(() => playerHas("key") && the("tower-door").has(Locked))
  "likelihood: the door that you have the key to"(): number {
    return Likelihood.likely;
  }

  @instead(a(Observer, within("yard")), doing("use", "insert"), involving("key"))
  "act: the key is for the tower door"(player: Entity): Verdict | undefined {
    return act(player, "unlock", the("tower-door"), the("key"));
  }

  @instead(anything, doing("lock"), involving("tower-door"))
  @when(() => !the("tower-door").has(Locked))
  "act: the tower stays unlocked"(): Verdict {
    return refuse("It has been locked long enough for one night.");
  }

  @given(equals("approach"))
  "sceneBegins: the packet is sighted"(): void {
    say("");
    say(
      `"There," says Tib. Low in the south are a red spark and a green one. "That's the packet. She's steering for the Tines, and she'll not know it till she sees us. Forty minutes."`,
    );
    say("");
    say(text("{note}[[Each turn is a minute. HINT takes no time, and this is a good place to SAVE.]]{/note}"));
  }

  @given(worldTurn)
  @when(during("approach"))
  "everyTurn: the packet comes on"(): void {
    const warning = WARNINGS[minutesLeft() - 1];
    if (warning !== undefined) say(warning);
  }

  @given(Observer)
  @when(during("approach"))
  "status: the minutes that are left"(): Status {
    return { ...next<Status>(), right: `${minutesLeft()} min to the reef` };
  }

  @given(non(doing("take", "drop", "give")), anything, is("great-lamp"), anything, anything)
  "likelihood: beside the great lamp, it is the one meant"(): number {
    return Likelihood.likely;
  }

  @instead(a(Observer, within("lamp-room")), doing("pour", "use", "insert", "putOn"), involving("can"))
  "act: the oil is for the great lamp"(player: Entity): Verdict | undefined {
    return act(player, "fill", the("great-lamp"), the("can"));
  }

  @given(Observer, is("great-lamp"))
  "fill: from the can, if it is to hand"(player: Entity, lamp: Entity): Verdict | undefined {
    if (!lamp.has(Dry)) return refuse("It is full.");
    return sees(player, the("can"))
      ? act(player, "fill", lamp, the("can"))
      : refuse(`"With what?" says Tib. "We need the can. Oil store, in the yard. Run!"`);
  }

  @given(Observer, is("great-lamp"), non(is("can")))
  "fill: nothing else holds enough"(): Verdict {
    return refuse("It takes two gallons of paraffin, from the can that is kept for it.");
  }

  @check(Observer, is("great-lamp"), is("can"))
  "fill: first take the can"(player: Entity, _: Entity, can: Entity): Verdict {
    return firstInHand(player, can);
  }

  @given(Observer, is("great-lamp"), is("can"))
  "fill: the great lamp"(_: Entity, lamp: Entity, can: Entity): void {
    tx.remove(lamp, Dry);
    banish(can);
    say(
      "Two gallons go into the reservoir, less what goes into your cuffs. Tib boots the empty can down the ladder. The wicks darken, ready to light.",
    );
  }

  @instead(Observer, doing("burn", "use"), involving("great-lamp"))
  @when((_: Entity, _verb: string, nouns: readonly unknown[]) => !nouns.includes(the("can")))
  "act: any flame will light the great lamp"(player: Entity): Verdict | undefined {
    return act(player, "switchOn", the("great-lamp"));
  }

  @check("entity", a(is("great-lamp"), Dry))
  "switchOn: dry wicks won't burn"(): Verdict {
    return refuse(text("The wicks glow, stink and go out. The great lamp must be filled with oil first."));
  }

  // It does not hand on, and so takes the place of the stock report.
  @after("entity", is("great-lamp"))
  "switchOn: a steady light is the wrong light"(): void {
    award(5, "lighting the great lamp");
    say(
      text(
        "The flame walks round the four wicks and stands up white. Eight beams leap out over the sea, and stay where they are.",
      ),
    );
    say("");
    say(text(`"It's got to go round!" says Tib. "If it's steady she'll take us for the harbour. Push the lens!"`));
  }

  @check("entity", a(is("great-lamp"), On))
  @evident()
  "switchOff: never the great lamp"(): Verdict {
    return refuse(text("Not before sunrise. That is Regulation One."));
  }

  @instead(Observer, doing("turn", "pull", "use"), involving("lens"))
  "act: turning the lens is pushing it"(player: Entity): Verdict | undefined {
    return act(player, "push", the("lens"));
  }

  @instead(anything, is("tib"), doing("push", "turn", "pull"), involving("lens"))
  "order: Tib has pushed enough"(): Verdict {
    return refuse(
      "She has her hands on the broom handle before you see her face, and what is coming through the rag. You tell her to stand away. This is for you to do.",
    );
  }

  @check(Observer, is("lens"))
  @when(() => !the("great-lamp").has(On))
  "push: no use turning a dark lens"(): Verdict {
    return refuse("It would turn, but there is no light in it yet.");
  }

  @given(Observer, is("lens"))
  "push: without the song, the pace is wrong"(): void {
    say(
      toActor(
        text(
          `{stopping}You lean on the handle, and three tons of glass begin to slide. "Too fast!" says Tib. "That's Noup Head. Now you're too slow, that's nobody. It has to be ten seconds. There's a song for it." She reddens. "It's rude about the Board. I'll not sing it unless you tell me to."{or}You try counting, and lose your place. You need Tib to sing.{/stopping}`,
        ),
      ),
    );
  }

  @given(Observer, is("lens"))
  @when(() => the("tib").has(Singing) && within("lamp-room")(the("tib")))
  "push: in time to the song"(_: Entity, lens: Entity): void {
    tx.set(lens, Turning());
    say(
      "You put your chest to the handle and walk. Herring for the Captain; a beam goes over the sea. Bones for the Board; another.",
    );
    award(10, "saving the packet");
  }

  @given(is("tib"))
  "sing: not just anywhere"(): Verdict {
    return refuse(text(`"It's for turning the light," says Tib, "not for fun. When the lamp's lit."`));
  }

  @given(a(is("tib"), within("lamp-room")))
  @when(() => the("great-lamp").has(On))
  "sing: Tib keeps the time"(tib: Entity): void {
    tx.set(tib, Singing());
    say(
      text(
        "Tib fixes her eyes on the roof and sings, flat and steady as a clock.\n\n{i}Herring for the Captain, herring for the crew,\nBones for the Board, and the light comes through.{/i}\n\nShe goes straight round to the beginning, and jerks her head at the lens.",
      ),
    );
  }

  @given(is("tib"))
  @when(() => the("lens").has(Turning))
  "sing: not at breakfast"(): Verdict {
    return refuse(text(`"Not in front of Grandad," says Tib.`));
  }

  @given(a(Observer, within("lamp-room")))
  "sing: you don't know the tune"(): Verdict {
    return refuse("You have not got the tune, and the tune is the clock. Tib has it.");
  }

  @instead(a(Observer, within("lamp-room")), is("tib"), topic("song/sing/singing/rhyme/tune/pace"))
  @when(() => the("great-lamp").has(On))
  "askAbout: to ask about the song is to ask for it"(player: Entity, tib: Entity): unknown {
    return delegate("order", player, tib, "sing", []);
  }

  @given(equals("approach"), equals("wrecked"))
  "sceneEnds: the packet strikes"(): void {
    say("");
    say(
      "It is not loud: a long scrape, like a drawer being forced. Then rockets.\n\nThe Sandvoe lifeboat takes off all but six. The inquiry finds that the keeper was blind, and looks no further; the requisition book is not called for. You are asked to make the fair copy of the report, and you make it without a blot.",
    );
    endStory("Lost on the Tines", { won: false });
  }
}
