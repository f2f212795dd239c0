import type { ZodType } from "zod";
import * as z from "zod";
import { orNothing } from "../world/or-nothing.ts";
import type { McpGame } from "./mcp-game.ts";
import { namesFor, TOOL_NAME } from "./safe-names.ts";
import { type JsonSchema, PLAYS, type Tool } from "./tool.ts";

const NOT_PLAIN = ["anyOf", "oneOf", "allOf", "not", "$ref"];

/** A tool for each five-stage command. Params that are not a plain object go in a field, "payload". */
export function commandTools(game: McpGame, reserved: readonly string[]): Tool[] {
  const { commands } = game.session.engine;
  // The SDK keeps its tools in a plain object, where "constructor" and the like look taken.
  const taken = [...reserved, ...Object.getOwnPropertyNames(Object.prototype)];
  const names = namesFor([...commands.keys()], TOOL_NAME, taken);
  return Array.from(commands.values(), ({ key, schema }) => {
    const own = jsonSchemaOf(schema);
    const isPlain = own?.type === "object" && !NOT_PLAIN.some((keyword) => keyword in own);
    const { description, ...listed } = isPlain ? own : wrapped(schema);
    return {
      name: names.get(key) as string,
      description: descriptionOf(schema) ?? (description as string | undefined) ?? `Does the game's command "${key}".`,
      schema: { properties: {}, ...listed },
      annotations: PLAYS,
      run: (args) => game.act({ type: key, payload: isPlain ? args : args.payload }),
    };
  });
}

/** zod/mini has no `description`, and a copy of zod before 4.2 may have a registry of its own. */
const descriptionOf = (schema: ZodType): string | undefined =>
  schema.description ?? z.globalRegistry.get(schema)?.description;

function wrapped(schema: ZodType): JsonSchema {
  return jsonSchemaOf(z.object({ payload: schema })) ?? { type: "object", properties: { payload: {} } };
}

/** What JSON Schema cannot express is left open, for the command's own schema to check. */
function jsonSchemaOf(schema: ZodType): JsonSchema | undefined {
  return orNothing(() => JSON.parse(JSON.stringify(z.toJSONSchema(schema, { io: "input", unrepresentable: "any" }))));
}
