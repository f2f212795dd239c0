// A watchman keeps to his round until the bell draws him off, a cook keeps to the clock, and a dog follows whoever feeds it.
import { Characters, character, setState, state } from "rulewright/lib/characters";
import {
  animal,
  door,
  having,
  man,
  player,
  room,
  ruleset,
  Standard,
  say,
  scenery,
  thing,
  woman,
  you,
} from "rulewright/lib/standard";

const key = thing("key", "iron key", { carriedBy: "watchman" });
const bone = thing("bone", "bone");
const kettle = thing("kettle", "kettle");
const wicket = door("wicket", "wicket gate", { locked: true, key });
const bell = scenery("bell", "bell", {
  in: "kitchen",
  instead: {
    "pull, push": () => {
      say("It is very loud.");
      setState(watchman(), alarmed);
    },
  },
});

const yard = room("yard", "Yard", { exits: { north: "hall", south: { to: "lane", via: wicket } } });
const hall = room("hall", "Hall", { exits: { east: "kitchen" }, contains: [kettle] });
const kitchen = room("kitchen", "Kitchen", { description: "A bell hangs here, for pulling.", contains: [bone] });
const lane = room("lane", "Lane");

const watchman = man("watchman", "watchman", { in: yard });
const cook = woman("cook", "cook", { in: kitchen });
const dog = animal("dog", "dog", { in: hall });

const pacing = state("pacing", {
  patrol: [
    { goTo: hall, waits: 2 },
    { goTo: yard, waits: 2 },
  ],
  instead: { talk: '"Move along."' },
});

const alarmed = state("alarmed", {
  paragraph: "The watchman is here, out of breath.",
  isHurried: true,
  agenda: {
    investigate: {
      goTo: you,
      says: '"Thieves? They\'ll be off down the lane!" cries the watchman.',
      steps: [{ goTo: lane, waits: 3 }, { becomes: pacing }],
    },
  },
});

const fed = state("fed", { begins: "The dog decides that it is yours.", follows: you });

@ruleset({
  requires: [Standard, Characters],
  story: { title: "After Hours", startTime: "9 pm" },
  world: [yard, hall, kitchen, lane, wicket, key, bell, watchman, cook, dog, player({ in: hall })],
  characters: [
    character(watchman, { states: [pacing, alarmed], starts: pacing }),
    character(cook, {
      timetable: {
        "9:02 pm": [{ goTo: kettle, does: ["take", kettle] }, kitchen],
        "9:20 pm": { goTo: yard, seen: "The cook lights her pipe." },
      },
    }),
    character(dog, {
      states: [fed],
      accepts: [bone],
      agenda: { befriend: { when: having(bone), becomes: fed, isQuick: true } },
    }),
  ],
})
export default class NightWatchman {}
