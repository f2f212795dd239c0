// HINT: a nudge, then a clue, then the very commands, always for the first puzzle still unsolved.
import { Hints, type Puzzle } from "rulewright/lib/hints";
import { after, carries, during, given, Locked, next, On, ruleset, say, type Verdict } from "rulewright/lib/standard";
import { lantern } from "./lantern.ts";
import { greatLamp, lens, minutesLeft, towerDoor } from "./light.ts";
import { can, storeDoor } from "./oil.ts";
import { Papers } from "./papers.ts";
import { keeper, key, oar, pan } from "./search.ts";
import { Candid, Dry, Lost, Pinned, Singing, Turning } from "./state.ts";
import { tib } from "./tib.ts";

const LIGHT = [lantern, { type: "light lantern", until: () => lantern().has(On) }];

const PUZZLES: Record<string, Puzzle> = {
  truth: {
    solved: () => tib().has(Candid),
    clues: [
      "You came to see the keeper. His cottage is off the yard, at the top of the steps.",
      "Take a good look at whoever is in the bedroom, by the light of the lantern.",
    ],
    solution: [...LIGHT, { in: "bedroom", type: "examine sleeper" }],
  },
  bell: {
    solved: () => !keeper().has(Lost),
    clues: [
      "The keeper will answer the fog bell, which is out beyond the garden.",
      "The bell needs a blow from something iron. A frying pan is iron.",
    ],
    solution: [pan, { in: "point", type: "hit bell with pan" }],
  },
  timber: {
    solved: () => !keeper().has(Pinned),
    clues: [
      "The keeper is in the cave north of the shingle, and cannot get out by himself.",
      "It takes a light to see what holds him, and a long lever to shift it. An oar would do.",
    ],
    solution: [...LIGHT, oar, { in: "cave", type: "lift timber with oar" }],
  },
  lend: {
    solved: () => !storeDoor().has(Locked) || carries(tib(), lantern()),
    clues: [
      "The lamp will need oil, and the store is barred on the inside. Look above its door.",
      "Tib would fit through the hatch, but not without a light of her own.",
    ],
    solution: [...LIGHT, { in: "yard", type: "give lantern to tib" }],
  },
  hatch: {
    solved: () => !storeDoor().has(Locked),
    clues: ["The oil store is barred on the inside, and Tib has the lantern.", "She would fit through the hatch."],
    solution: [{ in: "yard", type: "tib, enter hatch" }],
  },
  tower: {
    solved: () => !towerDoor().has(Locked),
    clues: ["The tower is still locked.", "The keeper gave you its key."],
    solution: [...LIGHT, key, { in: "yard", type: "unlock tower door with key" }],
  },
  fill: {
    solved: () => !greatLamp().has(Dry),
    clues: [
      "The great lamp, at the top of the tower, is dry.",
      "It needs the can of oil, and the stair needs a light.",
    ],
    solution: [...LIGHT, can, { in: "lamp-room", type: "fill great lamp" }],
  },
  light: {
    solved: () => greatLamp().has(On),
    clues: ["The great lamp is full, but dark.", "It only wants lighting."],
    solution: [...LIGHT, { in: "lamp-room", type: "light great lamp" }],
  },
  song: {
    solved: () => tib().has(Singing),
    clues: ["The lens must go round at just the right pace, and Tib knows the pace.", "She keeps it with a song."],
    solution: [...LIGHT, { in: "lamp-room", type: "tib, sing" }],
  },
  lens: {
    solved: () => lens().has(Turning),
    clues: ["Tib is keeping the time. The rest is up to you.", "The lens has a handle."],
    solution: [...LIGHT, { in: "lamp-room", type: "push lens" }],
  },
  choice: {
    solved: () => false,
    clues: [
      "This one is a choice. {if letter is held}You can give the keeper the letter, or burn it{else}You can leave now{/if}; but what does the station need?",
      "Read the last entry in the requisition book.",
    ],
    solution: [{ in: "kitchen", type: "sign book" }],
  },
};

@ruleset({
  name: "hints",
  requires: [Papers, Hints],
  puzzles: PUZZLES,
  hintsInOrder: true,
  migrations: [{ dropComponents: ["hinted"] }],
})
export class Clues {
  @given({ thing: "withTib" }) "isToHand: what Tib carries" = true;

  @after({ when: during("approach") }) "hint: the time that is left"(): Verdict {
    say(`Minutes left: ${minutesLeft()}. If that is too few, UNDO wins them back.`);
    return next();
  }
}
