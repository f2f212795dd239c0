/** As `items.flatMap(listFor)`, which V8 runs several times slower than this. A game's loading makes thousands. */
export function flatMap<Item, Result>(items: readonly Item[], listFor: (item: Item) => readonly Result[]): Result[] {
  const all: Result[] = [];
  for (const item of items) for (const result of listFor(item)) all.push(result);
  return all;
}
