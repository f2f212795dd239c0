// HINT: a nudge, then a clue, then the very commands, always for the first puzzle still unsolved.
import {
  carries,
  component,
  type Declaration,
  type Entity,
  given,
  Locked,
  nameOf,
  On,
  roomOf,
  route,
  ruleset,
  say,
  scene,
  text,
  tx,
  verb,
  world,
} from "rulewright/lib/standard";
import * as z from "zod";
import { lantern } from "./lantern.ts";
import { greatLamp, lens, minutesLeft, towerDoor } from "./light.ts";
import { can, storeDoor } from "./oil.ts";
import { Papers } from "./papers.ts";
import { keeper, key, oar, pan } from "./search.ts";
import { Candid, Dry, Lost, Pinned, playerHas, Singing, Turning } from "./state.ts";
import { tib } from "./tib.ts";

interface Puzzle {
  readonly isSolved: () => boolean;
  /** Two templates, the gentler first. */
  readonly clues: readonly [string, string];
  /** What must be brought to the room. The lantern must also be lit. */
  readonly needs: readonly Declaration[];
  readonly room: string;
  readonly command: string;
}

const PUZZLES: readonly Puzzle[] = [
  {
    isSolved: () => tib().has(Candid),
    clues: [
      "You came to see the keeper. His cottage is off the yard, at the top of the steps.",
      "Take a good look at whoever is in the bedroom, by the light of the lantern.",
    ],
    needs: [lantern],
    room: "bedroom",
    command: "examine sleeper",
  },
  {
    isSolved: () => !keeper().has(Lost),
    clues: [
      "The keeper will answer the fog bell, which is out beyond the garden.",
      "The bell needs a blow from something iron. A frying pan is iron.",
    ],
    needs: [pan],
    room: "point",
    command: "hit bell with pan",
  },
  {
    isSolved: () => !keeper().has(Pinned),
    clues: [
      "The keeper is in the cave north of the shingle, and cannot get out by himself.",
      "It takes a light to see what holds him, and a long lever to shift it. An oar would do.",
    ],
    needs: [lantern, oar],
    room: "cave",
    command: "lift timber with oar",
  },
  {
    isSolved: () => !storeDoor().has(Locked) || carries(tib(), lantern()),
    clues: [
      "The lamp will need oil, and the store is barred on the inside. Look above its door.",
      "Tib would fit through the hatch, but not without a light of her own.",
    ],
    needs: [lantern],
    room: "yard",
    command: "give lantern to tib",
  },
  {
    isSolved: () => !storeDoor().has(Locked),
    clues: ["The oil store is barred on the inside, and Tib has the lantern.", "She would fit through the hatch."],
    needs: [],
    room: "yard",
    command: "tib, enter hatch",
  },
  {
    isSolved: () => !towerDoor().has(Locked),
    clues: ["The tower is still locked.", "The keeper gave you its key."],
    needs: [lantern, key],
    room: "yard",
    command: "unlock tower door with key",
  },
  {
    isSolved: () => !greatLamp().has(Dry),
    clues: [
      "The great lamp, at the top of the tower, is dry.",
      "It needs the can of oil, and the stair needs a light.",
    ],
    needs: [lantern, can],
    room: "lamp-room",
    command: "fill great lamp",
  },
  {
    isSolved: () => greatLamp().has(On),
    clues: ["The great lamp is full, but dark.", "It only wants lighting."],
    needs: [lantern],
    room: "lamp-room",
    command: "light great lamp",
  },
  {
    isSolved: () => tib().has(Singing),
    clues: ["The lens must go round at just the right pace, and Tib knows the pace.", "She keeps it with a song."],
    needs: [lantern],
    room: "lamp-room",
    command: "tib, sing",
  },
  {
    isSolved: () => lens().has(Turning),
    clues: ["Tib is keeping the time. The rest is up to you.", "The lens has a handle."],
    needs: [lantern],
    room: "lamp-room",
    command: "push lens",
  },
  {
    isSolved: () => false,
    clues: [
      "This one is a choice. {if letter is held}You can give the keeper the letter, or burn it{else}You can leave now{/if}; but what does the station need?",
      "Read the last entry in the requisition book.",
    ],
    needs: [],
    room: "kitchen",
    command: "sign book",
  },
];

const Hinted = component("hinted", z.object({ puzzle: z.int(), times: z.int() }));

const isToHand = (thing: Declaration): boolean => playerHas(thing) || carries(tib(), thing());

/** Where to go next and what to type there: for something that the puzzle needs, or else for the puzzle. */
function nextStep({ needs, room, command }: Puzzle): [place: Entity | undefined, command: string] {
  if (needs.includes(lantern) && isToHand(lantern) && !lantern().has(On)) return [undefined, "light lantern"];
  const missing = needs.find((thing) => !isToHand(thing));
  return missing === undefined ? [world.require(room), command] : [roomOf(missing()), `take ${nameOf(missing())}`];
}

function spellOut(player: Entity, puzzle: Puzzle): string {
  const [place, command] = nextStep(puzzle);
  const directions = (place && route(roomOf(player) as Entity, place)) ?? [];
  return `Type: ${[...directions, command].join(". ").toUpperCase()}`;
}

@ruleset({
  name: "hints",
  requires: [Papers],
  components: [Hinted],
})
export class Hints {
  hint = verb(["hint/hints/clue/stuck", "what now/next"], { outOfWorld: true });

  @given({}) "hint: a little more each time"(player: Entity): void {
    const at = PUZZLES.findIndex(({ isSolved }) => !isSolved());
    const puzzle = PUZZLES[at] as Puzzle;
    const last = player.maybe(Hinted);
    const times = last?.puzzle === at ? last.times : 0;
    const clue = puzzle.clues[times];
    tx.set(player, Hinted({ puzzle: at, times: Math.min(times + 1, puzzle.clues.length) }));
    say(clue === undefined ? spellOut(player, puzzle) : text(`${clue} {note}(HINT again for more.){/note}`));
    if (scene("approach").isHappening) say(`Minutes left: ${minutesLeft()}. If that is too few, UNDO wins them back.`);
  }
}
