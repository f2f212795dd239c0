import type { Shape } from "../world/shape.ts";
import type { Predicate } from "./guards.ts";
import { atoms, needsNamedValue, type Pattern, settle, shapeOf, valueKey } from "./pattern.ts";

export const PHASES = ["instead", "check", "before", "given", "after", "on"] as const;
export const [INSTEAD, CHECK, BEFORE, GIVEN, AFTER, ON] = [0, 1, 2, 3, 4, 5];

export interface Condition {
  /** Which argument it is about; null for a `when`, which sees them all. */
  readonly argument: number | null;
  readonly pattern: Pattern;
}

export interface Rule {
  readonly body: (...args: unknown[]) => unknown;
  /** An index into PHASES. */
  readonly phase: number;
  /** Its place in the running order, which goes phase by phase. */
  readonly rank: number;
  readonly id: string;
  /** One for each argument. */
  readonly patterns: readonly Pattern[];
  /** The same guards taken apart, then the `when`s. */
  readonly conditions: readonly Condition[];
}

/** A condition that only running the author's code can decide. */
export interface Test {
  readonly test: Predicate;
  readonly argument: number | null;
  readonly next: Test | undefined;
  readonly condition: Condition;
}

/** A link in the list of the rules that can still apply to some arguments. */
export interface Candidate {
  readonly rule: Rule;
  readonly phase: number;
  readonly tests: Test | undefined;
  readonly next: Candidate | undefined;
  /** The first candidate of a later phase. */
  readonly nextPhase: Candidate | undefined;
}

/** What remains to be tested of a rule that the shapes and keys of `args` do not rule out. */
export function testsFor({ conditions }: Rule, args: readonly unknown[]): Test | undefined {
  return conditions.reduceRight<Test | undefined>((next, condition) => {
    const { argument, pattern } = condition;
    const test = settle(pattern, args[argument ?? 0]);
    return typeof test === "boolean" ? next : { test, argument, next, condition };
  }, undefined);
}

/** How many nodes and links a table caches, beyond its share for each rule, before it starts afresh. */
const CACHE_LIMIT = 200_000;
const CACHE_PER_RULE = 16;

/**
 * The rules of one function and arity, behind a decision tree that grows as calls come. Each level looks
 * at one argument, first at its value if a rule names it, then at its shape. A leaf lists the candidates.
 */
export class Table {
  readonly rules: Rule[] = [];
  #root: Node | undefined;
  #cached = 0;

  constructor(readonly arity: number) {}

  candidates(args: readonly unknown[]): Candidate | undefined {
    let node = this.#root ?? this.#plant(args);
    for (let at = 0; at < args.length; at++) {
      const value = args[at];
      if (node.byValue !== undefined) node = this.#byValue(node, node.byValue, value);
      const shape = shapeOf(value);
      node = node.lastShape === shape ? (node.lastChild as Node) : this.#byShape(node, at, shape, args);
    }
    return node.first;
  }

  #plant(args: readonly unknown[]): Node {
    this.#cached = 0;
    this.#root = this.#grow(this.rules, 0, args);
    return this.#root;
  }

  #byValue(node: Node, byValue: Map<unknown, Node | Rule[]>, value: unknown): Node {
    const key = valueKey(value);
    const found = byValue.get(key);
    if (found === undefined) return node;
    if (found instanceof Node) return found;
    const named = new Node([...node.rules, ...found].sort((left, right) => left.rank - right.rank));
    byValue.set(key, named);
    this.#spend(named.rules.length);
    return named;
  }

  #byShape(node: Node, at: number, shape: Shape, args: readonly unknown[]): Node {
    let child = node.byShape?.get(shape);
    if (child === undefined) {
      child = this.#childFor(node, at, shape, args);
      // Most nodes only ever meet one shape, and need no map.
      if (node.lastShape !== undefined) {
        node.byShape ??= new Map([[node.lastShape, node.lastChild as Node]]);
        node.byShape.set(shape, child);
      }
      this.#spend(1);
    }
    node.lastShape = shape;
    node.lastChild = child;
    return child;
  }

  /** Shapes that differ only in components that no rule here mentions share one child. */
  #childFor(node: Node, at: number, shape: Shape, args: readonly unknown[]): Node {
    const narrowed = (): Node => {
      const rules = node.rules.filter((rule) => settle(rule.patterns[at] as Pattern, args[at]) !== false);
      return this.#grow(rules, at + 1, args);
    };
    if (node.lastShape === undefined) return narrowed();
    node.mentioned ??= new Set(
      node.rules
        .flatMap((rule) => atoms(rule.patterns[at] as Pattern))
        .flatMap((atom) => (atom.op === "component" ? [atom.component.key] : [])),
    );
    const { mentioned } = node;
    const outline = shape.kind + shape.slots.flatMap(({ key }) => (mentioned.has(key) ? [key] : [])).join();
    node.byOutline ??= new Map();
    const child = node.byOutline.get(outline) ?? narrowed();
    node.byOutline.set(outline, child);
    return child;
  }

  /** The node for the rules that the arguments before `at` leave standing. */
  #grow(rules: readonly Rule[], at: number, args: readonly unknown[]): Node {
    this.#spend(rules.length);
    if (at === this.arity) return new Node([], link(rules, args));
    const general: Rule[] = [];
    const byValue = new Map<unknown, Rule[]>();
    for (const rule of rules) {
      const pattern = rule.patterns[at] as Pattern;
      const isGeneral = !needsNamedValue(pattern);
      if (isGeneral) general.push(rule);
      for (const atom of atoms(pattern)) {
        if (atom.op !== "value") continue;
        const named = byValue.get(atom.key) ?? [];
        byValue.set(atom.key, named);
        if (!isGeneral && named.at(-1) !== rule) named.push(rule);
      }
    }
    return new Node(general, undefined, byValue.size > 0 ? byValue : undefined);
  }

  #spend(entries: number): void {
    this.#cached += entries + 1;
    if (this.#cached > CACHE_LIMIT + CACHE_PER_RULE * this.rules.length) this.#root = undefined;
  }
}

class Node {
  lastShape: Shape | undefined;
  lastChild: Node | undefined;
  byShape: Map<Shape, Node> | undefined;
  byOutline: Map<string, Node> | undefined;
  /** The keys of the components that the rules here ask this argument about. */
  mentioned: Set<number> | undefined;

  constructor(
    /** Those that can apply without this argument being a value that they name. */
    readonly rules: readonly Rule[],
    readonly first?: Candidate,
    /** For each named value, its node or, until it is first met, the rules that need it. */
    readonly byValue?: Map<unknown, Node | Rule[]>,
  ) {}
}

function link(rules: readonly Rule[], args: readonly unknown[]): Candidate | undefined {
  return rules.reduceRight<Candidate | undefined>((next, rule) => {
    const nextPhase = next?.phase === rule.phase ? next.nextPhase : next;
    return { rule, phase: rule.phase, tests: testsFor(rule, args), next, nextPhase };
  }, undefined);
}
