// In saved data an id is a string like any other, so modules say where theirs are. A rename never guesses.
import type { ZodObject } from "zod";
import { isPlainObject } from "../world/json.ts";
import type { FieldMasks } from "../world/written-fields.ts";
import type { LoadedGame } from "./loaded-game.ts";

/** Which strings at or below a place are ids: its values, the keys of the record there, or none. */
type IdPlace = "values" | "keys" | "none" | "unknown";
/** The last name in a listed place is a field's, and so no id. One listed as undefined goes by the place above it. */
export type IdPlaces = ReadonlyMap<string, IdPlace | undefined>;

declare module "../rules/module.ts" {
  interface RulesetOptions {
    /** For `renameEntities`. A place is a component or fact, then any fields: "debts", "pet.owner", "debts.*". */
    readonly idsIn?: Readonly<Record<string, IdPlace>>;
  }
}

export function idPlaces({ modules, components, book }: LoadedGame, relations: ReadonlySet<string>): IdPlaces {
  const { vocabulary } = book;
  return new Map<string, IdPlace | undefined>([
    ...[...components, ...vocabulary.facts.values()].flatMap(({ name, schema }) =>
      Object.keys((schema as ZodObject | undefined)?.shape ?? {}).map(
        (field) => [`${name}.${field}`, undefined] as const,
      ),
    ),
    ...Array.from(relations, (name) => [`${name}.to`, "values"] as const),
    ...modules.flatMap((module) => {
      const stored = new Map(vocabulary.sharedBy(module));
      return Object.entries(module.definition.idsIn ?? {}).map(
        ([place, ids]) => [place.replace(/^[^.]+/, (name) => stored.get(name) ?? name), ids] as const,
      );
    }),
  ]);
}

/** The data of a component or fact, with its references renamed. It throws at a string that may or may not be one. */
export function withIdsRenamed(
  name: string,
  data: unknown,
  renames: ReadonlyMap<string, string>,
  places: IdPlaces,
): unknown {
  function visit(value: unknown, place: string, inherited: IdPlace): unknown {
    const ids = places.get(place) ?? inherited;
    const rename = (text: string, isId: boolean): string => {
      if (ids === "unknown" && renames.has(text)) {
        throw new Error(
          `A migration renames "${text}", and no module's idsIn says whether that is an id in "${place}".`,
        );
      }
      return (isId && renames.get(text)) || text;
    };
    if (typeof value === "string") return rename(value, ids === "values");
    if (Array.isArray(value)) return value.map((item) => visit(item, place, ids));
    if (!isPlainObject(value)) return value;
    const fields = Object.entries(value).map(([key, field]) => {
      if (ids === "keys") return [rename(key, true), visit(field, `${place}.*`, "unknown")];
      const below = `${place}.${key}`;
      return [places.has(below) ? key : rename(key, false), visit(field, below, ids)];
    });
    return Object.fromEntries(fields);
  }
  return visit(data, name, "unknown");
}

/** The record of what was written, with those keys renamed that are ids. */
export function withMasksRenamed(
  masks: FieldMasks,
  renames: ReadonlyMap<string, string>,
  places: IdPlaces,
  place?: string,
): FieldMasks {
  const areIds = place !== undefined && places.get(place) === "keys";
  const fields = Object.entries(masks).map(([key, mask]) => {
    const below = place === undefined ? key : `${place}.${areIds ? "*" : key}`;
    return [(areIds && renames.get(key)) || key, mask === true || withMasksRenamed(mask, renames, places, below)];
  });
  return Object.fromEntries(fields);
}
