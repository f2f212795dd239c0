/** The map's value for a key, made if there is none yet. */
export function getOrCreate<Key, Value>(
  map: Map<Key, Value> | WeakMap<Key & object, Value>,
  key: Key,
  make: () => NoInfer<Value>,
): Value {
  const known = map as Map<Key, Value>;
  let value = known.get(key);
  if (value === undefined) {
    value = make();
    known.set(key, value);
  }
  return value;
}
