import type { ZodType } from "zod";
import * as z from "zod";
import type { JsonAction } from "../commands/json-actions.ts";
import { isThingField } from "../host/hide-ids.ts";
import type { McpGame } from "./mcp-game.ts";
import { type JsonSchema, PLAYS, paragraphs, type Tool } from "./tool.ts";

/** One tool for all of the parser's verbs, since a tool each would be over a hundred. None if there are no verbs. */
export function actTool(game: McpGame): Tool[] {
  const verbs = [...game.payloads].filter(([type]) => !game.session.engine.commands.has(type));
  if (verbs.length === 0) return [];
  const fields = new Map<string, JsonSchema>();
  const bySignature = new Map<string, string[]>();
  for (const [type, payload] of verbs) {
    const { properties, required } = shapeOf(payload);
    for (const [field, schema] of Object.entries(properties)) fields.set(field, describe(field, schema, game));
    const signature = Object.keys(properties)
      .filter((field) => field !== "listener")
      .map((field) => (required.includes(field) ? field : `${field}?`))
      .join(", ");
    bySignature.set(signature, [...(bySignature.get(signature) ?? []), type]);
  }
  const usage = Array.from(bySignature, ([signature, types]) => `{${signature}}: ${types.sort().join(", ")}`);
  const schema = {
    type: "object",
    properties: {
      type: { type: "string", description: "The verb." },
      payload: { type: "object", description: "The verb's nouns.", properties: Object.fromEntries(fields) },
    },
    required: ["type"],
  };
  return [
    {
      name: "act",
      description: paragraphs(
        "Does one action given as JSON, with no wording to guess. It can do no more than play can. Bad input costs no turn, and the error says how to mend it.",
        `The types, by the fields of their payload (? is optional):\n${usage.sort().join("\n")}`,
      ),
      schema,
      annotations: PLAYS,
      run: (action) => game.act(action as unknown as JsonAction),
    },
  ];
}

function shapeOf(payload: ZodType): { properties: Record<string, JsonSchema>; required: string[] } {
  const { properties = {}, required = [] } = z.toJSONSchema(payload, { io: "input" });
  return { properties: properties as Record<string, JsonSchema>, required };
}

function describe(field: string, { type }: JsonSchema, { isAuthor }: McpGame): JsonSchema {
  // A field that takes a number also takes it as a string, which spares the schema a union.
  if (!isThingField(field))
    return type === "string" ? { type } : { type: "string", description: "A number, or words as they would be typed." };
  const what =
    field === "listener"
      ? "Someone to order to do it, in place of doing it yourself"
      : field === "thing"
        ? "What is acted on"
        : "What it is done with, to, in or on";
  return { type: "string", description: `${what}, by name${isAuthor ? " or id" : ""}.` };
}
