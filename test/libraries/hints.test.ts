import { createEnvironment } from "rulewright/agents";
import { Hints } from "rulewright/lib/hints";
import { clock, container, having, room, rule, Standard, thing, within } from "rulewright/lib/standard";
import { expect, test } from "vitest";
import { share } from "../shared/support.ts";
import { start } from "../standard/support.ts";

const [cup, hat] = [thing("cup", "tin cup", { in: "attic" }), thing("hat", "hat", { in: "hall" })];
const world = [room("hall", "Hall", { exits: { up: "attic" } }), room("attic", "Attic"), cup, hat];
const puzzles = {
  cup: {
    question: "Where is the cup?",
    aka: ["mug"],
    solved: having(cup),
    clues: ["Not here.", { text: "Hats help.", when: having(hat) }, "Go up."],
    solution: [cup],
  },
  hat: { question: "Where is the hat?", opens: within("attic"), solved: having(hat), clues: ["Behind you."] },
  end: { question: "What now?", after: ["cup", "hat"], solved: () => false, clues: ["Rest."] },
};
const game = (module = {}) => start(world, { puzzles, ...module }, [Standard, Hints]);

test("clues grow plainer, skip those that do not apply, end in what to type, and take no time", () => {
  const g = game();
  expect([1, 2, 3].map(() => g.text("hint"))).toEqual([
    "Not here. (HINT again for more.)",
    "Go up. (HINT again for more.)",
    "Type: UP. TAKE TIN CUP",
  ]);
  expect(g.inRule(() => clock().turns)).toBe(0);
  g.do("take hat");
  expect(g.text("hint")).toContain("Hats help.");
  expect(g.text("hints")).toBe("1. Where is the cup?\n- Not here.\n- Hats help.\n- Go up.\nType HINT for a clue.");
  g.play(g.text("hint").slice("Type: ".length));
  expect([g.text("hint"), g.text("hint")]).toEqual(["Rest.", "Rest."]);
});

test("of several open puzzles the player chooses, by menu, number or words", () => {
  const g = game();
  expect(g.text("hint hat")).toContain("no hint about that");
  g.do("u");
  expect(g.text("hint")).toBe(
    "1. Where is the cup?\n2. Where is the hat?\nWhich would you like a hint about? (1 or 2)",
  );
  expect(g.text("2")).toBe("Where is the hat?\nBehind you.");
  expect(g.text("hint about the mug")).toBe("Where is the cup?\nNot here. (HINT 1 for more.)");
  expect(g.text("hint 1")).toContain("Go up.");
  for (const line of ["hint 0", "hint 3", "hint frog"]) expect(g.text(line)).toContain("no hint about that");
});

test.each(["take cup", "take unicorn", "x hat", "ask bob about cup"])("%s is played in place of the menu", (line) => {
  const [asked, unasked] = [game(), game()];
  asked.do("u");
  unasked.do("u");
  expect(asked.play("hint").question).not.toBeNull();
  expect(asked.play(line)).toMatchObject({ text: unasked.text(line), question: null });
});

test("in order, only the first open puzzle is hinted at, and it needs no question", () => {
  const g = game({ hintsInOrder: true, puzzles: { ...puzzles, cup: { ...puzzles.cup, question: undefined } } });
  g.do("u");
  expect(g.text("hint")).toContain("Not here.");
  expect(g.do("take cup", "hint")).toBe("Behind you.");
});

test("hints can be turned off and on, and say so when there are none", () => {
  const g = game();
  expect([g.text("hints off"), g.text("hint")]).toEqual(Array(2).fill("Hints are off. HINTS ON brings them back."));
  expect(g.do("hints on", "hint")).toContain("Not here.");
  expect(game({ puzzles: {} }).text("hint")).toContain("nothing to give a hint about");
});

test("a nudge comes only to one who asked for them, when stuck, and once", () => {
  const g = game({ rules: [rule.given("nudgeAfter: soon", {}, 3)] });
  const nudged = () => Array.from({ length: 7 }, () => Number(g.text("z").includes("["))).join("");
  expect(nudged()).toBe("0000000");
  g.do("nudges on");
  expect(nudged()).toBe("0010000");
  expect(g.text("hint")).toContain("Go up.");
});

test("each player of a shared world has hints of their own", () => {
  const [ann, cy] = share({ requires: [Standard, Hints], world, puzzles }).gather("Ann", "Cy");
  expect([ann.play("hint"), ann.play("hint")].join()).toMatch(/Not here.*Go up/);
  expect(cy.heard()).toBe("");
  expect(cy.play("hint")).toContain("Not here.");
});

test("an agent is offered no hints, and cannot ask for one", () => {
  const environment = createEnvironment({ modules: [{ requires: [Standard, Hints], world, puzzles }] });
  expect(environment.reset(1).actions.join()).not.toMatch(/hint|nudge/);
  for (const line of ["hint", "hint cup", "nudges on"]) expect(() => environment.step(line)).toThrow();
});

const sound = { question: "?", solved: () => false, clues: ["."] };
test.each([
  [{ door: sound, b: { ...sound, after: "dor" } }, /"dor", which is no puzzle.*"door"/],
  [{ a: { ...sound, after: "b" }, b: { ...sound, after: "a" } }, /can never open/],
  [{ a: { ...sound, question: undefined } }, /needs a question/],
  [{ a: { ...sound, clues: [] } }, /no clues/],
  [{ a: { ...sound, clues: ["{the cpu}"] } }, /cpu/],
  [{ a: { ...sound, open: () => true } }, /unknown option, "open".*"opens"/],
  [{ a: { ...sound, solution: [{ type: "x", in: "atic" }] } }, /"atic".*"attic"/],
  [{ a: { ...sound, solution: [{ type: "jump" }, cup] } }, /needs an until for the move "jump"/],
  [{ a: { ...sound, solution: ["attic"] } }, /the room "attic" as a thing to fetch/],
  [{ a: { ...sound, solution: [{ type: "" }] } }, /type .* cannot be ""/],
  [{ a: { ...sound, solved: cup } }, /solved .* must be a function, such as/],
])("a slip is a load error: %j", (puzzles, message) => {
  expect(() => game({ puzzles })).toThrow(message);
});

test("a puzzle answers to its name, and HINT PLEASE is HINT", () => {
  const g = game({ puzzles: { tea: puzzles.cup } });
  expect(g.text("hint tea")).toMatch(/^Not here/);
  expect(g.text("hint please")).toMatch(/^Go up/);
});

test("the last hint uncovers what is to be fetched, and never sends the player for what is nowhere", () => {
  const box = container("box", "box", { openable: true, under: "rug" });
  const more = [thing("rug", "rug", { in: "attic" }), box, thing("gem", "gem", { in: box })];
  const seeking = (id) => {
    const only = { question: "?", solved: having("gem"), clues: ["Seek."], solution: [id] };
    const g = start([...world, ...more], { puzzles: { only } }, [Standard, Hints]);
    g.text("hint");
    return g;
  };
  const g = seeking("gem");
  expect(g.text("hint")).toBe("Type: UP. LOOK UNDER RUG. OPEN BOX. TAKE GEM");
  g.do(g.text("hint").slice("Type: ".length));
  expect(g.where("gem")).toBe("carried player");
  expect(seeking("made-later").text("hint")).toBe("Seek.");
});

test.each(["never mind", "Never mind.", "cancel", "forget it"])("%s drops the question of which puzzle", (line) => {
  const g = game();
  g.do("up");
  expect(g.play("hint. down").question).not.toBeNull();
  expect(g.play(line)).toMatchObject({ text: expect.stringMatching(/^All right\./), question: null, actions: [] });
  expect(g.text("1")).not.toContain("Not here.");
  expect(g.where("player")).toBe("in attic");
});
