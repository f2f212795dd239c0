import { rule } from "rulewright";
import { afterEach, expect, test, vi } from "vitest";
import "./support.ts";
import { AutosavedGame } from "../../src/cli/autosaved-game.ts";
import { playInTerminal } from "../../src/cli/terminal.ts";
import { statusRow, wrapped } from "../../src/node/terminal-text.ts";
import Casino from "./fixtures/casino.ts";
import { Screen } from "./screen.ts";

// The real one would go by the home folder at the time of its import, on macOS.
vi.mock("env-paths", () => ({ default: (name) => ({ data: `${process.env.XDG_DATA_HOME}/${name}` }) }));

const [UP, LEFT, CTRL_C, CTRL_D] = ["\x1b[A", "\x1b[D", "\x03", "\x04"];
let leaving = new AbortController();

afterEach(() => leaving.abort());

async function open(columns = 40, ...extras) {
  leaving = new AbortController();
  const screen = new Screen(columns);
  const terminal = { input: screen.keyboard, output: screen, signal: leaving.signal };
  const finished = playInTerminal(new AutosavedGame([Casino, ...extras], { seed: 1 }), terminal);
  await screen.settle();
  return { screen, finished };
}

test("the status line follows the game, under the prompt, and leaves no trace above", async () => {
  const { screen } = await open();
  expect(screen.lines.slice(-2)).toEqual([">", expect.stringMatching(/^ Hall +turn 1$/i)]);
  await screen.press("e", "\r");
  expect(screen.lines.slice(-2)).toEqual([">", expect.stringMatching(/^ Vault +turn 2$/i)]);
  expect(screen.lines.filter((line) => /turn \d/i.test(line))).toHaveLength(1);
  expect([screen.row, screen.column]).toEqual([screen.lines.length - 2, 2]);
});

test("the status line stays under input that wraps, wherever the cursor is", async () => {
  const { screen } = await open(20);
  await screen.press(..."x".repeat(18));
  expect(screen.lines.slice(-3)).toEqual([`> ${"x".repeat(18)}`, "", expect.stringContaining("Hall")]);
  await screen.press("y", "z", LEFT, LEFT, LEFT, LEFT, "!");
  expect(screen.lines.slice(-3)).toEqual([`> ${"x".repeat(16)}!x`, "xyz", expect.stringContaining("Hall")]);
});

test("the status line and new text take the new width", async () => {
  const { screen } = await open(80);
  await screen.resize(30);
  expect(screen.lines.at(-1)).toHaveLength(28);
  const start = screen.row;
  await screen.press("help\r");
  expect(screen.lines.slice(start).join(" ")).toContain("Type what you want to do: TAKE LAMP, OPEN DOOR, ASK BOB");
});

test("history recalls a line, and Tab completes verbs and then names", async () => {
  const { screen } = await open();
  await screen.press("screa", "\t");
  expect(screen.lines.at(-2)).toBe("> scream");
  await screen.press("\x15", "TAKE CH", "\t");
  expect(screen.lines.at(-2)).toBe("> TAKE CHip");
  await screen.press("\r", UP);
  expect(screen.lines.slice(-4, -1)).toEqual([expect.stringContaining("the chip"), "", "> TAKE CHip"]);
});

test("a paste plays each whole line in order, and leaves the last to be finished", async () => {
  const { screen } = await open();
  await screen.press("take chip\r\n\r\ne\ndrop chip\rloo");
  expect(screen.lines.join("|")).toMatch(/> take chip\|You.*> e\|Vault.*> drop chip\|You.*> loo\| Vault/);
});

test("an enormous paste is refused, and no more of it is held than proves it too long", async () => {
  const { screen } = await open(80);
  await screen.press(`${"x".repeat(3000)}\r`);
  const start = screen.row;
  expect(screen.lines[start - 2]).toContain("too long");
  await screen.press(UP);
  expect(screen.lines.slice(start).join("")).toBe(`> ${"x".repeat(1001)}`);
});

test("the rest of a paste is not played after QUIT", async () => {
  const { screen, finished } = await open();
  await screen.press("quit\rroll\r");
  await finished;
  expect(screen.lines.at(-1)).toBe("Goodbye.");
});

test.each([CTRL_C, CTRL_D])("%j leaves the terminal as it was, and the place kept", async (key) => {
  const { screen, finished } = await open(80);
  expect(screen.keyboard.isRaw).toBe(true);
  await screen.press("e\r", key);
  await finished;
  expect(screen.keyboard.isRaw).toBe(false);
  expect(screen.lines.slice(-2)).toEqual([">", "[Your place is kept. Start the game again to go on.]"]);
  expect([screen.listenerCount("resize"), screen.keyboard.listenerCount("keypress")]).toEqual([0, 0]);
  expect(new AutosavedGame([Casino]).session.status.left).toBe("Vault");
});

test("headings are in colour", async () => {
  expect((await open()).screen.written).toContain("\x1b[36mCasino");
});

test("NO_COLOR turns every style off", async () => {
  vi.stubEnv("NO_COLOR", "1");
  const { screen } = await open();
  expect(screen.written.split("\x1b").filter((code) => /^\[\d*m/.test(code))).toEqual([]);
  expect(screen.lines.at(-1)).toContain("Hall");
});

test("the game's prompt is used, and no text of the game's is obeyed", async () => {
  const rules = [
    rule.given("prompt", ["entity"], () => "\x1bcWell? "),
    rule.given("status", ["entity"], () => ({ left: "\x1b[2Jup\nhere", right: "\x07" })),
  ];
  const { screen } = await open(40, { name: "rude", rules });
  await screen.press("scream\r");
  expect(screen.lines.slice(-5)).toEqual(["cWell? scream", "A]0;titlea2Jh!", "", "cWell?", " up here"]);
});

test("a rule that fails is placed in the author's file", async () => {
  const { screen } = await open(200);
  await screen.press("crash\r");
  expect(screen.lines.join("\n")).toMatch(/The wheel came off.*\n +at .*casino\.ts:\d+/);
});

test("wrapping keeps indentation, and counts wide characters twice", () => {
  expect(wrapped("You have:\n  a long black cloak\n    an egg", 14)).toBe(
    "You have:\n  a long black\n  cloak\n    an egg",
  );
  expect(wrapped("日本語の本", 4)).toBe("日本\n語の\n本");
});

test("a status that will not fit is cut, not wrapped", () => {
  const status = { left: "The Long Gallery", right: "Turn 10" };
  expect(statusRow(status, 18)).toBe(" The Long Turn 10 ");
  expect(statusRow(status, 9)).toBe(" The Long");
});
