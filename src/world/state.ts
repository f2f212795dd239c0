import { latestKey, noteUse } from "./component-keys.ts";
import type { ComponentType, Definition, FactType } from "./definitions.ts";
import { FactLog } from "./facts.ts";
import { Fault } from "./fault.ts";
import { Journal } from "./journal.ts";
import { Dice } from "./random.ts";
import { type Numbering, Store } from "./store.ts";
import { type FieldMasks, Written } from "./written-fields.ts";

/** Everything that a snapshot holds, with the journal that guards it. */
export class State {
  readonly journal = new Journal();
  readonly store: Store;
  readonly dice: Dice;
  readonly written = new Written(this.journal, (entity, mask) => {
    for (const changes of this.store.changes) changes.noteMask(entity, mask, entity.order >= 0);
  });
  facts = new FactLog();
  /** How many outermost transactions have changed an entity or recorded a fact. */
  step = 0;
  /** How many ids have been made up for entities spawned without one. */
  madeIds = 0;
  /** The definitions met so far: components by key, facts by name. */
  readonly components: (ComponentType | undefined)[] = [];
  readonly factTypes = new Map<string, FactType>();
  readonly #keys = new Map<string, number>();

  constructor(seed: number, numbering: Numbering) {
    this.store = new Store(numbering);
    this.dice = new Dice(this.journal, seed);
  }

  /** A restore forgets what was written. This puts it back, from a record by id. */
  restoreWritten(masks: ReadonlyMap<string, FieldMasks>): void {
    this.written.replaceAll(new Map(Array.from(masks, ([id, mask]) => [this.store.handleFor(id), mask])));
  }

  /** Takes in a component that a module lists or guards on, under the name that snapshots are to give it. */
  declare(component: ComponentType, name = component.name): ComponentType {
    const known = this.components[component.key];
    if (known !== undefined) return known;
    if (this.#keys.has(name)) this.#clash(component, "List each in the components of its module.");
    const named = name === component.name ? component : { ...component, name };
    this.components[component.key] = named;
    this.#keys.set(name, component.key);
    noteUse(component);
    if (component.isRelation) this.store.addRelation(named);
    return named;
  }

  /** As `declare`, at a component's first use. A relation cannot wait so long: a restore must index it. */
  meet(component: ComponentType): ComponentType {
    return this.components[component.key] ?? this.#meetFirst(component);
  }

  keyOf(name: string): number | undefined {
    return this.#keys.get(name) ?? latestKey(name);
  }

  #meetFirst(component: ComponentType): ComponentType {
    if (!component.isRelation) return this.declare(component);
    const message = `The relation "${component.name}" must be in a module's components.`;
    return this.journal.abort(new Fault("INVALID_WRITE", message));
  }

  meetFact(type: FactType): void {
    const known = this.factTypes.get(type.name);
    if (known === undefined) this.factTypes.set(type.name, type);
    else if (known !== type) this.#clash(type, "Share one, or rename one.");
  }

  #clash({ kind, name }: Definition, remedy: string): never {
    const message = `Two different ${kind}s are named "${name}". ${remedy}`;
    return this.journal.abort(new Fault("INVALID_WRITE", message));
  }
}
