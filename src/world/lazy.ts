/** Makes a value when it is first wanted, so that start-up does not pay for what a game may never use. */
export function lazy<Value extends object | string>(make: () => Value): () => Value {
  let made: Value | undefined;
  return () => (made ??= make());
}
