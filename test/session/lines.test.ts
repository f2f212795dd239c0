import { createSession, room, Standard, thing } from "rulewright/lib/standard";
import { expect, test } from "vitest";

const world = [room("hall", "Hall", { contains: [thing("red", "red ball"), thing("blue", "blue ball")] })];
const start = () => createSession({ modules: [{ requires: [Standard], world }], seed: 1 });

test.each(["\n", "\r\n", "\r"])("lines parted by %j are played as if typed one by one", (end) => {
  const lines = ["take ball", "red", "frob", "drop it. i"];
  const [typed, pasted] = [start(), start()];
  const reply = pasted.play(lines.join(end) + end);
  expect(reply.text).toBe(lines.map((line) => typed.play(line).text).join("\n\n"));
  expect([reply.question, pasted.save()]).toEqual([null, typed.save()]);
});

test("a paste past the limit is refused whole", () => {
  const { actions, text } = start().play("wait\n".repeat(20_001));
  expect([actions, text]).toEqual([[], expect.stringMatching(/1,?000/)]);
});
