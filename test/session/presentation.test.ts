import fc from "fast-check";
import { ask, call, command, refuse, rule, say } from "rulewright";
import { createEnvironment } from "rulewright/agents";
import { room } from "rulewright/lib/standard";
import {
  clearScreen,
  createSession,
  link,
  playMusic,
  playSound,
  showPicture,
  stopMusic,
  text,
  waitForKey,
} from "rulewright/story";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import { share } from "../shared/support.ts";
import { bytes, fail, game, play } from "./support.ts";

const media = {
  pictures: {
    map: { file: "map.png", alt: "A map" },
    owl: { file: "owl.png", alt: "An owl" },
    rule: { file: "r.png", alt: "" },
  },
  sounds: { bell: { file: "bell.wav", caption: "A bell" }, click: { file: "click.wav" }, sea: { file: "sea.ogg" } },
  styles: { whisper: ["italic"], letter: [] },
};
const verbs = {
  chart: () => showPicture("map"),
  hoot: () => showPicture("owl"),
  sail: () => playMusic("sea"),
  toll: () => playMusic("bell"),
  hush: () => stopMusic(),
  wipe: () => clearScreen(),
};
const gameWith = (options = {}) => game({ media, ...options, verbs: { ...verbs, ...options.verbs } });
const start = (options) => createSession({ modules: [gameWith(options)], seed: 1 });
const replyTo = (body) => start({ verbs: { zap: body } }).play("zap");
const shown = (template, slots) => replyTo(() => say(text(template, slots)));
const cuesIn = (spans) => spans.flatMap(({ cue }) => (cue ? `${cue.kind} ${cue.name ?? ""}`.trim() : []));
const cues = ({ spans }) => cuesIn(spans);

test.each([
  ["Here. {picture map} There.", "Here.\n\n[Picture: A map]\n\nThere.", ["picture map"]],
  ["{picture map}\n\n{picture owl}", "[Picture: A map]\n\n[Picture: An owl]", ["picture map", "picture owl"]],
  ["Here.{picture rule}There.", "Here.\n\nThere.", ["picture rule"]],
  ["It rings.{sound bell}", "It rings.\n\n[Sound: A bell]", ["sound bell"]],
  ["{music bell}Far off.", "[Music: A bell]\n\nFar off.", ["music bell"]],
  ["It {sound click}clicks.", "It clicks.", ["sound click"]],
  ["{music sea}\n\nOne.\n{sound click}\nTwo.\n\n{stop music}", "One.\nTwo.", ["music sea", "sound click", "music"]],
  ["One. {wait for key}{clear screen} Two.", "One.\n\nTwo.", ["wait", "clear"]],
  ["It says: {block letter}Dear\nSir{/block} No more.", "It says:\n\nDear\nSir\n\nNo more.", []],
  ["Go {link}north{/link} or {link take lamp}take it{/link}.", "Go north or take it.", []],
])("%j has a fitting text", (template, words, expected) => {
  const reply = shown(template);
  expect([reply.text, cues(reply)]).toEqual([words, expected]);
  expect(reply.spans.map((span) => span.text).join("")).toBe(words);
});

test("spans carry links and named styles", () => {
  expect(shown("{block letter}{link say x=1}a {span whisper}b{/span}{/link}{/block}").spans).toEqual([
    { text: "a ", styles: [], block: "letter", link: "say x=1" },
    { text: "b", styles: ["italic"], block: "letter", link: "say x=1", names: ["whisper"] },
  ]);
  expect(shown("{link}{b}{lamp}{/b}{/link}").spans).toEqual([{ text: "lamp", styles: ["bold"], link: "lamp" }]);
  expect(replyTo(() => say(link("it", text("take\n{the lamp}")))).spans).toEqual([
    { text: "it", styles: [], link: "take the lamp" },
  ]);
});

test("one word in braces is still a slot", () => {
  const slots = { link: "a", picture: "b", music: "c", clear: "d", span: "e" };
  expect(shown("{link}{picture}{music}{clear}{span}", slots).text).toBe("abcde");
});

test("a cue with no words makes no line, and is no answer by itself", () => {
  const reply = replyTo(() => [say("One."), playSound("click"), say("Two."), waitForKey(), say("Three.")]);
  expect([reply.text, cues(reply)]).toEqual(["One.\nTwo.\n\nThree.", ["sound click", "wait"]]);
  expect(replyTo(() => playSound("click")).text).toBe(replyTo(() => {}).text);
});

test("the words that stand in can be reworded", () => {
  expect(start({ reword: { "media.picture": "({words})" } }).play("chart").text).toBe("(A map)");
});

test.each([
  ["{picture mop}", 'There is no picture "mop". Did you mean "map"?'],
  ["{music waltz}", 'There is no sound "waltz". List it in media.sounds.'],
  ["{span shout}a{/span}", 'There is no style "shout".'],
  ["{clear scren}", 'Did you mean "clear screen"?'],
  ["{link north}a", "{link} is never closed."],
])("%j stops the game from loading", (description, message) => {
  expect(() => start({ world: [room("hall", "Hall", { description })] })).toThrow(message);
});

test("a rule that names no picture fails", () => {
  expect(replyTo(() => showPicture("mop")).failure.message).toContain('There is no picture "mop".');
});

describe("what is undone", () => {
  const present = () => [showPicture("map"), playSound("bell"), playMusic("sea"), clearScreen(), waitForKey()];

  test.each([
    ["a refusal", () => present() && refuse("No.")],
    ["a fault", () => present() && fail()],
    ["a question", (actor) => present() && ask(actor, "Sure?", ["yes", "no"])],
    ["a nested refusal", () => call("inner")],
  ])("by %s is not shown, heard or put back", (_, zap) => {
    const session = start({ verbs: { zap }, rules: [rule.given("inner", [], () => present() && refuse("No."))] });
    expect(cues(session.play("zap"))).toEqual([]);
    expect(cues(session.observe())).toEqual(["music"]);
  });

  test("a refusal's own picture is shown, and put back", () => {
    const session = start({ verbs: { zap: () => refuse(text("{picture owl}No.")) } });
    expect(cues(session.play("zap"))).toEqual(["picture owl"]);
    expect(cues(session.observe())).toContain("picture owl");
  });

  test("UNDO goes back to the music before, and has no more words for it", () => {
    const session = start();
    const [first, second] = [play(session, "toll", "sail", "undo"), session.play("undo")];
    expect([cues(first), cues(second)]).toEqual([["music bell"], ["music"]]);
    expect(first.text).toBe(play(createSession({ modules: [game()] }), "wait", "undo").text);
  });
});

describe("a resume", () => {
  const resumed = (lines, options = {}, later = options) => {
    const session = start(options);
    play(session, ...lines);
    return start(later).restore(session.save());
  };

  test("puts back the last picture and the music", () => {
    const reply = resumed(["hoot", "toll", "chart", "sail", "wait"]);
    expect(cues(reply)).toEqual(["picture map", "music sea"]);
    expect(reply.text).toMatch(/^\[Picture: A map\]\n\nHall/);
  });

  test("leaves out what was cleared or stopped, or is no longer in the game", () => {
    expect(cues(resumed(["chart", "sail", "wipe", "hush"]))).toEqual(["music"]);
    expect(cues(resumed(["chart", "sail"], {}, { media: {} }))).toEqual([]);
  });

  test("shows a room's picture once, and prefers the music that was playing", () => {
    const world = [room("hall", "Hall", { description: "{picture map}{music bell}Bare." })];
    expect(cues(resumed(["sail"], { world }))).toEqual(["picture map", "music bell", "music sea"]);
  });

  test("RESTART begins with silence and the cover, which has no text", () => {
    const session = start({ story: { cover: { file: "cover.png", alt: "A cover" } } });
    const reply = play(session, "chart", "sail", "restart");
    expect([cues(reply), reply.text]).toEqual([["music", "cover"], start().opening.text]);
  });
});

test("a game with no media has no cues, and keeps nothing more", () => {
  const session = createSession({ modules: [game()], seed: 1 });
  const replies = [session.opening, session.play("north"), session.play("undo"), session.observe()];
  expect(replies.flatMap(cues)).toEqual([]);
  expect(bytes(session)).not.toContain("presented");
});

test("what was last shown is no part of an agent's state", () => {
  const hashAfter = (line) => {
    const environment = createEnvironment({ modules: [gameWith()] });
    environment.reset(1);
    environment.step(line);
    return environment.hash();
  };
  expect(new Set(["chart", "sail", "wait"].map(hashAfter)).size).toBe(1);
});

const spansFor = ({ messages }) => messages.splice(0).flatMap(({ spans = [] }) => spans);

test("in a shared world each player gets back what they saw and heard", () => {
  const { join } = share(gameWith());
  const [ann, bob, cat] = ["Ann", "Bob", "Cat"].map((name) => join(name));
  cat.play("north");
  for (const player of [bob, cat]) spansFor(player);
  for (const line of ["chart", "sail"]) ann.play(line);
  expect([cuesIn(spansFor(bob)), cuesIn(spansFor(cat))]).toEqual([["picture map", "music sea"], []]);
  for (const player of [bob, cat]) player.leave();
  expect(cuesIn(spansFor(join("Bob")))).toEqual(["picture map", "music sea"]);
  expect(cuesIn(spansFor(join("Cat")))).toEqual(["music"]);
});

describe("a player's text", () => {
  // A careless game, which pastes it into a template.
  const repeat = (words) => void say(text(`${words}.`));
  const careless = {
    grammar: { scrawl: "scrawl [text]" },
    verbs: { dub: (actor) => repeat(ask(actor, "Which?")) },
    rules: [rule.given("scrawl", ["entity", "string"], (_, words) => repeat(words))],
    commands: [command("post", z.object({ lines: z.array(z.string()) })).mutate((_, { lines }) => repeat(lines[0]))],
  };
  const forgeries = fc
    .array(
      fc.constantFrom(
        ...["\x0e", "\x0f", "\x0e!picture:map\x0f", "\x0e+link:quit\x0f", "\\u000e", "\\", "\x01", "{", "}", "a"],
        ...["picture map}", "{picture map}", "{link}a{/link}", "{link quit}a{/link}", "{music sea}", "{clear screen}"],
        ...["{wait for key}", "{sound bell}", "{span whisper}a{/span}", "{block letter}a{/block}", "{stop music}"],
      ),
      { minLength: 1, maxLength: 4 },
    )
    .map((pieces) => pieces.join(""));
  const inputsFor = (words) => [
    `scrawl ${words}`,
    JSON.stringify({ type: "scrawl", payload: { text: words } }),
    JSON.stringify({ type: "post", payload: { lines: [words] } }),
    JSON.stringify({ type: "dub", answers: [words] }),
    `dub\n${words}`,
    words,
  ];
  const isForged = ({ cue, link, names, block }) => cue ?? link ?? names ?? block;

  test("reaches the game by every way in", () => {
    const session = start(careless);
    for (const input of inputsFor("hello").slice(0, -1)) expect(session.play(input).text).toContain("hello.");
  });

  test("never becomes a link, a picture or a sound, alone or among others", { tags: ["long"] }, () => {
    const session = start(careless);
    const [ann, bob] = share(gameWith(careless)).gather("Ann", "Bob");
    for (const player of [ann, bob]) spansFor(player);
    const property = fc.property(forgeries, (words) => {
      for (const input of inputsFor(words)) {
        ann.play(input);
        expect([...session.play(input).spans, ...spansFor(ann), ...spansFor(bob)].filter(isForged)).toEqual([]);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 150 });
  });
});
