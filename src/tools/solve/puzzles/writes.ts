// What each event on a way through the game wrote, field by field, so that a write can be taken back by itself.
import { Score } from "../../../story/score.ts";
import { Changes } from "../../../world/changes.ts";
import { targetsOf } from "../../../world/definitions.ts";
import type { Entity } from "../../../world/entity.ts";
import { getOrCreate } from "../../../world/get-or-create.ts";
import { isPlainObject, type Json, sameValue } from "../../../world/json.ts";
import { ALL_KEYS, type Part } from "../../../world/parts.ts";
import type { Slot } from "../../../world/shape.ts";
import type { Store } from "../../../world/store.ts";
import type { Effect } from "../win/effects.ts";
import type { Facts } from "../win/facts.ts";
import type { TurnEvent } from "../win/provenance.ts";

export type Event = TurnEvent<Effect>;
type Value = Json | undefined;
type Data = Readonly<Record<string, Value>>;

/** One field of an entity's component or, with no name, the whole of it. */
interface Field {
  readonly entity: Entity;
  readonly slot: Slot;
  readonly name: string | undefined;
  /** Whether its first write came with the making of the entity. */
  readonly isSpawned: boolean;
  readonly writes: Write[];
}

export interface Write {
  readonly field: Field;
  readonly by: Event;
  /** The place of `by` among the events. */
  readonly at: number;
  readonly before: Value;
  readonly after: Value;
}

export function valueIn({ entity, slot, name }: Field): Value {
  const data = entity.read(slot.key);
  return name === undefined ? data : (data as Data | undefined)?.[name];
}

/** False, with nothing changed, if that would make a world that no play could, such as a box within itself. */
export function put(store: Store, { entity, slot, name, isSpawned }: Field, value: Value): boolean {
  if (isSpawned && value === undefined) return unspawn(store, entity);
  const data = entity.read(slot.key);
  if (!entity.exists || (name !== undefined && data === undefined)) return false;
  if (store.isRelation(slot.key)) {
    const reached = new Set(targetsOf(value));
    for (const id of reached) {
      const target = store.find(id);
      if (target === undefined || target === entity) return false;
      for (const next of targetsOf(target.read(slot.key))) reached.add(next);
    }
  }
  const withField = (): Json =>
    Object.fromEntries(
      Object.entries({ ...(data as Data), [name as string]: value }).filter(([, one]) => one !== undefined),
    ) as Json;
  store.put(entity, slot, name === undefined ? value : withField());
  return true;
}

function unspawn(store: Store, entity: Entity): boolean {
  if (!entity.exists) return true;
  if (store.relations.some(({ key }) => store.pointingAt(entity, key).length > 0)) return false;
  for (const slot of entity.shape.slots) store.put(entity, slot, undefined);
  store.dismiss(entity);
  return true;
}

export class Writes {
  private readonly byEvent = new Map<Event, Write[]>();
  private readonly fields = new Map<string, Field>();
  /** By an entity's id, its fields, and those that have pointed at it. */
  private readonly byEntity = new Map<string, Set<Field>>();

  constructor(
    private readonly store: Store,
    facts: Facts,
    events: readonly Event[],
  ) {
    for (const [at, by] of events.entries()) {
      const counted = facts.changesIn(by.entries);
      for (const { entity, components, existed } of Changes.of(by.entries)) {
        for (const { slot, before, after } of components) {
          // Every award reads the score, but does not depend on the one before.
          if (slot.key !== Score.key && counted.some((one) => one.entity === entity && one.slot === slot))
            this.note(entity, slot, !existed, { by, at, before, after });
        }
      }
    }
  }

  of(event: Event): readonly Write[] {
    return this.byEvent.get(event) ?? [];
  }

  /** The writes that an event read, the latest first. `at` is its place among them all. */
  readBy({ read }: Event, at: number): Write[] {
    const isIn = ({ kind, id, keys }: Part, { entity, slot }: Field): boolean =>
      (kind === "sources" || entity.id === id) && (keys === ALL_KEYS || keys.includes(slot.key));
    const fields = [...read].flatMap((part) =>
      [...(this.byEntity.get(part.id) ?? [])].filter((one) => isIn(part, one)),
    );
    return [...new Set(fields)]
      .flatMap(({ writes }) => writes.findLast((write) => write.at < at) ?? [])
      .sort((one, other) => other.at - one.at);
  }

  private note(entity: Entity, slot: Slot, isSpawned: boolean, whole: Omit<Write, "field">): void {
    const { before, after } = whole;
    const isLink = this.store.isRelation(slot.key);
    const isSplit = !isLink && isPlainObject(before) && isPlainObject(after);
    for (const name of isSplit ? Object.keys({ ...before, ...after }) : [undefined]) {
      const [old, value] = [before, after].map((data) => (name === undefined ? data : (data as Data)[name]));
      if (sameValue(old, value)) continue;
      const field = getOrCreate(this.fields, `${entity}\0${slot.key}\0${name}`, () => ({
        entity,
        slot,
        name,
        isSpawned,
        writes: [],
      }));
      const write = { ...whole, field, before: old, after: value };
      field.writes.push(write);
      getOrCreate(this.byEvent, whole.by, () => []).push(write);
      for (const id of [entity.id, ...(isLink ? [before, after].flatMap(targetsOf) : [])])
        getOrCreate(this.byEntity, id, () => new Set()).add(field);
    }
  }
}
