// Parsed commands, through whole processes: `rulewright play` with piped input, and Inform 6 under dfrotz.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { namesFor } from "../worlds/names.js";
import { median, range } from "./measure.js";

export const CLI = fileURLToPath(new URL("../../dist/src/cli/bin.cjs", import.meta.url));
export const CORRIDOR = fileURLToPath(new URL("../worlds/corridor.ts", import.meta.url));
const LIBRARY = process.env.INFORM_LIBRARY ?? "/usr/share/inform6/library";
const ENV = { ...process.env, PATH: `${process.env.PATH}:/usr/games` };
const ROUNDS = Number(process.env.ROUNDS ?? 5);

export function script(things, cycles) {
  const names = namesFor(things);
  const cycle = (x) =>
    `look\ntake ${x}\nexamine ${x}\nput ${x} in box\ntake ${x} from box\ndrop ${x}\ninventory\ngo east\ngo west\n`;
  return range(cycles)
    .map((at) => cycle(names[at % things]))
    .join("");
}

/** Runs a program on files, not pipes, and gives its CPU seconds, with all its threads', and its output. */
export function timed(folder, command, input, env, expected = 0) {
  writeFileSync(join(folder, "in"), input);
  const shell = 'TIMEFORMAT="%U %S"; time "$@" <in >out';
  const { stderr, status } = spawnSync("bash", ["-c", shell, "-", ...command], {
    cwd: folder,
    env: { ...ENV, ...env },
    encoding: "utf8",
  });
  assert.equal(status, expected, stderr);
  const [user, system] = stderr.trim().split("\n").at(-1).split(" ").map(Number);
  return { seconds: user + system, output: readFileSync(join(folder, "out"), "utf8") };
}

/** Nanoseconds a command, less start-up, once the output shows that each of the cycles did all its work. */
function perCommand(folder, { command, env, ending = "", cycles, things, signs }) {
  const idle = timed(folder, command, ending, env);
  const busy = timed(folder, command, script(things, cycles) + ending, env);
  for (const [sign, each] of signs) {
    const count = (output) => output.match(sign)?.length ?? 0;
    assert.equal(count(busy.output) - count(idle.output), each * cycles, `${command[0]}: ${sign}`);
  }
  return ((busy.seconds - idle.seconds) * 1e9) / (cycles * 9);
}

const ours = (rooms, things) => () => ({
  command: [process.execPath, CLI, "play", CORRIDOR, "--seed", "1"],
  env: { ROOMS: rooms, THINGS: things },
  things,
  cycles: things > 10 ? 4000 : 30_000,
  signs: [
    [/You take the/g, 2],
    [/in the box\./g, 1],
    [/ down\./g, 1],
    [/nothing remarkable/g, 1],
    [/^Room 1$/gm, 1],
    [/^Room 0$/gm, 2],
  ],
});

const inform = (rooms, things) => (folder) => {
  assert.ok(existsSync(LIBRARY), "The peer needs Debian's inform6-compiler, inform6-library and frotz.");
  const thing = (name) => `Object -> "${name}" with name ${name.replace(/\w+/g, "'$&'")};`;
  const room = (at) => `Object R${at} "Room ${at}" with description "A bare stretch of corridor."
    ${at + 1 < rooms ? `, e_to R${at + 1}` : ""} ${at > 0 ? `, w_to R${at - 1}` : ""} has light;
    Object -> "box" with name 'box' has container open;
    ${namesFor(things).map(thing).join("\n")}`;
  const source = `Constant Story "Corridor"; Constant Headline "^";
    Include "parser"; Include "verblib";
    ${range(rooms).map(room).join("\n")}
    [ Initialise; location = R0; lookmode = 2; ];
    Include "grammar";`;
  writeFileSync(join(folder, "corridor.inf"), source);
  execFileSync("inform6", ["-v8", "-~S", `+include_path=${LIBRARY}`, "corridor.inf"], { cwd: folder });
  return {
    command: ["dfrotz", "-m", "-p", "-q", "corridor.z8"],
    ending: "quit\ny\n",
    things,
    cycles: things > 10 ? 100 : 600,
    signs: [
      [/Taken\.|Removed\./g, 2],
      [/into the box\./g, 1],
      [/Dropped\./g, 1],
      [/nothing special/g, 1],
      [/A bare stretch/g, 3],
    ],
  };
};

function compare(...sides) {
  const folder = mkdtempSync(join(tmpdir(), "rulewright-bench-"));
  try {
    const prepared = sides.map((side) => side(folder));
    const rounds = range(ROUNDS).map(() => prepared.map((side) => perCommand(folder, side)));
    return sides.map((_, at) => median(rounds.map((round) => round[at])));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export const againstInform = (rooms, things) => compare(ours(rooms, things), inform(rooms, things));

export const informTurn = (rooms, things) => compare(inform(rooms, things))[0];

export const againstTenRooms = (rooms) => compare(ours(rooms, 10), ours(10, 10));

export function startUp() {
  const folder = mkdtempSync(join(tmpdir(), "rulewright-bench-"));
  const sides = [
    [[CLI, "play", "cloak"], /Foyer/],
    [["-e", "0"], /^$/],
  ];
  const once = ([args, sign]) => {
    const { seconds, output } = timed(folder, [process.execPath, ...args], "", { NODE_EXTRA_CA_CERTS: undefined });
    assert.match(output, sign);
    return seconds * 1e9;
  };
  try {
    // The first start reads the files from the disk.
    sides.forEach(once);
    const rounds = range(21).map(() => sides.map(once));
    return sides.map((_, at) => median(rounds.map((round) => round[at])));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
