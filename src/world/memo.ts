// Remembers what some work gave, in a decision tree over what it read. Parts that have never changed are left out of
// the tree, and are put in when they first do.
import { Footprint, type Footprints } from "./footprints.ts";
import { type Part, VOLATILE } from "./parts.ts";

/** With a `part` it is a question, and otherwise an answer. One class serves, so that a walk meets one hidden class. */
class Node<Value> {
  part: Part | undefined = undefined;
  /** By the part's value. */
  children: (Node<Value> | undefined)[] | undefined = undefined;

  constructor(
    public value: Value | undefined,
    /** All that was read, and the parts among them that no question above it asks about. */
    public read: readonly Part[],
    public unasked: readonly Part[],
    public epoch: number,
  ) {}
}

const NONE: readonly Part[] = [];
/** Past this many answers it starts afresh, since a counter would give it a new one each turn. */
const MAX_ANSWERS = 2000;

export class Memo<Value> {
  private root: Node<Value> | undefined = undefined;
  private answers = 0;

  /**
   * What `work` would give now. It must depend on the world alone, and leave that as it was. The footprints must be
   * settled. What it read, now or before, counts as read by any work around it.
   */
  get(footprints: Footprints, work: (footprint: Footprint) => Value, makeFootprint = () => new Footprint()): Value {
    const { reads } = footprints.store;
    let { value, read } = this.find(footprints) ?? {};
    if (read === undefined) {
      const footprint = makeFootprint();
      value = footprints.track(footprint, () => work(footprint));
      read = footprint.parts;
      if (!footprint.has(VOLATILE)) this.add(new Node(value, read, read, -1), footprints);
    }
    if (reads !== undefined) for (const part of read) reads.add(part);
    return value as Value;
  }

  /** As `get`, if it is remembered, and for when there is no work around it. */
  peek(footprints: Footprints): Value | undefined {
    return this.find(footprints)?.value;
  }

  private find(footprints: Footprints): Node<Value> | undefined {
    let node = this.root;
    while (node !== undefined) {
      const { part } = node;
      if (part !== undefined) node = node.children?.[part.value || footprints.valueOf(part)];
      else if (node.epoch === footprints.epoch) return node;
      else askAboutVariables(node, footprints, () => 1);
    }
    return undefined;
  }

  private add(answer: Node<Value>, footprints: Footprints): void {
    if (++this.answers > MAX_ANSWERS) [this.root, this.answers] = [undefined, 1];
    const asked = new Set<Part>();
    this.root ??= answer;
    for (let node = this.root; node !== answer; ) {
      const { part, children } = node as { part: Part; children: (Node<Value> | undefined)[] };
      asked.add(part);
      children[footprints.valueOf(part)] ??= answer;
      node = children[footprints.valueOf(part)] as Node<Value>;
    }
    for (const part of answer.read) if (part.kind !== "marker") footprints.valueOf(part);
    if (asked.size > 0) answer.unasked = answer.read.filter((part) => !asked.has(part));
    askAboutVariables(answer, footprints, (part) => part.value);
  }
}

/** Turns an answer into a question for each variable that it has read, with the answer at the end. */
function askAboutVariables<Value>(first: Node<Value>, { epoch }: Footprints, valueThen: (part: Part) => number): void {
  const { value, read, unasked } = first;
  first.epoch = epoch;
  if (!unasked.some(isVariable)) return;
  let node = first;
  for (const part of new Set(unasked.filter(isVariable))) {
    const next = new Node<Value>(undefined, NONE, NONE, epoch);
    Object.assign(node, { part, children: [], value: undefined, read: NONE, unasked: NONE });
    (node.children as Node<Value>[])[valueThen(part)] = next;
    node = next;
  }
  Object.assign(node, { value, read, unasked: unasked.filter((part) => !part.isVariable) });
}

const isVariable = (part: Part): boolean => part.isVariable;
