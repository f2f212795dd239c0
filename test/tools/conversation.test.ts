import { expect, test } from "vitest";
import { jsonLines, rulewright, writeFiles } from "../cli/support.ts";

const GAME = `import { bringUp, Dialogue, knows, learn, node, reply, speaker, subject } from "rulewright/lib/conversation";
import { man, room, rule, Standard, thing, you } from "rulewright/lib/standard";
const [bob, hat, cap] = [man("bob", "Bob"), thing("hat", "red hat"), thing("cap", "blue hat")];
const debt = subject("debt", "the debt", { secret: true });
const loan = subject("loan", "the loan", { secret: true });
const will = subject("will", "the will", { secret: true });
const note = subject("note", "the note", { secret: true });
const Bob = speaker(bob, [
  reply.ask("rain", "Later.", { when: () => knows(you(), debt) }),
  reply.ask("rain, snow", "Wet.", { reveals: will }),
  reply.ask("rain", "Cold."), // bob, ask rain (3)
  reply.ask("snow, ice", "Ice is new."),
  reply.ask(will, "Burnt."),
  reply.ask(note, "Read."),
  reply.ask(debt, "Each needs the other.", { reveals: loan }), // bob, ask debt
  reply.ask(loan, "So neither comes.", { reveals: debt, opens: "shut" }), // bob, ask loan
  reply.tell("sun", "Hot.", { needs: loan }), // bob, tell sun
  reply.show(hat, "Red."),
  reply.show(cap, "Blue."),
  reply.otherwise("Eh?"),
  reply.otherwise("What?", { to: "show" }), // bob, otherwise (2)
  node("shut", "Well?", [reply.yes("Good.")]), // bob, node shut
  node("raised", "Psst."),
]);
export default {
  name: "game",
  requires: [Standard, Dialogue],
  world: [room("hall", "Hall", { contains: [bob, hat, cap] })],
  dialogue: [Bob],
  rules: [rule.given("jump", {}, (actor) => learn(actor, note)), rule.given("sing", {}, (actor) => void bringUp(bob(), actor, "raised"))],
};`;

test("the doctor finds just the replies that can never come up, each at its line", () => {
  writeFiles({ "game.ts": GAME });
  const marked = GAME.split("\n").flatMap((text, at) => {
    const [, label] = text.split(" // ");
    return label ? [[at + 1, "unreachable-topic", label]] : [];
  });
  const { findings } = JSON.parse(rulewright(["doctor", "game.ts", "--json"]).stdout);
  expect(findings.map(({ line, kind, subject }) => [line, kind, subject])).toEqual(marked);
});

test("why names the reply that was given, and the condition of one that was not", () => {
  writeFiles({ "game.ts": GAME });
  const { stdout } = rulewright(["dev", "game.ts", "--seed", "1", "--json"], "ask bob about will\nwhy");
  const { text } = jsonLines(stdout).findLast(({ input }) => input);
  expect(text).toContain('"giveReply: bob, otherwise" (game.ts:20)');
  expect(text).toContain('"giveReply: bob, ask will" (game.ts:13): when(knows("will")) fails');
});
