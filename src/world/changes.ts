// The one account of what has changed. Diffs, autosaves, views, the reducer and the solver all read it.
import type { Entity } from "./entity.ts";
import type { Entry } from "./journal.ts";
import { Destroyed, Spawned, Wrote } from "./journal-entries.ts";
import { type Json, sameValue } from "./json.ts";
import type { Slot } from "./shape.ts";
import { type FieldMasks, MaskChanged } from "./written-fields.ts";

/** A component's data before its first write and after its last. Nothing means that the entity did not have it. */
export interface ComponentChange {
  readonly slot: Slot;
  readonly before: Json | undefined;
  after: Json | undefined;
}

export class EntityChanges {
  /** Each one that was written, even if it is now as it was. */
  readonly components: ComponentChange[] = [];
  exists: boolean;
  /** If it existed and was destroyed, its place in spawning order. It may have been spawned again since. */
  formerOrder: number | undefined = undefined;
  /** If its record of what play has written was changed, that record as it was. */
  formerMask: { readonly mask: FieldMasks | undefined } | undefined = undefined;

  constructor(
    readonly entity: Entity,
    readonly existed: boolean,
  ) {
    this.exists = existed;
  }

  /** Whether it has come, gone, or been made anew. Ask only while nothing has followed these changes. */
  get isReplaced(): boolean {
    return (
      this.existed !== this.exists || (this.exists && (this.formerOrder ?? this.entity.order) !== this.entity.order)
    );
  }
}

/** The ids of the entities that differ, in the order first touched. What was changed and changed back is in none. */
export interface Diff {
  readonly created: string[];
  readonly mutated: string[];
  readonly deleted: string[];
}

/** Read off a journal with `Changes.of`, or kept up by a store, which tells it of undoing and restoring too. */
export class Changes {
  /** There is none while nothing has changed, since one that waits for the next turn burdens the collector. */
  private entities: Map<Entity, EntityChanges> | undefined = undefined;

  /** `beforeChange` is given each entity just before a store changes it. */
  constructor(private readonly beforeChange?: (entity: Entity) => void) {}

  static of(entries: readonly Entry[]): EntityChanges[] {
    const changes = new Changes();
    for (const entry of entries) {
      if (entry instanceof Wrote) changes.noteWrite(entry.entity, entry.slot, entry.before, entry.after);
      else if (entry instanceof Spawned) changes.noteSpawn(entry.entity);
      else if (entry instanceof Destroyed) changes.noteDestruction(entry.entity, entry.order);
      else if (entry instanceof MaskChanged) changes.noteMask(entry.entity, entry.before, true);
    }
    return changes.take();
  }

  /** All that has changed since the last time, in the order first touched. */
  take(): EntityChanges[] {
    const changes = [...(this.entities?.values() ?? [])];
    this.entities = undefined;
    return changes;
  }

  noteWrite(entity: Entity, slot: Slot, before: Json | undefined, after: Json | undefined): void {
    const { components } = this.touch(entity, true);
    for (const known of components) {
      if (known.slot.key !== slot.key) continue;
      known.after = after;
      return;
    }
    components.push({ slot, before, after });
  }

  noteSpawn(entity: Entity): void {
    this.touch(entity, false).exists = true;
  }

  noteDestruction(entity: Entity, order: number): void {
    const changes = this.touch(entity, true);
    changes.exists = false;
    if (changes.existed) changes.formerOrder ??= order;
  }

  noteMask(entity: Entity, mask: FieldMasks | undefined, exists: boolean): void {
    this.touch(entity, exists).formerMask ??= { mask };
  }

  private touch(entity: Entity, existed: boolean): EntityChanges {
    this.beforeChange?.(entity);
    this.entities ??= new Map();
    let changes = this.entities.get(entity);
    if (changes === undefined) {
      changes = new EntityChanges(entity, existed);
      this.entities.set(entity, changes);
    }
    return changes;
  }
}

export function diffOf(changes: readonly EntityChanges[]): Diff {
  const diff: Diff = { created: [], mutated: [], deleted: [] };
  for (const { entity, existed, exists, components } of changes) {
    if (existed !== exists) (existed ? diff.deleted : diff.created).push(entity.id);
    else if (existed && components.some(({ before, after }) => !sameValue(before, after))) diff.mutated.push(entity.id);
  }
  return diff;
}
