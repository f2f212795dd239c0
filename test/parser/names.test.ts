import { rule } from "rulewright";
import { container, contentsOf, man, nameOf, thing } from "rulewright/lib/standard";
import { describe, expect, test } from "vitest";
import { play, shed, table, understood, workshop } from "./support.ts";

const SPELLINGS = {
  sign: ["café sign", "CAFE", "cafe\u0301 sign", "“café sign”", "'cafe sign'"],
  shaker: ["salt and pepper shaker", "salt & pepper", "salt-and-pepper shaker", "pepper"],
  statue: ["St. Bernard statue", "st bernard", "st.bernard", "bernard"],
  jack: ["jack-in-the-box", "jack in the box", "Jack–in–the–Box", "jackinthebox"],
  worms: ["can of worms", "a can of worms", "worms", "can"],
  badge: ["north star badge", "north-star", "north badge"],
  tag: ["room 101 tag", "101", "tag 101", "room #101"],
  cap: ["captain's cap", "captain’s cap", "captains cap", "captain cap"],
};

const spellings = Object.entries(SPELLINGS).flatMap(([id, names]) => names.map((name) => [name, id]));

test.each(spellings)("%s is understood wherever a noun can go", (name, id) => {
  const session = workshop();
  const steps = [
    [`n | take ${name} and red book`, `take ${id}; take red-book`],
    [`drop ${name}. x ${name} then pick ${name} up`, `drop ${id}; examine ${id}; take ${id}`],
    [`put ${name} in box | blue`, `insert ${id} blue-box`],
    [`take ${name} from blue box`, `take ${id}`],
    [`drop all but ${name} and red book`, "drop bag; drop apple"],
    [`drop zzzz | oops ${name}`, `drop ${id}`],
    [`take | ${name}`, `take ${id}`],
    [`s | give bob ${name}`, `give ${id} bob`],
    [`bob, drop ${name} and go north`, `bob: drop ${id}; bob: go north`],
  ];
  for (const [lines, wanted] of steps) expect(understood(play(session, lines)), lines).toBe(wanted);
});

describe("the workshop's names", () => {
  table(`
    x   The BRASS => examine lamp
    ＴＡＫＥ ＨＡＴ => take hat
    take ha\u200bt => take hat
    take key => take key
    take key ring => take key-ring
    take keyring => take key-ring
    x work bench => examine bench
    x me => examine player
    n | put jack-in-the-box | red box => insert jack red-box
    n | put jack in the box in the box | 2 => insert jack blue-box
    n | take room 101.s => take tag; go south
    x key on the bench => examine key
    x key in bag =>
    put key on bench in bag => insert key bag
    take red ball | x my ball => examine red-ball
    x my hat => examine hat
    bob, take blue ball | x bob's ball => examine blue-ball
    bob, take blue ball | x bobs ball => examine blue-ball
    bob, take blue ball | x his ball => examine blue-ball
    x red ball | x the other ball => examine blue-ball
  `);
});

describe("names that are also other words", () => {
  const things = [
    thing("salt", "salt"),
    thing("pepper", "pepper"),
    thing("shaker", "salt and pepper shaker"),
    thing("__proto__", "__proto__"),
    thing("constructor", "constructor"),
    thing("book", "Volume 2: Now and Then"),
    thing("spice", "all spice"),
    thing("road", "Straße sign"),
    thing("ball", "big red ball"),
    man("jones", "Dr. Jones"),
  ];
  table(
    `
    take salt and pepper => take salt; take pepper
    take salt and pepper shaker => take shaker
    take __proto__ and constructor => take __proto__; take constructor
    constructor =>
    x volume 2: now and then => examine book
    take all spice => take spice
    take strasse => take road
    take big, red ball => take ball
    x dr. jones. z => examine jones; wait
    Dr. Jones, wait => jones: wait
  `,
    () => shed(things),
  );
});

test("a synonym holds only while its rule applies", () => {
  const rules = [rule.given("synonyms: full", [(one) => contentsOf(one).length > 0], () => "full")];
  const session = shed([container("pot", "pot"), thing("pea", "pea")], { rules });
  expect(understood(play(session, "x full pot"))).toBe("");
  expect(understood(play(session, "put pea in pot | x full pot"))).toBe("examine pot");
});

test("a name that follows a thing's contents is understood, and so is the plain one", () => {
  const when = (jar) => jar.id === "jar" && contentsOf(jar).length > 0;
  const rules = [rule.given("name: by contents", [when], (jar) => `jar of ${nameOf(contentsOf(jar)[0])}`)];
  const session = shed([container("jar", "jar", { contains: [thing("jam", "jam")] })], { rules });
  expect(understood(play(session, "x jar of jam. x jam. x jar"))).toBe("examine jar; examine jam; examine jar");
  expect(understood(play(session, "take jam | x jar of jam"))).toBe("");
});
