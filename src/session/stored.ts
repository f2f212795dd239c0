import { z } from "zod";
import { world } from "../rules/ambient.ts";
import { isEntity } from "../world/entity.ts";
import type { Frozen } from "../world/json.ts";

/** An entity or a plain value, in a form that a component can hold. */
export const StoredValue = z.union([z.strictObject({ id: z.string() }), z.strictObject({ value: z.unknown() })]);
type Stored = Frozen<{ id: string } | { value: unknown }>;

export function storeValues(values: readonly unknown[]): z.input<typeof StoredValue>[] {
  return values.map((value) => (isEntity(value) ? { id: value.id } : { value }));
}

/** Nothing, if an entity among them no longer exists. */
export function recallValues(stored: readonly Stored[]): unknown[] | undefined {
  const values = stored.map((one) => ("id" in one ? world.entity(one.id) : one.value));
  return values.includes(undefined) ? undefined : values;
}
