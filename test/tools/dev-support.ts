/** A game in two files. Tests find a line's number by its text. */
export const SHED = {
  "game.ts": `import { is, refuse, rule, say, random } from "rulewright";
import { player, room, Standard, thing, within } from "rulewright/lib/standard";
import { SHED } from "./words.ts";
export default {
  name: "shed",
  requires: [Standard],
  story: { title: "Shed" },
  grammar: { roll: "roll" },
  world: [
    room("shed", "Shed", { description: SHED, exits: { north: "yard" }, contains: [thing("lamp", "brass lamp"), thing("anvil", "anvil")] }),
    room("yard", "Yard", { description: "Nettles.", contains: [thing("spade", "spade")] }),
    player({ in: "shed" }),
  ],
  rules: [
    rule.check("take: too heavy", ["entity", is("anvil")], () => refuse("Too heavy.")),
    rule.instead("jump: only outdoors", [within("yard")], () => say("Whee.")),
    rule.given("roll", ["entity"], () => say(String(random.float()))),
    rule.given("everyTurn: nothing yet", ["entity"], () => {}),
  ],
};
`,
  "words.ts": 'export const SHED = "A dusty shed with one small window.";\n',
};

export const lineOf = (text: string): number =>
  SHED["game.ts"].split("\n").findIndex((line) => line.includes(text)) + 1;
