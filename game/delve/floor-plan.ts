// The shape of one level: cells on a small grid, all joined up.
import { random } from "rulewright";

const WIDTH = 4;
const HEIGHT = 3;
export const STEPS = { north: [0, -1], east: [1, 0], south: [0, 1], west: [-1, 0] } as const;
const OPPOSITE = { north: "south", east: "west", south: "north", west: "east" } as const;
type Heading = keyof typeof STEPS;
const HEADINGS = Object.keys(STEPS) as Heading[];
const LOOPS = 2;

interface Cell {
  readonly x: number;
  readonly y: number;
  readonly ways: Map<Heading, Cell>;
}

function join(cell: Cell, heading: Heading, other: Cell): void {
  cell.ways.set(heading, other);
  other.ways.set(OPPOSITE[heading], cell);
}

/** The cells come nearest first, so the first is the way in and the last is as far from it as any. */
export function floorPlan(size: number, x: number, y: number): Cell[] {
  const start: Cell = { x, y, ways: new Map() };
  const cells = [start];
  const walls = () =>
    cells.flatMap((cell) =>
      HEADINGS.filter((heading) => !cell.ways.has(heading)).map((heading) => {
        const [x, y] = [cell.x + STEPS[heading][0], cell.y + STEPS[heading][1]];
        return { cell, heading, x, y, beyond: cells.find((other) => other.x === x && other.y === y) };
      }),
    );

  // Each new cell opens off an old one, so none can be cut off.
  while (cells.length < size) {
    const outer = walls().filter(({ x, y, beyond }) => !beyond && x >= 0 && x < WIDTH && y >= 0 && y < HEIGHT);
    const { cell, heading, x, y } = random.pick(outer);
    const added: Cell = { x, y, ways: new Map() };
    join(cell, heading, added);
    cells.push(added);
  }
  for (const { cell, heading, beyond } of random.shuffle(walls().filter(({ beyond }) => beyond)).slice(0, LOOPS))
    join(cell, heading, beyond as Cell);

  const found = new Set([start]);
  for (const cell of found) for (const other of cell.ways.values()) found.add(other);
  return [...found];
}
