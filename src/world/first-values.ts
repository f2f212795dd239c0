// Schemas made from first values, so that `{ channel: 1 }` needs no zod.
import * as z from "zod";
import { isPlainObject } from "./json.ts";

/** By field, the value that it starts with, or its zod schema. */
export type FirstValues = Readonly<Record<string, string | number | boolean | null | object>>;

type Scalar = string | number | boolean | null;

/** What a field may hold, given what it starts with. For anything narrower, write `[] as string[]` or a schema. */
export type ValueLike<Value> = [Value] extends [z.ZodType]
  ? z.output<Value>
  : [Value] extends [null]
    ? Scalar
    : [Value] extends [boolean]
      ? boolean
      : [Value] extends [never[]]
        ? Scalar[]
        : Value;

export type ValuesLike<Values> = { -readonly [Name in keyof Values]: ValueLike<Values[Name]> };

/** Any schema, of whichever library or version, has a way to parse. */
export const isSchema = (value: unknown): value is z.ZodType =>
  typeof (value as z.ZodType | null)?.safeParse === "function";

export const isFirstValues = (value: unknown): value is FirstValues => isPlainObject(value) && !isSchema(value);

function schemaLike(value: unknown, owner: string): z.ZodType {
  if (typeof value === "number") return z.number();
  if (typeof value === "string") return z.string();
  if (typeof value === "boolean") return z.boolean();
  if (value === null) return z.unknown();
  if (Array.isArray(value)) return z.array(z.unknown());
  if (isPlainObject(value)) return z.record(z.string(), z.unknown());
  throw new TypeError(
    `A first value of ${owner} is not text, a number, true, false, null, a list or a plain object. For a thing, keep its id.`,
  );
}

/** Each field keeps the type of its first value, which is also its default. Null stands for any type. */
export function schemaFor(values: FirstValues, owner: string): z.ZodType {
  const fields = Object.entries(values).map(([name, value]) => [
    name,
    isSchema(value) ? value : schemaLike(value, owner).default(value),
  ]);
  return z.object(Object.fromEntries(fields));
}
