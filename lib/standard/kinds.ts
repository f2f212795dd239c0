// The words in which an author declares a world.

import {
  a,
  component,
  declared,
  defineOptions,
  type Entity,
  type Guard,
  type Handle,
  handleFor,
  LoadError,
  non,
  Observer,
  type Part,
  type Reference,
  type StandsForGuard,
} from "rulewright";
import { Named, thePlayer } from "rulewright/story";
import * as z from "zod";
import type { Topic } from "./components.ts";
import * as C from "./components.ts";

/** By verb, or by several with commas between, a template or a rule's body. End a key with "(other)" for a second noun. */
type Replies = Readonly<
  Record<string, string | { reply(actor: Entity, thing: Entity, other: unknown): unknown }["reply"]>
>;

export const REPLY_PHASES = ["beforehand", "instead", "after"] as const;

/** The replies are for what the player does to a thing, or does in a room or a region. */
interface CommonOptions extends Readonly<Partial<Record<(typeof REPLY_PHASES)[number], Replies>>> {
  /** A template, in which `thing` is the thing itself and `actor` whoever is looking. */
  readonly description?: string;
  /** Further words and phrases that players may use. */
  readonly aka?: readonly string[];
  readonly proper?: boolean;
  readonly plural?: boolean;
  readonly article?: string;
  readonly pluralName?: string;
  /** What it holds, in whichever way suits it. */
  readonly contains?: readonly Declaration[];
  /** Components of your own. */
  readonly with?: readonly (Part | (() => Part))[];
}

export const FLAGS = [
  "container",
  "supporter",
  "spaceUnder",
  "spaceBehind",
  "holdall",
  "enterable",
  "vehicle",
  "pushable",
  "openable",
  "transparent",
  "device",
  "lit",
  "lamp",
  "edible",
  "person",
  "fixed",
  "scenery",
  "undescribed",
  "concealed",
  "distant",
] as const;

export const PLACINGS = {
  in: "in",
  on: "on",
  carriedBy: "carried",
  wornBy: "worn",
  partOf: "part",
  under: "under",
  behind: "behind",
} as const;

export interface ThingOptions
  extends CommonOptions,
    Readonly<Partial<Record<(typeof FLAGS)[number], boolean>>>,
    Readonly<Partial<Record<keyof typeof PLACINGS, Reference>>> {
  /** Templates: its paragraph in the room until it is handled, and what READ gives. */
  readonly initial?: string;
  readonly writing?: string;
  readonly gender?: "male" | "female" | "nonbinary" | "neuter";
  /** What is openable starts shut, unless this is true. False shuts even what is not. */
  readonly open?: boolean;
  /** Any of these three gives it a lock, and makes it openable. With `lockable: false`, only rules can unlock it. */
  readonly lockable?: boolean;
  readonly locked?: boolean;
  readonly key?: Reference;
  readonly switchedOn?: boolean;
  readonly capacity?: number;
  readonly wearable?: boolean | { readonly covers?: readonly string[]; readonly layer?: number };
  /** What it answers to ASK or CONSULT. The first that fits is used. */
  readonly topics?: readonly Topic[];
  /** The direction that entering or climbing it amounts to; for a backdrop, that by room. */
  readonly leads?: string | Readonly<Record<string, string>>;
  /** For a backdrop: rooms and regions. */
  readonly seenFrom?: readonly Reference[] | "everywhere";
  /** Given its id, the things that are part of it. In a kind, every member gets its own. */
  readonly parts?: (id: string) => readonly Declaration[];
}

export interface ExitOptions {
  readonly to?: Reference;
  /** A door. */
  readonly via?: Reference;
  /** A template that says why there is no going that way. */
  readonly blocked?: string;
  readonly oneWay?: boolean;
}

export interface RoomOptions extends CommonOptions {
  /** By direction. The way back is made too, unless the other room says otherwise or this is `oneWay`. */
  readonly exits?: Readonly<Record<string, Reference | ExitOptions>>;
  readonly dark?: boolean;
  readonly region?: Reference;
}

/** All that is known of a room or a thing before it is made. */
export interface Blueprint {
  readonly sort: "thing" | "door" | "player" | "room" | "region";
  readonly id: string;
  readonly name: string;
  readonly options: ThingOptions & RoomOptions;
}

/** It is also the thing's handle: a guard, a holder, a key or an exit. In a rule, calling it gives the entity. */
export interface Declaration extends Blueprint, Handle {}

/** As a guard, it holds of its members. */
export interface Kind<Options> extends StandsForGuard {
  (id: string, name: string, options?: Options): Declaration;
  /** A narrower kind, with these defaults. `aka`, `with` and replies add up; all else is overridden. */
  kind(defaults: Options): Kind<Options>;
  /** The same, with a name. Each member gets a component of that name, so the kind can be a guard. */
  kind(name: string, defaults?: Options): Kind<Options>;
}

declare module "rulewright" {
  interface RulesetOptions {
    readonly world?: readonly (Declaration | readonly Declaration[])[];
  }
}

defineOptions(() => ({ world: z.custom(Array.isArray, "must be a list") }));

function declarationOf({ sort, id, name, options }: Blueprint): Declaration {
  const handle = Object.defineProperty(handleFor(id), "name", { value: name, enumerable: true });
  return Object.assign(handle, { sort, options });
}

function over<Options extends CommonOptions>(defaults: Options, options: Options | undefined): Options {
  // V8 would give each result of a spread a hidden class of its own, which slows all that reads them.
  const merged = Object.assign({}, defaults, options, {
    aka: (defaults.aka ?? []).concat(options?.aka ?? []),
    with: (defaults.with ?? []).concat(options?.with ?? []),
  });
  for (const phase of REPLY_PHASES)
    if (defaults[phase] && options?.[phase])
      Object.assign(merged, { [phase]: { ...defaults[phase], ...options[phase] } });
  return merged;
}

function kindOf<Options extends CommonOptions>(
  sort: Blueprint["sort"],
  defaults: Options,
  guard?: Guard,
): Kind<Options> {
  const declare = (id: string, name: string, options?: Options): Declaration =>
    declarationOf({ sort, id, name, options: declared(over(defaults, options)) });
  const kind = (first: string | Options, more?: Options): Kind<Options> => {
    if (typeof first !== "string") return kindOf(sort, over(defaults, first));
    const Tag = component(first);
    return kindOf(sort, over(over(defaults, more), { with: [Tag()] } as CommonOptions as Options), Tag);
  };
  const get = (): Guard => {
    if (guard) return guard;
    throw new LoadError('A kind needs a name to be a guard: thing.kind("fruit", { ... }).');
  };
  return Object.defineProperty(Object.assign(declare, { kind }), "asGuard", { get }) as Kind<Options>;
}

const thingKind = (defaults: ThingOptions, guard: Guard): Kind<ThingOptions> => kindOf("thing", defaults, guard);
const personKind = (gender: ThingOptions["gender"]): Kind<ThingOptions> =>
  thingKind(
    { person: true, gender },
    a(C.Person, (one: Entity) => one.maybe(Named)?.gender === gender),
  );

export const room: Kind<RoomOptions> = kindOf<RoomOptions>("room", { proper: true }, C.Room);
export const region: Kind<CommonOptions & Pick<RoomOptions, "region">> = kindOf<CommonOptions>(
  "region",
  { proper: true },
  C.Region,
);
export const thing = thingKind({}, a(Named, non(C.Room, C.Region)));
/** It stands wherever an exit goes `via` it. */
export const door: Kind<ThingOptions> = kindOf<ThingOptions>("door", { openable: true, fixed: true }, C.Door);
export const container = thingKind({ container: true }, C.Container);
export const supporter = thingKind({ supporter: true, fixed: true }, C.Supporter);
export const scenery = thingKind({ scenery: true }, C.Scenery);
export const backdrop = thingKind({ scenery: true, seenFrom: "everywhere" }, C.Backdrop);
export const device = thingKind({ device: true }, C.Device);
export const holdall = thingKind({ container: true, holdall: true }, C.Holdall);
export const vehicle = thingKind({ container: true, vehicle: true, enterable: true, fixed: true }, C.Vehicle);
export const person = thingKind({ person: true, gender: "nonbinary" }, C.Person);
export const man = personKind("male");
export const woman = personKind("female");
export const animal = personKind("neuter");

/** As a guard, a player and no other character. Called in a rule, it gives the one whose turn it is. */
export const you: Handle = Object.assign(handleFor("player", thePlayer), { asGuard: Observer });

/** The entity "player". A world that declares none, or gives it no place, starts it in the first room. */
export function player({ name = "yourself", ...options }: ThingOptions & { readonly name?: string } = {}): Declaration {
  return Object.assign(person(you.id, name, { proper: true, ...options }), { sort: "player" as const });
}

/** So many alike, with the ids "ID-1" onwards. */
export function copies(count: number, declaration: Blueprint): Declaration[] {
  return Array.from({ length: count }, (_, at) => declarationOf({ ...declaration, id: `${declaration.id}-${at + 1}` }));
}
