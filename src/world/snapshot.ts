import * as z from "zod";
import type { Definition } from "./definitions.ts";
import type { Entity } from "./entity.ts";
import { type Fact, FactLog } from "./facts.ts";
import { Fault } from "./fault.ts";
import { Journal } from "./journal.ts";
import { Destroyed, Spawned, Wrote } from "./journal-entries.ts";
import { BadData, type Fields, frozenCopy, isPlainObject, type Json } from "./json.ts";
import { lazy } from "./lazy.ts";
import type { Slot } from "./shape.ts";
import type { State } from "./state.ts";
import type { Store } from "./store.ts";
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

/** An entity that is just as it was in `earlier` shares its entry, which is much quicker to make and to compare. */
export function takeSnapshot(
  { step, madeIds, dice, store, facts }: State,
  earlier: Snapshot["entities"] = [],
): Snapshot {
  let at = 0;
  const entities = store.everything.list().map((entity) => {
    while (at < earlier.length && earlier[at]?.id !== entity.id) at++;
    const entry = earlier[at++];
    return entry && entity.hasJust(entry.components) ? entry : { id: entity.id, components: entity.components() };
  });
  return { format: 1, step, madeIds, random: dice.state, entities, facts: facts.select(undefined) };
}

/** The parts that a snapshot and a reducer's state have in common. */
export const storedParts = lazy(() => {
  const count = z.int().nonnegative();
  return {
    count,
    format: z.literal(1, "this version reads format 1 only"),
    random: z
      .array(z.int32())
      .length(4)
      .refine((words) => words.some(Boolean), "it cannot be all zeros"),
    entity: z.object({ id: z.string().min(1), components: z.custom<object>(isPlainObject, "expected an object") }),
    fact: z.object({ type: z.string(), data: z.unknown(), step: count, rule: z.string().nullable() }),
  };
});

const snapshotSchema = lazy(() => {
  const { count, format, random, entity, fact } = storedParts();
  return z.object({ format, step: count, madeIds: count, random, entities: z.array(entity), facts: z.array(fact) });
});

export function parseOrFault<Data>(schema: z.ZodType<Data>, input: unknown, name: string): Data {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  const { message, path } = parsed.error.issues[0] as z.core.$ZodIssue;
  throw new BadData(message, path).toFault(name, "cannot be restored");
}

/** By id, each entity's components, or nothing if it has just those already. */
type Parts = Map<string, [Slot, Json][] | undefined>;

/** A bad snapshot leaves the state as it was. So does a throw from `verify`, which is run on the restored state. */
export function restoreSnapshot(state: State, input: unknown, verify?: () => void): void {
  const { step, madeIds, random, entities, facts } = parseOrFault(snapshotSchema(), input, "snapshot");
  const { store, dice } = state;
  const present = store.everything.list();
  const parts: Parts = new Map();
  // This many entities at the start of the list are already in the right order.
  let kept = 0;
  for (const { id, components } of entities) {
    if (parts.has(id)) throw new Fault("INVALID_DATA", `The snapshot has two entities called "${id}".`);
    const entity = kept === parts.size ? present[kept] : undefined;
    const isKept = entity?.id === id && entity.order === kept;
    if (isKept) kept++;
    const isAsItIs = isKept && entity.hasJust(components as Fields);
    parts.set(
      id,
      isAsItIs ? undefined : Object.entries(components).map(([name, data]) => checkPart(state, id, name, data)),
    );
  }
  const log = new FactLog(facts.map((fact) => checkFact(state, fact)));

  const before = { facts: state.facts, step: state.step, madeIds: state.madeIds };
  const [drawn, spawned] = [dice.state, store.spawned];
  const changes = replaceEntities(store, parts, kept);
  Object.assign(state, { facts: log, step, madeIds });
  dice.state = random;
  try {
    verify?.();
  } catch (error) {
    changes.rollBack(null);
    Object.assign(state, before);
    [dice.state, store.spawned] = [drawn, spawned];
    throw error;
  }
  state.restoreWritten(new Map());
}

export function checkFact(state: State, { type, data, step, rule }: Fact): Fact {
  const checked = checkData(state.factTypes.get(type), type, data, "in the snapshot's facts");
  return Object.freeze({ type, data: checked, step, rule });
}

export function checkPart(state: State, id: string, name: string, data: unknown): [Slot, Json] {
  const key = state.keyOf(name);
  if (key === undefined) {
    const hint = didYouMean(
      name,
      state.components.flatMap((known) => known?.name ?? []),
    );
    throw new Fault("INVALID_DATA", `The snapshot gives "${id}" an unknown component, "${name}".${hint}`);
  }
  const component = state.components[key];
  // What is stored has been checked, and is frozen.
  if (component && data !== undefined && state.store.find(id)?.read(key) === data) return [component, data as Json];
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

/** Gives a journal of what it did. */
function replaceEntities(store: Store, parts: Parts, kept: number): Journal {
  const journal = new Journal();
  const put = (entity: Entity, slot: Slot, data: Json | undefined): void => {
    const before = entity.read(slot.key);
    if (before === data) return;
    journal.add(new Wrote(entity, slot, before, data));
    store.put(entity, slot, data);
  };
  const entities = Array.from(parts.keys(), (id) => store.handleFor(id));
  for (const entity of store.everything.list().slice(kept)) {
    for (const slot of entity.shape.slots) put(entity, slot, undefined);
    journal.add(new Destroyed(entity, entity.order));
    store.dismiss(entity);
  }
  store.spawned = kept;
  for (const entity of entities.slice(kept)) {
    journal.add(new Spawned(entity));
    store.admit(entity);
  }
  for (const entity of entities) {
    const wanted = parts.get(entity.id);
    if (wanted === undefined) continue;
    for (const slot of entity.shape.slots)
      if (!wanted.some(([{ key }]) => key === slot.key)) put(entity, slot, undefined);
    for (const [slot, data] of wanted) put(entity, slot, data);
  }
  return journal;
}
