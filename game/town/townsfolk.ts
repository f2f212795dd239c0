// The Mayor, the baker, the lock-keeper and the landlady: their days, and what they say.
import { Characters, character } from "rulewright/lib/characters";
import { Dialogue, knows, node, reply, speaker, subject } from "rulewright/lib/conversation";
import { award, type Entity, type ModuleDefinition, say, tell, text, toEveryone } from "rulewright/lib/standard";
import { Bell } from "./bell.ts";
import { Cat, crust } from "./cat.ts";
import { credit, DEEDS_NEEDED, deedsOf } from "./deeds.ts";
import { eating, goods, oneHeld, supply } from "./goods.ts";
import { Kite } from "./kite.ts";
import { whereabouts } from "./lending.ts";
import { Mill, pie, rake } from "./mill.ts";
import { Spectacles } from "./spectacles.ts";
import { baker, bakery, canon, cat, hall, inn, keeper, landlady, lock, mayor, quay, square } from "./streets.ts";

/** What a player knows is their own, so this is too. */
export const freedom = subject("freedom", "your sash", { aka: ["sash"], secret: true });
const sash = goods.kind("sash", {
  wearable: true,
  description: "Green silk, lettered in gold: FREE OF LITTLE TARRYING.",
});

const hasEarnedIt = (_: Entity, player: Entity): boolean =>
  deedsOf(player).length >= DEEDS_NEEDED && !knows(player, freedom);

const CEREMONY =
  '"Four good turns! That is more than the council managed all year." She climbs on something, and presents you with a green sash. "You are free of Little Tarrying. It means that you can stay."';
const ceremony = {
  when: hasEarnedIt,
  reveals: freedom,
  effect: (_: Entity, player: Entity) => {
    supply(player, sash("sash", "green sash"));
    say(toEveryone(text("The crier is heard, announcing that {the player} [are] free of the town.", { player })));
    award(1, "being made free of the town");
  },
};

const FREEDOM = "the freedom of the town, freedom, reward, good turns, deeds, board";

const Mayor = speaker(mayor, [
  reply.hello(CEREMONY, ceremony),
  reply.hello('"Welcome," says the Mayor, "on behalf of myself."'),
  reply.talk(CEREMONY, ceremony),
  reply.talk('"Have you read my board? Four good turns, and you have the freedom of the town."'),
  reply.ask(FREEDOM, CEREMONY, ceremony),
  reply.ask(freedom, '"Wear it in good health. And do help the new people with the bell."'),
  reply.ask(FREEDOM, '"Any four from the board, and then come and talk to me. There is a sash."'),
  reply.ask("the town, tarrying", '"It was founded by people on their way to somewhere else."'),
  reply.about(cat, '"He was elected in a thin year, and has been very sound on fish."'),
  reply.otherwise('"I could not possibly accept. It would have to be minuted."', { to: "give" }),
  reply.otherwise('"I shall refer that to a committee."'),
  reply.bye('"Do call again. I am generally in office."'),
]);

const CRUST = "a crust, bread, bait, fishing, sprats";
const handsCrust = {
  when: (_: Entity, player: Entity) => oneHeld(player, crust) === undefined,
  effect: (_: Entity, player: Entity) => void supply(player, crust("crust", "crust")),
};

const Baker = speaker(baker, [
  reply.hello('"Mind the flour," says Mrs Proudfoot.'),
  reply.askFor(
    CRUST,
    "She finds you one in her apron. \"Yesterday's. The sprats don't know the difference.\"",
    handsCrust,
  ),
  reply.askFor(CRUST, '"You have one. Use that first."', { listed: false }),
  reply.ask(CRUST, '"They\'ll take a crust, off the jetty. Do you want one?"', {
    when: handsCrust.when,
    opens: "crust",
  }),
  reply.ask(CRUST, '"You have your crust. The rest is patience."', { listed: false }),
  node("crust", "She is already feeling in her apron.", [
    reply.yes("She hands you a crust.", { effect: handsCrust.effect }),
    reply.no('"Then the ducks shall have it."'),
  ]),
  reply.ask(
    "pies, pie, oven, baking, apples",
    '"An apple from the orchard and flour from the mill, and you may BAKE it yourself. I have made that man my last."',
  ),
  reply.ask("flour, mill, wheel, weed", '"None to spare. The wheel is choked again. Mr Sedge has a rake for it."'),
  reply.show(pie, '"A good crimp," she admits.'),
  reply.otherwise('"You keep it, dear. My hands are all flour."', { to: "give" }),
  reply.otherwise('"I only know about bread."'),
  reply.bye('"Shut the door, the dough feels it."'),
]);

const Keeper = speaker(keeper, [
  reply.hello('"You\'re not a boat," says Mr Sedge, without rancour.'),
  reply.give(pie, 'He takes off his cap to it. "That," he says, "will see me through to the next one."', {
    effect: (_, actor) => credit(actor, "pie"),
  }),
  reply.ask("the rake, weed, mill, wheel", '"Anyone may borrow the rake. The jackdaw brings it back."', {
    effect: (_, actor) => tell(actor, whereabouts(rake(), actor)),
  }),
  reply.ask("pies, pie, food", '"Apple, for choice. Mrs Proudfoot lets people use her oven."'),
  reply.ask("boats, boat, lock, gates", ['"We had one in April."', '"It may have been a door."']),
  reply.ask("kites, kite, reeds", '"A reed from the marsh and a paper from the inn. There\'s paste in the boathouse."'),
  reply.otherwise('"Kindly meant," he says, "but it isn\'t a pie."', { to: "give" }),
  reply.otherwise('"I couldn\'t say, on an empty stomach."'),
  reply.bye('"If you see a boat, tell it we\'re open."'),
]);

const Landlady = speaker(landlady, [
  reply.hello('"You\'ll be looking for somebody," says Dot. "Ask me. I know where they all are."'),
  ...[mayor, baker, keeper, canon, cat].map((who) =>
    reply.ask(who, "Dot holds the glass up to the light.", {
      effect: (_, actor) => tell(actor, whereabouts(who(), actor)),
    }),
  ),
  reply.ask(
    "the news, newspapers, newspaper, paper, gossip",
    '"Take one from the rack. They make better kites than reading."',
  ),
  reply.give(pie, '"Not for me, my love. It\'s Mr Sedge who pines for those."', { declines: true }),
  reply.askFor("a drink, beer, tea", '"We\'re waiting on a boat."'),
  reply.otherwise('"You keep it, my love. People would talk."', { to: "give" }),
  reply.otherwise('"Very nice," says Dot, and files it away.', { to: "show" }),
  reply.otherwise('"There\'s only the newspapers, and you can help yourself to those."', { to: "askFor" }),
  reply.otherwise('"I never gossip about that."'),
  reply.bye('"I\'ll know where you are."'),
]);

export const Townsfolk: ModuleDefinition = {
  name: "townsfolk",
  requires: [Mill, Kite, Cat, Spectacles, Bell, Characters, Dialogue],
  dialogue: [Mayor, Baker, Keeper, Landlady],
  // They keep different hours, but can always be found and spoken to: a player may come at any time of the town's day.
  characters: [
    character(mayor, {
      daily: true,
      timetable: { "8 am": hall, "12 pm": square, "1 pm": hall, "7 pm": inn, "10 pm": hall },
    }),
    character(baker, { daily: true, timetable: { "8 am": bakery, "6 pm": inn, "9 pm": bakery } }),
    character(keeper, {
      daily: true,
      timetable: { "8 am": lock, "3 pm": quay, "4 pm": lock, "7 pm": inn, "11 pm": lock },
      agenda: { lunch: eating(pie, "Mr Sedge finishes the pie, and begins to look hungry.") },
    }),
  ],
};
