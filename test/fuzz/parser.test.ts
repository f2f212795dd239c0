import fc from "fast-check";
import { LoadError } from "rulewright";
import { container, thing } from "rulewright/lib/standard";
import { expect, test } from "vitest";
import { shed, workshop } from "../parser/support.ts";
import { capped, fuzz, joined } from "./support.ts";

const WORDS =
  `take drop put give x go open tell ask say look wait unlock in on from to with up of about all both but and then
  it them him me my other one two 3 0 the a not please g oops undo bob bob's ball red coins hat bag key ring bench n s box
  jack-in-the-box st. 101 constructor __proto__ , , . " ' : - {x} [y`.split(/\s+/);

const lines = fc.oneof(
  { arbitrary: joined(WORDS, 6), weight: 9 },
  { arbitrary: fc.string({ unit: "binary" }), weight: 1 },
);

test("no line makes the game fail, or goes unanswered", () => {
  const session = workshop();
  fuzz(2500, lines, (line) => {
    const { failure, text } = session.play(line);
    expect(failure).toBeUndefined();
    expect(text).not.toMatch(/^$|undefined|\[object/);
  });
});

test("a grammar line is either refused at load or safe to play", () => {
  const slots = [
    "thing",
    "things",
    "source",
    "text",
    "raw",
    "number",
    "time",
    "command",
    "thing!person",
    "thing@x",
    "x",
  ];
  const pieces = [
    "zap",
    "zap",
    "take",
    "in/on",
    "(the)",
    ",",
    "(",
    "/",
    "__proto__",
    ...slots.map((slot) => `[${slot}]`),
  ];
  const typed = fc.array(joined(["zap", "in", "hat", "ball", "all", "2", "bob", ",", "z"], 5), { minLength: 10 });
  fuzz(50, fc.tuple(joined(pieces, 4), typed), ([line, inputs]) => {
    let session: ReturnType<typeof workshop>;
    try {
      session = workshop({ grammar: { zap: line } });
    } catch (error) {
      expect(error).toBeInstanceOf(LoadError);
      return;
    }
    for (const input of inputs)
      for (const one of [input, `zap ${input}`]) expect(session.play(one).failure).toBeUndefined();
  });
});

test("the longest lines are read in polynomial time, with 200 things in scope", () => {
  const things = Array.from({ length: 200 }, (_, at) =>
    at % 2 ? container(`box-${at}`, "red box") : thing(`odd-${at}`, `salt and pepper in box ${at}`),
  );
  const session = shed(things, { grammar: { note: "note [text] [text] [text] [thing]" } });
  const repeats = ["and ", "box,", "box in ", "the ", "bob's ", '"', "all but ", "salt and ", "st."];
  const long = [...repeats.map((unit) => ["put ", unit]), ["", "bob,"], ["", "tell bob to "], ["note ", "a "]];
  for (const [start, unit] of long) {
    const reply = capped(() => session.play(`${(start + unit.repeat(1000)).slice(0, 997)} qq`));
    expect(reply.failure).toBeUndefined();
  }
});

test("corrections cannot grow a command past the limit", () => {
  const session = workshop({ reword: { "parser.tooLong": "Too long." } });
  session.play("take qq");
  const replies = [1, 2].map(() => session.play(`oops ${"q ".repeat(400)}`).text);
  expect(replies.map((text) => text === "Too long.")).toEqual([false, true]);
});
