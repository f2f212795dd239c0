import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { createEnvironment } from "rulewright/agents";
import { expect, test } from "vitest";
import Kitchen from "../../game/kitchen/index.ts";
import { jsonLines, MAIN, rulewright, writeFiles } from "./support.ts";

const asLines = (requests) => requests.map((one) => (typeof one === "string" ? one : JSON.stringify(one))).join("\n");
const reset = (env = 0, seed = 1) => ({ op: "reset", env, seed });
const step = (line, env = 0) => ({ op: "step", env, line });
const hash = (env = 0) => ({ op: "hash", env });
const codeOf = (reply) => (reply.ok ? "ok" : reply.error.code);

function send(requests, args = ["cloak"]) {
  const { status, stdout, stderr } = rulewright(["env", ...args], asLines(requests));
  expect([status, stderr]).toEqual([0, ""]);
  return jsonLines(stdout);
}

test("an episode is played to a win, and then needs a reset", () => {
  const lines = ["w", "hang cloak on hook", "e", "s", "read message", "look"];
  const replies = send([{ op: "reset" }, ...lines.map((line) => ({ op: "step", line })), reset()]);
  expect(replies[0]).toMatchObject({ ok: true, text: expect.stringContaining("Foyer"), reward: 0, done: false });
  expect(replies[0].actions).toContain("go west");
  expect(replies[2]).toMatchObject({ reward: 1, score: 1 });
  expect(replies[5]).toMatchObject({ reward: 1, score: 2, done: true, won: true, actions: [] });
  expect(replies.slice(6).map(codeOf)).toEqual(["OVER", "ok"]);
});

test("one seed and one list of lines give the same episode here and in another process", () => {
  const environment = createEnvironment({ modules: [Kitchen] });
  // An earlier episode must leave no trace.
  environment.step(environment.reset(9).actions[0]);
  const [steps, requests] = [[environment.reset(5)], [{ op: "reset", seed: 5 }]];
  for (let at = 0; at < 8 && !steps[at].done; at++) {
    const line = steps[at].actions[(at * 7) % steps[at].actions.length];
    steps.push(environment.step(line));
    requests.push({ op: "step", line });
  }
  const expected = [...steps, { hash: environment.hash() }].map((reply) => ({ ok: true, ...reply }));
  expect(send([...requests, hash()], ["kitchen"])).toEqual(expected);
});

test("a fork goes its own way, and outlasts what it was forked from", () => {
  const fork = { op: "fork", to: "copy" };
  const [, , same, , moved, closed] = send([
    reset(),
    fork,
    [hash(), hash("copy")],
    step("w", "copy"),
    [hash(), hash("copy")],
    [fork, { op: "close" }, hash(), step("e", "copy")],
  ]);
  expect(same[1]).toEqual({ ok: true, hash: same[0].hash });
  expect(moved[0]).toEqual(same[0]);
  expect(moved[1]).not.toEqual(same[0]);
  expect(closed.map(codeOf)).toEqual(["ENV_EXISTS", "ok", "UNKNOWN_ENV", "ok"]);
});

test("each bad request is told what is wrong, and changes nothing", () => {
  const bad = [
    ['{"op":"step",', "INVALID_JSON", "must be JSON"],
    ["null", "INVALID_REQUEST", "object"],
    [{ op: "jump" }, "INVALID_REQUEST", "'reset' | 'step'"],
    [{ op: "step" }, "INVALID_REQUEST", "Invalid request. request.line"],
    [{ op: "reset", sed: 1 }, "INVALID_REQUEST", "sed"],
    [{ op: "reset", seed: 1.5 }, "INVALID_REQUEST", "request.seed"],
    [step("w", "0"), "UNKNOWN_ENV", '"0"'],
    [step("frobnicate"), "NOT_UNDERSTOOD", "was not understood. I don't know how to do that"],
    [step("examine"), "NOT_UNDERSTOOD", "is not a whole command"],
    [step("undo"), "NOT_ALLOWED", "undo"],
    [step("w".repeat(10_000_001)), "TOO_LARGE", "10000000 characters"],
    [Array(10_001).fill(step("w")), "TOO_LARGE", "10000 requests"],
  ];
  const [, before, ...replies] = send([reset(), hash(), ...bad.map(([request]) => request), hash()]);
  expect(replies).toEqual([
    ...bad.map(([, code, words]) => ({ ok: false, error: { code, message: expect.stringContaining(words) } })),
    before,
  ]);
});

test("a batch gives what its requests would give alone, even if some fail", () => {
  const requests = [reset(0, 1), reset(1, 2), 7, step("xyzzy", 0), step("look", 2), step("look", 1), hash(0), hash(1)];
  const [batch, empty] = send([requests, []], ["kitchen"]);
  expect(batch).toEqual(send(requests, ["kitchen"]));
  expect(batch.map(({ ok }) => ok)).toEqual([true, true, false, false, false, true, true, true]);
  expect(empty).toEqual([]);
});

test("past the limit on environments, one must be closed first", () => {
  const forks = Array.from({ length: 10_000 }, (_, at) => ({ op: "fork", to: at + 1 }));
  const [, made, later] = send([reset(), forks, [reset("new"), reset(1), { op: "close" }, reset("new")]]);
  expect(made.slice(-2).map(codeOf)).toEqual(["ok", "TOO_MANY_ENVS"]);
  expect(later.map(codeOf)).toEqual(["TOO_MANY_ENVS", "ok", "ok", "ok"]);
});

test("a byte order mark, CRLF and blank lines are read", () => {
  const requests = [reset(), step("w"), hash()];
  const input = `\uFEFF${asLines(requests).replaceAll("\n", "\r\n\r\n \t\r\n")}\r\n`;
  expect(send([input])).toEqual(send(requests));
});

test("--no-text and --allow reach the environments", () => {
  const requests = [reset(), step("walkthrough"), step("score")];
  const [quiet, refused] = send(requests, ["kitchen", "--no-text"]);
  const [opening, path, score] = send(requests, ["kitchen", "--allow", "walkthrough, score"]);
  expect(quiet).toEqual({ ...opening, text: "" });
  expect(codeOf(refused)).toBe("NOT_ALLOWED");
  expect([path.text, score.text]).toEqual([expect.stringMatching(/eat meal$/), expect.stringContaining("0 out of 11")]);
});

test("it ends quietly when its reader has gone", async () => {
  const child = spawn(process.execPath, [MAIN, "env", "cloak"]);
  child.stdout.destroy();
  child.stdin.end(asLines([reset()]));
  const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, "exit")]);
  expect([status, stderr]).toEqual([0, ""]);
});

test("a misspelt verb to allow fails the command", () => {
  expect(rulewright(["env", "kitchen", "--allow", "walkthru"])).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringMatching(/^"walkthru" cannot be allowed.*\n$/),
  });
});

test.each(["env", "play"])("%s runs a module that gives the kitchen other settings", (command) => {
  writeFiles({
    "small.ts": 'import { kitchen } from "rulewright/game/kitchen";\nexport default kitchen({ rooms: 1 });',
  });
  const { status, stdout } = rulewright([command, "small.ts"], asLines([reset()]));
  expect(status).toBe(0);
  expect(stdout).toContain("a stove");
  expect(stdout).not.toContain("door");
});

test("a game's logging and faults stay off standard output, and the process ends with its input", () => {
  writeFiles({
    "noisy.ts": `
      import { room, rule, Standard } from "rulewright/lib/standard";
      console.log("on import");
      setInterval(() => {}, 1000);
      const jump = rule.given("jump", {}, () => {
        process.stdout.write("in a rule");
        throw new Error("The floor gave way.");
      });
      export default { requires: [Standard], world: [room("hall", "Hall")], rules: [jump] };`,
  });
  const { status, stdout, stderr } = rulewright(["env", "noisy.ts"], asLines([reset(), step("jump"), step("look")]));
  expect(status).toBe(0);
  expect(jsonLines(stdout).map(codeOf)).toEqual(["ok", "GAME_FAULT", "ok"]);
  expect(stdout).not.toMatch(/floor|noisy/);
  expect(stderr).toMatch(/on import.*in a rule.*The floor gave way/s);
});
