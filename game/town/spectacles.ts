// The spectacles: there is one pair, and the Canon loses it somewhere else each time that it is found.
import { Characters, character } from "rulewright/lib/characters";
import { Dialogue, reply, speaker } from "rulewright/lib/conversation";
import { Concealed, given, holds, move, random, roomOf, ruleset, tell, text, tx } from "rulewright/lib/standard";
import { credit } from "./deeds.ts";
import { Lending, lent, OnLoan, putBack, whereabouts } from "./lending.ts";
import { bench, canon, church, dinghy, green, hassock, inn, settle } from "./streets.ts";

const spectacles = lent("spectacles", "spectacles", {
  aka: ["glasses", "specs", "pair"],
  plural: true,
  article: "some",
  under: bench,
  description: "Gold-rimmed, and much sat on.",
});

const hasThem = (): boolean => holds(canon(), spectacles());

const Canon = character(canon, {
  daily: true,
  timetable: { "8 am": church, "2 pm": green, "4 pm": church, "8 pm": inn, "10 pm": church },
  agenda: {
    mislay: {
      when: hasThem,
      repeats: true,
      steps: [
        { waits: 1 },
        {
          seen: "Canon Tibbald puts his spectacles down, and the jackdaw has them before he can turn round.",
          effect: () => putBack(spectacles()),
        },
      ],
    },
  },
});

const SPECTACLES = "the spectacles, glasses, specs";

const replies = speaker(canon, [
  reply.hello('"Is that a visitor?" says Canon Tibbald. "Do forgive me. It is my spectacles, you see."'),
  reply.give(spectacles, '"Oh, well done! So that is what you look like. I shall never let them out of my sight."', {
    effect: (_, actor) => credit(actor, "spectacles"),
  }),
  reply.ask(SPECTACLES, '"I have them here! It never lasts."', { when: hasThem }),
  reply.ask(SPECTACLES, '"One hears things, you know, when one cannot see them."', {
    when: () => spectacles().has(OnLoan),
    effect: (_, actor) => tell(actor, whereabouts(spectacles(), actor)),
  }),
  reply.ask(SPECTACLES, '"The jackdaw pushes them under things."', {
    effect: (_, actor) =>
      tell(actor, text('"I thought that I heard him at {b}{place}{/b}."', { place: roomOf(spectacles()) })),
  }),
  reply.ask(
    "the bell, great maud, rope, lever",
    '"One goes up and holds the lever, and one stays down and pulls. I would help, but it must be two visitors. It is in the bequest."',
  ),
  reply.ask("the jackdaw, bird", '"He believes that everything has its place. We differ as to where."'),
  reply.otherwise('"How kind. But I should only put it down somewhere."', { to: "give" }),
  reply.otherwise('"I expect that there is a sermon in that."'),
  reply.bye('"Bless you," he tells the wall.'),
]);

@ruleset({
  name: "spectacles",
  requires: [Lending, Characters, Dialogue],
  world: [spectacles],
  characters: [Canon],
  dialogue: [replies],
})
export class Spectacles {
  @given({ thing: spectacles }) "putBack: under something"(): void {
    move(spectacles(), random.pick([bench, settle, hassock, dinghy])(), "under");
    tx.set(spectacles(), Concealed());
  }
}
