import { isPlainObject, MAX_DEPTH } from "../world/json.ts";
import { namesFor, PROPERTY_NAME } from "./safe-names.ts";
import type { Arguments, JsonSchema, Tool } from "./tool.ts";

type Renames = ReadonlyMap<string, string>;

/** The keywords whose schemas describe the same value as their parent does. */
const ALTERNATIVES = ["anyOf", "oneOf", "allOf"];

/** Lists a tool's properties, at any depth, under names that models' APIs accept, and gives it its own back. */
export function withSafeProperties(tool: Tool): Tool {
  const keys = new Set(partsOf(tool.schema).flatMap((part) => Object.keys(propertiesOf(part))));
  const renames = new Map([...namesFor([...keys], PROPERTY_NAME)].filter(([key, name]) => key !== name));
  if (renames.size === 0) return tool;
  const schema = renamedSchema(tool.schema, renames);
  const originals = new Map(Array.from(renames, ([key, name]) => [name, key]));
  return { ...tool, schema, run: (args) => tool.run(renamedData(args, [schema], schema, originals) as Arguments) };
}

const propertiesOf = ({ properties }: JsonSchema): JsonSchema => (isPlainObject(properties) ? properties : {});
const schemasIn = (...values: unknown[]): JsonSchema[] => values.flat().filter(isPlainObject);

/** The schema and all that are inside it. */
function partsOf(schema: JsonSchema): JsonSchema[] {
  const named = schemasIn(schema.properties, schema.patternProperties, schema.$defs).flatMap(Object.values);
  const others = [...ALTERNATIVES, "not", "items", "prefixItems", "additionalProperties"].map((word) => schema[word]);
  return [schema, ...schemasIn(...named, ...others).flatMap(partsOf)];
}

function renamedSchema(original: JsonSchema, renames: Renames): JsonSchema {
  const root: JsonSchema = JSON.parse(JSON.stringify(original));
  const parts = partsOf(root);
  for (const part of parts) {
    const renamed = (value: unknown): unknown => renamedData(value, [part], root, renames);
    if ("default" in part) part.default = renamed(part.default);
    if (Array.isArray(part.examples)) part.examples = part.examples.map(renamed);
  }
  // Innermost first, since a property's schema is copied to describe it.
  for (const part of parts.filter(({ properties }) => properties).reverse()) {
    const properties = propertiesOf(part);
    const nameOf = (key: string): string => (Object.hasOwn(properties, key) ? (renames.get(key) ?? key) : key);
    if (Array.isArray(part.required)) part.required = part.required.map(nameOf);
    part.properties = Object.fromEntries(
      Object.entries(properties).map(([key, one]) => [nameOf(key), renames.has(key) ? described(one, key) : one]),
    );
  }
  return root;
}

/** The name may have lost its meaning, and errors quote the game's. */
function described(schema: unknown, key: string): JsonSchema {
  const { description = "", ...rest } = schema as JsonSchema;
  return { ...rest, description: `The game calls this ${JSON.stringify(key)}. ${description}`.trim() };
}

/** Renames only what `schemas` list as properties. The keys of a record are data, and stay as they are. */
function renamedData(value: unknown, schemas: JsonSchema[], root: JsonSchema, renames: Renames, depth = 0): unknown {
  if (depth > MAX_DEPTH) return value;
  const all = withAlternatives(schemas, root);
  const inner = (item: unknown, schemaIn: (schema: JsonSchema) => unknown): unknown =>
    renamedData(item, schemasIn(...all.map(schemaIn)), root, renames, depth + 1);
  if (Array.isArray(value)) {
    return value.map((item, at) => inner(item, (one) => schemasIn(one.prefixItems)[at] ?? one.items));
  }
  if (!isPlainObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, field]) => {
      const lists = (one: JsonSchema): boolean => Object.hasOwn(propertiesOf(one), key);
      const unlisted = (one: JsonSchema): unknown[] => [
        one.additionalProperties,
        ...Object.values(one.patternProperties ?? {}),
      ];
      const name = all.some(lists) ? (renames.get(key) ?? key) : key;
      return [name, inner(field, (one) => (lists(one) ? propertiesOf(one)[key] : unlisted(one)))];
    }),
  );
}

function withAlternatives(schemas: JsonSchema[], root: JsonSchema): JsonSchema[] {
  const all = new Set(schemas);
  for (const schema of all) {
    const referred = typeof schema.$ref === "string" && pointedAt(schema.$ref, root);
    for (const one of schemasIn(referred, ...ALTERNATIVES.map((word) => schema[word]))) all.add(one);
  }
  return [...all];
}

/** zod refers only to the root, or to one of its `$defs`. */
function pointedAt(pointer: string, root: JsonSchema): unknown {
  const name = pointer.slice("#/$defs/".length).replaceAll("~1", "/").replaceAll("~0", "~");
  return pointer === "#" ? root : (root.$defs as JsonSchema | undefined)?.[name];
}
