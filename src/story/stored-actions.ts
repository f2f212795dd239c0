import * as z from "zod";
import type { Action } from "../parser/command.ts";
import { world } from "../rules/ambient.ts";
import { isEntity } from "../world/entity.ts";
import type { Frozen } from "../world/json.ts";

/** An entity or a plain value, in a form that a component can hold. */
export const StoredValue = z.union([
  z.strictObject({ id: z.string() }),
  z.strictObject({ value: z.unknown().optional() }),
]);
type Stored = Frozen<{ id: string } | { value?: unknown }>;

export function storeValues(values: readonly unknown[]): z.input<typeof StoredValue>[] {
  return values.map((value) => (isEntity(value) ? { id: value.id } : { value }));
}

/** Nothing, if an entity among them no longer exists. */
export function recallValues(stored: readonly Stored[]): unknown[] | undefined {
  if (stored.some((one) => "id" in one && world.entity(one.id) === undefined)) return undefined;
  return stored.map((one) => ("id" in one ? world.entity(one.id) : one.value));
}

/** The schema of an action as a component can hold it. */
export const StoredAction = z.object({ actor: z.string(), verb: z.string(), nouns: z.array(StoredValue) });

export function storeAction({ actor, verb, nouns }: Action): z.input<typeof StoredAction> {
  return { actor: actor.id, verb, nouns: storeValues(nouns) };
}

/** Nothing, if its actor or a noun no longer exists. */
export function recallAction(stored: Frozen<z.output<typeof StoredAction>>): Action | undefined {
  const [actor, ...nouns] = recallValues([{ id: stored.actor }, ...stored.nouns]) ?? [];
  return isEntity(actor) ? { actor, verb: stored.verb, nouns } : undefined;
}
