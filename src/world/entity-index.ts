/** All that an index needs of an entity. */
interface Ordered {
  readonly order: number;
}

/** All that it needs of a store. */
interface Indexed<Entity> {
  handleFor(id: string): Entity;
  belongs(entity: Entity, key: number | undefined, target: string | undefined): boolean;
}

export const bySpawning = (left: Ordered, right: Ordered): number => left.order - right.order;

const SHORT = 256;

/**
 * An index: the entities that belong in it, in spawning order, so that answers depend on the
 * state and not on its history. A short list is kept in order; in a long one a write only notes the
 * change, and the next read tidies up.
 */
export class EntityIndex<Entity extends Ordered> {
  count = 0;
  /** In the index of a component: how often any entity's has been written, or the write undone. */
  writes = 0;
  private entities: Entity[] = [];
  private isTidy = true;
  /** The ids of those that it began with, until it is first listed. */
  private first: readonly string[] | undefined = undefined;

  /** It holds no closures, since a world has an index for each thing that holds others. */
  constructor(
    private readonly store: Indexed<Entity>,
    /** The component that its entities have, if it is not of them all. */
    private readonly key?: number,
    /** The id that their relation points to, if that matters. */
    private readonly target?: string,
  ) {}

  /** For a new index. Their handles are not made until they are wanted. */
  beginWith(ids: readonly string[] | undefined): this {
    this.count = ids?.length ?? 0;
    this.first = ids;
    return this;
  }

  add(entity: Entity): void {
    const { entities } = this;
    this.count++;
    if (this.isTidy && (entities.length === 0 || (entities[entities.length - 1] as Entity).order < entity.order)) {
      entities.push(entity);
      return;
    }
    if (this.isTidy && entities.length < SHORT) {
      let at = entities.length;
      while (at > 0 && (entities[at - 1] as Entity).order > entity.order) at--;
      if (at > 0 && entities[at - 1] === entity) return;
      for (let last = entities.length; last > at; last--) entities[last] = entities[last - 1] as Entity;
      entities[at] = entity;
      return;
    }
    if (entities.length > 2 * this.count + 16) this.listAdded();
    this.entities.push(entity);
    this.isTidy = false;
  }

  remove(entity: Entity): void {
    const { entities } = this;
    this.count--;
    if (!this.isTidy || entities.length > SHORT) {
      this.isTidy = false;
      return;
    }
    const place = entities.indexOf(entity);
    if (place < 0) return;
    for (let at = place + 1; at < entities.length; at++) entities[at - 1] = entities[at] as Entity;
    entities.pop();
  }

  /** Whether those that it began with have yet to be wanted. */
  get awaitsFirst(): boolean {
    return this.first !== undefined;
  }

  /** Good only until the next write. */
  list(): readonly Entity[] {
    if (this.first !== undefined) this.addFirst(this.first);
    return this.listAdded();
  }

  /** As `list`, less any that it began with and that have yet to be wanted. */
  listAdded(): readonly Entity[] {
    if (!this.isTidy) this.tidy();
    return this.entities;
  }

  // These two are apart from their callers, where their closures would cost every call an allocation.

  private addFirst(ids: readonly string[]): void {
    this.isTidy = false;
    this.entities = [...ids.map((id) => this.store.handleFor(id)), ...this.entities];
    this.first = undefined;
  }

  private tidy(): void {
    const sorted = this.entities.filter((one) => this.store.belongs(one, this.key, this.target)).sort(bySpawning);
    this.entities = sorted.filter((entity, at) => at === 0 || entity !== sorted[at - 1]);
    this.isTidy = true;
  }
}
