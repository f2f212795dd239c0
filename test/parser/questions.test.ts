import { anything, equals, is, rule } from "rulewright";
import { Likelihood, thing } from "rulewright/lib/standard";
import { describe, expect, test } from "vitest";
import { play, shed, table, understood, workshop } from "./support.ts";

describe("which one", () => {
  const blue = ["blue", "BLUE BALL.", "the blue one", "2", "two", "number 2", "second ball", "the last", "not red"];
  test.each([...blue, "all but red", "blue please", "bleu | oops blue", "ball | 7 | blue"])("%s picks", (answer) => {
    expect(understood(play(workshop(), `take ball | ${answer}`))).toBe("take blue-ball");
  });

  test.each(["both", "all", "both of them", "red and blue", "1, 2", "balls"])("%s picks both", (answer) => {
    expect(understood(play(workshop(), `take ball | ${answer}`))).toBe("take red-ball; take blue-ball");
  });

  table(`
    take ball => asks
    take ball | either => take red-ball
    take ball | green => asks
    take ball | neither =>
    take ball | never mind =>
    take ball | n => go north
    take ball | take hat | red =>
    take ball | bob, take hat => bob: take hat
    x blue ball | take ball | it => take blue-ball
    put blue ball on bench | x ball | the one on the bench => examine blue-ball
    take hat and ball | red => take hat; take red-ball
    take ball. n | red => take red-ball; go north
    take ball | red and go north => take red-ball; go north
    x ball | red | g => examine red-ball
    bob, take ball | blue => bob: take blue-ball
    n | put book in box | red => asks
    n | put book in box | red | blue => insert red-book blue-box
    n | put red box in box => insert red-box blue-box
    take red ball | take ball => take blue-ball
    take red ball | drop ball => drop red-ball
  `);

  test("things of one name are told apart by their other words", () => {
    const session = shed([thing("a", "key", { aka: ["iron"] }), thing("b", "key", { aka: ["brass"] })]);
    expect(play(session, "take key").question).toMatch(/the iron key or the brass key/);
    expect(understood(play(session, "brass"))).toBe("take b");
  });

  test("a likelihood rule settles the matter, and the choice is noted", () => {
    const guards = [anything, anything, is("blue-ball"), anything, anything];
    const rules = [rule.given("likelihood: blue", guards, () => Likelihood.likely)];
    expect(play(workshop({ rules }), "x ball").text).toMatch(/^\(the blue ball\)/);
  });

  test("rules can word the options, which are then understood, and the note", () => {
    const rules = [
      rule.given("optionName", [is("blue-ball"), anything], () => "your favourite"),
      rule.given("response", [equals("parser.assumed"), anything], () => "Guessing {the thing}."),
    ];
    const session = workshop({ rules });
    expect(play(session, "take ball").question).toMatch(/the red ball or your favourite/);
    expect(understood(play(session, "favourite"))).toBe("take blue-ball");
    expect(play(session, "take ball").text).toMatch(/^Guessing the red ball\./);
  });
});

describe("a missing noun", () => {
  table(`
    take => asks
    take | hat and lamp => take hat; take lamp
    take | ball | red => take red-ball
    take | keyring => take key-ring
    take | lmap | oops lamp => take lamp
    take | i => inventory
    take | n => go north
    take | nothing =>
    x | watch => examine watch
    eat => eat apple
    give apple => give apple bob
    unlock door | key => unlock oak-door key
    unlock door | with the key => unlock oak-door key
    take key | unlock door => unlock oak-door key
    put | apple | bag => insert apple bag
    put apple | on the bench => putOn apple bench
    put in bag | apple => insert apple bag
    put in unicorn =>
    take from bench | key => take key
    go | north => go north
    go to => asks
    bob, go | north => bob: go north
    ask bob about | the key => askAbout bob the key
  `);

  test.each([
    ["unlock door", "What do you want to unlock the oak door with?"],
    ["give", "What do you want to give?"],
    ["bob, take", "What do you want Bob to take?"],
    ["go", "What direction do you want to go?"],
  ])("%s is asked about", (line, question) => expect(play(workshop(), line).question).toBe(question));
});
