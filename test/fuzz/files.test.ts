import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { asPlainText, SaveError } from "rulewright/story";
import { expect, test } from "vitest";
import { EMPTY_LIST, extended } from "../../game/scry/deck-list.ts";
import { settled } from "../../game/scry/sideboard.ts";
import { linesOf } from "../../src/cli/input-lines.ts";
import { Playback, readRecording } from "../../src/cli/recording.ts";
import { UsageError } from "../../src/node/faults.ts";
import { readScript } from "../../src/tools/transcripts/format.ts";
import { temporaryFolder } from "../server/store-support.ts";
import { game, start } from "../session/support.ts";
import { damaged, fuzz, joined, mangled, ODD_NAMES, unlessRefused } from "./support.ts";

function fileWriter() {
  const path = join(temporaryFolder(), "file");
  return (contents) => {
    writeFileSync(path, contents);
    return path;
  };
}

const SAVINGS: [string, (text: string) => string][] = [
  ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ["CR", (text) => text.replaceAll("\n", "\r")],
  ["a BOM", (text) => `\uFEFF${text}`],
  ["trailing spaces", (text) => text.replaceAll("\n", " \t\n")],
  ["blank lines", (text) => `\n${text.replaceAll("\n", "\n\n")}`],
  ["no last line break", (text) => text.trimEnd()],
  ["decomposed accents", (text) => text.normalize("NFD")],
];

const TRANSCRIPT = "# seed 7\nCafé\n\n> take café\nTaken.\n\n> north\nAttic\n";
const DECK = "Deck\n4 Forest\n2 Lim-Dûl's Vault\nSideboard\n1 Duress\n";
const RECORDING = [
  { rulewright: "recording", format: 1, game: "Test", seed: 1, resumed: start().save() },
  { input: "save", disk: [{}] },
  { input: "restore x", disk: [{}, { value: ["default"] }] },
  { input: "restore", disk: [{ value: start().save() }] },
  { input: "script", disk: [{ value: { place: "here" } }] },
];
RECORDING[0].game = JSON.parse(RECORDING[0].resumed).save.game;
const letters = (text) => asPlainText(text).replace(/\s/g, "");
const jsonLines = (values) => values.map((value) => `${JSON.stringify(value)}\n`).join("");

test.each(SAVINGS)(
  "a script, transcript, deck list, save or recording with %s reads as a clean one",
  async (_, saved) => {
    const write = fileWriter();
    const played = async (text) => {
      const session = start({ verbs: { café: () => undefined } });
      const replies = [];
      for await (const lines of linesOf([text])) replies.push(...lines.map((line) => session.play(line).actions));
      return replies;
    };
    const script = (text) => {
      const { seed, exchanges } = readScript(write(text));
      return [seed, exchanges.map(({ command, text }) => [command?.normalize(), text])];
    };
    for (const [read, clean] of [
      [played, "take lamp\ncafé\n"],
      [script, TRANSCRIPT],
      [(text) => settled(extended(EMPTY_LIST, text)), DECK],
      [(text) => start().restore(text).text, start().save()],
      [(text) => readRecording(write(text)), jsonLines(RECORDING)],
    ])
      expect(await read(saved(clean))).toEqual(await read(clean));
  },
);

test("colours and links that are pasted with a deck list are no part of it", () => {
  const pasted = DECK.replace(/^(\d) (.*)/gm, "\x1b[1;32m$1\x1b(B\x1b[m \x1b]8;;x\x1b\\$2\x1b]8;;\x07\x1b[K");
  expect(extended(EMPTY_LIST, pasted)).toEqual(extended(EMPTY_LIST, DECK));
});

test("nor are they part of a transcript", () => {
  const write = fileWriter();
  expect(readScript(write(TRANSCRIPT.replace(/.+/g, "\x1b[1m$&\x1b[0m\0")))).toEqual(readScript(write(TRANSCRIPT)));
});

test("a deck list is read as cards that are fit to show, or refused with a reason", () => {
  const marks = [...'\n\n ,;:#*^"()[]<>-×\t\0', "//", "SB:", "\x1b[1m", "(M21)"];
  const pieces = ["4", "0", "999", "1000", "x", "Forest", "Elf", "Lands", "Sideboard", "and", ...marks, ...ODD_NAMES];
  fuzz(1000, fc.oneof(joined(pieces, 9), joined(pieces, 9, ""), fc.string({ unit: "binary" })), (text) => {
    const list = extended(EMPTY_LIST, text);
    if (typeof list === "string") return expect(list).toMatch(/^\P{Cc}*unreadable \(.+\)$/u);
    for (const { name, count } of list.entries) expect(`${count} ${name}`).toMatch(/^[1-9]\d{0,2} \P{Cc}+$/u);
  });
});

test("a transcript is read, with a command for each prompt, or refused with a reason", () => {
  const write = fileWriter();
  const pieces = [">", "> look", "\n", "\n", "\r", "#", "# seed ", "# seat ", "# save {", "7", "x", "\\", " ", "é"];
  fuzz(500, fc.oneof(joined(pieces, 12, ""), damaged(Buffer.from(TRANSCRIPT))), (contents) => {
    const script = unlessRefused(UsageError, () => readScript(write(contents)));
    const lines = String(contents).split(/\r\n?|\n/);
    for (const { command, line } of script?.exchanges.slice(1) ?? [])
      expect(letters(lines[line - 1])).toContain(letters(command));
  });
});

test("a recording is played, or refused with a reason", () => {
  const write = fileWriter();
  const modules = [game()];
  const replay = (contents) => {
    const { start, lines } = readRecording(write(contents));
    const playback = new Playback(modules, start);
    for (const line of lines) expect(playback.play(line).failure).toBeUndefined();
  };
  replay(jsonLines(RECORDING));
  const recordings = fc.oneof(mangled(RECORDING).map(jsonLines), damaged(Buffer.from(jsonLines(RECORDING))));
  fuzz(100, recordings, (contents) =>
    unlessRefused(UsageError, () => unlessRefused(SaveError, () => replay(contents))),
  );
});
