import { followedScenes } from "../../../story/scenes.ts";
import { Ended } from "../../../story/score.ts";
import { Timer } from "../../../story/timers.ts";
import { Changes, type EntityChanges } from "../../../world/changes.ts";
import type { Entity } from "../../../world/entity.ts";
import { getOrCreate } from "../../../world/get-or-create.ts";
import { keyFor, levelOf, MAX_VALUES, valueIn } from "../diagrams/nodes.ts";
import type { State } from "../diagrams/state-sets.ts";
import type { SearchedGame } from "../searched-game.ts";
import { type Cell, ComponentCell, MAIN, type Values } from "./cells.ts";
import { FactsCell, isStorysOwn, PopulationCell, TimeCell } from "./story-cells.ts";

export class Variable {
  /** By their numbers. The first is what it holds when the search starts. */
  readonly values: unknown[] = [];
  /** The number of the value that was last put in the world. */
  loaded = 0;
  /** Whether anything that has been learnt depends on it. */
  isRead = false;
  /** Whether any of its values is a list, as those of a relation to many are. */
  hasLists = false;
  private readonly numbers = new Map<string | undefined, number>();

  /** With no cell, it is only a mark that the proof makes. */
  constructor(
    readonly cell: Cell | undefined,
    readonly field: string,
    readonly level: number,
  ) {
    this.numberOf(cell?.first[field]);
  }

  get name(): string {
    return this.cell?.nameOf(this.field) ?? "";
  }

  /** Whether it says where something is, or whether it exists. */
  get isPlace(): boolean {
    const { cell, field } = this;
    return cell instanceof ComponentCell ? cell.isRelation && field === MAIN : cell instanceof PopulationCell;
  }

  get limit(): number {
    return Math.min(MAX_VALUES, this.cell?.limitOf(this.field) ?? Infinity);
  }

  /** Nothing, if it has had too many values to take another. */
  numberOf(value: unknown): number | undefined {
    const text = JSON.stringify(value);
    if (!this.numbers.has(text) && this.values.length < this.limit) this.numbers.set(text, this.values.push(value) - 1);
    this.hasLists ||= Array.isArray(value);
    return this.numbers.get(text);
  }
}

/** One entity's variables lie together, in a block of this many levels. */
const BLOCK = 128;

export class Variables {
  readonly all: Variable[] = [];
  readonly byLevel = new Map<number, Variable>();
  readonly time: TimeCell;
  readonly population: PopulationCell;
  readonly facts: FactsCell;
  /** Told of a new variable, and of a link that has first held a list. */
  onNew: ((variable: Variable) => void) | undefined = undefined;
  private readonly byCell = new Map<Cell, Map<string, Variable>>();
  private readonly components = new Map<Entity, Map<number, ComponentCell>>();
  /** By owner, the next free level in its block. */
  private readonly nextLevels = new Map<string, number>();
  private blocks = 0;
  private readonly changes = new Changes();
  private loadedState: State = [];
  private visits = -1;

  /** `order` is of the owners of variables, from the top of a diagram down. Others go below, as they turn up. */
  constructor(
    private readonly game: SearchedGame,
    order: readonly string[],
  ) {
    const { kernel, relevance, engine } = game;
    game.goTo(game.start);
    this.time = new TimeCell(kernel.store, relevance, engine.transact(followedScenes));
    this.population = new PopulationCell(kernel.store);
    this.facts = new FactsCell(kernel.state, relevance);
    for (const owner of order) this.nextLevels.set(owner, BLOCK * this.blocks++);
    kernel.store.changes.push(this.changes);
  }

  close(): void {
    const { changes } = this.game.kernel.store;
    changes.splice(changes.indexOf(this.changes), 1);
  }

  /** A variable for the proof's own use, which lies with those of an entity. */
  markFor({ id }: Entity): Variable {
    return this.add(undefined, "", id);
  }

  /** The cells that these changes touch. */
  cellsIn(changed: readonly EntityChanges[]): Set<Cell> {
    const cells = new Set<Cell>();
    for (const { entity, components, existed, formerOrder } of changed) {
      const isTimer = components.some(({ slot }) => slot.key === Timer.key);
      if ((!existed || formerOrder !== undefined) && !isTimer && !isStorysOwn(entity)) {
        this.population.known.add(entity);
        cells.add(this.population);
      }
      for (const { slot, before } of components) {
        const { key } = slot;
        if (TimeCell.has(key)) cells.add(this.time);
        else if (key !== Ended.key && !this.game.relevance.ignores(entity, key)) {
          const isRelation = this.game.kernel.store.isRelation(key);
          const own = getOrCreate(this.components, entity, () => new Map());
          cells.add(getOrCreate(own, key, () => new ComponentCell(entity, slot, isRelation, before)));
        }
      }
    }
    return cells;
  }

  /** What the variables of these cells hold now. Nothing stands for one value too many. */
  valuesIn(cells: Iterable<Cell>): Map<Variable, number | undefined> {
    const values = new Map<Variable, number | undefined>();
    for (const cell of cells) {
      const now = cell.get();
      const variables = getOrCreate(this.byCell, cell, () => new Map<string, Variable>());
      for (const field in { ...cell.first, ...now }) {
        if (variables.has(field) || JSON.stringify(now[field]) === JSON.stringify(cell.first[field])) continue;
        variables.set(field, this.add(cell, field, cell === this.population ? field : cell.owner));
      }
      for (const [field, variable] of variables) {
        const { hasLists } = variable;
        values.set(variable, variable.numberOf(now[field]));
        if (variable.hasLists !== hasLists && variable.isPlace) this.onNew?.(variable);
      }
    }
    return values;
  }

  /** The state that the world is in, however it came to be. Nothing, if some variable has had too many values. */
  read(): State | undefined {
    this.cellsIn(this.changes.take());
    const cells = [...this.components.values()].flatMap((own) => [...own.values()]);
    const values = [...this.valuesIn([this.time, this.population, this.facts, ...cells])];
    if (values.some(([, value]) => value === undefined)) return undefined;
    return values
      .flatMap(([{ level }, value]) => (value ? keyFor(level, value) : []))
      .sort((one, other) => one - other);
  }

  /** Puts the world in a state. */
  load(state: State): void {
    const { game } = this;
    if (this.visits !== game.visits) {
      game.goTo(game.start);
      for (const variable of this.all) variable.loaded = 0;
      [this.visits, this.loadedState] = [game.visits, []];
    }
    const cells = new Set<Cell | undefined>();
    const give = (key: number, value: number): void => {
      const variable = this.byLevel.get(levelOf(key)) as Variable;
      variable.loaded = value;
      cells.add(variable.cell);
    };
    for (const key of this.loadedState) if (!state.includes(key)) give(key, 0);
    for (const key of state) if (!this.loadedState.includes(key)) give(key, valueIn(key));
    this.loadedState = state;
    // An entity must exist before it can have components.
    if (cells.delete(this.population)) this.population.put(this.loadedValues(this.population));
    for (const cell of cells) cell?.put(this.loadedValues(cell));
    game.kernel.store.spawned = this.population.nextOrder;
  }

  private loadedValues(cell: Cell): Values {
    const values = { ...cell.first };
    for (const [field, variable] of this.byCell.get(cell) ?? []) values[field] = variable.values[variable.loaded];
    return values;
  }

  private add(cell: Cell | undefined, field: string, owner: string): Variable {
    const level = this.nextLevels.get(owner) ?? BLOCK * this.blocks++;
    if ((level + 2) % BLOCK === 0) this.nextLevels.delete(owner);
    else this.nextLevels.set(owner, level + 2);
    const variable = new Variable(cell, field, level);
    this.all.push(variable);
    this.byLevel.set(level, variable);
    this.onNew?.(variable);
    return variable;
  }
}
