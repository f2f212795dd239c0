// Lays places out on a lattice, each as near as it can be to where its links say that it lies.
import type { ShownPlace } from "../host/shown.ts";

export type Point = readonly [x: number, y: number];
type Link = ShownPlace["links"][number];

export interface Box {
  readonly place: ShownPlace;
  readonly at: Point;
  /** The steps of its unexplored links. */
  readonly stubs: readonly Point[];
}

export interface Path {
  readonly from: Point;
  readonly to: Point;
  /** It is drawn in the very direction that it is walked. */
  readonly isTrue: boolean;
}

interface Tie {
  readonly to: string;
  readonly step: Point | undefined;
}

const reversed = ([x, y]: Point): Point => [-x, -y];
const isSame = (one: Point | undefined, other: Point): boolean => one?.[0] === other[0] && one[1] === other[1];
const isWhole = (step: Point | undefined): step is Point => step?.every(Number.isInteger) === true;

/** Every link between known places, from both of its ends. */
function tiesOf(places: readonly ShownPlace[]): Map<string, Tie[]> {
  const ties = new Map(places.map(({ key }): [string, Tie[]] => [key, []]));
  for (const { key, links } of places) {
    for (const { to, step } of links) {
      if (to === undefined || to === key || !ties.has(to)) continue;
      ties.get(key)?.push({ to, step });
      ties.get(to)?.push({ to: key, step: step && reversed(step) });
    }
  }
  return ties;
}

function nearestFree([x, y]: Point, taken: ReadonlySet<string>): Point {
  for (let reach = 1; ; reach++) {
    const span = Array.from({ length: 2 * reach + 1 }, (_, at) => at - reach);
    const [best] = span
      .flatMap((dy) => span.map((dx): Point => [Math.round(x) + dx, Math.round(y) + dy]))
      .filter((point) => !taken.has(String(point)))
      .sort((one, other) => Math.hypot(one[0] - x, one[1] - y) - Math.hypot(other[0] - x, other[1] - y));
    if (best) return best;
  }
}

function positions(ties: ReadonlyMap<string, readonly Tie[]>): Map<string, Point> {
  const placed = new Map<string, Point>();
  const taken = new Set<string>();
  let right = -2;
  // Sorted, so that a map is the same whatever order its places arrived in.
  for (const root of [...ties.keys()].sort()) {
    const sure: [string, Point][] = [[root, [right + 2, 0]]];
    // Stairs and the like wait, so as not to take a square that a compass link needs.
    const loose: [string, Point][] = [];
    for (let next = sure.shift(); next; next = sure.shift() ?? loose.shift()) {
      const [key, wanted] = next;
      if (placed.has(key)) continue;
      const [x, y] = nearestFree(wanted, taken);
      placed.set(key, [x, y]);
      taken.add(String([x, y]));
      right = Math.max(right, x);
      for (const { to, step } of ties.get(key) ?? []) {
        (isWhole(step) ? sure : loose).push([to, [x + (step?.[0] ?? 0), y + (step?.[1] ?? 0)]]);
      }
    }
  }
  return placed;
}

export function layOut(places: readonly ShownPlace[]): { boxes: Box[]; paths: Path[] } {
  const sorted = places.toSorted((one, other) => (one.key < other.key ? -1 : 1));
  const ties = tiesOf(sorted);
  const placed = positions(ties);
  const at = (key: string): Point => placed.get(key) as Point;
  const paths = new Map<string, Path>();
  for (const [key, some] of ties) {
    for (const { to, step } of some.filter((tie) => key < tie.to)) {
      const [from, end, pair] = [at(key), at(to), JSON.stringify([key, to])];
      const isTrue = isSame(step, [Math.sign(end[0] - from[0]), Math.sign(end[1] - from[1])]);
      if (!paths.get(pair)?.isTrue) paths.set(pair, { from, to: end, isTrue });
    }
  }
  const boxes = sorted.map((place) => {
    // A link may have been explored from its other end since this one was seen.
    const stub = ({ step }: Link): Point[] =>
      step && !ties.get(place.key)?.some((tie) => isSame(tie.step, step)) ? [step] : [];
    const unexplored = place.links.filter(({ to }) => to === undefined || !ties.has(to));
    return { place, at: at(place.key), stubs: unexplored.flatMap(stub) };
  });
  return { boxes, paths: [...paths.values()] };
}
