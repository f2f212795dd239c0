import { expect, test } from "vitest";
import { rulewright, writeFiles } from "../cli/support.ts";

const GAME = `import { Attachments, Electric, Plug } from "rulewright/lib/attachments";
import { Characters, character } from "rulewright/lib/characters";
import { chair, Postures, Suits } from "rulewright/lib/postures";
import { device, room, Standard, thing } from "rulewright/lib/standard";
const contains = [
  chair("chair", "chair"),
  thing("log", "log", { with: [Suits(["sitting"])] }), // idle-component log
  chair("deckchair", "deckchair", { enterable: false }),
  device("fan", "fan", { with: [Electric(), Plug({})] }),
  device("lamp", "lamp", { with: [Electric()] }), // idle-component lamp
];
export default {
  name: "game",
  requires: [Standard, Postures, Attachments, Characters],
  characters: [character("player", { home: "loft" })], // idle-component player
  world: [room("hall", "Hall", { exits: { north: "loft" } }), room("loft", "Loft", { contains, with: [Suits(["sitting"])] })],
  intended: { "idle-component": ["deckchair"] },
};`;

const AIDED = `import { About, Tutorial } from "rulewright/lib/aids";
import { room, Standard } from "rulewright/lib/standard";
export default {
  name: "game",
  requires: [Standard, About, Tutorial],
  world: [room("hall", "Hall")],
  helpTopics: {
    things: "Take them.",
    spells: "Cast them.",
    walking: "Use your legs.",
    movng: "Use the compass.", // unknown-name movng
  },
  lessons: { tkae: { text: "Take it.", verb: "take" } }, // unknown-name tkae
  intended: { "unknown-name": ["walking"] },
};`;

const ACHIEVING = `import { Achievements, achieve, achievement } from "rulewright/lib/aids";
import { room, rule, Standard } from "rulewright/lib/standard";
const early = achievement("early", "Early", { when: () => true });
const singer = achievement("singer", "Singer");
const dancer = achievement("dancer", "Dancer"); // unreachable-achievement dancer
export default {
  name: "game",
  requires: [Standard, Achievements],
  world: [room("hall", "Hall")],
  achievements: [early, singer, dancer],
  rules: [rule.given("sing: earns", {}, () => achieve(singer))],
};`;

const HINTED = `import { Dialogue, reply, speaker } from "rulewright/lib/conversation";
import { Hints } from "rulewright/lib/hints";
import { container, man, room, Standard, thing } from "rulewright/lib/standard";
const contains = [container("box", "box", { openable: true }), thing("pan", "pan"), man("bob", "Bob")];
const types = [
  "open box. put pan in box",
  "bob, take pan",
  "ask bob about anything at all",
  "go to loft",
  "up",
  "opne box", // unreadable-line opne box
  "hit box with pna", // unreadable-line hit box with pna
  "open box. take lid", // unreadable-line open box. take lid
  "put pan athwart box", // unreadable-line put pan athwart box
];
export default {
  name: "game",
  requires: [Standard, Dialogue, Hints],
  world: [room("hall", "Hall", { exits: { up: "loft" } }), room("loft", "Loft", { contains })],
  dialogue: [speaker("bob", [reply.otherwise("No.")])],
  hintsInOrder: true,
  puzzles: { box: { solved: () => false, clues: [], solution: types.map((type) => ({ type, until: () => false })) } },
};`;

const FORGETFUL = `import { Characters, character } from "rulewright/lib/characters";
import { Dialogue, reply, speaker } from "rulewright/lib/conversation";
import { Hints } from "rulewright/lib/hints";
import { Locked, man, room, ruleset, Standard } from "rulewright/lib/standard";
const bob = man("bob", "Bob");
const Talk = speaker(bob, [reply.otherwise("No.")]); // unlisted Talk
const Habits = character(bob, { idle: "Bob hums." }); // unlisted Habits
@ruleset({
  requires: [Standard, Characters, Dialogue, Hints],
  world: [room("hall", "Hall", { contains: [bob] })],
  dialogue: [speaker("bbo", [reply.talk("Hm.")])], // unknown-id bbo
  puzzles: { bob: { question: "Who?", clues: ["Bob."], solved: () => { bob().has(Locked); } } }, // dropped-verdict solved
})
export default class Game {}`;

test.each([
  ["components that do nothing", GAME],
  ["names that are nearly stock ones", AIDED],
  ["achievements that nothing earns", ACHIEVING],
  ["moves that cannot be read", HINTED],
  ["what is never listed or never answers", FORGETFUL],
])("the doctor finds %s, each at its line", (_, game) => {
  writeFiles({ "game.ts": game });
  const marked = game.split("\n").flatMap((text, at) =>
    text
      .split(" // ")
      .slice(1)
      .map((label) => [at + 1, label]),
  );
  const { findings } = JSON.parse(rulewright(["doctor", "game.ts", "--json"]).stdout);
  expect(findings.map(({ line, kind, subject }) => [line, `${kind} ${subject}`])).toEqual(marked);
});
