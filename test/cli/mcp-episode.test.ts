import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { createEnvironment } from "rulewright/agents";
import { expect, onTestFinished, test } from "vitest";
import Kitchen from "../../game/kitchen/index.ts";
import { agentOf } from "../host/support.ts";
import { filesMatching, MAIN, rulewright } from "./support.ts";

const SEED = 8675309;

async function serve(...options) {
  const client = new Client({ name: "test", version: "0" });
  const args = [MAIN, "mcp", "kitchen", "--episode", "--seed", String(SEED), ...options];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env: { ...process.env } }));
  onTestFinished(() => client.close());
  return agentOf(client);
}

test("an agent can only observe and play, and is not told the seed", async () => {
  const { call, play, tools } = await serve();
  expect((await tools()).map(({ name }) => name)).toEqual(["observe", "play"]);
  const opening = await call("observe");
  expect(opening.text).toContain("You are hungry");
  expect(opening.text).not.toContain(String(SEED));
  for (const line of ["save", "restore", "undo", "restart", "walkthrough", "look. walkthrough", "frobnicate"]) {
    expect((await play(line)).isError, line).toBe(true);
  }
  expect(await call("observe")).toEqual(opening);
  expect(filesMatching(/./)).toEqual([]);
});

test("with --allow it follows the walkthrough to a win, after which it cannot move", async () => {
  const { call, play } = await serve("--allow", "walkthrough");
  const lines = (await play("walkthrough")).data.text.split("\n");
  for (const line of lines) await play(line);
  const { text, data } = await call("observe");
  expect(data).toMatchObject({ score: 11, reward: 1, steps: lines.length + 1, done: true, won: true, actions: [] });
  expect(text).toContain("The episode is over, and was won.");
  expect((await play("look")).isError).toBe(true);
});

test.each(["short", "exact", "none"])("--list %s is in the text and in the data", async (kind) => {
  const env = createEnvironment({ modules: [Kitchen] });
  const lists = { exact: env.reset(SEED).actions, short: env.suggestions(), none: [] };
  const { text, data } = await (await serve(...(kind === "short" ? [] : ["--list", kind]))).call("observe");
  expect(data.actions).toEqual(lists[kind]);
  expect(text.split("You might try:\n")[1]?.split("\n") ?? []).toEqual(lists[kind]);
});

test.each([
  [["--episode", "--author"], "cannot be used with"],
  [["--list", "exact"], "need --episode"],
])("the options %j are refused", (options, words) => {
  const { status, stderr } = rulewright(["mcp", "kitchen", ...options]);
  expect([status, stderr]).toEqual([1, expect.stringContaining(words)]);
});
