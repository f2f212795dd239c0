// Finding the way, and sizing up a square, on what a people knows.

import { blows } from "./formulas.ts";
import { around, best, distance, type Square, within } from "./grid.ts";
import { type Banner, isPassable, TERRAINS } from "./tables.ts";
import type { ForeignUnit, OwnUnit, View } from "./view.ts";

export type Routes = ReadonlyMap<Square, { readonly cost: number; readonly firstStep: Square }>;

/** Whose units or city stand there, if they are not ours. */
export function holderOf(view: View, square: Square): Banner | undefined {
  const holder = view.foreigners.find(({ at }) => at === square)?.owner ?? view.squares[square]?.city?.owner;
  return holder === view.me ? undefined : holder;
}

/** The cheapest way to each square. The unknown is taken for meadow, and a way may end at foreigners but not pass them. */
export function routesFrom(view: View, start: Square): Routes {
  const routes = new Map([[start, { cost: 0, firstStep: start }]]);
  const byCost: Square[][] = [[start]];
  for (let cost = 0; cost < byCost.length; cost++) {
    for (const square of byCost[cost] ?? []) {
      if (holderOf(view, square)) continue;
      for (const next of around(view, square)) {
        const step = TERRAINS[view.squares[next]?.terrain ?? "meadow"].cost;
        if (step === undefined || routes.has(next)) continue;
        routes.set(next, {
          cost: cost + step,
          firstStep: square === start ? next : (routes.get(square)?.firstStep ?? next),
        });
        byCost[cost + step] = [...(byCost[cost + step] ?? []), next];
      }
    }
  }
  return routes;
}

const found = new WeakMap<View, Map<Square, Routes>>();

/** As `routesFrom`, for when each tile asks. */
export function rememberedRoutes(view: View, start: Square): Routes {
  const byStart = found.get(view) ?? new Map<Square, Routes>();
  const routes = byStart.get(start) ?? routesFrom(view, start);
  found.set(view, byStart.set(start, routes));
  return routes;
}

export const nearest = (routes: Routes, squares: readonly Square[]): Square | undefined =>
  best(
    squares.filter((square) => routes.has(square)),
    (square) => -(routes.get(square)?.cost ?? 0),
  );

/** The nearest ruins, or else the nearest unknown square. */
export function placeToExplore(view: View, routes: Routes): Square | undefined {
  const free = [...routes.keys()].filter((square) => !holderOf(view, square));
  return (
    nearest(
      routes,
      free.filter((square) => view.squares[square]?.hasRuins),
    ) ??
    nearest(
      routes,
      free.filter((square) => view.squares[square] === undefined),
    )
  );
}

/** A city needs its whole ring. A settler can see all of that, so being refused tells nothing new. */
export function isSite(view: View, square: Square): boolean {
  const terrain = view.squares[square]?.terrain;
  return (
    terrain !== undefined && isPassable(terrain) && within(view, square, 1).every((one) => !view.squares[one]?.claim)
  );
}

/** The nearest three. */
export const sitesNear = (view: View, from: Square): Square[] =>
  Object.keys(view.squares)
    .filter((at) => isSite(view, at))
    .sort((a, b) => distance(from, a) - distance(from, b) || (a < b ? -1 : 1))
    .slice(0, 3);

type Forecast = {
  /** The strongest unit there. With none, the city defends itself. */
  readonly defender: ForeignUnit | undefined;
  readonly dealt: number;
  readonly taken: number;
  readonly isWon: boolean;
};

export function forecast(view: View, attacker: OwnUnit, square: Square): Forecast {
  const { terrain = "meadow", city } = view.squares[square] ?? {};
  const defender = best(
    view.foreigners.filter(({ at }) => at === square),
    ({ details }) => (details?.strength ?? 0) * 100 + (details?.health ?? 0),
  );
  const { strength = 1, health = 1 } = (defender ?? city)?.details ?? {};
  const sheltered = Math.max(strength + TERRAINS[terrain].cover, (city?.details?.strength ?? 0) + 1);
  const { dealt, taken } = blows(attacker.strength, defender ? sheltered : strength);
  const isWon = dealt >= health;
  // A winner is never killed by the one that it beats.
  return { defender, dealt: Math.min(dealt, health), taken: Math.min(taken, attacker.health - Number(isWon)), isWon };
}
