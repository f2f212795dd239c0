// Remembers what some work gave, in a decision tree over what it read. Parts that have never changed are left out of
// the tree, and are put in when they first do.
import { Footprint, type Footprints } from "./footprints.ts";
import { type Part, VOLATILE } from "./parts.ts";

/** With a `part` it is a question, and otherwise an answer. One class serves, so that a walk meets one hidden class. */
class Node<Value> {
  part: Part | undefined = undefined;
  /** Most questions only ever meet one value, and need no array. */
  firstValue = 0;
  firstChild: Node<Value> | undefined = undefined;
  /** By the part's value. */
  others: (Node<Value> | undefined)[] | undefined = undefined;

  constructor(
    public value: Value | undefined,
    public read: readonly Part[],
    /** The questions above it ask about all of `read` that had changed by this epoch. */
    public epoch: number,
  ) {}

  childFor(value: number): Node<Value> | undefined {
    return value === this.firstValue ? this.firstChild : this.others?.[value];
  }
}

const NONE: readonly Part[] = [];
/** Past this many answers it starts afresh, since a counter would give it a new one each turn. */
const MAX_ANSWERS = 2000;
/** Roughly, in bytes. */
const [NODE_SIZE, PART_SIZE] = [80, 8];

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
      read = footprint.distinct();
      if (!footprint.has(VOLATILE)) this.add(new Node(value, read, footprints.epoch), footprints);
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
      if (part !== undefined) node = node.childFor(part.value || footprints.valueOf(part));
      else if (node.epoch === footprints.epoch) return node;
      else askAboutNewVariables(node, footprints.epoch);
    }
    return undefined;
  }

  private add(answer: Node<Value>, footprints: Footprints): void {
    if (++this.answers > MAX_ANSWERS) [this.root, this.answers] = [undefined, 1];
    const asked: Part[] = [];
    this.root ??= answer;
    for (let node = this.root; node !== answer; ) {
      const part = node.part as Part;
      asked.push(part);
      if (node.childFor(part.value) === undefined) {
        node.others ??= [];
        node.others[part.value] = answer;
      }
      node = node.childFor(part.value) as Node<Value>;
    }
    for (const part of answer.read) if (part.value === 0 && part.kind !== "marker") footprints.valueOf(part);
    const unasked = answer.read.filter((part) => part.isVariable && !asked.includes(part));
    footprints.remembered += NODE_SIZE * (unasked.length + 2) + PART_SIZE * answer.read.length;
    askAbout(unasked, answer, (part) => part.value);
  }
}

/** Each held its first value when the answer was found. */
function askAboutNewVariables<Value>(answer: Node<Value>, epoch: number): void {
  const fresh = answer.read.filter((part) => part.variableSince > answer.epoch);
  answer.epoch = epoch;
  askAbout(fresh, answer, () => 1);
}

/** Turns an answer into a question for each part, with the answer at the end. */
function askAbout<Value>(parts: readonly Part[], first: Node<Value>, valueThen: (part: Part) => number): void {
  const { value, read, epoch } = first;
  let node = first;
  first.value = undefined;
  first.read = NONE;
  for (const part of parts) {
    node.part = part;
    node.firstValue = valueThen(part);
    node.firstChild = new Node<Value>(undefined, NONE, epoch);
    node = node.firstChild;
  }
  node.value = value;
  node.read = read;
}
