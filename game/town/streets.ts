// The map, its scenery and the people who live in it.
import {
  animal,
  type Declaration,
  during,
  given,
  man,
  region,
  room,
  ruleset,
  Standard,
  say,
  scenery,
  type ThingOptions,
  toThoseIn,
  woman,
} from "rulewright/lib/standard";

/** Scenery. `names` is its name, then any others, with commas between. */
export function detail(names: string, description: string, options: ThingOptions = {}): Declaration {
  const [name = names, ...aka] = names.split(", ");
  return scenery(name.replaceAll(" ", "-"), name, { aka, description, plural: /[^s]s$/.test(name), ...options });
}

export const mayor = woman("mayor", "the Mayor", {
  aka: ["chain"],
  description: "A small woman inside a large chain. Nobody else has ever stood.",
});
export const baker = woman("baker", "Mrs Proudfoot", {
  aka: ["baker"],
  description: "The baker, floured to the elbows. She has been up since five, and would like it known.",
});
export const keeper = man("keeper", "Mr Sedge", {
  aka: ["lock-keeper", "keeper"],
  description: "The lock-keeper. He has the hollow look of a man who is between pies.",
});
export const canon = man("canon", "Canon Tibbald", {
  aka: ["vicar"],
  description: "He beams at a point a little to your left.",
});
export const landlady = woman("landlady", "Dot", {
  aka: ["landlady", "glass"],
  description: "The landlady. She has been drying the same glass for years, and misses nothing.",
});
export const cat = animal("cat", "the Alderman", {
  aka: ["cat", "tabby"],
  gender: "male",
  description: "The town cat, a tabby of great weight in local affairs.",
});

const outdoors = region("outdoors", "the streets");
const street = room.kind({ region: outdoors });

export const board = detail("notice board, noticeboard, notices, pins, pin", "It is cork, and has a little roof.");
export const square = street("square", "Market Square", {
  description:
    "The town leans in on every side to read the notice board. The town hall is north, the bakery west and the inn east. The green is northeast, Mill Lane runs northwest, and the quay is south.",
  exits: { north: "hall", west: "bakery", east: "inn", northeast: "green", northwest: "lane", south: "quay" },
  contains: [board],
});

export const hall = room("hall", "Town Hall", {
  description: "One room, with one portrait, of the Mayor. The square is south.",
  contains: [mayor, detail("portrait, picture", "It follows you round the room, hoping for your vote.")],
});

const oven = detail("oven", "Hot, and free to all. With an apple and some flour, you could BAKE A PIE.");
export const bakery = room("bakery", "Bakery", {
  description: "The oven has not been let out since the old king died. The square is east.",
  contains: [baker, oven],
});

export const settle = detail("settle, seat", "Black oak, with a gap underneath.", { spaceUnder: true });
const BACK_NUMBERS = "Back numbers of the Tarrying Echo. All have the same news.";
export const rack = detail("rack, pile, old newspapers, papers", BACK_NUMBERS);
/** A thing's whole name beats another's synonym, so a supply needs one of its own to be meant while a player holds one. */
export const nextPaper = scenery("next-paper", "newspaper", {
  aka: ["paper", "echo"],
  description: BACK_NUMBERS,
  partOf: "rack",
});
export const inn = room("inn", "The Patient Heron", {
  aka: ["inn", "pub"],
  description: "A low, brown inn, with a settle by the fire and a rack of old newspapers. The square is west.",
  contains: [landlady, settle, rack, detail("fire", "It is mostly for the cat.")],
});

export const bench = detail("bench, seat", "Given in memory of a man who disliked the view. There is room under it.", {
  spaceUnder: true,
});
export const green = street("green", "The Green", {
  description:
    "A triangle of grass with a bench on it. The church is north, a path goes up the hill, and the square is southwest.",
  exits: { north: "church", up: "hill" },
  contains: [cat, bench, detail("grass, triangle, path", "Well trodden.")],
});

export const hill = street("hill", "Breezy Hill", {
  description: "There is always a wind here, and nothing in it. The whole town lies below, down the path.",
  contains: [detail("wind, breeze, sky, path", "It could do with a kite.", { distant: true })],
});

export const hassock = detail("hassock, cushion", "It has a lamb on it, or a cloud. Things get kicked under it.", {
  spaceUnder: true,
});
export const rope = detail("bell rope", "It goes up to Great Maud. A good PULL should do it.");
export const church = room("church", "St Swithin's", {
  aka: ["church"],
  description: "Cool and dim, with one hassock. A bell rope hangs by the ladder that leads up, and the green is south.",
  exits: { up: "belfry" },
  contains: [canon, hassock, rope, detail("ladder", "Forty rungs, most of them present.", { leads: "up" })],
});

export const lever = detail(
  "lever, brake, spring",
  "It works the brake, and springs back unless someone stays to HOLD it.",
);
export const belfry = room("belfry", "Belfry", {
  contains: [lever, detail("Great Maud, bell", "Two tons. Round her lip it says NOT BY ONE ALONE.", { proper: true })],
});

const lane = street("lane", "Mill Lane", {
  description: "Two hedges, nearly meeting. The mill is west, the orchard north and the square southeast.",
  exits: { west: "mill", north: "orchard" },
  contains: [detail("hedges, hedge", "Something in there is eating something else.")],
});

export const HANGING = "The apples are all out of reach, but the tree looks easy to SHAKE.";
export const tree = detail("tree, trees, branches, apples", HANGING);
export const nextApple = scenery("next-apple", "apple", { description: HANGING });
const orchard = street("orchard", "Orchard", {
  description: "It has one tree, which bears the apples of twenty. The lane is south.",
  contains: [tree, nextApple],
});

export const mill = street("mill", "The Mill", {
  description: "The mill runs itself, when it runs. A chute comes out of the wall beside the wheel. The lane is east.",
  contains: [detail("chute, wall", "Flour comes out of it whenever the wheel gets going.")],
});

export const dinghy = detail("dinghy, boat", "It is upside down, and propped just high enough to look under.", {
  spaceUnder: true,
});
export const quay = street("quay", "Quay", {
  description:
    "The river goes by without hurrying, and a dinghy lies keel up. The square is north, the lock west, the jetty south and the boathouse east.",
  exits: { west: "lock", south: "jetty", east: "boathouse" },
  contains: [dinghy, detail("river, water, keel", "Brown, and in no doubt about where it is going.")],
});

export const lock = street("lock", "The Lock", {
  description: "The gates are freshly painted, in case of a boat. The quay is east, and the marsh west.",
  exits: { west: "marsh" },
  contains: [keeper, detail("gates, gate, boat", "Black and white, and tacky to the touch.")],
});

const STANDING = "Light and straight. You could TAKE one, and they would never know.";
export const reeds = detail("reeds", STANDING);
export const nextReed = scenery("next-reed", "reed", { description: STANDING });
const marsh = street("marsh", "Marsh", {
  description: "Reeds stand about, whispering. The lock is east.",
  contains: [reeds, nextReed],
});

export const rod = detail(
  "fishing rod, line, hook, rail",
  "It is chained to the rail, for anyone who has some bait and cares to FISH.",
);
export const jetty = street("jetty", "Jetty", {
  description: "The town's fishing rod leans on the rail, and sprats idle below. The quay is north.",
  contains: [rod, detail("shoal, sprats, river, water", "They are said to be fond of bread.", { distant: true })],
});

export const boathouse = room("boathouse", "Boathouse", {
  description:
    "Nobody has built a boat here lately, but the workbench is well stocked with paste and string. The quay is west.",
  contains: [detail("workbench, paste, string", "With a reed and a newspaper, you could MAKE A KITE here.")],
});

const HALF_A_DAY = { minutes: 12 * 60 };

@ruleset({
  name: "streets",
  requires: [Standard],
  world: [
    outdoors,
    square,
    hall,
    bakery,
    inn,
    nextPaper,
    green,
    hill,
    church,
    belfry,
    lane,
    orchard,
    mill,
    quay,
    lock,
    marsh,
    jetty,
    boathouse,
  ],
  scenes: {
    day: { atStart: true, after: "night", lasts: HALF_A_DAY, recurring: true },
    night: { after: "day", lasts: HALF_A_DAY, recurring: true },
  },
})
export class Streets {
  // The clock brings these about, so every player would read them if they did not say where they can be seen.
  @given({ scene: "night" }) "sceneBegins: dusk" = () =>
    say(toThoseIn(outdoors, "The sun goes down, and the street lamps come on."));
  @given({ scene: "night" }) "sceneEnds: morning" = () =>
    say(toThoseIn(outdoors, "It is morning, and the street lamps go out."));

  @given({ thing: hill, when: during("night") }) "description: the hill by night" =
    "There is always a wind here, and now there are stars in it. The town twinkles below, down the path.";
}
