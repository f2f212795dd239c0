import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { crc32, deflateSync } from "node:zlib";
import { strFromU8, unzipSync, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { checkStory, recordOf } from "../../src/tools/release/ifiction.ts";
import { jsonLines, rulewright, sandbox, writeFiles } from "../cli/support.ts";

const UUID = "0b1f6a52-7c3d-4e89-9a10-5d2c8e7f4b36";
const IFID = UUID.toUpperCase();
const WIN = '@given({}) "jump: wins" = () => endStory("Up and away", { won: true });';

function writeGame({ story = `id: "${UUID}", title: "The Loft"`, options = "", rules = WIN } = {}) {
  writeFiles({
    "game.ts": `import { check, endStory, given, random, room, ruleset, Standard, within } from "rulewright/lib/standard";
      const loft = room("loft", "Loft");
      const barn = room("barn", "Barn", { exits: { up: loft } });
      @ruleset({ name: "game", requires: [Standard], story: { ${story} }, world: [barn, loft], ${options} })
      export default class Game {
        @check({ actor: within(barn) }) "jump: too low" = "Not from here.";
        ${rules}
      }`,
  });
}

function writeTranscripts(transcripts: Record<string, string>) {
  for (const [name, text] of Object.entries(transcripts)) writeFiles({ [`transcripts/${name}.txt`]: text });
  expect(rulewright(["test", "game.ts", "--update"]).status).toBe(0);
}

/** A black picture. */
function png(width: number, height: number): Buffer {
  const word = (value: number) => Buffer.from(value.toString(16).padStart(8, "0"), "hex");
  const chunk = (type: string, ...data: Buffer[]) => {
    const body = Buffer.concat([Buffer.from(type), ...data]);
    return Buffer.concat([word(body.length - 4), body, word(crc32(body))]);
  };
  return Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    chunk("IHDR", word(width), word(height), Buffer.from([8, 0, 0, 0, 0])),
    chunk("IDAT", deflateSync(Buffer.alloc((width + 1) * height))),
    chunk("IEND"),
  ]);
}

/** The solver has next to no time, unless it is given SOLVED. */
const release = (...flags: string[]) => rulewright(["release", "game.ts", "--time", "0.01", ...flags]);
const SOLVED = ["--time", "30"];
const report = (...flags: string[]) => JSON.parse(release("--json", ...flags).stdout);
const unzipped = (file = "the-loft.zip") => unzipSync(readFileSync(join(sandbox, file)));
const textIn = (name: string) => strFromU8(unzipped()[name]);
const refusal = (words: string) => ({ status: 1, stderr: expect.stringContaining(words) });

test("the zip has the page at its root, its media, the cover, a walkthrough that wins, and the record", () => {
  writeFiles({ "art/front.png": png(240, 120), "art/hay.svg": '<svg xmlns="http://www.w3.org/2000/svg"/>' });
  writeGame({
    story: `id: "${UUID}", title: "The Loft", author: "A. Writer", cover: { file: "art/front.png", alt: "Night" }`,
    options: 'media: { pictures: { hay: { file: "art/hay.svg", alt: "Hay" } } }',
  });
  writeTranscripts({ short: "> u\n> jump", walkthrough: "> jump\n> * a comment\n> climb up\n> jump\n> undo" });
  const { status, stdout } = release(...SOLVED);
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /2 passed.*No findings.*Won in 2 commands.*Replayed 3 commands from transcripts.walkthrough.txt.*up to \d{3} stock responses.*language model.*no story.description.*Wrote the-loft.zip/s,
  );
  const files = unzipped();
  const media = Object.keys(files).filter((name) => name.startsWith("media/"));
  expect(Object.keys(files)).toEqual(["index.html", "cover.png", "walkthrough.txt", "metadata.iFiction", ...media]);
  expect(media.filter((name) => textIn("index.html").includes(name))).toHaveLength(2);
  expect(Buffer.from(files["cover.png"])).toEqual(png(240, 120));
  expect(textIn("index.html")).toContain(`<meta property="ifiction:ifid" content="${IFID}"`);
  expect(textIn("metadata.iFiction").replace(/>\s+</g, "><")).toContain(
    "<cover><format>png</format><height>120</height><width>240</width><description>Night</description></cover>",
  );
  expect(textIn("walkthrough.txt")).toMatch(/\n\n\* Barn\njump\nclimb up\n\n\* Loft\njump\n$/);
  const replies = jsonLines(rulewright(["play", "game.ts", "--json"], textIn("walkthrough.txt")).stdout);
  expect(replies.at(-1).ended).toBe("Up and away");
});

test("the walkthrough is the shortest transcript that wins, else the solver's, else none", () => {
  writeGame();
  expect(release().stdout).toMatch(/No win was found.*has dead ends is not known.*Walkthrough\n {2}There is none/s);
  expect(Object.keys(unzipped())).toEqual(["index.html", "metadata.iFiction"]);
  expect(textIn("metadata.iFiction")).not.toContain("<resources>");
  expect(report(...SOLVED).release.walkthrough).toMatchObject({ file: null, commands: ["go up", "jump"] });
  writeTranscripts({ walkthrough: "> jump", long: "> z\n> z\n> u\n> jump", short: "> z\n> u\n> jump" });
  expect(report().release.walkthrough).toMatchObject({ commands: ["z", "u", "jump"], dependsOnChance: false });
});

test("where no win is found, the transcript called walkthrough serves unless it loses", () => {
  writeGame({ rules: '@given({}) "jump: loses" = () => endStory("Down", { won: false });' });
  writeTranscripts({ walkthrough: "> u" });
  expect(release().stdout).toContain("though the story does not end");
  writeTranscripts({ walkthrough: "> u\n> jump" });
  expect(report().release.walkthrough).toBeNull();
});

test("a game that the solver cannot take is released all the same", () => {
  const { status, stdout } = rulewright(["release", "scry"]);
  expect(stdout).toMatch(/Solver\n {2}Only a game for one player.*Replayed \d+ commands.*Wrote scry.zip/s);
  expect(status).toBe(0);
});

test("a walkthrough that depends on chance says so, unless the page has a seed", () => {
  writeGame({ rules: '@given({}) "jump: a gamble" = () => endStory("Rolled " + random.int(1, 1000), { won: true });' });
  writeTranscripts({ lucky: "> u\n> jump" });
  expect(release().stdout).toContain("It depends on chance");
  expect(textIn("walkthrough.txt")).toContain("Chance plays a part");
  const { ending, seed } = report("--seed", "7").release.walkthrough;
  expect(textIn("walkthrough.txt")).not.toContain("Chance");
  expect(textIn("index.html")).toContain("seed:7");
  expect(seed).toBe(7);
  expect(rulewright(["play", "game.ts", "--seed", "7"], textIn("walkthrough.txt")).stdout).toContain(`${ending} ***`);
});

test.each([
  ["a failing transcript", { "transcripts/old.txt": "> jump\nWhee." }, "", "- Whee."],
  ["a finding of the doctor's", {}, 'grammar: { frob: "frob" }', "grammar-without-rule"],
])("%s stops a release, unless it is forced", (_, files, options, shown) => {
  writeGame({ options });
  writeFiles(files);
  const { status, stdout } = release();
  expect([status, existsSync(join(sandbox, "the-loft.zip"))]).toEqual([1, false]);
  expect(stdout).toContain(shown);
  expect(stdout).toContain("Nothing was written");
  expect(release("--force").status).toBe(0);
  expect(Object.keys(unzipped())).toContain("index.html");
});

test("a game needs an id and an IFID of its own, and is offered a line for each", () => {
  writeGame({ story: 'title: "The Loft"' });
  expect(release()).toMatchObject(refusal("no story.id"));
  writeGame({ story: 'id: "loft", title: "The Loft"' });
  const { ok, error } = report();
  const [line, ifid] = /ifid: "(.*)",/.exec(error);
  expect(ok).toBe(false);
  writeGame({ story: `${line} id: "loft", title: "The Loft"` });
  release();
  expect(textIn("metadata.iFiction")).toContain(`<ifid>${ifid}</ifid>`);
  expect(textIn("index.html")).toContain(`content="${ifid}"`);
});

test("a transcript that cannot be played is a finding, which --force goes past", () => {
  writeGame();
  writeTranscripts({ win: "> u\n> jump" });
  writeFiles({
    "transcripts/latin.txt": Buffer.from("> x café", "latin1"),
    "transcripts/save.txt": "# save {}\n> look",
    "transcripts/seat.txt": "# seat bob\n> look",
  });
  const { ok, diagnosis, release } = report("--force");
  expect(diagnosis.findings).toMatchObject(
    ["latin.txt", "save.txt", "seat.txt"].map((subject) => ({ kind: "failing-transcript", subject })),
  );
  expect([ok, release.walkthrough.commands]).toEqual([true, ["u", "jump"]]);
});

test("the SCRIPT that recorded a walkthrough is left out of it", () => {
  writeGame();
  writeTranscripts({ walkthrough: "> script\n> u\n> script off\n> jump" });
  expect(report().release.walkthrough).toMatchObject({ commands: ["u", "jump"], places: ["Barn", "Loft"], won: true });
});

test("no file is written over but an earlier release of the same game", () => {
  writeGame();
  const others = {
    "the-loft.zip": zipSync({ "game.ts": Buffer.from("my only copy") }),
    "other.zip": zipSync({ "metadata.iFiction": Buffer.from("<ifid>ANOTHER-GAME</ifid>") }),
    "broken.zip": Buffer.from("PK"),
  };
  writeFiles(others);
  for (const [name, bytes] of Object.entries(others)) {
    expect(release("--out", name, "--force")).toMatchObject(refusal("is not written over"));
    expect(readFileSync(join(sandbox, name))).toEqual(Buffer.from(bytes));
  }
  expect(release("--out", "game.ts")).toMatchObject(refusal("must end in .zip"));
  expect(release("--out", "game.ts/in.zip")).toMatchObject(refusal("could not be written"));
  expect(release("--out", "new/folder/loft.zip").status).toBe(0);
  expect(Object.keys(unzipped("new/folder/loft.zip"))).toContain("index.html");
});

test.each([
  ["119 by 119 pixels", png(119, 119)],
  ["120 by 241 pixels", png(120, 241)],
  ["not a PNG or a JPEG", "<svg/>"],
])("a cover that is %s is refused", (problem, bytes) => {
  writeFiles({ "cover.png": bytes });
  writeGame({ story: `id: "${UUID}", cover: { file: "cover.png", alt: "Night" }` });
  expect(release()).toMatchObject(refusal(`cover.png, is ${problem}`));
});

describe("the iFiction record, as the Treaty of Babel has it", () => {
  const record = (story) => recordOf({ story, ifid: IFID, cover: undefined, extras: [], date: "2027-03-04" });

  test("has the sections that are mandatory, with the Treaty's defaults, and no empty tag", () => {
    expect(record({ title: " ", headline: "", description: "\n\n" }).replace(/\n */g, "")).toMatch(
      new RegExp(
        [
          '^<\\?xml version="1.0" encoding="UTF-8"\\?>',
          '<ifindex version="1.0" xmlns="http://babel.ifarchive.org/protocol/iFiction/"><story>',
          `<identification><ifid>${IFID}</ifid><format>html</format></identification>`,
          "<bibliographic><title>An Interactive Fiction</title><author>Anonymous</author><language>en</language></bibliographic>",
          "<releases><attached><release><version>1</version><releasedate>2027-03-04</releasedate>.*</releases>",
          "<colophon><generator>Rulewright</generator>.*<originated>2027-03-04</originated></colophon></story></ifindex>$",
        ].join(""),
      ),
    );
  });

  test("has three escapes and no others, single spaces, and <br/> between the paragraphs of a description", () => {
    const text = record({
      title: ` "Tom's"\u00a0 <b>&amp;\t\u0007Café\ud800 🙂\n`,
      description: "One\nline.<br/>\r\n\r\n\r\n  Two.\n",
    });
    expect(text).toContain(`<title>"Tom's" &lt;b&gt;&amp;amp; Café 🙂</title>`);
    expect(text).toContain("<description>One line.&lt;br/&gt;<br/>Two.</description>");
  });

  test("takes only a language's code, a year or a day, and a whole release", () => {
    for (const story of [{ language: "en-GB", firstPublished: "2027", release: 0 }, { firstPublished: "2028-02-29" }])
      expect(() => checkStory(story)).not.toThrow();
    for (const story of [{ language: "French" }, { firstPublished: "2027-10" }, { release: 1.5 }])
      expect(() => checkStory(story)).toThrow(`story.${Object.keys(story)[0]} is`);
  });
});
