// Draws a map, on which everyone can walk to everyone else.
import { random } from "rulewright";
import { allSquares, around, best, distance, type Extent, type Square, squareAt } from "./grid.ts";
import { isPassable, type Terrain } from "./tables.ts";

type Land = {
  readonly terrain: ReadonlyMap<Square, Terrain>;
  readonly starts: readonly Square[];
  readonly ruins: readonly Square[];
};

/** Each is laid in patches of this many squares, until it has been laid on about this share of the map. */
const PATCHES: readonly [terrain: Terrain, size: number, share: number][] = [
  ["forest", 4, 0.3],
  ["hills", 3, 0.16],
  ["water", 6, 0.2],
  ["peaks", 2, 0.06],
];

function scatter(extent: Extent): Map<Square, Terrain> {
  const squares = allSquares(extent);
  const terrain = new Map<Square, Terrain>(squares.map((square) => [square, "meadow"]));
  for (const [kind, size, share] of PATCHES) {
    let square = "A1";
    for (let laid = 0; laid < squares.length * share; laid++) {
      square = random.pick(laid % size === 0 ? squares : around(extent, square));
      terrain.set(square, kind);
    }
  }
  return terrain;
}

function corners({ width, height }: Extent): Square[] {
  const [left, top] = [(): number => random.int(1, 2), (): number => random.int(1, 2)];
  const [right, bottom] = [(): number => width - 1 - left(), (): number => height - 1 - top()];
  const diagonals = [
    [squareAt(left(), top()), squareAt(right(), bottom())],
    [squareAt(right(), top()), squareAt(left(), bottom())],
  ];
  return random.shuffle(diagonals).flatMap((pair) => random.shuffle(pair));
}

export function drawLand(extent: Extent, peoples: number): Land {
  const terrain = scatter(extent);
  const starts = corners(extent).slice(0, peoples);
  const isOpen = (square: Square): boolean => isPassable(terrain.get(square) ?? "water");
  const middle = squareAt(extent.width >> 1, extent.height >> 1);
  for (const start of starts) {
    // Every capital can feed itself and build.
    const ring = random.shuffle(around(extent, start));
    for (const [at, kind] of (["meadow", "meadow", "forest", "forest"] as const).entries()) {
      terrain.set(ring[at] ?? start, kind);
    }
    terrain.set(start, "meadow");
    for (let square = start; square !== middle; ) {
      const nearer = around(extent, square).filter((next) => distance(next, middle) < distance(square, middle));
      square = best(nearer, (next) => Number(isOpen(next))) ?? middle;
      if (!isOpen(square)) terrain.set(square, "meadow");
    }
  }
  const remote = allSquares(extent).filter((one) => isOpen(one) && starts.every((start) => distance(start, one) > 2));
  return { terrain, starts, ruins: random.shuffle(remote).slice(0, peoples * 2) };
}
