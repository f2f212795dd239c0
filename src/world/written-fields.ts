// A value that play has changed and changed back looks untouched, so the writes themselves are recorded.
import type { Entity } from "./entity.ts";
import { Entry, type Journal } from "./journal.ts";
import { type Fields, isPlainObject, own, sameValue, setField } from "./json.ts";

/** The parts of a value that have been written: all of it, or these fields. */
export type Mask = true | FieldMasks;
export interface FieldMasks {
  readonly [field: string]: Mask;
}

/** A record whose keys come and go would otherwise have a mask that grows without end. */
const MAX_FIELDS = 200;

export const maskOf = (mask: Mask | undefined, field: string): Mask | undefined =>
  mask === true || mask === undefined ? mask : (own(mask, field) as Mask | undefined);

function withField(mask: FieldMasks | undefined, field: string, inner: Mask | undefined): FieldMasks | undefined {
  if (inner === undefined || inner === maskOf(mask, field)) return mask;
  // V8 is slow to make a literal whose key varies.
  const wider = { ...mask };
  setField(wider, field, inner);
  return wider;
}

/** The mask with each field added in which two objects differ. It is the same mask if it has them all. */
export function withDifferences(mask: FieldMasks | undefined, before: Fields, after: Fields): FieldMasks | undefined {
  let next = mask;
  for (const field in after) {
    if (mask?.[field] === true) continue;
    next = withField(next, field, withChange(maskOf(mask, field), own(before, field), after[field]));
  }
  for (const field in before) {
    if (mask?.[field] !== true && !Object.hasOwn(after, field)) next = withField(next, field, true);
  }
  return next;
}

function withChange(mask: Mask | undefined, before: unknown, after: unknown): Mask | undefined {
  if (mask === true || before === after) return mask;
  if (!isPlainObject(before) || !isPlainObject(after)) return sameValue(before, after) ? mask : true;
  const next = withDifferences(mask, before, after);
  return next !== mask && Object.keys(next ?? {}).length > MAX_FIELDS ? true : next;
}

/** An entity's record of what has been written to it was changed. */
export class MaskChanged extends Entry {
  constructor(
    private readonly written: Written,
    readonly entity: Entity,
    readonly before: FieldMasks | undefined,
  ) {
    super();
  }

  undo(): void {
    this.written.put(this.entity, this.before);
  }
}

/** For each entity that the author declared, what has been written to it since, by component. */
export class Written {
  /** How many entities were declared. With none, nothing is recorded. */
  declared = 0;
  private readonly masks = new Map<Entity, FieldMasks>();

  constructor(
    private readonly journal: Journal,
    /** Given an entity and its record, just before that changes. */
    private readonly beforeChange: (entity: Entity, mask: FieldMasks | undefined) => void,
  ) {}

  of(entity: Entity): FieldMasks | undefined {
    return this.masks.get(entity);
  }

  byId(): Map<string, FieldMasks> {
    return new Map(Array.from(this.masks, ([{ id }, mask]) => [id, mask]));
  }

  /** Marks a whole component as written, even if unchanged. It is for tags, links and removals. */
  noteWhole(entity: Entity, component: string): void {
    if (this.masks.get(entity)?.[component] !== true) this.note(entity, component, true);
  }

  /** `named` are the fields that a patch gave, which count even where they changed nothing. */
  noteChange(entity: Entity, component: string, before: unknown, after: unknown, named?: Fields): void {
    const known = maskOf(this.masks.get(entity), component);
    if (known === true) return;
    let mask = withChange(known, before, after);
    for (const field in named) {
      if (mask !== true && !isPlainObject(named[field])) mask = withField(mask, field, true);
    }
    if (mask !== known) this.note(entity, component, mask);
  }

  /** For an entity that is destroyed. */
  forget(entity: Entity): void {
    this.replace(entity, undefined);
  }

  replaceAll(masks: ReadonlyMap<Entity, FieldMasks>): void {
    for (const entity of this.masks.keys()) if (!masks.has(entity)) this.put(entity, undefined);
    for (const [entity, mask] of masks) this.put(entity, mask);
  }

  put(entity: Entity, mask: FieldMasks | undefined): void {
    this.beforeChange(entity, this.masks.get(entity));
    if (mask === undefined) this.masks.delete(entity);
    else this.masks.set(entity, mask);
  }

  private note(entity: Entity, component: string, mask: Mask | undefined): void {
    this.replace(entity, withField(this.masks.get(entity), component, mask));
  }

  private replace(entity: Entity, after: FieldMasks | undefined): void {
    const before = this.masks.get(entity);
    if (after === before) return;
    this.journal.add(new MaskChanged(this, entity, before));
    this.put(entity, after);
  }
}
