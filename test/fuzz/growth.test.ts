// Inputs at 1x, 10x and 100x. At the largest, work that grows with the square of its input runs into the cap.
// GROWTH=1 prints the CPU time of each.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { LoadError } from "rulewright";
import { room, thing } from "rulewright/lib/standard";
import { asPlainText, checkTemplate, SaveError } from "rulewright/story";
import { test } from "vitest";
import { EMPTY_LIST, extended } from "../../game/scry/deck-list.ts";
import { readRecording } from "../../src/cli/recording.ts";
import { UsageError } from "../../src/node/faults.ts";
import { TelnetParser } from "../../src/server/telnet/parser.ts";
import { readScript } from "../../src/tools/transcripts/format.ts";
import { temporaryFolder } from "../server/store-support.ts";
import { start } from "../session/support.ts";
import { stage } from "../text/support.ts";
import { capped, unlessRefused } from "./support.ts";

const SIZES = [3000, 30_000, 300_000];

function asFile(contents: string): string {
  const path = join(temporaryFolder(), "file");
  writeFileSync(path, contents);
  return path;
}

const session = start();
const { read } = stage();
const ignore = () => {};
const EARS = { line: ignore, longLine: ignore, negotiation: ignore, subnegotiation: ignore, command: ignore };

/** A reader, and its inputs. What lies between « and » is repeated. */
const READERS: [string, (input: string) => unknown, string[]][] = [
  [
    "line",
    (line) => session.play(line),
    ["«a»", "« »x", "«\n»x", "x«\r»x", "«look                    \n»", '{"type":"«a»"}', '{"a":«[»', "« »{"],
  ],
  ["pasted text", asPlainText, ["«\x1b[»", "«\x1b]»", "\x1b[«1»", "\x1b]«a»", "\x1b[« »"]],
  [
    "template",
    (source) => unlessRefused(LoadError, () => checkTemplate(source) ?? read(source, { n: 1 })),
    [
      "«a»",
      "« »x",
      "«\n»x",
      "«{»",
      "«[»",
      "«]»",
      "«{b}»",
      "«{b}a{/b}»",
      "«{the box} [are] »",
      "«{n}»",
      "{if «a»",
      "{if n«.a»}{/if}",
      "{cycle}«a{or}»",
      "«{cycle}a{or}b{/cycle}»",
      "[«a»]",
      "[«a »!]",
      "{plural n «a»}",
      "{plural n «a »b}",
      "{box} «a»! [go]",
    ],
  ],
  [
    "grammar",
    (line) => unlessRefused(LoadError, () => start({ grammar: { zap: line } }).play("zap a")),
    [
      "«a»",
      "zap «a/»b",
      "«a/»zap",
      "zap «[»",
      "zap «[ »",
      "zap «(»",
      "zap «a »",
      "zap [thing«:a»]",
      "zap «.»a",
      "zap «-»a",
      "zap «'»a",
    ],
  ],
  [
    "name",
    (name) => start({ world: [room("hall", "Hall", { contains: [thing("it", name)] })] }).play("take all. x a"),
    ["«a»", "«a »b", "a« »b", "«a-»b", "a«.»b", "«1»"],
  ],
  [
    "save",
    (save) => unlessRefused(SaveError, () => session.restore(save)),
    ["«[»", "« »x", '{"rulewright":"save","format":1,"save":«[»'],
  ],
  ["recording", (text) => unlessRefused(UsageError, () => readRecording(asFile(text))), ["«\n»", "«[»\n", "« »x\n"]],
  [
    "transcript",
    (text) => unlessRefused(UsageError, () => readScript(asFile(text))),
    ["«\n»x", "x«\n»x", "x« »x", "#« »x", "# seed« »x y", "«# a\n»", "«> a\nb\n»", "«\\»x", "x«\n »x", "«>»"],
  ],
  [
    "deck list",
    (text) => extended(EMPTY_LIST, text),
    [
      "«a»",
      "«1»",
      "«1 »",
      "« »x",
      "«(»",
      "«[»",
      "«<»",
      "«^»",
      "«*»",
      "«s 1»",
      "s «1»x",
      "s 1«-»x",
      "«-1»x",
      "«1 Elf\n»",
      "«1 Elf, »",
      "«;»",
      '"«1»',
      "«a»:x",
      "#«(1»",
      ";«1»x",
      "«é»",
      "«a,»",
    ],
  ],
  [
    "telnet",
    (text) => new TelnetParser(EARS, 4096).write(Buffer.from(text, "latin1")),
    ["«a»", "«\xff»", "\xff\xfa«a»", "«a\b»", "«\x80»\b", "«\r»"],
  ],
];

const CASES = READERS.flatMap(([name, reader, inputs]) => inputs.map((input) => [name, input, reader]));

test.each(CASES)("%s %j", (name, pattern, reader) => {
  const times = SIZES.map((size) => {
    const input = pattern.replace(/«(.*)»/s, (_, unit) => unit.repeat(size / unit.length));
    const began = process.cpuUsage();
    capped(() => reader(input));
    return Math.round(process.cpuUsage(began).user / 1000);
  });
  if (process.env.GROWTH) process.stdout.write(`${name} ${JSON.stringify(pattern)}: ${times.join(", ")} ms\n`);
});
