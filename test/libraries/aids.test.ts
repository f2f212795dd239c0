import { About, Achievements, achieve, achievement, Footnotes, FullScore, Tutorial } from "rulewright/lib/aids";
import { award, clock, container, endStory, having, room, rule, Standard, thing } from "rulewright/lib/standard";
import { expect, test } from "vitest";
import { share } from "../shared/support.ts";
import { start } from "../standard/support.ts";

const ALL = [Standard, About, Achievements, Footnotes, FullScore, Tutorial];
const cup = thing("cup", "cup", { in: "hall" });

test("ABOUT, CREDITS and HELP gather what the game and its libraries say, and take no time", () => {
  const library = {
    name: "wells",
    requires: [About],
    credits: ["Wells by Wu."],
    helpTopics: { "wishing wells": "WISH." },
  };
  const module = {
    story: { title: "Tea", author: "Al" },
    about: "Short.",
    credits: ["Mum."],
    helpTopics: { saving: false },
  };
  const g = start([], module, [Standard, library]);
  expect(g.text("about")).toMatch(/^Tea, by Al\. Release 1\.\n\nShort\.\n\nHELP/);
  expect(g.text("credits")).toBe("Tea was written by Al.\nMum.\nWells by Wu.\nMade with Rulewright.");
  expect(g.text("help")).toMatch(/^Type what.*MOVING, THINGS, TALKING, TYPING, WISHING WELLS\./s);
  expect([g.text("help on wells"), g.text("help moving").slice(0, 13)]).toEqual(["WISH.", "Go from place"]);
  expect(g.text("help saving")).toContain("no help on that");
  expect(g.inRule(() => clock().turns)).toBe(0);
});

test("FULL SCORE lists each deed once, and what is left over", () => {
  const rules = [
    rule.given("jump: scores", {}, () => award(5, "jumping")),
    rule.given("sing: costs", {}, () => award(-1, "constructor")),
    rule.given("wave: unnamed", {}, () => award(2)),
  ];
  const g = start([], { rules }, [Standard, FullScore]);
  expect(g.text("full score")).toBe("This story keeps no score.");
  expect(g.do("jump", "jump", "sing", "wave", "full score")).toBe(
    "You have scored 6 in 4 turns.\n- 5 points for jumping\n- minus 1 point for constructor\n- 2 points for other things",
  );
});

test("deeds that cancel out are still a score", () => {
  const rules = [
    rule.given("jump: scores", {}, () => award(1, "jumping")),
    rule.given("sing: costs", {}, () => award(-1, "singing")),
  ];
  expect(start([], { rules }, [Standard, FullScore]).do("jump", "sing", "full score")).toBe(
    "You have scored 0 in 2 turns.\n- 1 point for jumping\n- minus 1 point for singing",
  );
});

test("so are unnamed points that cancel out, until they are undone", () => {
  const rules = [rule.given("jump: scores", {}, () => award(1)), rule.given("sing: costs", {}, () => award(-1))];
  const g = start([], { rules });
  expect(g.do("jump", "sing", "score")).toBe("You have scored 0 in 2 turns.");
  expect(g.text("undo. undo. score")).toContain("This story keeps no score.");
});

test("achievements are earned once, by condition or by rule, even as the story ends, and secrets are kept", () => {
  const thief = achievement("thief", "Thief", { description: "Take {the cup}.", when: having(cup), points: 2 });
  const flier = achievement("flier", "Flier", { isSecret: true });
  const fly = () => {
    achieve(flier);
    endStory("Gone");
  };
  const g = start([cup], { achievements: [thief, flier], rules: [rule.given("jump: away", {}, fly)] }, ALL);
  expect(g.text("achievements")).toBe(
    "You have earned 0 of 2 achievements.\n- Thief: Take the cup.\n- One that is secret",
  );
  expect(g.do("take cup")).toMatch(/\[Achievement: Thief\. Take the cup\.\]\n\n\[You gain two points\.\]/);
  expect(g.do("drop cup", "take cup")).toBe("You take the cup.");
  expect(g.do("jump")).toContain("[Achievement: Flier.]");
  expect(g.text("achievements")).toContain("2 of 2");
  g.play("undo");
  expect(g.text("achievements")).toContain("1 of 2");
});

const noted = [
  thing("urn", "urn", { in: "hall", description: "Old.{footnote.age}" }),
  thing("jar", "jar", { in: "hall", description: "Odd.{footnote.odd}" }),
];
const footnotes = { age: "Very.{footnote.more}", odd: "Quite.", more: "Truly.", no: "Really not." };

test("footnotes are numbered as they are met, and cannot be read before", () => {
  const g = start(noted, { footnotes }, ALL);
  expect(g.text("footnote 1")).toContain("no footnotes yet");
  expect(g.text("x jar")).toMatch(/^Odd\.\[1\]\n\n\[To read a footnote/);
  expect([g.text("x urn"), g.text("x jar")]).toEqual(["Old.[2]", "Odd.[1]"]);
  expect(g.text("footnote 3")).toContain("no footnote with that number");
  expect([g.text("note 2"), g.text("footnote"), g.text("footnote")]).toEqual([
    "[2] Very.[3]",
    "[1] Quite.",
    "[3] Truly.",
  ]);
  expect(g.text("footnote")).toContain("read every footnote");
  expect(g.do("footnotes off", "x urn")).toBe("Old.");
  expect(g.do("footnotes on", "x urn")).toBe("Old.[2]");
});

test("a footnote in a refusal can be read", () => {
  const g = start(noted, { footnotes, rules: [rule.check("jump: no", {}, "No.{footnote.no}")] }, ALL);
  expect(g.text("jump")).toContain("No.[1]");
  expect([g.text("x jar"), g.text("footnote 1")]).toEqual(["Odd.[2]", "[1] Really not."]);
});

test("the tutorial is silent until asked for, teaches from what is here, and ends", () => {
  const world = [room("hall", "Hall", { exits: { up: "attic" } }), room("attic", "Attic"), cup];
  const box = container("box", "tin box", { openable: true, fixed: true });
  const lessons = { hop: { text: "Try JUMP.", verb: "jump", when: having(cup) }, look: false };
  const g = start([...world, box], { lessons }, ALL);
  expect(g.text("z")).toBe("You wait a moment.");
  expect(g.text("tutorial")).toContain("EXAMINE CUP");
  expect(g.text("z")).toBe("You wait a moment.");
  expect(g.text("frob")).toMatch(/don't know.*No harm done.*EXAMINE CUP/s);
  const tips = ["x box", "take cup", "jump", "i", "open box", "up"].map((line) => g.text(line).split("\n").at(-1));
  expect(tips.join()).toMatch(/TAKE CUP.*JUMP.*INVENTORY.*OPEN TIN BOX.*try UP.*That is enough/);
  expect(g.text("frob")).not.toContain("No harm");
  expect(g.do("down", "tutorial", "tutorial off", "x cup")).not.toContain("[");
});

test("in a shared world each player has their own footnotes, achievements and tutorial", () => {
  const achievements = [achievement("thief", "Thief", { when: having(cup) })];
  const { gather, faults } = share({
    requires: ALL,
    world: [room("hall", "Hall"), cup, ...noted],
    footnotes,
    achievements,
  });
  const [ann, cy] = gather("Ann", "Cy");
  expect([ann.play("x urn"), cy.play("x jar")].join()).toMatch(/Old\.\[1\].*Odd\.\[1\]/s);
  ann.play("tutorial");
  expect(ann.play("take cup")).toContain("Achievement");
  expect(cy.heard()).toBe("Ann takes the cup.");
  expect(cy.play("achievements")).toContain("0 of 1");
  expect(faults).toEqual([]);
});

test.each([
  [{ footnotes: { age: "{footnote.aeg}" } }, /footnote\.aeg.*Did you mean "footnote\.age"/],
  [{ about: "{the cpu}" }, /ABOUT.*cpu/],
  [{ achievements: [achievement("a", "A"), achievement("a", "B")] }, /declared twice/],
  [{ achievements: [achievement("a", "A", { secret: true })] }, /unknown option, "secret"/],
  [{ helpTopics: { savign: false } }, /no help topic "savign".*"saving"/],
  [{ lessons: { tkae: false } }, /no stock lesson "tkae".*"take"/],
  [{ lessons: { hop: { text: ".", verb: "jmup" } } }, /"jmup".*"jump"/],
])("a slip is a load error: %j", (module, message) => {
  expect(() => start([], module, ALL)).toThrow(message);
});

test("HELP finds a topic by another form of its word", () => {
  const g = start([], { helpTopics: { spells: "CAST." } }, [Standard, About]);
  expect(["save", "talk", "thing"].map((word) => g.text(`help ${word}`))).toEqual(
    ["saving", "talking", "things"].map((word) => g.text(`help ${word}`)),
  );
  expect(g.text("help spell")).toBe("CAST.");
});
