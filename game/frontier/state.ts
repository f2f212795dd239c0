// The world as it truly is. What a player is told comes from view.ts, and never straight from here.
import { component, currentActor, type Entity, type Frozen, tx, world } from "rulewright";
import { globals, notify, tell } from "rulewright/story";
import * as z from "zod";
import { type Square, within } from "./grid.ts";
import {
  ADVANCE_NAMES,
  BUILDINGS,
  FULL_HEALTH,
  KINDS,
  PEOPLES,
  type People,
  PROJECT_NAMES,
  TERRAIN_NAMES,
} from "./tables.ts";

export const PeopleName = z.enum(PEOPLES);
export const SquareName = z
  .string()
  .regex(/^[A-Z][1-9]\d?$/)
  .describe("A square, such as C4.");
const Health = z.int().min(1).max(FULL_HEALTH).default(FULL_HEALTH);

export const game = globals("frontier", {
  width: z.int().default(0),
  height: z.int().default(0),
  turn: z.int().default(1),
  lastTurn: z.int().default(0),
  order: z.array(PeopleName).default([]),
});

const GroundData = z.object({
  terrain: z.enum(TERRAIN_NAMES),
  hasRuins: z.boolean(),
  /** Whose city it is beside, or under. */
  claim: PeopleName.optional(),
});
/** A square's id is its name. */
export const Ground = component("ground", GroundData);

const UnitData = z.object({
  owner: PeopleName,
  number: z.int(),
  kind: z.enum(KINDS),
  at: SquareName,
  moves: z.int().min(0),
  health: Health,
  /** What it does unbidden: "explore", "guard", or the square that it is bound for. */
  order: z.string().optional(),
});
export const Unit = component("unit", UnitData);
export type Unit = Frozen<z.output<typeof UnitData>>;

const CityData = z.object({
  owner: PeopleName,
  name: z.string(),
  at: SquareName,
  size: z.int().default(1),
  health: Health,
  food: z.int().default(0),
  work: z.int().default(0),
  project: z.enum(PROJECT_NAMES).optional(),
  buildings: z.array(z.enum(BUILDINGS)).default([]),
});
export const City = component("city", CityData);
export type City = Frozen<z.output<typeof CityData>>;

const RelationData = z.object({
  isAtWar: z.boolean().default(false),
  /** The turn of the meeting, the declaration or the treaty. */
  since: z.int(),
  /** The first turn on which war may be declared. */
  boundUntil: z.int().default(0),
  /** Blows struck less blows taken in this war: one for a unit, and three for a city. */
  lead: z.int().default(0),
  lastTalks: z.int().default(0),
  hasFallen: z.boolean().default(false),
});
export type Relation = Frozen<z.output<typeof RelationData>>;

const RealmData = z.object({
  isToMove: z.boolean().default(false),
  hasFallen: z.boolean().default(false),
  gold: z.int().min(0).default(10),
  science: z.int().default(0),
  studying: z.enum(ADVANCE_NAMES).optional(),
  advances: z.array(z.enum(ADVANCE_NAMES)).default([]),
  unitsRaised: z.int().default(0),
  citiesFounded: z.int().default(0),
  /** The number of the unit that takes an order which names none. */
  chosen: z.int().optional(),
  /** With those that it has met. */
  relations: z.partialRecord(PeopleName, RelationData).default({}),
});
/** A seat has one if its people is in this game. */
export const Realm = component("realm", RealmData);
export type Realm = Frozen<z.output<typeof RealmData>>;

const Sighting = GroundData.extend({
  city: CityData.pick({ owner: true, name: true, size: true, health: true }).extend({ strength: z.int() }).optional(),
});
export type Sighting = Frozen<z.output<typeof Sighting>>;

/** Each square as a people last saw it. */
export const Chart = component(
  "chart",
  z.object({ squares: z.record(z.string(), Sighting), inSight: z.array(z.string()), seesAll: z.boolean() }),
);

export const peopleOf = (seat: Entity): People => seat.id as People;
export const realmOf = (people: People): Realm => world.require(people).get(Realm);
export const livingSeats = (): Entity[] => world.query(Realm).filter((seat) => !seat.get(Realm).hasFallen);

export const unitsOf = (people: People): Entity[] =>
  world.query(Unit).filter((unit) => unit.get(Unit).owner === people);
export const citiesOf = (people: People): Entity[] =>
  world.query(City).filter((city) => city.get(City).owner === people);
export const unitsAt = (square: Square): Entity[] => world.query(Unit).filter((unit) => unit.get(Unit).at === square);

export const cityId = (square: Square): string => `city at ${square}`;
export const cityAt = (square: Square): Entity | undefined => world.entity(cityId(square));

/** News for one people alone, whoever is acting. */
export function inform(people: People, news: string): void {
  const seat = world.require(people);
  if (currentActor() === seat) tell(seat, news);
  else notify(seat, news);
}

export function unitNumbered(people: People, number: number): Entity {
  const unit = unitsOf(people).find((one) => one.get(Unit).number === number);
  if (unit === undefined) throw new RangeError(`The ${people} people have no unit ${number}.`);
  return unit;
}

export function relate(us: People, them: People, changes: Partial<Relation>): void {
  const { relations } = realmOf(us);
  tx.patch(world.require(us), Realm, { relations: { ...relations, [them]: { ...relations[them], ...changes } } });
}

export function claimAround(centre: Square, claim: People): void {
  for (const square of within(game, centre, 1)) tx.patch(world.require(square), Ground, { claim });
}
