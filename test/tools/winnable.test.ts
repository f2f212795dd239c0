import { expect, test } from "vitest";
import { jsonLines, rulewright, writeFiles } from "../cli/support.ts";

const gameWith = (rules = "") => `import { ask, is, random, rule, say } from "rulewright";
import { banish, confirm, door, endStory, room, scenery, Standard, thing, within, world } from "rulewright/lib/standard";
let pushes = 0;
export default {
  name: "garden",
  requires: [Standard],
  world: [
    room("hall", "Hall", { exits: { north: { to: "garden", via: "gate" } }, contains: [thing("key", "key", { edible: true }), scenery("bell", "bell")] }),
    room("garden", "Garden"),
    door("gate", "gate", { locked: true, key: "key" }),
  ],
  rules: [rule.given("everyTurn: winning", [within("garden")], () => endStory("Victory", { won: true })), ${rules}],
};
`;
const onPush = (body) => `rule.instead("push: the bell", ["entity", is("bell")], (actor) => { ${body} })`;

function dev(lines, rules) {
  writeFiles({ "game.ts": gameWith(rules) });
  const { stdout } = rulewright(["dev", "game.ts", "--seed", "1", "--json", "--no-checks"], lines.join("\n"));
  return jsonLines(stdout).filter(({ input }) => input);
}

const ASK = "/winnable 60";
const answers = (lines, rules) => dev(lines, rules).filter(({ input }) => input === ASK);

test("it gives a way on that wins, and knows a game that is won", () => {
  const [{ text, data }] = answers(["take key", ASK]);
  expect(text).toMatch(new RegExp(`^Yes, in .*The next is: ${data.walkthrough[0]}$`));
  expect(answers(["take key", ...data.walkthrough, ASK])[0].text).toBe("The game has been won.");
});

test("it names the command that lost the game, and not one that was undone", () => {
  const lines = ["eat key", "wait", "wait", ASK, "undo", "undo", "undo", ASK, "take key", "eat key", "wait", ASK];
  const [first, undone, second] = answers(lines);
  expect(first.text).toBe('No. The game cannot be won from here.\nIt was lost by command 1, "eat key".');
  expect(undone.data.verdict).toBe("winnable");
  expect(second.data).toMatchObject({ verdict: "lost", lostBy: { turn: 8, lines: ["eat key"] } });
});

test("a game that PURLOIN has saved is lost by what came after", () => {
  const lines = ["eat key", "wait", "wait", "wait", "wait", "purloin key", ASK, "eat key", ASK];
  const [saved, lost] = answers(lines);
  expect(saved.data.verdict).toBe("winnable");
  expect(lost.data.lostBy).toEqual({ turn: 7, lines: ["eat key"] });
});

test("it waits for a question's answer, and blames the command with its answer", () => {
  const rules = onPush('if (confirm(actor, "Sure?")) endStory("Defeat", { won: false });');
  const [asked, ended] = answers(["wait", "push bell", ASK, "yes", ASK], rules);
  expect(asked).toMatchObject({
    question: "Sure?",
    data: { verdict: "unknown", gaps: ["Answer the question first."] },
  });
  expect(ended.data.lostBy).toEqual({ turn: 2, lines: ["push bell", "yes"] });
});

test("an opening's question is not asked again, and a game may be lost from the start", () => {
  const rules = `rule.given("begin: a choice", ["entity"], (player) => { if (!confirm(player, "Key?")) banish(world.require("key")); })`;
  expect(answers(["yes", ASK], rules)[0].data.verdict).toBe("winnable");
  expect(answers(["no", ASK], rules)[0].text).toContain("It was already lost when the opening ended.");
});

test("with a gap in the proof it says probably, and names the gap", () => {
  const [{ text, data }] = answers(["eat key", ASK], onPush('ask(actor, "Password?");'));
  expect(text).toMatch(/^Probably not\..*"Password\?" takes any answer.*could still be won before command 1/s);
  expect(data).toMatchObject({ verdict: "probably lost", lostBy: null });
});

test("it leaves the dice, the history and UNDO as they were", () => {
  const rules = onPush("say(String(random.int(1, 6)));");
  const lines = ["push bell", "eat key", ASK, "push bell", "push bell", "undo", "undo", "undo", ASK, "i", "history"];
  const texts = (some) => dev(some, rules).flatMap(({ input, text }) => (input === ASK ? [] : text));
  expect(texts(lines)).toEqual(texts(lines.filter((line) => line !== ASK)));
});

test("state outside the world makes it unknown, and is put back", () => {
  const [, , asked, pushed] = dev(["eat key", "push bell", ASK, "push bell"], onPush("say(String(++pushes));"));
  expect(asked.text).toMatch(/^Unknown\.\n.*"pushes"/s);
  expect(pushed.text).toBe("2");
});

test("it says when the time has run out, or is no number", () => {
  const [, short, wrong] = dev(["eat key", "winnable 0.001", "winnable soon"]);
  expect(short.text).toMatch(/^Unknown\.\n {2}No win was found in 0.001 seconds/);
  expect(wrong.text).toContain("winnable 60");
});
