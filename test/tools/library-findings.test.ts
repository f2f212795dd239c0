import { expect, test } from "vitest";
import { rulewright, writeFiles } from "../cli/support.ts";

const GAME = `import { Attachments, Electric, Plug } from "rulewright/lib/attachments";
import { Hints } from "rulewright/lib/hints";
import { chair, Postures, Suits } from "rulewright/lib/postures";
import { device, man, room, Standard, thing } from "rulewright/lib/standard";
const contains = [
  chair("chair", "chair"),
  thing("log", "log", { with: [Suits(["sitting"])] }), // idle-component log
  chair("deckchair", "deckchair", { enterable: false }),
  device("fan", "fan", { with: [Electric(), Plug({})] }),
  device("lamp", "lamp", { with: [Electric()] }), // idle-component lamp
  man("bob", "Bob"),
];
const lines = [
  "north. sit on chair then examine it. again",
  "bob, take log",
  "ask bob about the moon",
  "take sapling",
  "frobnicate log", // unreadable-line frobnicate log
  "north. take lgo", // unreadable-line north. take lgo
];
export const later = () => thing("sapling", "sapling");
export default {
  name: "game",
  requires: [Standard, Postures, Attachments, Hints],
  world: [room("hall", "Hall", { exits: { north: "loft" } }), room("loft", "Loft", { contains, with: [Suits(["sitting"])] })],
  puzzles: {
    all: {
      question: "What now?",
      solved: () => false,
      clues: ["You might frobnicate it."],
      solution: lines.map((type) => ({ type, until: () => false })),
    },
  },
  intended: { "idle-component": ["deckchair"] },
};`;

test("the doctor finds components that do nothing, and solutions that cannot be typed, each at its line", () => {
  writeFiles({ "game.ts": GAME });
  const marked = GAME.split("\n").flatMap((text, at) =>
    text
      .split(" // ")
      .slice(1)
      .map((label) => [at + 1, label]),
  );
  const { findings } = JSON.parse(rulewright(["doctor", "game.ts", "--json"]).stdout);
  expect(findings.map(({ line, kind, subject }) => [line, `${kind} ${subject}`])).toEqual(marked);
});
