import { type CallToolResult, McpServer, type StandardSchemaWithJSON } from "@modelcontextprotocol/server";
import type { Session } from "../session.ts";
import { storyInfo, thePlayer } from "../story/story-info.ts";
import { nameOf } from "../text/names.ts";
import { actTool } from "./act-tool.ts";
import { authorTools } from "./author-tools.ts";
import { commandTools } from "./command-tools.ts";
import type { Episode } from "./episode.ts";
import { legalTool } from "./legal-tool.ts";
import { McpGame, type McpOptions } from "./mcp-game.ts";
import { playTools } from "./play-tools.ts";
import { withSafeProperties } from "./safe-properties.ts";
import { type Arguments, failed, type JsonSchema, paragraphs, type Tool } from "./tool.ts";

interface ServerOptions extends Pick<McpOptions, "author" | "onFault"> {
  readonly version: string;
}

/** A server for one game, not yet connected. A player's session must be made with `withPlayerView`. */
export function createMcpServer(session: Session, options: McpOptions & ServerOptions): McpServer {
  const game = new McpGame(session, options);
  const common = [...playTools(game), legalTool(game), ...actTool(game)];
  const authors = authorTools(game);
  // A command's tool has the same name whoever is playing.
  const reserved = ["act", ...[...common, ...authors].map(({ name }) => name)];
  const tools = [...common, ...commandTools(game, reserved), ...(game.isAuthor ? authors : [])];
  return serverFor(tools, instructionsFor(game), options);
}

/** A server for one episode, not yet connected. */
export function createEpisodeServer(episode: Episode, options: Omit<ServerOptions, "author">): McpServer {
  return serverFor(episode.tools, episode.instructions, options);
}

function serverFor(tools: readonly Tool[], instructions: string, options: ServerOptions): McpServer {
  const server = new McpServer(
    { name: "rulewright", version: options.version },
    { instructions, capabilities: { tools: { listChanged: false } } },
  );
  for (const tool of tools.map(withSafeProperties)) {
    const { name, description, schema, annotations } = tool;
    server.registerTool(name, { description, annotations, inputSchema: unchecked(schema) }, (args) =>
      runGuarded(tool, args, options),
    );
  }
  return server;
}

/** Has the SDK list a schema and not enforce it, since its errors would come ahead of more helpful ones. */
function unchecked(schema: JsonSchema): StandardSchemaWithJSON<Arguments> {
  return {
    "~standard": {
      version: 1,
      vendor: "rulewright",
      validate: (value) => ({ value: value as Arguments }),
      jsonSchema: { input: () => schema, output: () => schema },
    },
  };
}

/** The SDK would pass on the message of whatever is thrown, which may hold a rule's name or a file's path. */
function runGuarded(tool: Tool, args: Arguments, { onFault, author }: ServerOptions): CallToolResult {
  try {
    return tool.run(args);
  } catch (error) {
    onFault(error);
    return failed(paragraphs("The game has a fault, so that was not done.", author && String(error)));
  }
}

function instructionsFor({ session: { engine }, isAuthor }: McpGame): string {
  const { title, seat } = engine.transact(() => {
    const { title, seats } = storyInfo();
    return { title, seat: seats && nameOf(thePlayer()) };
  });
  return paragraphs(
    `You are playing ${title === undefined ? "a game" : `"${title}"`}, one turn at a time. Call observe first, and then move with play. When unsure what can be done, call legal_actions. When the game asks a question, answer it with play. Undo, save and restore let you recover from mistakes.`,
    engine.commands.size > 0 && "Each of the game's own commands also has a tool.",
    !isAuthor && seat && `The game has several seats. Yours is ${seat}, and you act for no other.`,
    isAuthor
      ? "You have the author's view: simulate, trace and state see through the game, and replies give ids and effects."
      : "You learn only what a player could. A reply that is not an error may still be a refusal, so read it.",
  );
}
