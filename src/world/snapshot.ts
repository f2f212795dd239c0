import * as z from "zod";
import { type Definition, keyOf } from "./definitions.ts";
import { type Fact, FactLog } from "./facts.ts";
import { Fault } from "./fault.ts";
import { BadData, frozenCopy, isPlainObject, type Json } from "./json.ts";
import type { Slot } from "./shape.ts";
import type { State } from "./state.ts";
import { didYouMean } from "./suggest.ts";

/** The whole state as plain JSON. Equal states give equal bytes. */
export interface Snapshot {
  readonly format: 1;
  readonly step: number;
  readonly madeIds: number;
  readonly random: readonly number[];
  /** In spawning order; a list, since an object would reorder ids that look like numbers. */
  readonly entities: readonly { readonly id: string; readonly components: Readonly<Record<string, Json>> }[];
  readonly facts: readonly Fact[];
}

export function takeSnapshot({ step, madeIds, dice, store, facts }: State): Snapshot {
  const entities = store.everything.list().map((entity) => ({ id: entity.id, components: entity.components() }));
  return { format: 1, step, madeIds, random: dice.state, entities, facts: facts.select(undefined) };
}

export const count = z.int().nonnegative();
export const RandomSchema = z
  .array(z.int32())
  .length(4)
  .refine((words) => words.some(Boolean), "it cannot be all zeros");
export const EntitySchema = z.object({
  id: z.string().min(1),
  components: z.custom<object>(isPlainObject, "expected an object"),
});
export const FactSchema = z.object({ type: z.string(), data: z.unknown(), step: count, rule: z.string().nullable() });
const SnapshotSchema = z.object({
  format: z.literal(1, "this version reads format 1 only"),
  step: count,
  madeIds: count,
  random: RandomSchema,
  entities: z.array(EntitySchema),
  facts: z.array(FactSchema),
});

export function parseOrFault<Data>(schema: z.ZodType<Data>, input: unknown, name: string): Data {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  const { message, path } = parsed.error.issues[0] as z.core.$ZodIssue;
  throw new BadData(message, path).toFault(name, "cannot be restored");
}

/** Checks all of a snapshot before it changes anything, so a bad one leaves the state as it was. */
export function restoreSnapshot(state: State, input: unknown): void {
  const { step, madeIds, random, entities, facts } = parseOrFault(SnapshotSchema, input, "snapshot");
  const parts = new Map<string, [Slot, Json][]>();
  for (const { id, components } of entities) {
    if (parts.has(id)) throw new Fault("INVALID_DATA", `The snapshot has two entities called "${id}".`);
    parts.set(
      id,
      Object.entries(components).map(([name, data]) => checkPart(state, id, name, data)),
    );
  }
  const log = facts.map((fact) => checkFact(state, fact));

  replaceEntities(state, parts);
  state.facts = new FactLog(log);
  state.dice.state = random;
  state.step = step;
  state.madeIds = madeIds;
}

export function checkFact(state: State, { type, data, step, rule }: Fact): Fact {
  const checked = checkData(state.factTypes.get(type), type, data, "in the snapshot's facts");
  return Object.freeze({ type, data: checked, step, rule });
}

export function checkPart(state: State, id: string, name: string, data: unknown): [Slot, Json] {
  const key = keyOf(name);
  if (key === undefined) {
    const hint = didYouMean(
      name,
      state.components.flatMap((known) => known?.name ?? []),
    );
    throw new Fault("INVALID_DATA", `The snapshot gives "${id}" an unknown component, "${name}".${hint}`);
  }
  const component = state.components[key];
  return [component ?? { name, key }, checkData(component, name, data, `on "${id}" in the snapshot`)];
}

/** Data of a type that this engine has yet to meet has no schema to go by, but must still be JSON. */
function checkData(type: Definition | undefined, name: string, data: unknown, where: string): Json {
  try {
    return type === undefined ? frozenCopy(data) : type.checker.whole(data);
  } catch (error) {
    throw error instanceof BadData ? error.toFault(name, where) : error;
  }
}

function replaceEntities({ store }: State, parts: Map<string, [Slot, Json][]>): void {
  const entities = [...parts.keys()].map((id) => store.handleFor(id));
  for (const entity of [...store.everything.list()]) {
    for (const slot of entity.shape.slots) store.put(entity, slot, undefined);
    store.dismiss(entity);
  }
  store.spawned = 0;
  for (const entity of entities) store.admit(entity);
  for (const entity of entities) {
    for (const [slot, data] of parts.get(entity.id) ?? []) store.put(entity, slot, data);
  }
}
