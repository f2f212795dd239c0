// Cloak of Darkness, after the specification by Roger Firth.
import {
  a,
  after,
  anything,
  check,
  component,
  type Entity,
  given,
  instead,
  is,
  next,
  non,
  refuse,
  ruleset,
  type Speech,
  stop,
  tx,
  type Verdict,
  when,
  world,
} from "rulewright";
import {
  award,
  doing,
  encloses,
  endStory,
  inTheDark,
  player,
  room,
  Standard,
  scenery,
  supporter,
  thing,
  within,
} from "rulewright/lib/standard";
import * as z from "zod";

const Scuffs = component("scuffs", z.object({ count: z.int() }));

const RUINOUS_SCUFFS = 2;

const isLegible = (): boolean => world.require("message").get(Scuffs).count < RUINOUS_SCUFFS;
const isLeaving = (verb: string, nouns: readonly unknown[]): boolean => verb === "go" && nouns[0] === "north";

@ruleset({
  name: "cloak",
  requires: [Standard],
  components: [Scuffs],
  story: {
    id: "Cloak of Darkness",
    title: "Cloak of Darkness",
    headline: "A short demonstration, after the specification by Roger Firth",
    intro:
      "The November rain has chased you the whole length of the street, and the doors of the opera house are the first that give. Inside it is warm, and bright, and there is nobody here at all.",
    maxScore: 2,
  },
  grammar: { putOn: "hang (up) [things:held] (up) on/from [thing:supporter]" },
  world: [
    room("foyer", "Foyer of the Opera House", {
      description:
        "Chandeliers burn over an acre of red carpet, for no audience but you. The street doors are to the north, an archway leads south to the bar, and there is a narrow doorway to the west.",
      exits: {
        south: "bar",
        west: "cloakroom",
        north: { blocked: "You have only just got out of that rain, and it has not finished with the street." },
      },
      contains: [
        scenery("chandeliers", "chandeliers", {
          plural: true,
          aka: ["chandelier"],
          description: "Their light seems to bend around you.",
        }),
        scenery("carpet", "red carpet", { description: "Deep, clean, and marked by no wet feet but yours." }),
        scenery("doorways", "street doors", {
          plural: true,
          aka: ["door", "archway", "narrow doorway"],
          description: "The street is north, the bar south and the cloakroom west.",
        }),
      ],
    }),
    room("cloakroom", "Cloakroom", {
      description:
        "Rows of screw holes show where a hundred hooks once were. Just one is left, a small brass one. The foyer is back to the east.",
      contains: [
        supporter("hook", "small brass hook", {
          scenery: true,
          aka: ["peg"],
          description: "It is screwed firmly to the wall.",
        }),
        scenery("holes", "screw holes", {
          plural: true,
          aka: ["rows", "hole", "wall"],
          description: "Someone was thorough.",
        }),
      ],
    }),
    room("bar", "Foyer Bar", {
      description:
        "After the foyer this is a plain, rough place, and quite empty. Someone has written a message in the sawdust on the floor. The way out is north.",
      contains: [scenery("message", "message", { aka: ["sawdust", "floor", "writing"], with: [Scuffs({ count: 0 })] })],
    }),
    player({ in: "foyer", description: "Damp, but presentable." }),
    thing("cloak", "velvet cloak", {
      wornBy: "player",
      aka: ["black", "dark"],
      description:
        "Black velvet, beaded with rain. It is more than black: the light near it seems to go in and not come out.",
    }),
  ],
})
export default class Cloak {
  @given(is("bar"))
  "isLit: the bar, once the cloak is left behind"(): boolean {
    return !encloses(world.require("player"), world.require("cloak"));
  }

  @instead(a(within("bar"), inTheDark), anything, anything)
  @when((_: Entity, verb: string, nouns: readonly unknown[]) => !isLeaving(verb, nouns))
  "act: anything but leaving, in the dark"(_: Entity, verb: string): Verdict {
    if (isLegible()) tx.update(world.require("message"), Scuffs, (scuffs) => scuffs.count++);
    return stop(
      verb === "go"
        ? "You blunder into a wall. Something on the floor shifts under your feet."
        : "You fumble about in the dark, and feel something on the floor scuff under your shoe.",
    );
  }

  @check(non(within("cloakroom")), doing("drop", "putOn", "insert", "putUnder", "putBehind"), anything)
  @when((_actor: Entity, _verb: string, [thing]: readonly Entity[]) => thing?.declaredId === "cloak")
  "act: the cloak is left only in the cloakroom"(): Verdict {
    return refuse("It is too good a cloak to leave lying about. There must be a proper place for it.");
  }

  @after("entity", is("cloak"), is("hook"))
  "putOn: hanging up the cloak scores"(): Verdict {
    award(1, "hanging up the cloak");
    return next();
  }

  @given(is("message"), anything)
  "description: the message"(): Speech {
    return isLegible()
      ? "The letters are still crisp in the sawdust. They spell out three words."
      : "Careless feet have been all through it. You can just piece together three words.";
  }

  @after("entity", is("message"))
  "examine: reading the message ends the story"(): Verdict {
    if (isLegible()) award(1, "reading the message");
    endStory(isLegible() ? "You have won" : "You have lost", { won: isLegible() });
    return next();
  }
}
