// A second dispatcher, written from the manual: it scans every rule, and undoes by copying the world.

const PASS = Symbol("pass");

class Ended {
  constructor(readonly code: string) {}
}

const isEntity = (value) => typeof value?.entity === "string";
const KINDS = {
  entity: isEntity,
  string: (value) => typeof value === "string",
  number: (value) => typeof value === "number",
  integer: Number.isInteger,
  boolean: (value) => typeof value === "boolean",
  array: Array.isArray,
  object: (value) => value?.constructor === Object && !isEntity(value),
  undefined: (value) => value === undefined,
  empty: (value) => ['""', "[]", "{}"].includes(JSON.stringify(value)),
};

export class Naive {
  /** Every rule body entered, undone or not. */
  log = [];

  /** `state` is `{ total, tags }`, where `tags` has a list of component names for each living id. */
  constructor(
    modules,
    readonly predicate,
    public state,
  ) {
    this.rules = modules
      .flat()
      .reverse()
      .sort((left, right) => right.priority - left.priority);
  }

  holds([op, operand], value) {
    const has = (tag) => isEntity(value) && (this.state.tags[value.entity]?.includes(tag) ?? false);
    const part = (guard) => this.holds(guard, value);
    const tests = {
      anything: () => true,
      kind: () => KINDS[operand](value),
      component: () => has(operand),
      name: () => has(operand),
      has: () => operand.every(has),
      is: () => value?.entity === operand,
      equals: () => JSON.stringify(value) === JSON.stringify(operand),
      test: () => this.state.total % 3 !== operand,
      looks: () => has(operand),
      predicate: () => part(this.predicate),
      a: () => operand.every(part),
      any: () => operand.some(part),
      non: () => !operand.some(part),
    };
    return tests[op]();
  }

  write({ does, tag }, target) {
    const { tags } = this.state;
    const id = target?.entity;
    this.state.total++;
    if (id === undefined) return;
    if (tags[id] === undefined) tags[id] = [];
    else if (does === "destroy") delete tags[id];
    else tags[id] = [...tags[id].filter((other) => other !== tag), ...(does === "add" ? [tag] : [])].sort();
  }

  /** Gives `{ value }` or `{ code }`. */
  dispatch(mode, name, args) {
    const saved = structuredClone(this.state);
    let code = "UNHANDLED";
    try {
      const value = this.phases(mode, name, args);
      if (value !== PASS) return { value };
    } catch (error) {
      if (!(error instanceof Ended)) throw error;
      code = error.code;
    }
    if (code !== "STOPPED") this.state = saved;
    return { code };
  }

  phases(mode, name, args) {
    const [instead, check, before, given, after] = ["instead", "check", "before", "given", "after"].map((phase) => ({
      waiting: this.rules.filter(
        (one) => one.name === name && one.phase === phase && one.guards.length === args.length,
      ),
      hasApplied: false,
    }));
    const value = (result) => (result === PASS ? undefined : result);
    const shape = (first, givens, last) =>
      ({ call: givens[0], stack: givens, actStack: [value(first), givens[0], value(last)] })[mode];

    const replacement = this.first(instead, args);
    if (replacement !== PASS) return shape(PASS, [replacement], PASS);
    this.first(check, args);
    const first = this.first(before, args);
    const givens = [];
    do {
      const result = this.first(given, args);
      if (result !== PASS) givens.push(result);
    } while (mode === "stack" && given.waiting.length > 0);
    if (given.hasApplied && givens.length === 0) return PASS;
    const last = this.first(after, args);
    return first === PASS && givens.length === 0 && last === PASS ? PASS : shape(first, givens, last);
  }

  first(queue, args) {
    while (queue.waiting.length > 0) {
      const one = queue.waiting.shift();
      if (!one.guards.every((guard, at) => this.holds(guard, args[at]))) continue;
      if (one.when !== null && this.state.total % 3 === one.when) continue;
      queue.hasApplied = true;
      const state = structuredClone(this.state);
      const result = this.run(one, queue, args);
      if (result !== PASS) return result;
      this.state = state;
    }
    return PASS;
  }

  run(one, queue, args) {
    const isCheck = one.phase === "check";
    this.log.push(one.label);
    for (const write of one.writes) this.write(write, args[write.at]);
    if (one.nests && one.name === "f") this.log.push(this.dispatch("call", "g", args.toReversed()).value);
    if (one.ending === "refuse") throw new Ended("REFUSED");
    if (one.ending === "stop") throw new Ended("STOPPED");
    if (one.ending === "pass") return PASS;
    if (one.ending === "value") return isCheck || one.label;
    const inner = this.first(queue, args);
    if (one.ending === "next, pass") return PASS;
    if (one.ending === "next, write") this.write({ does: "add", tag: "x" }, args[0]);
    return isCheck || `${one.label}(${inner === PASS ? undefined : inner})`;
  }
}
