import type { Link } from "./definitions.ts";
import { type Entity, Row } from "./entity.ts";
import type { Json } from "./json.ts";
import { Members } from "./members.ts";
import { Shapes, type Slot } from "./shape.ts";

const SPARE_HANDLES = 10_000;

/** The ids that a relation's data points to. */
export function targetsOf(data: Json | undefined): readonly string[] {
  const to = (data as Link | undefined)?.to ?? [];
  return typeof to === "string" ? [to] : to;
}

/** Entities and their indexes. Writing and undoing both go through `put`, so the indexes cannot drift. */
export class Store {
  /** Counts changes of shape, so that a dispatch can tell when its list of rules may be out of date. */
  reshapes = 0;
  readonly everything = new Members((entity) => entity.exists);
  readonly relations: Slot[] = [];
  readonly #shapes = new Shapes();
  readonly #rows = new Map<string, Row>();
  readonly #holders: (Members | undefined)[] = [];
  /** By component key, its place in `relations`. */
  readonly #relationNumbers: (number | undefined)[] = [];
  #spawned = 0;
  #sweepAt = SPARE_HANDLES;

  find(id: string): Entity | undefined {
    const row = this.#rows.get(id);
    return row !== undefined && row.order >= 0 ? row.entity : undefined;
  }

  holders(key: number): Members {
    this.#holders[key] ??= new Members((entity) => entity.row.shape.placeOf(key) >= 0);
    return this.#holders[key];
  }

  pointingAt(target: Row, key: number): readonly Entity[] {
    const number = this.#relationNumbers[key];
    return (number === undefined ? undefined : target.inbound?.[number]?.list()) ?? [];
  }

  addRelation(relation: Slot): void {
    this.#relationNumbers[relation.key] = this.relations.push(relation) - 1;
  }

  /** The row for an id, whether or not that entity exists now. */
  rowFor(id: string): Row {
    let row = this.#rows.get(id);
    if (row === undefined) {
      if (this.#rows.size >= this.#sweepAt) this.#sweep();
      row = new Row(id, this, this.#shapes.bare);
      this.#rows.set(id, row);
    }
    return row;
  }

  admit(row: Row, order = this.#spawned++): void {
    row.order = order;
    this.#rows.set(row.entity.id, row);
    this.everything.add(row.entity);
  }

  /** Ends the existence of a row that has no components left. */
  dismiss(row: Row): void {
    row.order = -1;
    this.everything.noteLeaver();
  }

  /** Sets a component's data, or removes it given `undefined`. */
  put(row: Row, slot: Slot, data: Json | undefined): void {
    const place = row.shape.placeOf(slot.key);
    const before = place < 0 ? undefined : row.values[place];
    if (before === data) return;
    if (place >= 0 && data !== undefined) row.values[place] = data;
    else this.#reshape(row, slot, data);
    const relation = this.#relationNumbers[slot.key];
    if (relation !== undefined) this.#relink(row, slot.key, relation, before, data);
  }

  #reshape(row: Row, slot: Slot, data: Json | undefined): void {
    const shape = this.#shapes.toggle(row.shape, slot);
    if (data === undefined) row.values.splice(row.shape.placeOf(slot.key), 1);
    else row.values.splice(shape.placeOf(slot.key), 0, data);
    row.shape = shape;
    this.reshapes++;
    if (data === undefined) this.holders(slot.key).noteLeaver();
    else this.holders(slot.key).add(row.entity);
  }

  #relink(row: Row, key: number, relation: number, before: Json | undefined, after: Json | undefined): void {
    if ((before as Link | undefined)?.to === (after as Link | undefined)?.to) return;
    for (const id of targetsOf(before)) this.#inbound(id, key, relation).noteLeaver();
    for (const id of targetsOf(after)) this.#inbound(id, key, relation).add(row.entity);
  }

  #inbound(id: string, key: number, relation: number): Members {
    const target = this.rowFor(id);
    target.inbound ??= [];
    target.inbound[relation] ??= new Members((entity) => {
      const to = entity.row.read(key) as Link | undefined;
      return to?.to === id || (Array.isArray(to?.to) && to.to.includes(id));
    });
    return target.inbound[relation];
  }

  /** Rows outlive their entities so that a restore finds the old handles, but not without bound. */
  #sweep(): void {
    for (const [id, row] of this.#rows) {
      if (row.order < 0 && !row.inbound?.some((sources) => sources?.count)) this.#rows.delete(id);
    }
    this.#sweepAt = 2 * this.#rows.size + SPARE_HANDLES;
  }
}
