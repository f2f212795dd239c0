// Hints open as the player meets each puzzle, grow plainer each time, and close when it is solved.
import { Hints } from "rulewright/lib/hints";
import {
  a,
  Concealed,
  container,
  door,
  endStory,
  given,
  having,
  Locked,
  room,
  ruleset,
  Standard,
  scenery,
  thing,
  Visited,
  within,
} from "rulewright/lib/standard";

const key = thing("key", "small key", { under: "mat" });
const hat = thing("hat", "hat");
const gate = door("gate", "gate", { locked: true, key });

const porch = room("porch", "Porch", {
  description: "A mat lies here. The hall is inside, and the garden is east.",
  exits: { inside: "hall", east: "garden" },
  contains: [scenery("mat", "mat", { spaceUnder: true })],
});
const hall = room("hall", "Hall", {
  contains: [container("chest", "chest", { openable: true, fixed: true, contains: [hat] })],
});
const garden = room("garden", "Garden", { exits: { east: { to: "road", via: gate } } });

@ruleset({
  requires: [Standard, Hints],
  story: { title: "Going Out", intro: "You will not be seen in the road without a hat." },
  world: [porch, hall, garden, room("road", "Road"), gate, key],
  puzzles: {
    hat: {
      question: "Where is my hat?",
      solved: having(hat),
      clues: ["You had it indoors.", "It is in the chest."],
      solution: [{ in: hall, type: "open chest. take hat" }],
    },
    gate: {
      question: "How do I open the gate?",
      opens: () => garden().has(Visited),
      solved: () => !gate().has(Locked),
      clues: ["There is a key.", { text: "Where does everyone hide a key?", when: (you) => !having(key)(you) }],
      solution: [
        { in: porch, type: "look under mat", until: () => !key().has(Concealed) },
        key,
        { in: garden, type: "unlock gate" },
      ],
    },
    leaving: {
      question: "What is left to do?",
      after: ["hat", "gate"],
      solved: within("road"),
      clues: ["The road is beyond the gate."],
    },
  },
})
export default class GradedHints {
  @given({ player: a(within("road"), having(hat)) }) "everyTurn: properly dressed" = () =>
    endStory("You are out, and decent", { won: true });
}
