// Lets tsc see an object in a slot that a template writes whole.
import type { Entity } from "../world/entity.ts";

type Writable = Entity | readonly unknown[] | ((...args: never[]) => unknown);

/** The names of the slots that are sure to hold an object with no text of its own. */
type ObjectsIn<Given> = {
  [Name in keyof Given]: [Given[Name]] extends [object]
    ? [Extract<Given[Name], Writable>] extends [never]
      ? "toString" extends keyof Given[Name]
        ? never
        : [keyof Given[Name]] extends [never]
          ? never
          : Name
      : never
    : never;
}[keyof Given] &
  string;

type WrittenIn<Template, Name extends string> = Name extends unknown
  ? Template extends `${string}{${"" | "the " | "The " | "a " | "A " | "words "}${Name}}${string}`
    ? Name
    : never
  : never;

/** The template, or else a sentence for tsc to show. */
export type CheckedTemplate<Template, Given, Name extends string = WrittenIn<Template, ObjectsIn<Given>>> = [
  Name,
] extends [never]
  ? Template
  : `The slot ${Name} holds an object. Write one of its fields: {${Name}.FIELD}`;
