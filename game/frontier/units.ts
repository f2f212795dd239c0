// Raising units, and their orders.
import { type Entity, say, tx, type Verdict, world } from "rulewright";
import * as z from "zod";
import { attack } from "./battle.ts";
import { distance, isOn, type Square, squareAt, xOf, yOf } from "./grid.ts";
import { no, order } from "./orders.ts";
import { holderOf, placeToExplore, routesFrom } from "./routes.ts";
import { survey } from "./sight.ts";
import { Ground, inform, peopleOf, Realm, realmOf, SquareName, Unit, unitNumbered, unitsOf } from "./state.ts";
import { FULL_HEALTH, GOLD_IN_RUINS, isPassable, type Kind, type People, TERRAINS, UNITS } from "./tables.ts";
import { chosenUnit, type OwnUnit, type View, viewOf } from "./view.ts";
import { describeUnit, unitName } from "./wording.ts";

export function raise(owner: People, kind: Kind, at: Square): Entity {
  const number = realmOf(owner).unitsRaised + 1;
  tx.patch(world.require(owner), Realm, { unitsRaised: number });
  return tx.spawn(Unit({ owner, number, kind, at, moves: UNITS[kind].moves }));
}

function step(unit: Entity, to: Square): void {
  const { owner, moves } = unit.get(Unit);
  const square = world.require(to);
  const { terrain, hasRuins } = square.get(Ground);
  tx.patch(unit, Unit, { at: to, moves: Math.max(0, moves - (TERRAINS[terrain].cost ?? 1)) });
  if (hasRuins) {
    tx.patch(square, Ground, { hasRuins: false });
    tx.patch(world.require(owner), Realm, { gold: realmOf(owner).gold + GOLD_IN_RUINS });
    inform(owner, `${unitName(unit.get(Unit))} finds ${GOLD_IN_RUINS} gold in the ruins at ${to}.`);
  }
  survey();
}

/** Follows a standing order as far as moves allow, thinking again at each step. It never starts a fight. */
function march(seat: Entity, unit: Entity): void {
  for (;;) {
    const { at, moves, order } = unit.get(Unit);
    if (order === at) tx.patch(unit, Unit, { order: undefined });
    if (order === undefined || order === "guard" || order === at || moves === 0) return;
    const view = viewOf(seat);
    const routes = routesFrom(view, at);
    const next = routes.get((order === "explore" ? placeToExplore(view, routes) : order) ?? "")?.firstStep;
    if (next === undefined || holderOf(view, next)) {
      tx.patch(unit, Unit, { order: undefined });
      const why = order === "explore" ? "has nowhere left to explore" : `can get no nearer to ${order}`;
      inform(view.me, `${unitName(unit.get(Unit))} ${why}.`);
      return;
    }
    step(unit, next);
  }
}

export function marchAll(seat: Entity): void {
  for (const unit of unitsOf(peopleOf(seat))) march(seat, unit);
}

/** A unit that has not stirred all turn heals. */
export function restUnits(people: People): void {
  for (const unit of unitsOf(people)) {
    const { kind, moves, health } = unit.get(Unit);
    const full = UNITS[kind].moves;
    tx.patch(unit, Unit, { moves: full, health: Math.min(FULL_HEALTH, health + (moves >= full ? 3 : 0)) });
  }
}

export const ForUnit = z.object({ unit: z.int().optional().describe("Its number. The default is the chosen unit.") });

/** Runs `work` on the unit that an order is for, which then stops being the chosen one. */
export function withUnit(
  view: View,
  number: number | undefined,
  work: (unit: OwnUnit, entity: Entity) => Verdict | undefined,
): Verdict | undefined {
  const unit = number === undefined ? chosenUnit(view) : view.units.find((one) => one.number === number);
  if (unit === undefined) {
    return no(
      number === undefined
        ? "No unit is waiting for orders. Name one, or END the turn."
        : `You have no unit ${number}.`,
    );
  }
  tx.patch(world.require(view.me), Realm, { chosen: undefined });
  return work(unit, unitNumbered(view.me, unit.number));
}

function setOff(seat: Entity, entity: Entity, order: string): undefined {
  tx.patch(entity, Unit, { order });
  march(seat, entity);
  const unit = entity.get(Unit);
  if (unit.moves > 0) tx.patch(seat, Realm, { chosen: unit.number });
  say(`${describeUnit(unit)}.`);
}

function move(view: View, unit: OwnUnit, entity: Entity, to: Square): Verdict | undefined {
  const terrain = view.squares[to]?.terrain;
  if (!isOn(view, to)) return no(`The map runs from A1 to ${squareAt(view.width - 1, view.height - 1)}.`);
  if (to === unit.at) return no(`${unitName(unit)} is at ${to} already.`);
  if (terrain && !isPassable(terrain)) return no(`Nothing can cross the ${terrain} at ${to}.`);
  if (holderOf(view, to) && distance(unit.at, to) === 1) return attack(view, unit, to);
  if (!routesFrom(view, unit.at).has(to)) return no(`${unitName(unit)} knows no way to ${to}.`);
  return setOff(world.require(view.me), entity, to);
}

const Move = order(
  "MOVE",
  ForUnit.extend({ to: SquareName }).describe(
    "Sends a unit to a square, over as many turns as it takes. Beside an enemy, attacks.",
  ),
  (view, { unit, to }) => withUnit(view, unit, (own, entity) => move(view, own, entity, to)),
)
  .typed(["move/go/m/attack (to) [square]", "[square]"], (_, to: Square) => ({ to }))
  .typed(["move/send/m [unit] (to) [square]", "[unit] (to) [square]"], (_, unit: number, to: Square) => ({ unit, to }))
  .typed("attack [square] with [unit]", (_, to: Square, unit: number) => ({ unit, to }));

export const HEADINGS = {
  north: [0, -1],
  northeast: [1, -1],
  east: [1, 0],
  southeast: [1, 1],
  south: [0, 1],
  southwest: [-1, 1],
  west: [-1, 0],
  northwest: [-1, -1],
} as const;
type Heading = keyof typeof HEADINGS;

const Step = order(
  "STEP",
  ForUnit.extend({ heading: z.enum(Object.keys(HEADINGS) as Heading[]) }).describe("Moves a unit one square."),
  (view, { unit, heading }) =>
    withUnit(view, unit, (own, entity) => {
      const [dx, dy] = HEADINGS[heading];
      return move(view, own, entity, squareAt(xOf(own.at) + dx, yOf(own.at) + dy));
    }),
)
  .typed(["move/go (to) (the) [heading]", "[heading]"], (_, heading: Heading) => ({ heading }))
  .typed(["move/send [unit] (to) (the) [heading]", "[unit] [heading]"], (_, unit: number, heading: Heading) => ({
    unit,
    heading,
  }));

const Explore = order(
  "EXPLORE",
  ForUnit.describe("Has a unit seek out ruins and unknown land, turn after turn."),
  (view, { unit }, seat) => withUnit(view, unit, (_, entity) => setOff(seat, entity, "explore")),
)
  .typed("explore", () => ({}))
  .typed(["explore (with) [unit]", "[unit] explore"], (_, unit: number) => ({ unit }));

const Guard = order(
  "GUARD",
  ForUnit.describe("Has a unit stay where it is, and heal, until told otherwise."),
  (view, { unit }) =>
    withUnit(view, unit, (own, entity) => {
      tx.patch(entity, Unit, { order: "guard" });
      say(`${unitName(own)} stands guard at ${own.at}.`);
      return undefined;
    }),
)
  .typed("guard/hold/fortify", () => ({}))
  .typed(["guard/hold/fortify (with) [unit]", "[unit] guard"], (_, unit: number) => ({ unit }));

const Choose = order(
  "CHOOSE",
  ForUnit.required().describe("Picks the unit for orders that name none."),
  (view, { unit }, seat) =>
    withUnit(view, unit, (own) => {
      tx.patch(seat, Realm, { chosen: own.number });
      say(`${describeUnit(own)}.`);
      return undefined;
    }),
).typed(["choose/select [unit]", "[unit]"], (_, unit: number) => ({ unit }));

export const unitOrders = [Move, Step, Explore, Guard, Choose];
