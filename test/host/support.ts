import { Client, InMemoryTransport } from "@modelcontextprotocol/client";
import { createSession, MemoryStorage } from "rulewright/story";
import { withPlayerView } from "../../src/host/player-view.ts";
import { createMcpServer } from "../../src/mcp/server.ts";

/** The SDK's own client, connected to a server for a game. */
export async function connect(
  game,
  { author = false, seed = 1, seat = undefined, storage = new MemoryStorage() } = {},
) {
  const options = { modules: [game].flat(), seed, seat, storage: () => storage };
  const session = createSession(author ? options : withPlayerView(options));
  const faults = [];
  const server = createMcpServer(session, { author, storage, version: "0", onFault: (error) => faults.push(error) });
  const [near, far] = InMemoryTransport.createLinkedPair();
  const client = new Client({ name: "test", version: "0" });
  await Promise.all([server.connect(far), client.connect(near)]);
  return { ...agentOf(client), session, faults };
}

export function agentOf(client) {
  const call = async (name, args = {}) => {
    const { content, structuredContent, isError = false } = await client.callTool({ name, arguments: args });
    return { text: content.map(({ text }) => text).join("\n"), data: structuredContent, isError };
  };
  return {
    client,
    call,
    play: (line) => call("play", { line }),
    tools: async () => (await client.listTools()).tools,
  };
}
