import { type CallToolResult, McpServer, type StandardSchemaWithJSON } from "@modelcontextprotocol/server";
import type { Session } from "../session.ts";
import { storyInfo, thePlayer } from "../story/story-info.ts";
import { nameOf } from "../text/names.ts";
import { actTool } from "./act-tool.ts";
import { authorTools } from "./author-tools.ts";
import { commandTools } from "./command-tools.ts";
import { legalTool } from "./legal-tool.ts";
import { playTools } from "./play-tools.ts";
import { withFitProperties } from "./properties.ts";
import { type McpOptions, Table } from "./table.ts";
import { type Arguments, failed, type JsonSchema, paragraphs, type Tool } from "./tool.ts";

/** A server for one game, yet to be connected. Unless it is for the author, the session must be made `discreetly`. */
export function createMcpServer(session: Session, options: McpOptions & { readonly version: string }): McpServer {
  const table = new Table(session, options);
  const common = [...playTools(table), legalTool(table), ...actTool(table)];
  const authors = authorTools(table);
  // A command's tool has the same name whoever is playing.
  const reserved = ["act", ...[...common, ...authors].map(({ name }) => name)];
  const server = new McpServer(
    { name: "rulewright", version: options.version },
    { instructions: instructionsFor(table), capabilities: { tools: { listChanged: false } } },
  );
  const tools = [...common, ...commandTools(table, reserved), ...(table.isAuthor ? authors : [])];
  for (const tool of tools.map(withFitProperties)) {
    const { name, description, schema, annotations } = tool;
    server.registerTool(name, { description, annotations, inputSchema: unchecked(schema) }, (args) =>
      runGuarded(tool, args, table),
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
function runGuarded(tool: Tool, args: Arguments, { options, isAuthor }: Table): CallToolResult {
  try {
    return tool.run(args);
  } catch (error) {
    options.onFault(error);
    return failed(paragraphs("The game has a fault, so that was not done.", isAuthor && String(error)));
  }
}

function instructionsFor({ session: { engine }, isAuthor }: Table): string {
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
