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

test.each([
  ["components that do nothing", GAME],
  ["names that are nearly stock ones", AIDED],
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
