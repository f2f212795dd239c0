// The words in which an author declares a world.

import { declared, defineOptions, type Part } from "rulewright";
import * as z from "zod";
import type { Exit, Topic } from "./components.ts";

interface CommonOptions {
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
  readonly with?: readonly Part[];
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
    Readonly<Partial<Record<keyof typeof PLACINGS, string>>> {
  /** Templates: its paragraph in the room until it is handled, and what READ gives. */
  readonly initial?: string;
  readonly writing?: string;
  readonly gender?: "male" | "female" | "nonbinary" | "neuter";
  /** What is openable starts shut, unless this is true. False shuts even what is not. */
  readonly open?: boolean;
  /** Any of these three gives it a lock, and makes it openable. */
  readonly lockable?: boolean;
  readonly locked?: boolean;
  readonly key?: string;
  readonly switchedOn?: boolean;
  readonly capacity?: number;
  readonly wearable?: boolean | { readonly covers?: readonly string[]; readonly layer?: number };
  /** What it answers to ASK or CONSULT. The first that fits is used. */
  readonly topics?: readonly Topic[];
  /** The direction that entering or climbing it amounts to; for a backdrop, that by room. */
  readonly leads?: string | Readonly<Record<string, string>>;
  /** For a backdrop: rooms and regions. */
  readonly seenFrom?: readonly string[] | "everywhere";
  /** Given its id, the things that are part of it. In a kind, every member gets its own. */
  readonly parts?: (id: string) => readonly Declaration[];
}

export interface RoomOptions extends CommonOptions {
  /** By direction. The way back is made too, unless the other room says otherwise or this is `oneWay`. */
  readonly exits?: Readonly<Record<string, string | (Exit & { readonly oneWay?: boolean })>>;
  readonly dark?: boolean;
  readonly region?: string;
}

export interface Declaration {
  readonly sort: "thing" | "door" | "player" | "room" | "region";
  readonly id: string;
  readonly name: string;
  readonly options: ThingOptions & RoomOptions;
}

export interface Kind<Options> {
  (id: string, name: string, options?: Options): Declaration;
  /** A narrower kind, with these defaults. `aka` and `with` add up; all else is overridden. */
  kind(defaults: Options): Kind<Options>;
}

declare module "rulewright" {
  interface RulesetOptions {
    readonly world?: readonly (Declaration | readonly Declaration[])[];
  }
}

defineOptions(() => ({ world: z.custom(Array.isArray, "must be a list") }));

function kindOf<Options extends CommonOptions>(sort: Declaration["sort"], defaults: Options): Kind<Options> {
  // V8 would give each result of a spread a hidden class of its own, which slows all that reads them.
  const over = (options: Options | undefined): Options =>
    Object.assign({}, defaults, options, {
      aka: (defaults.aka ?? []).concat(options?.aka ?? []),
      with: [...(defaults.with ?? []), ...(options?.with ?? [])],
    });
  return Object.assign(
    (id: string, name: string, options?: Options) => ({ sort, id, name, options: declared(over(options)) }),
    {
      kind: (more: Options) => kindOf(sort, over(more)),
    },
  );
}

export const room: Kind<RoomOptions> = kindOf<RoomOptions>("room", { proper: true });
export const region: Kind<CommonOptions & { readonly region?: string }> = kindOf<CommonOptions>("region", {
  proper: true,
});
export const thing: Kind<ThingOptions> = kindOf<ThingOptions>("thing", {});
/** It stands wherever an exit goes `via` it. */
export const door: Kind<ThingOptions> = kindOf<ThingOptions>("door", { openable: true, fixed: true });
export const container: Kind<ThingOptions> = thing.kind({ container: true });
export const supporter: Kind<ThingOptions> = thing.kind({ supporter: true, fixed: true });
export const scenery: Kind<ThingOptions> = thing.kind({ scenery: true });
export const backdrop: Kind<ThingOptions> = scenery.kind({ seenFrom: "everywhere" });
export const device: Kind<ThingOptions> = thing.kind({ device: true });
export const holdall: Kind<ThingOptions> = container.kind({ holdall: true });
export const vehicle: Kind<ThingOptions> = container.kind({ vehicle: true, enterable: true, fixed: true });
export const person: Kind<ThingOptions> = thing.kind({ person: true, gender: "nonbinary" });
export const man: Kind<ThingOptions> = person.kind({ gender: "male" });
export const woman: Kind<ThingOptions> = person.kind({ gender: "female" });
export const animal: Kind<ThingOptions> = person.kind({ gender: "neuter" });

/** The entity "player". A world that declares none, or gives it no place, starts it in the first room. */
export function player({ name = "yourself", ...options }: ThingOptions & { readonly name?: string } = {}): Declaration {
  return { ...person("player", name, { proper: true, ...options }), sort: "player" };
}

/** So many alike, with the ids "ID-1" onwards. */
export function copies(count: number, declaration: Declaration): Declaration[] {
  return Array.from({ length: count }, (_, at) => ({ ...declaration, id: `${declaration.id}-${at + 1}` }));
}
