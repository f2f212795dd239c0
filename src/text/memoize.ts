const LIMIT = 20_000;

/** Caches a pure function of a string. It starts afresh when full, so that no game can grow it without bound. */
export function memoize<Value>(compute: (key: string) => Value): (key: string) => Value {
  const known = new Map<string, Value>();
  return (key) => {
    let value = known.get(key);
    if (value === undefined) {
      if (known.size >= LIMIT) known.clear();
      value = compute(key);
      known.set(key, value);
    }
    return value;
  };
}
