// Squares are named as on a chessboard, with A1 at the top left. A diagonal is one step.

export type Square = string;
export type Extent = { readonly width: number; readonly height: number };

export const squareAt = (x: number, y: number): Square => `${String.fromCharCode(65 + x)}${y + 1}`;
export const xOf = (square: Square): number => square.charCodeAt(0) - 65;
export const yOf = (square: Square): number => Number(square.slice(1)) - 1;

export const distance = (a: Square, b: Square): number =>
  Math.max(Math.abs(xOf(a) - xOf(b)), Math.abs(yOf(a) - yOf(b)));

export const isOn = ({ width, height }: Extent, square: Square): boolean =>
  xOf(square) >= 0 && xOf(square) < width && yOf(square) >= 0 && yOf(square) < height;

/** In reading order, with the centre among them. */
export function within({ width, height }: Extent, centre: Square, radius: number): Square[] {
  const [cx, cy] = [xOf(centre), yOf(centre)];
  const squares: Square[] = [];
  for (let y = Math.max(0, cy - radius); y <= Math.min(height - 1, cy + radius); y++) {
    for (let x = Math.max(0, cx - radius); x <= Math.min(width - 1, cx + radius); x++) squares.push(squareAt(x, y));
  }
  return squares;
}

export const around = (extent: Extent, centre: Square): Square[] =>
  within(extent, centre, 1).filter((one) => one !== centre);

export const allSquares = (extent: Extent): Square[] => within(extent, "A1", Math.max(extent.width, extent.height));

/** The item that scores highest; of equals, the first. */
export function best<Item>(items: Iterable<Item>, score: (item: Item) => number): Item | undefined {
  let found: { item: Item; points: number } | undefined;
  for (const item of items) {
    const points = score(item);
    if (found === undefined || points > found.points) found = { item, points };
  }
  return found?.item;
}
