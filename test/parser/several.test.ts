import { anything, is, rule } from "rulewright";
import { thing } from "rulewright/lib/standard";
import { describe, expect, test } from "vitest";
import { play, shed, table, understood, workshop } from "./support.ts";

describe("lists", () => {
  table(`
    take hat, lamp, and key => take hat; take lamp; take key
    take hat and hat => take hat
    take coin and coin => take coin; take coin
    take coin, coin, coin => take coin; take coin; take coin
    take red and blue balls => take red-ball; take blue-ball
    take hat and unicorn =>
    x hat and lamp =>
  `);
});

describe("counts and plurals", () => {
  table(`
    take coin => take coin
    take coins => take coin; take coin; take coin
    take all three coins => take coin; take coin; take coin
    take 2 of the gold coins => take coin; take coin
    take a couple of coins => take coin; take coin
    take coin | take two more coins => take coin; take coin
    take coin | take coins => take coin; take coin
    take four coins =>
    take 0 coins =>
    take 1.5 coins =>
    take a ball => take red-ball
    take both balls => take red-ball; take blue-ball
    take balls | drop both => drop red-ball; drop blue-ball
    take balls | drop them all => drop red-ball; drop blue-ball
    take coins | drop two of them => drop coin; drop coin
    take coins | drop two => drop coin; drop coin
    n | take every box => take red-box; take blue-box
    n | take the red ones => take red-box; take red-book
  `);

  test("an irregular plural is understood", () => {
    const session = shed([thing("m1", "mouse"), thing("m2", "mouse"), thing("o", "ox", { pluralName: "kine" })]);
    expect(understood(play(session, "take mice and kine"))).toBe("take m1; take m2; take o");
  });
});

describe("all, except and from", () => {
  table(`
    drop all => drop bag; drop apple
    drop everything other than the bag => drop apple
    drop all apart from bag => drop apple
    take balls but not red => take blue-ball
    drop all but bag and apple =>
    put all in bag => insert apple bag
    take hat | put all in bag except hat => insert apple bag
    take all from bench => take key; take key-ring
    take all from bench except key => take key-ring
    pick up all from bench => take key; take key-ring
    take key from bag =>
    take all coins but one => take coin; take coin
    take coins | drop all but two coins, bag and apple => drop coin
    eat all => eat apple
    open all =>
    n | put apple in red box | take apple from box => take apple
    n | put apple in red box | put sign in blue box | take all from box | both => take apple; take sign
    n | put apple in red box | put sign in blue box | take all from boxes => take apple; take sign
  `);

  test("ALL leaves out people, scenery, what is fixed or shut away, and what is held", () => {
    const taken = play(workshop(), "take all").actions.map(({ args }) => args[0]);
    expect(taken).toEqual(expect.arrayContaining(["hat", "crate", "key"]));
    for (const id of ["bob", "mural", "bench", "gem", "watch", "apple"]) expect(taken).not.toContain(id);
  });

  test("each result is labelled, and all happen in one turn", () => {
    const session = workshop();
    expect(play(session, "take hat and lamp").text).toMatch(/^felt hat: .*\nbrass lamp: /);
    expect(understood(play(session, "undo | drop all"))).toBe("drop bag; drop apple");
  });

  test("a rule can keep a thing out of ALL", () => {
    const rules = [rule.given("inAll: not the bag", [anything, anything, is("bag"), anything], () => false)];
    expect(understood(play(workshop({ rules }), "drop all"))).toBe("drop apple");
  });
});
