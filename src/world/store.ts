import type { Changes } from "./changes.ts";
import { type Link, targetsOf } from "./definitions.ts";
import { Entity } from "./entity.ts";
import { bySpawning, EntityIndex } from "./entity-index.ts";
import type { Json } from "./json.ts";
import { type EntityParts, Part, type Reads } from "./parts.ts";
import { type Layouts, Shapes, type Slot } from "./shape.ts";
import { countBelow } from "./sorted.ts";
import type { EntityImage, StoreImage } from "./store-image.ts";

const NONE: readonly Entity[] = [];
const SPARE_HANDLES = 10_000;
/** The `order` of a handle that one sweep has found unused, and the next will drop. */
const UNUSED = -2;

/** The numbers by which the rule index knows entities without hashing. Stores that share an index must share these. */
export interface Numbering {
  /** A number for each id that a rule names. */
  readonly namedIds: ReadonlyMap<string, number>;
  readonly layouts: Layouts;
}

/** Entities and their indexes. Writing and undoing both go through `put`, so the indexes cannot drift. */
export class Store {
  /** Counts changes of shape, so that a dispatch can tell when its list of rules may be out of date. */
  reshapes = 0;
  /** Set only while some work's footprint is taken. Otherwise it costs a read one check. */
  reads: Reads | undefined = undefined;
  /** Which entities there are and, by component key, which have it. */
  readonly population = new Part("population");
  readonly holderParts: (Part | undefined)[] = [];
  /** Told of the parts of each handle that is swept away. */
  onDrop: ((parts: EntityParts) => void) | undefined = undefined;
  /** Each is told of every change, just before it is made. Only views and stored worlds add one. */
  readonly changes: Changes[] = [];
  /** @internal */
  readonly everything = new EntityIndex<Entity>(this);
  readonly relations: Slot[] = [];
  private readonly shapes: Shapes;
  private readonly named: ReadonlyMap<string, number>;
  private readonly handles = new Map<string, Entity>();
  /** What it started from. An id that is here and not in `handles` is still as it was. */
  private image: StoreImage | undefined = undefined;
  private byFixedId: (Entity | undefined)[] = [];
  private readonly byComponent: (EntityIndex<Entity> | undefined)[] = [];
  /** By component key, its place in `relations`. */
  private readonly relationNumbers: (number | undefined)[] = [];
  /** The place in spawning order of the next new entity. */
  spawned = 0;
  private sweepAt = SPARE_HANDLES;

  constructor({ namedIds, layouts }: Numbering) {
    this.named = namedIds;
    this.shapes = new Shapes(layouts);
  }

  /** For a new store, which must have the same `Layouts` and relations as the one that the image was taken from. */
  startFrom(image: StoreImage): void {
    this.image = image;
    this.everything.beginWith(image.ids);
  }

  /** @internal */
  belongs(entity: Entity, key: number | undefined, target: string | undefined): boolean {
    if (key === undefined) return entity.order >= 0;
    const place = entity.shape.placeOf(key);
    return place >= 0 && (target === undefined || targetsOf(entity.dataAt(place)).includes(target));
  }

  find(id: string): Entity | undefined {
    const entity = this.handles.get(id) ?? (this.image?.entities.has(id) ? this.makeHandle(id) : undefined);
    if (this.reads !== undefined) return this.findTracked(entity ?? this.handleFor(id));
    return entity !== undefined && entity.order >= 0 ? entity : undefined;
  }

  /** `number` is from `fixedNumberOf`. */
  findFixed(id: string, number: number): Entity | undefined {
    if (number < 0) return this.find(id);
    const known = this.byFixedId[number];
    if (known !== undefined) return this.findTracked(known);
    const entity = this.handleFor(id);
    this.byFixedId[number] = entity;
    return this.findTracked(entity);
  }

  /** As `everything`, but one that has yet to be made is left so, and given as its image. */
  everythingMadeOrNot(): readonly (Entity | EntityImage)[] {
    const { image, handles, everything } = this;
    if (image === undefined || !everything.awaitsFirst) return everything.list();
    const unmade = [...image.entities.values()].filter(({ id }) => !handles.has(id));
    return [...unmade, ...[...handles.values()].filter(({ order }) => order >= 0)].sort(bySpawning);
  }

  /** How many entities come before this place in spawning order. */
  countBefore(order: number): number {
    const { image, everything } = this;
    const isAfterImage = image !== undefined && everything.awaitsFirst && order > image.lastOrder;
    const latest = isAfterImage ? everything.listAdded() : everything.list();
    return everything.count - latest.length + countBelow(latest.length, (at) => (latest[at] as Entity).order, order);
  }

  private findTracked(entity: Entity): Entity | undefined {
    return entity.exists ? entity : undefined;
  }

  /** @internal */
  holders(key: number): EntityIndex<Entity> {
    if (this.reads !== undefined) {
      this.holderParts[key] ??= new Part("holders", "", [key]);
      this.reads.add(this.holderParts[key], key);
    }
    return this.index(key);
  }

  private index(key: number): EntityIndex<Entity> {
    this.byComponent[key] ??= new EntityIndex<Entity>(this, key).beginWith(this.image?.holders.get(key));
    return this.byComponent[key];
  }

  pointingAt(target: Entity, key: number): readonly Entity[] {
    const number = this.relationNumbers[key];
    this.reads?.add(target.parts.sourcesBy(key));
    return (number === undefined ? undefined : target.inbound?.[number]?.list()) ?? NONE;
  }

  partsOf(id: string): EntityParts | undefined {
    return this.handles.get(id)?.knownParts;
  }

  isRelation(key: number): boolean {
    return this.relationNumbers[key] !== undefined;
  }

  addRelation(relation: Slot): void {
    this.relationNumbers[relation.key] = this.relations.push(relation) - 1;
  }

  /** The handle for an id, whether or not that entity exists now. */
  handleFor(id: string): Entity {
    return this.handles.get(id) ?? this.makeHandle(id);
  }

  private makeHandle(id: string): Entity {
    const [own, sources] = [this.image?.entities.get(id), this.image?.sources.get(id)];
    if (own !== undefined) this.sweepAt++;
    else if (this.handles.size >= this.sweepAt) this.sweep();
    const entity = new Entity(id, this, this.shapes.bare, this.named.get(id) ?? -1);
    if (own !== undefined) {
      entity.order = own.order;
      this.shapes.of(own.layout).receiveWhole(entity, own.data);
    }
    if (sources !== undefined)
      for (const [key, ids] of sources) this.inbound(entity, key, this.relationNumbers[key] as number).beginWith(ids);
    // Last, since a rule may be stopped, or run out of stack, in the middle of a read.
    this.handles.set(id, entity);
    return entity;
  }

  /** Makes `is(id)` hold of this entity too. An alias is not state: it is neither undone nor saved. */
  alias(entity: Entity, id: string): void {
    entity.alias = id;
    entity.named = this.named.get(entity.id) ?? this.named.get(id) ?? -1;
  }

  admit(entity: Entity, order = this.spawned++): void {
    for (const changes of this.changes) changes.noteSpawn(entity);
    // An undo brings back a handle that was swept away, in place of any that has been made since.
    if (entity.order === UNUSED) this.byFixedId = [];
    entity.order = order;
    this.handles.set(entity.id, entity);
    this.everything.add(entity);
  }

  /** Ends the existence of an entity that has no components left. */
  dismiss(entity: Entity): void {
    for (const changes of this.changes) changes.noteDestruction(entity, entity.order);
    entity.order = -1;
    // Or else each of a chain of dead handles would keep the one before.
    entity.lastTarget = undefined;
    this.everything.remove(entity);
  }

  /** Sets a component's data, or removes it given `undefined`. */
  put(entity: Entity, slot: Slot, data: Json | undefined): void {
    const place = entity.shape.placeOf(slot.key);
    const before = place < 0 ? undefined : entity.dataAt(place);
    if (before === data) return;
    if (this.changes.length > 0) for (const changes of this.changes) changes.noteWrite(entity, slot, before, data);
    if (place >= 0 && data !== undefined) entity.shape.cells[entity.row + place] = data;
    else this.reshape(entity, slot, data);
    this.index(slot.key).writes++;
    const relation = this.relationNumbers[slot.key];
    if (relation !== undefined) this.relink(entity, slot.key, relation, before, data);
  }

  private reshape(entity: Entity, slot: Slot, data: Json | undefined): void {
    this.shapes.toggle(entity.shape, slot).receive(entity, data);
    this.reshapes++;
    if (data === undefined) this.index(slot.key).remove(entity);
    else this.index(slot.key).add(entity);
  }

  private relink(
    entity: Entity,
    key: number,
    relation: number,
    before: Json | undefined,
    after: Json | undefined,
  ): void {
    if ((before as Link | undefined)?.to === (after as Link | undefined)?.to) return;
    for (const id of targetsOf(before)) this.inbound(this.handleFor(id), key, relation).remove(entity);
    for (const id of targetsOf(after)) this.inbound(this.handleFor(id), key, relation).add(entity);
  }

  private inbound(target: Entity, key: number, relation: number): EntityIndex<Entity> {
    // An empty array would grow to 17 places.
    target.inbound ??= new Array(this.relations.length);
    target.inbound[relation] ??= new EntityIndex<Entity>(this, key, target.id);
    return target.inbound[relation];
  }

  /** Handles outlive their entities so that a restore finds the old handles, but not without bound. */
  private sweep(): void {
    let inUse = 0;
    this.byFixedId = [];
    for (const [id, entity] of this.handles) {
      // One that the image knows would be made again as it first was.
      const isImaged = this.image?.entities.has(id) || this.image?.sources.has(id);
      if (entity.order >= 0 || isImaged || entity.inbound?.some((sources) => sources?.count)) inUse++;
      else if (entity.order !== UNUSED) entity.order = UNUSED;
      else {
        this.handles.delete(id);
        if (entity.knownParts) this.onDrop?.(entity.knownParts);
        entity.knownParts = undefined;
      }
    }
    this.sweepAt = this.handles.size + inUse + SPARE_HANDLES;
  }
}
