import type { CallToolResult } from "@modelcontextprotocol/server";
import * as z from "zod";
import { SaveError } from "../saves/read-save.ts";
import { saveName } from "../session/storage.ts";
import type { McpGame } from "./mcp-game.ts";
import { answered, failed, PLAYS, paragraphs, READS, REPLACES, type Tool, tool } from "./tool.ts";

const Nothing = z.strictObject({});
const Slot = z.strictObject({
  name: z
    .string()
    .refine((name) => saveName(name) !== undefined, "Expected up to 60 letters, digits, spaces and hyphens")
    .optional()
    .describe('The name of the save. The default is "default".'),
});

export function playTools(game: McpGame): Tool[] {
  return [
    tool({
      name: "observe",
      description:
        "Shows where things stand: the opening if you have not yet moved, and otherwise your situation, the status line and any question that is waiting. It takes no game time. Call it first.",
      input: Nothing,
      annotations: READS,
      run: () => game.observe(),
    }),
    tool({
      name: "play",
      description:
        "Types a line, as a player would, and gives the game's reply. Every line from legal_actions works here, and this is how to answer a question. Full stops separate several commands, which are played in order.",
      input: z.strictObject({ line: z.string().describe("A command in plain words, or the answer to a question.") }),
      annotations: PLAYS,
      run: ({ line }) => game.play(line),
    }),
    tool({
      name: "undo",
      description:
        "Takes back the last turn, even one that ended the game. A game may refuse once a turn has revealed something.",
      input: Nothing,
      annotations: PLAYS,
      run: () => undo(game),
    }),
    tool({
      name: "save",
      description: "Saves the game under a name, replacing any save of that name. Saves outlast this connection.",
      input: Slot,
      annotations: REPLACES,
      run: ({ name }) => save(game, saveName(name) as string),
    }),
    tool({
      name: "restore",
      description:
        "Abandons the game in progress for a saved one, and shows where things stand there. Given a name that no save has, it lists the saves.",
      input: Slot,
      annotations: REPLACES,
      run: ({ name }) => restore(game, saveName(name) as string),
    }),
  ];
}

function undo(game: McpGame): CallToolResult {
  const { session } = game;
  const before = session.save();
  const result = game.play("undo");
  return session.save() === before ? { ...result, isError: true } : result;
}

// These two do not type SAVE and RESTORE, since a game need not have those verbs, and may be waiting for an answer.
function save({ session, options, isAuthor }: McpGame, name: string): CallToolResult {
  try {
    options.storage.write(name, session.save());
  } catch (error) {
    options.onFault(error);
    return failed(paragraphs("Nothing was saved.", isAuthor && String(error)));
  }
  return answered(`Saved as "${name}".`);
}

function restore(game: McpGame, name: string): CallToolResult {
  const { storage, onFault } = game.options;
  const contents = storage.read(name);
  if (contents === undefined) {
    const names = storage.list().map((one) => `"${one}"`);
    return failed(`There is no save called "${name}". You have ${names.join(", ") || "none"}.`);
  }
  try {
    const reply = game.session.restore(contents);
    return game.presentMove(reply, paragraphs(`Restored "${name}".`, reply.text));
  } catch (error) {
    if (!(error instanceof SaveError)) throw error;
    // An error with a cause quotes that cause, which may quote the save.
    const mayRevealSave = error.cause !== undefined && !game.isAuthor;
    if (mayRevealSave) onFault(error);
    const reason = mayRevealSave ? "It does not fit this release of the game." : error.message;
    return failed(`"${name}" was not restored, and the game goes on as it was. ${reason}`);
  }
}
