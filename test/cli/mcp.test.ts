import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished, test } from "vitest";
import { agentOf } from "../host/support.ts";
import { filesMatching, jsonLines, MAIN, rulewright, sandbox, writeFiles } from "./support.ts";

const DUEL = join(import.meta.dirname, "../host/duel.ts");

async function serve(args, options = {}) {
  const client = new Client({ name: "test", version: "0" }, options);
  const env = { ...process.env };
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [MAIN, "mcp", ...args], env }));
  onTestFinished(() => client.close());
  return agentOf(client);
}

test.each(["legacy", "auto"])("a client that negotiates by %s plays, and is not told the seed", async (mode) => {
  const { call, play } = await serve(["cloak", "--seed", "8675309"], { versionNegotiation: { mode } });
  expect((await call("observe")).text).toMatch(/Release 1\n/);
  expect((await play("w. hang cloak on hook. e. s. read message")).data.ended).toBe("You have won");
  expect(filesMatching(/./)).toEqual([]);
});

test("saves are the terminal's, and its autosave is left alone", async () => {
  rulewright(["play", "cloak"], "w\nsave typed\n");
  const [typed] = filesMatching(/typed\.json$/);
  const autosave = join(typed, "../../autosave.jsonl");
  const contents = readFileSync(typed, "utf8");
  writeFiles({ [autosave.slice(sandbox.length)]: contents });
  const { call, play } = await serve(["cloak"]);
  expect((await play("look")).text).toContain("Foyer");
  expect((await call("restore", { name: "typed" })).text).toContain("Cloakroom");
  await play("e. s");
  await call("save", { name: "agent" });
  expect(rulewright(["play", "cloak"], "restore agent").stdout).toMatch(/Restored "agent"\.\n\nIn the Dark/);
  expect(readFileSync(autosave, "utf8")).toBe(contents);
});

test("--author, --seed and --seat reach the game", async () => {
  const { call } = await serve([DUEL, "--author", "--seed", "42", "--seat", "right"]);
  expect((await call("observe")).text).toContain("seed 42");
  expect((await call("simulate", { line: '{"type":"BET","payload":{"amount":1}}' })).data.diff.mutated).toEqual([
    "right",
  ]);
});

test("standard output has only the protocol, and the process ends with its input", () => {
  writeFiles({
    "noisy.ts": `
      import { stdout } from "node:process";
      import { rule } from "rulewright";
      import { room, Standard } from "rulewright/lib/standard";
      const chatter = (when) => {
        console.log("log", when);
        console.info("info", when);
        process.stdout.write("write " + when + "\\n");
        stdout.write("unfinished " + when);
      };
      chatter("on import");
      setInterval(() => {}, 1000);
      const jump = rule.check("jump", ["entity"], () => {
        chatter("in a rule");
        throw new Error("The floor gave way.");
      });
      export default { requires: [Standard], world: [room("hall", "Hall")], rules: [jump] };`,
  });
  const clientInfo = { name: "test", version: "0" };
  const requests = [
    { id: 1, method: "initialize", params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo } },
    { method: "notifications/initialized" },
    { id: 2, method: "tools/call", params: { name: "play", arguments: { line: "jump" } } },
  ];
  const input = requests.map((request) => `${JSON.stringify({ jsonrpc: "2.0", ...request })}\n`).join("");
  const { status, stdout, stderr } = rulewright(["mcp", "noisy.ts"], input);
  expect(status).toBe(0);
  expect(jsonLines(stdout)).toMatchObject([{ id: 1 }, { id: 2, result: { isError: true } }]);
  expect(stdout).not.toMatch(/floor|noisy/);
  expect(stderr.match(/(log|info|write|unfinished) (on import|in a rule)/g)).toHaveLength(8);
  expect(stderr).toMatch(/The floor gave way.*noisy\.ts/s);
});

test.each(["mcp", "play"])("%s explains a seat that there is not", (command) => {
  expect(rulewright([command, DUEL, "--seat", "middle"])).toEqual({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining("There are: left, right."),
  });
});

test("play --seat keeps to that seat", () => {
  const { stdout } = rulewright(["play", DUEL, "--seat", "right"], 'pass\n{"type":"BET","payload":{"amount":1}}');
  expect(stdout).toMatch(/only for your own seat.*The stake of right/s);
});
