import { createSession } from "rulewright/story";
import { expect, test } from "vitest";
import { heap, hoard } from "../worlds/extremes.js";
import { namesFor } from "../worlds/names.js";

const open = (game) => createSession({ modules: [game], seed: 1 });

test.each(["player", "author"])("many things alike give the %s the list that a few do", (as) => {
  const [few, many] = [5, 40].map((coins) => {
    const session = open(hoard(coins));
    session.play("take two coins. put coin in box");
    return session
      .legalActions({ as, all: true })
      .map(({ line }) => line)
      .sort();
  });
  expect(few).toContain("drop coin");
  expect(many).toEqual(few);
});

test("the short list has what is done with those of many things that are held", () => {
  const session = open(hoard(40));
  session.play("take two coins");
  expect(session.legalActions().map(({ line }) => line)).toEqual(expect.arrayContaining(["take coin", "drop coin"]));
});

test("each of a long list of names finds its own thing in a full room", () => {
  const session = open(heap(100));
  const names = namesFor(100);
  const { actions } = session.play(`take ${names.slice(0, 40).join(", ")} and shoes`);
  const wanted = names.flatMap((name, at) => (at < 40 || name.endsWith("shoe") ? [`thing-${at}`] : []));
  expect(actions.map(({ args }) => args[0])).toEqual(wanted);
});
