// Sets of states. A variable that a path leaves out has its first value, so a set stays true when more variables turn up.
import { ALL, type Diagram, keyFor, levelOf, NONE, type Nodes, valueIn } from "./nodes.ts";

/** The keys of the variables that do not have their first values, in order. */
export type State = readonly number[];

export const valueAt = (state: State, level: number): number =>
  valueIn(state.find((key) => levelOf(key) === level) ?? 0);

const UNION = -5;
const MINUS = -6;
const MEETS = -7;
const AFTER = -8;

export class StateSets {
  constructor(private readonly nodes: Nodes) {}

  of(state: State): Diagram {
    return state.reduceRight((set, key) => this.nodes.make(key, set, NONE), ALL);
  }

  has(set: Diagram, state: State): boolean {
    const { nodes } = this;
    let node = set;
    for (const key of state) {
      while (nodes.key(node) < key) node = nodes.no(node);
      if (nodes.key(node) !== key) return false;
      node = nodes.yes(node);
    }
    while (node > ALL) node = nodes.no(node);
    return node === ALL;
  }

  count(set: Diagram, known = new Map<Diagram, number>()): number {
    if (set <= ALL) return set;
    const count = known.get(set) ?? this.count(this.nodes.yes(set), known) + this.count(this.nodes.no(set), known);
    known.set(set, count);
    return count;
  }

  /** The keys that any of the states has. */
  keysIn(set: Diagram): number[] {
    const { nodes } = this;
    const keys = new Set<number>();
    const met = new Set<Diagram>();
    const visit = (first: Diagram): void => {
      for (let node = first; node > ALL && !met.has(node); node = nodes.no(node)) {
        met.add(node);
        keys.add(nodes.key(node));
        visit(nodes.yes(node));
      }
    };
    visit(set);
    return [...keys];
  }

  union(one: Diagram, other: Diagram): Diagram {
    if (one === other || other === NONE) return one;
    if (one < other) return this.union(other, one);
    const { nodes } = this;
    const known = nodes.recall(one, other, UNION);
    if (known >= 0) return known;
    const key = nodes.key(one);
    const otherKey = nodes.key(other);
    let union: Diagram;
    if (key < otherKey) union = this.like(one, nodes.yes(one), this.union(nodes.no(one), other));
    else if (key > otherKey) union = this.like(other, nodes.yes(other), this.union(one, nodes.no(other)));
    else {
      const yes = this.union(nodes.yes(one), nodes.yes(other));
      const no = this.union(nodes.no(one), nodes.no(other));
      union = nodes.leadsTo(other, yes, no) ? other : this.like(one, yes, no);
    }
    return nodes.remember(one, other, UNION, union);
  }

  minus(set: Diagram, given: Diagram): Diagram {
    if (set === NONE) return NONE;
    const { nodes } = this;
    const key = nodes.key(set);
    let other = given;
    while (nodes.key(other) < key) other = nodes.no(other);
    if (other === NONE) return set;
    if (other === set) return NONE;
    const known = nodes.recall(set, other, MINUS);
    if (known >= 0) return known;
    const yes = nodes.key(other) === key ? this.minus(nodes.yes(set), nodes.yes(other)) : nodes.yes(set);
    return nodes.remember(set, other, MINUS, this.like(set, yes, this.minus(nodes.no(set), other)));
  }

  both(one: Diagram, other: Diagram): Diagram {
    return this.minus(one, this.minus(one, other));
  }

  /** Whether any of the states meets a condition. */
  meets(set: Diagram, given: Diagram): boolean {
    if (set === NONE) return false;
    const { nodes } = this;
    const key = nodes.key(set);
    const condition = this.skipTo(key, given);
    if (condition <= ALL) return condition === ALL;
    const known = nodes.recall(set, condition, MEETS);
    if (known >= 0) return known === 1;
    const meets = this.meets(nodes.yes(set), this.nodes.given(key, condition)) || this.meets(nodes.no(set), condition);
    nodes.remember(set, condition, MEETS, Number(meets));
    return meets;
  }

  /** Whether one state meets a condition. */
  holds(state: State, condition: Diagram): boolean {
    let rest = condition;
    for (const key of state) {
      if (rest <= ALL) break;
      rest = this.nodes.given(key, this.skipTo(key, rest));
    }
    return this.meets(ALL, rest);
  }

  /** One of the states that meet a condition. */
  find(set: Diagram, given: Diagram): State | undefined {
    if (!this.meets(set, given)) return undefined;
    const { nodes } = this;
    const state: number[] = [];
    for (let [node, condition] = [set, given]; node > ALL; ) {
      const key = nodes.key(node);
      condition = this.skipTo(key, condition);
      if (this.meets(nodes.no(node), condition)) node = nodes.no(node);
      else {
        state.push(key);
        [node, condition] = [nodes.yes(node), this.nodes.given(key, condition)];
      }
    }
    return state;
  }

  /** Where a step leads from these states. A condition keeps those that meet it. */
  after(set: Diagram, whole: Diagram): Diagram {
    if (set === NONE) return NONE;
    const step = this.skipTo(this.nodes.key(set), whole);
    if (step === NONE) return NONE;
    if (step === ALL) return set;
    const { nodes } = this;
    const known = nodes.recall(set, step, AFTER);
    if (known >= 0) return known;
    const key = nodes.key(set);
    const level = levelOf(nodes.key(step)) & ~1;
    let after: Diagram;
    if (levelOf(key) < level) after = this.like(set, this.after(nodes.yes(set), step), this.after(nodes.no(set), step));
    else if (levelOf(key) > level) after = this.afterValue(keyFor(level, 0), set, step);
    else {
      const own = nodes.given(key, step);
      const others = this.after(nodes.no(set), step);
      // Most often this variable is only read, and its values stay in order.
      after =
        levelOf(nodes.key(own)) !== level + 1 && nodes.key(others) > key
          ? this.like(set, this.after(nodes.yes(set), own), others)
          : this.union(this.afterValue(key, nodes.yes(set), step), others);
    }
    return nodes.remember(set, step, AFTER, after);
  }

  /** Those of the states from which a step can lead to one of `targets`. */
  before(set: Diagram, whole: Diagram, targets: Diagram): Diagram {
    if (set === NONE || targets === NONE) return NONE;
    const step = this.skipTo(this.nodes.key(set), whole);
    if (step === NONE) return NONE;
    if (step === ALL) return this.both(set, targets);
    const { nodes } = this;
    const known = nodes.recall(set, step, targets);
    if (known >= 0) return known;
    const key = nodes.key(set);
    const level = Math.min(levelOf(key), levelOf(nodes.key(step)) & ~1, levelOf(nodes.key(targets)));
    const before =
      levelOf(key) > level
        ? this.beforeValue(keyFor(level, 0), set, step, targets)
        : this.like(
            set,
            this.beforeValue(key, nodes.yes(set), step, targets),
            this.before(nodes.no(set), step, targets),
          );
    return nodes.remember(set, step, targets, before);
  }

  /** As `after`, for states that have the value that `key` stands for, and are otherwise `set`. */
  private afterValue(key: number, set: Diagram, whole: Diagram): Diagram {
    const { nodes } = this;
    const level = levelOf(key);
    let step = this.nodes.given(key, whole);
    let after = NONE;
    for (; levelOf(nodes.key(step)) === level + 1; step = nodes.no(step))
      after = this.union(after, this.having(keyFor(level, valueIn(nodes.key(step))), this.after(set, nodes.yes(step))));
    return this.union(after, this.having(key, this.after(set, step)));
  }

  private beforeValue(key: number, set: Diagram, whole: Diagram, targets: Diagram): Diagram {
    const { nodes } = this;
    const level = levelOf(key);
    let step = this.nodes.given(key, whole);
    let before = NONE;
    for (; levelOf(nodes.key(step)) === level + 1; step = nodes.no(step)) {
      const written = this.withValue(keyFor(level, valueIn(nodes.key(step))), targets);
      before = this.union(before, this.before(set, nodes.yes(step), written));
    }
    return this.union(before, this.before(set, step, this.withValue(key, targets)));
  }

  /** A node for the same value as `node`. Very often it is that one, which saves looking it up. */
  private like(node: Diagram, yes: Diagram, no: Diagram): Diagram {
    const { nodes } = this;
    if (yes === NONE) return no;
    return nodes.leadsTo(node, yes, no) ? node : nodes.make(nodes.key(node), yes, no);
  }

  private having(key: number, set: Diagram): Diagram {
    return valueIn(key) === 0 || set === NONE ? set : this.nodes.make(key, set, NONE);
  }

  /** The rest of those states that have this value. No earlier variable may be in `set`. */
  private withValue(key: number, set: Diagram): Diagram {
    const { nodes } = this;
    let node = set;
    while (nodes.key(node) < key) node = nodes.no(node);
    return nodes.key(node) === key ? nodes.yes(node) : valueIn(key) === 0 ? node : NONE;
  }

  /** The rest of a condition, or of a step up to a write, once all that comes before `key` in a set has been passed over. */
  private skipTo(key: number, condition: Diagram): Diagram {
    const { nodes } = this;
    let node = condition;
    for (let own = nodes.key(node); own < key && (levelOf(own) & 1) === 0; own = nodes.key(node))
      node = valueIn(own) === 0 ? nodes.yes(node) : nodes.no(node);
    return node;
  }
}
