// Rules find their engine through their own copy's variables, so those made with another copy of Rulewright cannot run.
const KEY = Symbol.for("rulewright.copies");

/** What all the copies in a process share. Other versions read it too, so its shape is fixed. */
interface Copies {
  /** By declaration, the copy that made it. */
  readonly makers: WeakMap<object, object>;
  /** For each copy, whether it is running a rule. */
  readonly running: (() => boolean)[];
}

const shared = globalThis as { [KEY]?: Copies };
shared[KEY] ??= { makers: new WeakMap(), running: [] };
const { makers, running } = shared[KEY];
const THIS_COPY = {};

export const SECOND_COPY =
  'uses a second copy of Rulewright, whose rules cannot run in this one. A library must list "rulewright" in its peerDependencies, and must not bundle it. If it is installed twice, run "npm dedupe"; "npm ls rulewright" shows where.';

export function noteMaker(declaration: object): void {
  makers.set(declaration, THIS_COPY);
}

export const isFromOtherCopy = (value: unknown): boolean => (makers.get(value as object) ?? THIS_COPY) !== THIS_COPY;

export function shareRunning(isRunning: () => boolean): void {
  running.push(isRunning);
}

export const isAnyCopyRunning = (): boolean => running.some((isRunning) => isRunning());
