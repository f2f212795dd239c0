import type { Entity } from "./entity.ts";

export const bySpawning = (left: Entity, right: Entity): number => left.order - right.order;

/**
 * An index: the entities for which `belongs` holds, in spawning order, so that answers depend on the
 * state and not on its history. A write only notes the change, and the next read tidies up.
 */
export class Members {
  count = 0;
  private entities: Entity[] = [];
  private isTidy = true;

  constructor(private readonly belongs: (entity: Entity) => boolean) {}

  add(entity: Entity): void {
    if (this.entities.length > 2 * this.count + 16) this.list();
    this.count++;
    this.entities.push(entity);
    this.isTidy = false;
  }

  noteLeaver(): void {
    this.count--;
    this.isTidy = false;
  }

  list(): readonly Entity[] {
    if (!this.isTidy) {
      const sorted = this.entities.filter(this.belongs).sort(bySpawning);
      this.entities = sorted.filter((entity, at) => at === 0 || entity !== sorted[at - 1]);
      this.isTidy = true;
    }
    return this.entities;
  }
}
