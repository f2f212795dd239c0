// Lays places out on a lattice, each as near as it can be to where its links say that it lies.

import type { ShownPlace } from "./drawable-types.ts";
import { type Edge, type Point, positions } from "./map-positions.ts";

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
export function edgesOf(places: readonly Pick<ShownPlace, "key" | "links">[]): Map<string, Edge[]> {
  const edges = new Map(places.map(({ key }): [string, Edge[]] => [key, []]));
  for (const { key, links } of places) {
    for (const { to, step } of links) {
      if (to === undefined || to === key || !edges.has(to)) continue;
      edges.get(key)?.push({ to, step });
      edges.get(to)?.push({ to: key, step: step && reversed(step) });
    }
  }
  return edges;
}

export function layOut(places: readonly ShownPlace[]): { boxes: Box[]; paths: Path[] } {
  // Sorted, so that a map is the same whatever order its places arrived in.
  const sorted = places.toSorted((one, other) => (one.key < other.key ? -1 : 1));
  const edges = edgesOf(sorted);
  const placed = positions(edges);
  const at = (key: string): Point => placed.get(key) as Point;
  const paths = new Map<string, Path>();
  for (const [key, some] of edges) {
    for (const { to, step } of some.filter((edge) => key < edge.to)) {
      const [from, end, pair] = [at(key), at(to), JSON.stringify([key, to])];
      const isTrue = isSame(step, [Math.sign(end[0] - from[0]), Math.sign(end[1] - from[1])]);
      if (!paths.get(pair)?.isTrue) paths.set(pair, { from, to: end, isTrue });
    }
  }
  const boxes = sorted.map((place) => {
    // A link may have been explored from its other end since this one was seen.
    const stub = ({ step }: Link): Point[] =>
      step && !edges.get(place.key)?.some((edge) => isSame(edge.step, step)) ? [step] : [];
    const unexplored = place.links.filter(({ to }) => to === undefined || !edges.has(to));
    return { place, at: at(place.key), stubs: unexplored.flatMap(stub) };
  });
  return { boxes, paths: [...paths.values()] };
}
