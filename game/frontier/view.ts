// All that one people knows. Text, refusals, routes, the screen and the bot are made from this alone, so none of them
// can tell what the fog hides.
import { type Entity, world } from "rulewright";
import { storyEnding } from "rulewright/story";
import { type Output, outputOf, unitStrength } from "./formulas.ts";
import { around, type Extent, type Square } from "./grid.ts";
import { Chart, City, citiesOf, game, peopleOf, Realm, type Relation, realmOf, Unit, unitsOf } from "./state.ts";
import type { Banner, Kind, People, Terrain } from "./tables.ts";

export type KnownCity = {
  readonly owner: Banner;
  /** Of a stranger's city, only that it is there. */
  readonly details?: {
    readonly name: string;
    readonly size: number;
    readonly health: number;
    readonly strength: number;
  };
};

export type KnownSquare = {
  readonly at: Square;
  readonly terrain: Terrain;
  readonly hasRuins: boolean;
  readonly isInSight: boolean;
  readonly claim?: Banner;
  readonly city?: KnownCity;
};

export type ForeignUnit = {
  readonly at: Square;
  readonly owner: Banner;
  readonly details?: { readonly kind: Kind; readonly health: number; readonly strength: number };
};

export type OwnUnit = Unit & { readonly strength: number };
export type OwnCity = City & { readonly output: Output };

/** What is not on the map. */
export type Affairs = Extent & {
  readonly me: People;
  readonly turn: number;
  readonly lastTurn: number;
  readonly realm: Realm;
  readonly units: readonly OwnUnit[];
  readonly cities: readonly OwnCity[];
};

export type View = Affairs & {
  readonly squares: Readonly<Record<Square, KnownSquare>>;
  readonly foreigners: readonly ForeignUnit[];
};

const bannerFor = (seat: Entity, owner: People): Banner =>
  owner === seat.id || seat.get(Realm).relations[owner] ? owner : "strangers";

export function knownSquare(seat: Entity, at: Square): KnownSquare | undefined {
  const { squares, inSight } = seat.get(Chart);
  const seen = squares[at];
  if (seen === undefined) return undefined;
  const { terrain, hasRuins, claim, city } = seen;
  const known = {
    at,
    terrain,
    hasRuins,
    isInSight: inSight.includes(at),
    ...(claim && { claim: bannerFor(seat, claim) }),
  };
  if (city === undefined) return known;
  const { owner, ...details } = city;
  return { ...known, city: bannerFor(seat, owner) === "strangers" ? { owner: "strangers" } : { owner, details } };
}

export function foreignUnit(seat: Entity, unit: Unit): ForeignUnit | undefined {
  const { at, owner, kind, health } = unit;
  if (owner === seat.id || !seat.get(Chart).inSight.includes(at)) return undefined;
  if (bannerFor(seat, owner) === "strangers") return { at, owner: "strangers" };
  return { at, owner, details: { kind, health, strength: unitStrength(unit, realmOf(owner).advances) } };
}

/** By what can be seen of them, since the order in which they were raised is a secret. */
export const inPlainOrder = (units: readonly ForeignUnit[]): ForeignUnit[] =>
  units.toSorted((a, b) => (JSON.stringify(a) < JSON.stringify(b) ? -1 : 1));

export function affairsOf(seat: Entity): Affairs {
  const me = peopleOf(seat);
  const realm = seat.get(Realm);
  const { squares } = seat.get(Chart);
  const { width, height, turn, lastTurn } = game;
  const ring = ({ at }: City): Terrain[] => around({ width, height }, at).flatMap((one) => squares[one]?.terrain ?? []);
  const units = unitsOf(me)
    .map((unit) => unit.get(Unit))
    .map((unit) => ({ ...unit, strength: unitStrength(unit, realm.advances) }));
  const cities = citiesOf(me)
    .map((city) => city.get(City))
    .map((city) => ({ ...city, output: outputOf(city, ring(city), realm.advances) }));
  return { me, width, height, turn, lastTurn, realm, units, cities };
}

function composeView(seat: Entity): View {
  const known = Object.keys(seat.get(Chart).squares).flatMap((at) => knownSquare(seat, at) ?? []);
  return {
    ...affairsOf(seat),
    squares: Object.fromEntries(known.map((square) => [square.at, square])),
    foreigners: inPlainOrder(world.query(Unit).flatMap((unit) => foreignUnit(seat, unit.get(Unit)) ?? [])),
  };
}

const composed = new WeakMap<Entity, { readonly sources: readonly unknown[]; readonly view: View }>();

/** Each tile asks for it after each move. Stored data is replaced and never changed, so the same data means the same view. */
export function viewOf(seat: Entity): View {
  const sources = [
    game.turn,
    game.lastTurn,
    seat.get(Chart),
    ...world.query(Realm).map((one) => one.get(Realm)),
    ...world.query(City).map((one) => one.get(City)),
    ...world.query(Unit).map((one) => one.get(Unit)),
  ];
  const last = composed.get(seat);
  if (last?.sources.length === sources.length && sources.every((one, at) => one === last.sources[at])) return last.view;
  const view = composeView(seat);
  composed.set(seat, { sources, view });
  return view;
}

/** Whose turn it is, if another's. That is no secret at a table, even of a people that has not been met. */
export function awaitedBy(seat: Entity): People | undefined {
  if (seat.get(Realm).isToMove || storyEnding() !== undefined) return undefined;
  return game.order.find((people) => realmOf(people).isToMove);
}

export const isAwaitingOrders = ({ moves, order }: Unit): boolean => moves > 0 && order === undefined;

/** The one that was picked, or else the first with nothing to do. */
export const chosenUnit = ({ realm, units }: Affairs): OwnUnit | undefined =>
  units.find(({ number }) => number === realm.chosen) ?? units.find(isAwaitingOrders);

export const isAtWarWith = ({ realm }: Affairs, banner: Banner): boolean =>
  banner !== "strangers" && realm.relations[banner]?.isAtWar === true;

export const income = ({ cities }: Affairs, good: keyof Output): number =>
  cities.reduce((sum, { output }) => sum + output[good], 0);

/** The peoples that it has met, and that still stand. */
export const rivalsOf = ({ realm }: Affairs): [People, Relation][] =>
  (Object.entries(realm.relations) as [People, Relation][]).filter(([, { hasFallen }]) => !hasFallen);
