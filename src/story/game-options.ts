import type { ZodType } from "zod";
import * as z from "zod";
import { refuseBadSchema } from "../commands/params.ts";
import { tx } from "../rules/ambient.ts";
import { derived } from "../rules/derived.ts";
import { LoadError } from "../rules/errors.ts";
import type { LoadedModule } from "../rules/module.ts";
import { component } from "../world/definitions.ts";
import type { Fields } from "../world/json.ts";
import { parseSafely } from "../world/safe-parse.ts";
import { didYouMean } from "../world/suggest.ts";
import { storyState } from "./story-info.ts";

declare module "../rules/module.ts" {
  interface RulesetOptions {
    /** What may be set before play starts. Each schema has a default. */
    readonly options?: Readonly<Record<string, ZodType>>;
  }
}

export type OptionSchemas = ReadonlyMap<string, ZodType>;

export const Chosen = component("rulewright:options", z.record(z.string(), z.unknown()));

export function optionsOf(modules: readonly LoadedModule[]): OptionSchemas {
  const known = new Map(modules.flatMap(({ definition }) => Object.entries(definition.options ?? {})));
  for (const [name, schema] of known) refuseBadSchema(schema, `option "${name}"`, { isLoaded: true });
  return known;
}

const schemas = derived(optionsOf);

const unknownOption = (name: string, known: OptionSchemas): string =>
  `There is no option "${name}".${didYouMean(name, known.keys())}`;

/** Every option's value, with defaults for those not given. A bad one is a load error. */
export function readOptions(known: OptionSchemas, given: Readonly<Fields>): Fields {
  const stray = Object.keys(given).find((name) => !known.has(name));
  if (stray !== undefined) throw new LoadError(unknownOption(stray, known));
  const values = [...known].map(([name, schema]) => {
    const parsed = parseSafely(schema, Object.hasOwn(given, name) ? given[name] : undefined);
    if (!parsed.success) throw new LoadError(`The option "${name}": ${parsed.error.issues[0]?.message}.`);
    return [name, parsed.data];
  });
  return Object.fromEntries(values);
}

export function setOptions(given: Readonly<Fields>): void {
  const values = readOptions(schemas(), given);
  if (schemas().size > 0) tx.set(storyState(), Chosen(values));
}

/** The value of one of a module's `options`. In `build`, which comes before they are set, it is the default. */
export function option<Value = unknown>(name: string): Value {
  const schema = schemas().get(name);
  if (schema === undefined) throw new Error(unknownOption(name, schemas()));
  const chosen = storyState().maybe(Chosen) ?? {};
  return (Object.hasOwn(chosen, name) ? chosen[name] : schema.parse(undefined)) as Value;
}
