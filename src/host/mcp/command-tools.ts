import { type ZodType, z } from "zod";
import type { Table } from "./table.ts";
import { type JsonSchema, PLAYS, type Tool } from "./tool.ts";

/** MCP allows more, but the models' own interfaces allow only this. Clients add a prefix, so room is left for one. */
const MAX_NAME = 48;
const UNFIT = /[^A-Za-z0-9_-]+/g;
const NOT_PLAIN = ["anyOf", "oneOf", "allOf", "not", "$ref"];

/** A tool for each five-stage command. Params that are not a plain object go in a field, "payload". */
export function commandTools(table: Table, reserved: readonly string[]): Tool[] {
  const { commands } = table.session.engine;
  const names = toolNames([...commands.keys()], reserved);
  return Array.from(commands.values(), ({ key, schema }) => {
    const own = jsonSchemaOf(schema);
    const isPlain = own?.type === "object" && !NOT_PLAIN.some((keyword) => keyword in own);
    const { description, ...listed } = isPlain ? own : wrapped(schema);
    return {
      name: names.get(key) as string,
      description: schema.description ?? (description as string | undefined) ?? `Does the game's command "${key}".`,
      schema: { properties: {}, ...listed },
      annotations: PLAYS,
      run: (args) => table.act({ type: key, payload: isPlain ? args : args.payload }),
    };
  });
}

function wrapped(schema: ZodType): JsonSchema {
  return jsonSchemaOf(z.object({ payload: schema })) ?? { type: "object", properties: { payload: {} } };
}

/** What JSON Schema cannot express is left open, for the command's own schema to check. */
function jsonSchemaOf(schema: ZodType): JsonSchema | undefined {
  try {
    return JSON.parse(JSON.stringify(z.toJSONSchema(schema, { io: "input", unrepresentable: "any" })));
  } catch {
    return undefined;
  }
}

/** By key, a name of its own. A key that will do as it stands is never displaced by one that had to be changed. */
function toolNames(keys: readonly string[], reserved: readonly string[]): Map<string, string> {
  // The SDK keeps its tools in a plain object, where "constructor" and the like look taken.
  const unfree = new Set([...reserved, ...Object.getOwnPropertyNames(Object.prototype)]);
  const fitted = (key: string): string =>
    (unfree.has(key) ? `game_${key}` : key).replace(UNFIT, "_").slice(0, MAX_NAME);
  const isFit = (key: string): number => Number(fitted(key) === key);
  const taken = new Set(unfree);
  const names = new Map<string, string>();
  for (const key of keys.toSorted((one, other) => isFit(other) - isFit(one))) {
    let name = fitted(key);
    for (let count = 2; taken.has(name); count++) name = `${fitted(key)}_${count}`;
    taken.add(name);
    names.set(key, name);
  }
  return names;
}
