import type { ZodDefault, ZodOptional } from "zod";
import * as z from "zod";
import { refuseBadSchema } from "../commands/params.ts";
import { tx } from "../rules/ambient.ts";
import { derived } from "../rules/derived.ts";
import { type ComponentType, component } from "../world/definitions.ts";
import type { Entity } from "../world/entity.ts";
import { type Fields, type Frozen, NO_DATA } from "../world/json.ts";
import { storyState } from "./story-info.ts";

const COMPONENT = Symbol("component");

type Shape = Readonly<Record<string, ZodDefault | ZodOptional>>;

export type Globals<Variables extends Shape = Record<never, never>> = {
  -readonly [Name in keyof Variables]: Frozen<z.output<Variables[Name]>>;
} & { readonly [COMPONENT]: ComponentType };

declare module "../rules/module.ts" {
  interface RulesetOptions {
    readonly globals?: readonly Globals[];
  }
}

/** Variables for rules to read and assign. They are the fields of a component, `name`, on the story's entity. */
export function globals<Variables extends Shape>(name: string, variables: Variables): Globals<Variables> {
  for (const [key, schema] of Object.entries(variables)) refuseBadSchema(schema, `global "${name}.${key}"`);
  const Values: ComponentType<Fields> = component(name, z.object(variables as Shape));
  const holder = (): Entity => {
    const story = storyState();
    if (story.has(Values)) return story;
    throw new Error(`The globals "${name}" belong to no module. List them in yours: globals: [...].`);
  };
  const accessors = Object.keys(variables).map((key): [string, PropertyDescriptor] => [
    key,
    {
      enumerable: true,
      get: () => holder().get(Values)[key],
      set: (value) => tx.patch(holder(), Values, { [key]: value }),
    },
  ]);
  // Sealed, so that assigning to a misspelt name throws.
  return Object.seal(
    Object.defineProperties({ [COMPONENT]: Values }, Object.fromEntries(accessors)),
  ) as Globals<Variables>;
}

/** Every module's globals, with their first values. */
export const firstGlobals = derived((modules) =>
  modules.flatMap(({ definition }) => definition.globals ?? []).map((one) => ({ of: one[COMPONENT], data: NO_DATA })),
);
