import * as z from "zod";
import { Changes, type EntityChanges } from "./changes.ts";
import type { Entity } from "./entity.ts";
import { type Fact, type Logged, Recorded, Ring } from "./facts.ts";
import { Fault } from "./fault.ts";
import type { Entry } from "./journal.ts";
import type { Json } from "./json.ts";
import { lazy } from "./lazy.ts";
import type { Slot } from "./shape.ts";
import { checkFact, checkPart, parseOrFault, storedParts } from "./snapshot.ts";
import type { State } from "./state.ts";
import { compare, EMPTY, type Vector, withItems } from "./vector.ts";

export interface EntityState {
  readonly id: string;
  readonly components: Readonly<Record<string, Json>>;
}

interface LogState {
  readonly type: string;
  /** Null for no limit. */
  readonly keep: number | null;
  readonly total: number;
  readonly items: Vector<Logged>;
}

/** A whole state as frozen plain JSON, which shares all that is unchanged with the state that it came from. */
export interface WorldState {
  readonly format: 1;
  readonly step: number;
  readonly madeIds: number;
  readonly spawned: number;
  readonly recorded: number;
  readonly random: readonly number[];
  /** By place in spawning order. */
  readonly entities: Vector<EntityState>;
  readonly facts: readonly LogState[];
}

const schemas = lazy(() => {
  const { count, format, random, entity, fact } = storedParts();
  const vector = z.object({ depth: z.int().min(1).max(13), root: z.unknown() });
  const log = z.object({ type: z.string(), keep: count.nullable(), total: count, items: vector });
  const counts = { step: count, madeIds: count, spawned: count, recorded: count };
  return {
    entity,
    logged: z.object({ fact, order: count }),
    state: z.object({ format, ...counts, random, entities: vector, facts: z.array(log) }),
  };
});

const stateOf = (entity: Entity): EntityState =>
  Object.freeze({ id: entity.id, components: Object.freeze(entity.components()) });

function freezeDeeply(value: unknown): void {
  if (typeof value !== "object" || value === null || Object.isFrozen(value)) return;
  for (const inner of Object.values(Object.freeze(value))) freezeDeeply(inner);
}

/** Keeps an engine's state and an immutable tree in step, each way at the cost of what differs. */
export class ImmutableState {
  /** What the engine now holds. */
  current: WorldState;
  /** The ring that each log in `current` describes. */
  private readonly rings = new Map<string, Ring>();

  constructor(private readonly state: State) {
    const entities = new Map(state.store.everything.list().map((entity) => [entity.order, stateOf(entity)]));
    this.current = this.capture(withItems(EMPTY, entities), this.logs([]));
  }

  /** The state after a transaction that made these entries. */
  advance(entries: readonly Entry[]): WorldState {
    return this.follow(
      Changes.of(entries),
      entries.some((entry) => entry instanceof Recorded),
    );
  }

  /** The state after these changes. */
  follow(changed: readonly EntityChanges[], hasFacts: boolean): WorldState {
    const changes = new Map<number, EntityState | null>();
    for (const { entity, exists, formerOrder } of changed) {
      if (formerOrder !== undefined) changes.set(formerOrder, null);
      if (exists) changes.set(entity.order, stateOf(entity));
    }
    const { entities, facts } = this.current;
    this.current = this.capture(withItems(entities, changes), hasFacts ? this.logs(facts) : facts);
    return this.current;
  }

  /** Makes the engine hold `target`. All that differs is checked first, so a bad state changes nothing. */
  load(target: WorldState): void {
    if (target === this.current) return;
    parseOrFault(schemas().state, target, "state");
    this.put(target, false);
  }

  /** As `load`, with no checks, for a state that an engine with the same modules has made. */
  loadOwn(target: WorldState): void {
    this.put(target, true);
  }

  private put(target: WorldState, isOwn: boolean): void {
    const [putEntities, putFacts] = [this.planEntities(target, isOwn), this.planFacts(target, isOwn)];
    putEntities();
    putFacts();
    const { state } = this;
    state.step = target.step;
    state.madeIds = target.madeIds;
    state.store.spawned = target.spawned;
    state.facts.recorded = target.recorded;
    state.dice.state = target.random;
    // It will be shared with the states that follow, and skipped by identity, so it must never change.
    freezeDeeply(target);
    this.current = target;
  }

  private capture(entities: Vector<EntityState>, facts: readonly LogState[]): WorldState {
    const { step, madeIds, store, dice, facts: log } = this.state;
    const random = Object.freeze(dice.state);
    return Object.freeze({
      format: 1,
      step,
      madeIds,
      spawned: store.spawned,
      recorded: log.recorded,
      random,
      entities,
      facts,
    });
  }

  private logs(earlier: readonly LogState[]): readonly LogState[] {
    const logs = [...this.state.facts.rings].flatMap(([type, ring]) => {
      const { keep, total } = ring;
      const old = this.rings.get(type) === ring ? earlier.find((log) => log.type === type) : undefined;
      this.rings.set(type, ring);
      if (total === 0 || old?.total === total) return old ?? [];
      const changes = new Map<number, Logged | null>();
      for (let at = old?.total ?? 0; at < total; at++) {
        if (at >= total - keep) changes.set(at, Object.freeze(ring.items[at % keep] as Logged));
        if (at >= keep && at - keep < (old?.total ?? 0)) changes.set(at - keep, null);
      }
      return Object.freeze({
        type,
        keep: keep === Infinity ? null : keep,
        total,
        items: withItems(old?.items ?? EMPTY, changes),
      });
    });
    return Object.freeze(logs.sort((one, other) => (one.type < other.type ? -1 : 1)));
  }

  private planEntities(target: WorldState, isOwn: boolean): () => void {
    const { state } = this;
    const { store } = state;
    const leaving = new Set<string>();
    const arriving = new Map<string, { readonly order: number; readonly parts: [Slot, Json][] }>();
    compare(this.current.entities, target.entities, (order, was, now) => {
      if (was) leaving.add(was.id);
      if (now === null) return;
      const { id, components } = isOwn ? now : parseOrFault(schemas().entity, now, `state.entities[${order}]`);
      if (arriving.has(id) || order >= target.spawned)
        throw new Fault("INVALID_DATA", `The state has "${id}" twice, or out of order.`);
      const parts = Object.entries(components).map(([name, data]): [Slot, Json] => {
        const known = isOwn && state.components[state.keyOf(name) ?? -1];
        return known ? [known, data as Json] : checkPart(state, id, name, data);
      });
      arriving.set(id, { order, parts });
      freezeDeeply(now);
    });
    for (const id of arriving.keys()) {
      if (store.find(id) && !leaving.has(id)) throw new Fault("INVALID_DATA", `The state has "${id}" twice.`);
    }
    return () => {
      for (const id of leaving) {
        const entity = store.find(id) as Entity;
        const stayer = arriving.get(id)?.order === entity.order ? arriving.get(id) : undefined;
        for (const slot of entity.shape.slots) {
          if (!stayer?.parts.some(([{ key }]) => key === slot.key)) store.put(entity, slot, undefined);
        }
        if (stayer === undefined) store.dismiss(entity);
      }
      for (const [id, { order }] of arriving) if (!store.find(id)) store.admit(store.handleFor(id), order);
      for (const [id, { parts }] of arriving)
        for (const [slot, data] of parts) store.put(store.handleFor(id), slot, data);
    };
  }

  private planFacts(target: WorldState, isOwn: boolean): () => void {
    const { rings } = this.state.facts;
    if (target.facts === this.current.facts) return () => {};
    const plans = target.facts.map(({ type, keep, total, items }) => {
      const old = this.current.facts.find((log) => log.type === type && log.keep === keep);
      const ring = (old && this.rings.get(type)) ?? new Ring(keep ?? Infinity);
      const arriving = new Map<number, Logged>();
      let held = old ? Math.min(old.total, ring.keep) : 0;
      compare(old?.items ?? EMPTY, items, (at, was, now) => {
        held += Number(now !== null) - Number(was !== null);
        if (now === null) return;
        const checked = (): Logged => {
          const { fact, order } = parseOrFault(schemas().logged, now, `state.facts.${type}[${at}]`);
          return { fact: checkFact(this.state, fact as Fact), order };
        };
        arriving.set(at, isOwn ? now : checked());
        if (at >= total || at < total - ring.keep) held = Number.NaN;
        freezeDeeply(now);
      });
      if (held !== Math.min(total, ring.keep))
        throw new Fault("INVALID_DATA", `The state's "${type}" facts do not add up.`);
      return { type, ring, total, arriving };
    });
    return () => {
      rings.clear();
      for (const { type, ring, total, arriving } of plans) {
        for (const [at, logged] of arriving) ring.items[at % ring.keep] = logged;
        ring.total = total;
        rings.set(type, ring);
        this.rings.set(type, ring);
      }
    };
  }
}
