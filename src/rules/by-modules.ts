interface Node<Value> {
  value?: Value;
  readonly next: WeakMap<object, Node<Value>>;
}

const canBeKey = (module: unknown): boolean => Object(module) === module;

/** A value for each list of these very modules, which is kept only for as long as they all are. */
export class ByModules<Value> {
  readonly #root: Node<Value> = { next: new WeakMap() };

  get(modules: readonly object[]): Value | undefined {
    return this.#nodeFor(modules)?.value;
  }

  set(modules: readonly object[], value: Value): Value {
    const node = this.#nodeFor(modules);
    if (node) node.value = value;
    return value;
  }

  /** Nothing for a malformed list, which is left for loading to explain. */
  #nodeFor(modules: readonly object[]): Node<Value> | undefined {
    if (!Array.isArray(modules) || !modules.every(canBeKey)) return undefined;
    let node = this.#root;
    for (const module of modules) {
      const next = node.next.get(module) ?? { next: new WeakMap() };
      node.next.set(module, next);
      node = next;
    }
    return node;
  }
}
