// Turns declarations into entities, and refuses those that make no sense.
import {
  type Component,
  type ComponentType,
  didYouMean,
  type Entity,
  idOf,
  isHandle,
  LoadError,
  Observer,
  type Part,
  type Reference,
  stack,
  stillWorking,
  tx,
  world,
} from "rulewright";
import { checkTemplate, Named } from "rulewright/story";
import * as C from "./components.ts";
import { directions } from "./directions.ts";
import { type Blueprint, type ExitOptions, type FLAGS, PLACINGS, REPLY_PHASES } from "./kinds.ts";
import { holderOf, usualHow } from "./tree.ts";

const TAGS: Record<(typeof FLAGS)[number] | "dark" | "locked" | "switchedOn", Component<Record<string, never>>> = {
  container: C.Container,
  supporter: C.Supporter,
  spaceUnder: C.SpaceUnder,
  spaceBehind: C.SpaceBehind,
  holdall: C.Holdall,
  enterable: C.Enterable,
  vehicle: C.Vehicle,
  pushable: C.Pushable,
  openable: C.Openable,
  transparent: C.Transparent,
  device: C.Device,
  lit: C.Lit,
  lamp: C.Lamp,
  edible: C.Edible,
  person: C.Person,
  fixed: C.Fixed,
  scenery: C.Scenery,
  undescribed: C.Undescribed,
  concealed: C.Concealed,
  distant: C.Distant,
  dark: C.Dark,
  locked: C.Locked,
  switchedOn: C.On,
};
const TEXTS = { description: C.Description, initial: C.Initial, writing: C.Writing };
const FOR_PLACES = ["exits", "region", "dark"];
const LISTS = ["with", "contains", "topics", "seenFrom"] as const;
const EXIT_OPTIONS = ["to", "via", "blocked", "oneWay"];
const OPTIONS = new Set([
  ...REPLY_PHASES,
  ...Object.keys({ ...TAGS, ...TEXTS, ...PLACINGS }),
  ..."aka proper plural article pluralName gender contains with open lockable key capacity wearable seenFrom parts leads topics exits region".split(
    " ",
  ),
]);

/** A declaration, with the module that made it and any holder that it was listed under. */
export interface Entry extends Blueprint {
  readonly module: string | undefined;
  readonly parent?: { readonly id: string; readonly isPart: boolean };
}

function fail({ sort, id, module, options }: Entry, problem: string): never {
  throw new LoadError(`The ${sort} "${id}"${module === undefined ? "" : ` in module "${module}"`} ${problem}`, options);
}

/** Makes a thing in play, just as it would be declared. */
export function create(declaration: Blueprint): Entity {
  const entry = entryFor(declaration, undefined);
  const replying = withDescendants(entry).find(({ options }) => REPLY_PHASES.some((phase) => options[phase]));
  if (replying) fail(replying, "has replies, but is not listed in a world. Give it a kind, and write rules for that.");
  return createAll([entry])[0] as Entity;
}

/** Makes one more of something, under an id that nothing has had, such as "snake#12". */
export function createAnother(declaration: Blueprint): Entity {
  const ticket = tx.spawn();
  tx.destroy(ticket);
  return create({ ...declaration, id: declaration.id + ticket.id });
}

export function createAll(declared: readonly Entry[]): Entity[] {
  const entries = declared.flatMap(withDescendants);
  const made = new Map<string, Entry>();
  const entities = entries.map((entry) => {
    stillWorking();
    const twin = made.get(entry.id);
    if (twin || world.entity(entry.id))
      fail(entry, `has the same id as another${twin ? `, "${twin.name}" in module "${twin.module}"` : ""}.`);
    made.set(entry.id, entry);
    return tx.spawn(entry.id, ...partsOf(entry));
  });
  // What belongs to something that a `furnish` rule has yet to make waits for it.
  const waiting = new Set(entries.filter(isWaiting));
  for (const batch of [entries.filter((entry) => !waiting.has(entry)), [...waiting]]) finish(batch, made);
  return entities;
}

function isWaiting({ options }: Entry): boolean {
  const isMissing = (reference: Reference | undefined): boolean =>
    reference !== undefined && !world.entity(idOf(reference));
  return (
    isMissing(options.key) || WAYS_TO_PLACE.some(([option]) => isMissing(options[option as keyof typeof PLACINGS]))
  );
}

function finish(entries: readonly Entry[], made: ReadonlyMap<string, Entry>): void {
  const entities = entries.map(({ id }) => world.require(id));
  entries.forEach(link);
  addWaysBack(entries);
  const looped = findCycle(entities);
  if (looped) fail(made.get(String(looped[0])) ?? (entries[0] as Entry), `is inside itself: ${looped.join(" -> ")}.`);
  for (const entry of entries) {
    if (entry.sort === "door" && !world.require(entry.id).has(C.Door))
      fail(entry, `is on no exit. Give a room one: { to, via: "${entry.id}" }.`);
  }
  for (const entity of entities) {
    stillWorking();
    stack("furnish", entity);
  }
}

/** Written out, since a spread would give each of thousands a hidden class of its own. */
export function entryFor(declaration: Blueprint, module: Entry["module"], parent?: Entry["parent"]): Entry {
  if (!(declaration?.options && declaration.sort)) {
    const hint = declaration === undefined ? " Is it declared further down?" : "";
    const listed = typeof declaration === "object" ? "an object" : declaration;
    throw new LoadError(`The world of module "${module}" lists ${listed}, which is no room or thing.${hint}`);
  }
  const { sort, id, name, options } = declaration;
  return { sort, id, name, options, module, parent };
}

export function withDescendants(entry: Entry): Entry[] {
  const { id, module, options } = entry;
  if (typeof id !== "string" || typeof entry.name !== "string")
    fail(entry, 'needs an id and then a name: thing("lamp", "brass lamp").');
  for (const option of LISTS) {
    const list = options[option];
    if (!list || list === "everywhere") continue;
    if (!Array.isArray(list)) fail(entry, `needs its "${option}" to be a list.`);
    if (list.some(Array.isArray)) fail(entry, `has a list inside "${option}". Put ... before that list.`);
  }
  if (options.parts && typeof options.parts !== "function")
    fail(entry, 'needs its "parts" to be a function: (id) => [...].');
  if (!options.contains && !options.parts) return [entry];
  const below = (children: readonly Blueprint[] | undefined, isPart: boolean): Entry[] =>
    children?.flatMap((child) => withDescendants(entryFor(child, module, { id, isPart }))) ?? [];
  return [entry, ...below(options.parts?.(id), true), ...below(options.contains, false)];
}

function partsOf(entry: Entry): Part[] {
  const { sort, options } = entry;
  const { key, capacity, wearable, open, locked } = options;
  const isPlace = sort === "room" || sort === "region";
  const parts = [nameOf(entry)];
  for (const [option, value] of Object.entries(options)) {
    if (!OPTIONS.has(option)) fail(entry, `has an unknown option, "${option}".${didYouMean(option, OPTIONS)}`);
    if (value !== undefined && (isPlace ? option in PLACINGS : FOR_PLACES.includes(option)))
      fail(entry, `has the option "${option}", which is ${isPlace ? "not" : "only"} for rooms.`);
    if (value && option in TAGS) parts.push(TAGS[option as keyof typeof TAGS]());
    if (value && option in TEXTS) parts.push(TEXTS[option as keyof typeof TEXTS]({ text: checked(entry, value) }));
  }
  const hasLock = options.lockable || locked || key !== undefined;
  if (locked && open) fail(entry, "is both locked and open.");
  if (options.lockable === false && key !== undefined) fail(entry, "has a key, but is not lockable.");
  if (hasLock && options.lockable !== false) parts.push(C.Lockable({ key: key && idOf(key) }));
  if (hasLock) parts.push(C.Openable());
  if (!(open ?? !(hasLock || options.openable))) parts.push(C.Closed());
  for (const { answer, repeat = "" } of options.topics ?? []) checked(entry, answer + repeat);
  if (options.topics) parts.push(C.Topics(options.topics));
  const { leads } = options;
  for (const direction of typeof leads === "object" ? Object.values(leads) : leads ? [leads] : [])
    checkDirection(entry, "leads", direction);
  if (leads) parts.push(C.Passage(leads));
  if (options.lamp) parts.push(C.Device());
  if (capacity !== undefined) parts.push(C.Capacity({ items: capacity }));
  if (wearable || options.wornBy) parts.push(C.Wearable(typeof wearable === "object" ? wearable : {}));
  // What is declared under or behind something is there to be found.
  if ((options.under || options.behind) && options.concealed !== false) parts.push(C.Concealed());
  if (sort === "room") parts.push(C.Room(), C.Exits());
  if (sort === "region") parts.push(C.Region());
  if (sort === "player") parts.push(Observer());
  return [...parts, ...ownPartsOf(entry)];
}

/** A component with nothing to fill in may be given by itself. */
export const ownPartsOf = ({ options }: Blueprint): Part[] =>
  options.with?.map((part) => (typeof part === "function" ? part() : part)) ?? [];

function nameOf({ name: written, sort, options }: Entry): Part {
  const { aka, plural, pluralName, gender } = options;
  const [, article, name = written] = (sort !== "room" && /^(the|an?|some) (.+)$/.exec(written)) || [];
  const proper = options.proper ?? (options.person && !article && /^\p{Lu}/u.test(name));
  const fields = { aka: aka?.length ? aka : undefined, proper: proper || undefined, plural, pluralName, gender };
  return Named({ name, article: options.article ?? article, ...fields });
}

function checked(entry: Entry, template: string): string {
  try {
    checkTemplate(template);
    return template;
  } catch (error) {
    return fail(entry, `has faulty text. ${(error as Error).message}`);
  }
}

function named(entry: Entry, role: string, reference: Reference, ...sorts: ComponentType[]): Entity {
  const id = idOf(reference);
  const entity = world.entity(id);
  if (entity === undefined && isHandle(reference)) fail(entry, `${role} "${id}", which is in no module's world.`);
  if (entity === undefined)
    fail(entry, `${role} "${id}", which does not exist.${didYouMean(id, world.query(Named).map(String))}`);
  if (sorts.length > 0 && !sorts.some((sort) => entity.has(sort)))
    fail(entry, `${role} "${id}", which is not a ${sorts.map(({ name }) => name).join(" or ")}.`);
  return entity;
}

const WAYS_TO_PLACE = Object.entries(PLACINGS);

/** Sets all that refers to other entities, once they exist. */
function link(entry: Entry): void {
  const { id, options, parent } = entry;
  const entity = world.require(id);
  const { key, region, seenFrom } = options;
  const placings = WAYS_TO_PLACE.filter(([option]) => options[option as keyof typeof PLACINGS] !== undefined);
  if (placings.length + Number(parent !== undefined) > 1) fail(entry, "is given more than one place.");
  for (const [option, how] of placings) {
    const holder = named(entry, `is ${option}`, options[option as keyof typeof PLACINGS] as Reference);
    tx.set(entity, C.Location({ to: holder.id, how }));
    if (how === "under" || how === "behind") tx.set(holder, how === "under" ? C.SpaceUnder() : C.SpaceBehind());
  }
  if (parent)
    tx.set(entity, C.Location({ to: parent.id, how: parent.isPart ? "part" : usualHow(world.require(parent.id)) }));
  if (key !== undefined) named(entry, "has the key", key);
  if (region !== undefined) tx.set(entity, C.InRegion({ to: named(entry, "is in the region", region, C.Region).id }));
  if (seenFrom === "everywhere") tx.set(entity, C.Backdrop({ to: [] }), C.Everywhere());
  else if (seenFrom)
    tx.set(
      entity,
      C.Backdrop({ to: seenFrom.map((place) => named(entry, "is seen from", place, C.Room, C.Region).id) }),
    );
  for (const [direction, exit] of exitsOf(entry)) addExit(entry, direction, exit);
}

function checkDirection(entry: Entry, role: string, direction: string): void {
  if (directions().has(direction)) return;
  fail(entry, `${role} "${direction}", which is not a direction.${didYouMean(direction, directions().keys())}`);
}

function addExit(entry: Entry, direction: string, exit: ExitOptions): void {
  const { to, via, blocked } = withIds(exit);
  const stray = Object.keys(exit).find((option) => !EXIT_OPTIONS.includes(option));
  checkDirection(entry, "has an exit", direction);
  if (stray)
    fail(entry, `has an exit ${direction} with an unknown option, "${stray}".${didYouMean(stray, EXIT_OPTIONS)}`);
  if (to === undefined && blocked === undefined)
    fail(
      entry,
      `has an exit ${direction} with neither a to nor a blocked. For a room declared further down, write its id.`,
    );
  if (exit.to !== undefined) named(entry, `has an exit ${direction} to`, exit.to, C.Room);
  if (blocked !== undefined) checked(entry, blocked);
  if (exit.via !== undefined) {
    const door = named(entry, `has an exit ${direction} via`, exit.via);
    const sides = new Set([...(door.maybe(C.Door)?.to ?? []), entry.id, to ?? entry.id]);
    if (sides.size > 2) fail(entry, `has an exit ${direction} via "${via}", which would give that door a third side.`);
    tx.set(door, C.Door({ to: [...sides] }));
  }
  tx.patch(world.require(entry.id), C.Exits, { [direction]: { to, via, blocked } });
}

/** Gives each exit its way back, unless the other room has its own idea of that direction or of how to return. */
function addWaysBack(entries: readonly Entry[]): void {
  const oneWays = new Set(
    entries.flatMap((entry) => exitsOf(entry).flatMap(([way, exit]) => (exit.oneWay ? [`${way} ${entry.id}`] : []))),
  );
  const missing = entries.flatMap((entry) =>
    exitsOf(entry).flatMap(([direction, written]) => {
      const { to, via, blocked } = withIds(written);
      if (to === undefined || written.oneWay || blocked !== undefined) return [];
      const other = world.require(to);
      const back = directions().get(direction)?.opposite as string;
      const [way, exit] =
        Object.entries(other.get(C.Exits)).find(
          ([way, exit]) => exit.to === entry.id && !oneWays.has(`${way} ${to}`),
        ) ?? [];
      if (way === undefined) return [{ other, back, exit: { to: entry.id, via } }];
      // A door that only one of the two rooms mentions still has two sides.
      if (way === back && via !== undefined && exit?.via === undefined)
        tx.patch(other, C.Exits, { [back]: { ...exit, via } });
      return [];
    }),
  );
  for (const { other, back, exit } of missing) {
    if (other.get(C.Exits)[back] === undefined) tx.patch(other, C.Exits, { [back]: exit });
  }
}

const withIds = ({ to, via, blocked }: ExitOptions): C.Exit => ({ to: to && idOf(to), via: via && idOf(via), blocked });

export function exitsOf({ options }: Blueprint): [string, ExitOptions][] {
  return Object.entries(options.exits ?? {}).map(([direction, exit]) => [
    direction,
    typeof exit === "object" ? exit : { to: exit },
  ]);
}

/** A loop of holders or regions that one of these is on, if there is one. */
export function findCycle(entities: readonly Entity[]): Entity[] | undefined {
  const sound = new Set<Entity>();
  const above = (entity: Entity): Entity | undefined =>
    holderOf(entity) ?? world.entity(entity.maybe(C.InRegion)?.to ?? "");
  for (const start of entities) {
    const path = new Set<Entity>();
    for (let entity: Entity | undefined = start; entity && !sound.has(entity); entity = above(entity)) {
      if (path.has(entity)) return [...[...path].slice([...path].indexOf(entity)), entity];
      path.add(entity);
    }
    for (const entity of path) sound.add(entity);
  }
  return undefined;
}
