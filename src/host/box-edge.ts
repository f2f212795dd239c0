import type { Point } from "./map-positions.ts";

/** Where a ray from the centre of a box of this size leaves it, and then `beyond` more. */
export function boxEdge([width, height]: Point, [x, y]: Point, [towardX, towardY]: Point, beyond = 0): Point {
  const [dx, dy] = [towardX - x, towardY - y];
  if (dx === 0 && dy === 0) return [x, y];
  const scale = Math.min(width / 2 / Math.abs(dx), height / 2 / Math.abs(dy)) + beyond / Math.hypot(dx, dy);
  return [x + dx * scale, y + dy * scale];
}
