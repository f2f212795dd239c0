// Each component has a small number, its key. Two that share a name have different keys, so one engine can use both.

interface Keys {
  /** A key is given out again once its component is gone, as happens at each reload of a game. */
  readonly given: { readonly key: number; owner: WeakRef<object> | undefined }[];
  /** That of the one most lately defined or taken in by an engine. */
  latest: number;
}

const byName = new Map<string, Keys>();
let count = 0;

function claim(name: string, owner: WeakRef<object> | undefined): number {
  const keys = byName.get(name) ?? { given: [], latest: count };
  byName.set(name, keys);
  const free = keys.given.find((one) => one.owner?.deref() === undefined);
  if (free) free.owner = owner;
  else keys.given.push({ key: count, owner });
  keys.latest = free?.key ?? count++;
  return keys.latest;
}

export const newKey = (component: { readonly name: string }): number => claim(component.name, new WeakRef(component));

export function noteUse({ name, key }: { readonly name: string; readonly key: number }): void {
  const keys = byName.get(name);
  if (keys) keys.latest = key;
}

/** For data whose component the engine has yet to meet. */
export const latestKey = (name: string): number | undefined => byName.get(name)?.latest;

/** Makes sure that `latestKey` has an answer, even if the component has no definition yet. */
export function reserveKey(name: string): void {
  if (!byName.has(name)) claim(name, undefined);
}
