// Lays places out on a lattice, each as near as it can be to where its links say that it lies.
import { type Point, positions, type Tie } from "./map-positions.ts";
import type { ShownPlace } from "./shown.ts";

export type { Point };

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

const reversed = ([x, y]: Point): Point => [-x, -y];
const isSame = (one: Point | undefined, other: Point): boolean => one?.[0] === other[0] && one[1] === other[1];

/** Every link between known places, from both of its ends. */
export function tiesOf(places: readonly Pick<ShownPlace, "key" | "links">[]): Map<string, Tie[]> {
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

export function layOut(places: readonly ShownPlace[]): { boxes: Box[]; paths: Path[] } {
  // Sorted, so that a map is the same whatever order its places arrived in.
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
