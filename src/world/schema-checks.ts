// Authors' schemas are parsed, compiled, combined and described by zod 4, and zod 3's would each fail in another way.

import type { ZodType } from "zod";
import type { Fields } from "./json.ts";

/** The fields of a zod 4 definition that hold a schema, or a list of them. */
const PARTS = [
  ...["innerType", "element", "items", "rest", "keyType", "valueType", "catchall"],
  ...["options", "left", "right", "in", "out"],
];

/** A recursive schema that is built afresh at each level has no end. */
const MOST_PARTS = 2000;

const isZod3 = (value: unknown): boolean =>
  typeof (value as { _def?: Fields } | undefined)?._def?.typeName === "string";

/**
 * Why a schema cannot be used, if it cannot. `owner` is such as `component "lid"`. Until `isLoaded`, the parts behind
 * `z.lazy` and getters are left unread, since they may name what has yet to be defined.
 */
export function schemaProblem(schema: unknown, owner: string, { isLoaded = false } = {}): string | undefined {
  const path = findZod3(schema, isLoaded);
  if (path !== undefined) {
    const where = path.length > 0 ? `, at "${path.join(".")}"` : "";
    return `The schema of ${owner} uses zod 3${where}, and Rulewright needs zod 4. Install zod 4, and import z from "zod", not "zod/v3".`;
  }
  const { _zod, safeParse } = (schema ?? {}) as Partial<ZodType>;
  return _zod && safeParse ? undefined : `The schema of ${owner} must be a zod schema, such as z.object({ ... }).`;
}

/** The names of the fields that lead to the nearest. */
function findZod3(root: unknown, isLoaded: boolean): readonly string[] | undefined {
  const paths = new Map<unknown, readonly string[]>([[root, []]]);
  for (const [schema, path] of paths) {
    const def = (schema as ZodType | undefined)?._zod?.def as Fields | undefined;
    // z.record and z.tuple take a zod 3 schema in second place for their options, and spread it into `def`.
    if (isZod3(def ?? schema)) return path;
    if (def === undefined || paths.size > MOST_PARTS) continue;
    for (const name of PARTS) if (def[name]) for (const part of [def[name]].flat()) paths.set(part, path);
    try {
      if (def.type === "lazy" && isLoaded) paths.set((def.getter as () => unknown)(), path);
      if (def.type === "object") for (const [name, field] of fieldsOf(def, isLoaded)) paths.set(field, [...path, name]);
    } catch {
      // A getter may work only in play. If it throws there too, the parse reports it.
    }
  }
  return undefined;
}

function fieldsOf(def: Fields, isLoaded: boolean): [string, unknown][] {
  if (isLoaded) return Object.entries(def.shape as object);
  // Reading `shape` runs its getters, once and for all. zod keeps the shape as it was written in `raw`.
  const { value, get } = Object.getOwnPropertyDescriptor(def, "shape") ?? {};
  const fields = Object.getOwnPropertyDescriptors(value ?? (get as { raw?: object } | undefined)?.raw ?? {});
  return Object.entries(fields).map(([name, field]) => [name, field.value]);
}
