// Where the map's boxes and lines fall, in pixels.

import { boxEdge } from "../../host/box-edge.ts";
import type { Point } from "../../host/map-positions.ts";

export const BOX: Point = [124, 48];
const PITCH: Point = [200, 104];
const CLEARANCE = 8;

/** How far a line may bow to either side, in squares, to get round the boxes in its way. */
const BOWS = [0, 0.5, -0.5, 0.8, -0.8, 1.1, -1.1, 1.4, -1.4];
const SAMPLES = Array.from({ length: 39 }, (_, at) => (at + 1) / 40);

/** A quadratic curve, from the edge of one box to the edge of another. */
type Curve = readonly [start: Point, bend: Point, end: Point];

export const centreOf = ([x, y]: Point): Point => [x * PITCH[0], y * PITCH[1]];

export function along([start, bend, end]: Curve, part: number): Point {
  const on = (axis: 0 | 1): number =>
    (1 - part) ** 2 * start[axis] + 2 * part * (1 - part) * bend[axis] + part ** 2 * end[axis];
  return [on(0), on(1)];
}

/** Of the curves between two squares, the straightest that runs under the fewest boxes. */
export function curveBetween(from: Point, to: Point, taken: ReadonlySet<string>): Curve {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const isHidden = ([x, y]: Point): boolean => {
    const square: Point = [Math.round(x / PITCH[0]), Math.round(y / PITCH[1])];
    const [midX, midY] = centreOf(square);
    const isInBox = Math.abs(x - midX) < BOX[0] / 2 + CLEARANCE && Math.abs(y - midY) < BOX[1] / 2 + CLEARANCE;
    return isInBox && taken.has(String(square)) && ![from, to].some((end) => String(end) === String(square));
  };
  let best: { curve: Curve; hidden: number } | undefined;
  for (const bow of BOWS) {
    const across = bow / Math.hypot(dx, dy);
    const bend = centreOf([from[0] + dx / 2 - dy * across, from[1] + dy / 2 + dx * across]);
    const curve: Curve = [boxEdge(BOX, centreOf(from), bend), bend, boxEdge(BOX, centreOf(to), bend)];
    const hidden = SAMPLES.filter((part) => isHidden(along(curve, part))).length;
    if (best === undefined || hidden < best.hidden) best = { curve, hidden };
    if (hidden === 0) break;
  }
  return best?.curve as Curve;
}
