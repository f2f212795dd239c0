import { Entity } from "../world/entity.ts";
import { getOrCreate } from "../world/get-or-create.ts";
import { keyList, type Reads } from "../world/parts.ts";
import type { Shape } from "../world/shape.ts";
import type { Store } from "../world/store.ts";
import type { Predicate } from "./guards.ts";
import { atoms, needsNamedValue, type Pattern, settle, shapeOf } from "./pattern.ts";

export interface Condition {
  /** Which argument it is about; null for a `when`, which sees them all. */
  readonly argument: number | null;
  readonly pattern: Pattern;
}

export interface Body {
  (...args: unknown[]): unknown;
  /** If it only stands for a body that each engine has its own of: where in its `bodies` an engine keeps that. */
  readonly place?: number;
  /** Set by `plainBody`. */
  readonly isPlain?: boolean;
}

/** Marks a body that only gives a value, from its first argument at most. It never writes, dispatches, passes or fails, so it needs no savepoint. */
export const plainBody = <Given extends object>(body: Given): Given => Object.assign(body, { isPlain: true });

export interface Rule {
  readonly body: Body;
  /** An index into PHASES. */
  readonly phase: number;
  /** Its place in the running order, which goes phase by phase. */
  readonly rank: number;
  readonly id: string | null;
  readonly isEvident: boolean;
  /** One for each argument. */
  readonly patterns: readonly Pattern[];
  /** The same guards taken apart, then the `when`s. */
  readonly conditions: readonly Condition[];
  /** If it applies only while some entity has one of certain components, their keys. */
  readonly awaits?: readonly number[] | undefined;
  readonly wrapTest?: ((test: Predicate) => Predicate) | undefined;
}

/** A condition that only running the author's code can decide. */
export interface Test {
  readonly test: Predicate;
  /** -1 for a `when`. */
  readonly argument: number;
  readonly next: Test | undefined;
  readonly condition: Condition;
}

/** A rule that the shapes and names of some arguments do not rule out, as a link in the list of them. */
export class Candidate {
  // Copied from the rule, so that a dispatch need not fetch that too.
  readonly body: Body;
  /** The body's `place`, or -1. */
  readonly place: number;
  readonly phase: number;
  readonly rank: number;
  readonly id: string | null;
  /** What is left to test. */
  readonly tests: Test | undefined;
  /** Whether it is sure to apply, and has a plain body. */
  readonly isPlain: boolean;
  readonly next: Candidate | undefined;
  /** The first candidate of a later phase. */
  readonly nextPhase: Candidate | undefined;

  constructor(rule: Rule, args: readonly unknown[], next: Candidate | undefined) {
    this.body = rule.body;
    this.place = rule.body.place ?? -1;
    this.phase = rule.phase;
    this.rank = rule.rank;
    this.tests = rule.conditions.reduceRight<Test | undefined>((rest, condition) => {
      const { argument, pattern } = condition;
      const test = settle(pattern, args[argument ?? 0]);
      if (typeof test === "boolean") return rest;
      return { test: rule.wrapTest?.(test) ?? test, argument: argument ?? -1, next: rest, condition };
    }, undefined);
    this.isPlain = rule.body.isPlain === true && this.tests === undefined;
    this.next = next;
    this.nextPhase = next?.phase === rule.phase ? next.nextPhase : next;
    this.id = rule.id;
  }
}

/** A node, or past the last argument the first candidate, if there is one. */
type Child = Node | Candidate | null;

/** A node for one named value or, until that value is first met, the rules that need it. */
type Named = Node | Rule[];

/** Three places for each named entity: its node, the number of the shape it last had, and the child for that shape. */
type ByEntity = (Named | number | Child | undefined)[];

const NO_CHILDREN: (Child | undefined)[] = [undefined];

class Node {
  /** Most nodes only ever meet one shape, and need no array. This is its number. */
  firstShape = -1;
  firstChild: Child = null;
  byShape: (Child | undefined)[] = NO_CHILDREN;
  byEntity: ByEntity | undefined = undefined;
  byValue: Map<unknown, Named> | undefined = undefined;
  /** Lets shapes share a child when they differ only in components that no rule here asks about. */
  outlines: { readonly asked: ReadonlySet<number>; readonly children: Map<string, Child> } | undefined = undefined;

  /** `rules` are those that can apply without this argument being a value that they name. */
  constructor(readonly rules: Rule[]) {}
}

/** How many nodes and links a table caches, beyond its share for each rule, before it starts afresh. */
const CACHE_LIMIT = 200_000;
const CACHE_PER_RULE = 16;
/** Each takes a bit of a small integer. Rules that await any others are simply tested. */
const MAX_AWAITED = 30;

/**
 * The rules of one function and arity, behind a decision tree that grows as calls come. Each level looks
 * at one argument: first at which it is, if a rule names it, and then at its shape. It holds nothing of any one
 * world, so all the engines of a rulebook share it.
 */
export class Table {
  readonly rules: Rule[] = [];
  /** A bit for each phase that has a rule. */
  phases = 0;
  /** There is none if any rule awaits a component. */
  private root: Child | undefined = undefined;
  /** The keys of the components that its rules await. */
  private readonly awaited: number[] = [];
  /** By which of those no entity has, a bit for each. */
  private readonly roots = new Map<number, Child>();
  private cached = 0;
  /** For each argument, the keys of the components that its guards name. */
  private asked: (readonly number[])[] | undefined = undefined;

  constructor(
    private readonly arity: number,
    private readonly namedIds: ReadonlyMap<string, number>,
  ) {}

  /** Rules must be added in running order. */
  add(rule: Rule): void {
    this.rules.push(rule);
    this.phases |= 1 << rule.phase;
    for (const key of rule.awaits ?? [])
      if (!this.awaited.includes(key) && this.awaited.length < MAX_AWAITED) this.awaited.push(key);
  }

  candidates(args: readonly unknown[], store: Store): Candidate | undefined {
    if (store.reads !== undefined) this.noteOutlines(args, store.reads);
    let child = this.root === undefined ? this.findRoot(args, store) : this.root;
    for (let at = 0; at < args.length && child !== null; at++) {
      const value = args[at];
      let node = child as Node;
      let shape: Shape;
      if (value instanceof Entity) {
        if (value.store !== store) return this.scan(args);
        shape = value.shape;
        if (value.named >= 0 && node.byEntity !== undefined) {
          child = this.forEntity(node, node.byEntity, value, at, args);
          continue;
        }
      } else {
        if (node.byValue !== undefined) node = this.forValue(node, node.byValue, value);
        shape = shapeOf(value);
      }
      child = this.forShape(node, shape, at, args);
    }
    return child === null ? undefined : (child as Candidate);
  }

  /** Which rules apply depends on those of the arguments' components that any rule asks about. */
  private noteOutlines(args: readonly unknown[], reads: Reads): void {
    this.asked ??= args.map((_, at) => keyList(componentsAsked(this.rules, at)));
    for (let at = 0; at < args.length; at++) {
      const [value, keys] = [args[at], this.asked[at] as readonly number[]];
      if (keys.length > 0 && value instanceof Entity)
        reads.add(reads.isCoarse ? value.parts.makeup : value.parts.outlineOf(keys));
    }
  }

  /** Another engine may number its shapes and ids differently, so its entities must stay out of the cache. */
  private scan(args: readonly unknown[]): Candidate | undefined {
    const mayApply = ({ patterns }: Rule): boolean => patterns.every((one, at) => settle(one, args[at]) !== false);
    return link(this.rules.filter(mayApply), args);
  }

  private findRoot(args: readonly unknown[], store: Store): Child {
    const { awaited } = this;
    // A footprint must have the rules' own tests, and only those that are reached.
    let absent = 0;
    if (store.reads === undefined)
      for (let at = 0; at < awaited.length; at++)
        if (store.holders(awaited[at] as number).count === 0) absent |= 1 << at;
    const root = getOrCreate(this.roots, absent, () => {
      const missing = awaited.filter((_, at) => absent & (1 << at));
      const rules = this.rules.filter(({ awaits }) => !awaits?.every((key) => missing.includes(key)));
      return this.grow(rules, 0, args);
    });
    if (awaited.length === 0) this.root = root;
    return root;
  }

  private forShape(node: Node, shape: Shape, at: number, args: readonly unknown[]): Child {
    if (node.firstShape === shape.number) return node.firstChild;
    const known = node.byShape[shape.number];
    return known !== undefined ? known : this.learn(node, at, shape, args);
  }

  private forEntity(node: Node, byEntity: ByEntity, entity: Entity, at: number, args: readonly unknown[]): Child {
    const { shape } = entity;
    const place = entity.named * 3;
    if (byEntity[place + 1] === shape.number) return byEntity[place + 2] as Child;
    const named = byEntity[place] as Named | undefined;
    if (named === undefined) return this.forShape(node, shape, at, args);
    const own = named instanceof Node ? named : this.merge(node, named);
    const child = this.forShape(own, shape, at, args);
    byEntity[place] = own;
    byEntity[place + 1] = shape.number;
    byEntity[place + 2] = child;
    return child;
  }

  private forValue(node: Node, byValue: Map<unknown, Named>, value: unknown): Node {
    const named = byValue.get(value) ?? node;
    if (named instanceof Node) return named;
    return byValue.set(value, this.merge(node, named)).get(value) as Node;
  }

  private merge(general: Node, named: readonly Rule[]): Node {
    this.spend(general.rules.length + named.length);
    return new Node(general.rules.concat(named).sort((left, right) => left.rank - right.rank));
  }

  private learn(node: Node, at: number, shape: Shape, args: readonly unknown[]): Child {
    if (node.firstShape < 0) {
      node.firstChild = this.narrow(node, at, args);
      node.firstShape = shape.number;
      return node.firstChild;
    }
    node.outlines ??= { asked: componentsAsked(node.rules, at), children: new Map() };
    const { asked, children } = node.outlines;
    const outline = shape.kind + shape.slots.flatMap(({ key }) => (asked.has(key) ? [key] : [])).join();
    const child = children.get(outline) ?? this.narrow(node, at, args);
    children.set(outline, child);
    if (node.byShape === NO_CHILDREN) node.byShape = [];
    this.spend(Math.min(1024, Math.max(0, shape.number - node.byShape.length)) / 16);
    node.byShape[shape.number] = child;
    return child;
  }

  private narrow(node: Node, at: number, args: readonly unknown[]): Child {
    const rules = node.rules.filter((rule) => settle(rule.patterns[at] as Pattern, args[at]) !== false);
    return this.grow(rules, at + 1, args);
  }

  /** The child for the rules that still apply, given the arguments before `at`. */
  private grow(rules: readonly Rule[], at: number, args: readonly unknown[]): Child {
    this.spend(rules.length);
    if (rules.length === 0) return null;
    if (at === this.arity) return link(rules, args) ?? null;
    const node = new Node([]);
    for (const rule of rules) {
      const pattern = rule.patterns[at] as Pattern;
      const isGeneral = !needsNamedValue(pattern);
      if (isGeneral) node.rules.push(rule);
      for (const atom of atoms(pattern)) {
        const named = this.listFor(node, atom);
        if (!isGeneral && named?.at(-1) !== rule) named?.push(rule);
      }
    }
    return node;
  }

  /** Where a new node files the rules that name the value in `atom`, if it names one. */
  private listFor(node: Node, atom: Pattern): Rule[] | undefined {
    if (atom.op === "is") {
      const place = (this.namedIds.get(atom.id) as number) * 3;
      node.byEntity ??= [];
      node.byEntity[place] ??= [];
      return node.byEntity[place] as Rule[];
    }
    if (atom.op !== "equals") return undefined;
    node.byValue ??= new Map();
    if (!node.byValue.has(atom.value)) node.byValue.set(atom.value, []);
    return node.byValue.get(atom.value) as Rule[];
  }

  private spend(entries: number): void {
    this.cached += entries + 1;
    if (this.cached <= CACHE_LIMIT + CACHE_PER_RULE * this.rules.length) return;
    this.root = undefined;
    this.roots.clear();
    this.cached = 0;
  }
}

export const NO_RULES = new Table(0, new Map());

function link(rules: readonly Rule[], args: readonly unknown[]): Candidate | undefined {
  return rules.reduceRight<Candidate | undefined>((next, rule) => new Candidate(rule, args, next), undefined);
}

function componentsAsked(rules: readonly Rule[], at: number): Set<number> {
  const all = rules.flatMap((rule) => atoms(rule.patterns[at] as Pattern));
  return new Set(all.flatMap((atom) => (atom.op === "component" ? [atom.component.key] : [])));
}
