import type { ZodType } from "zod";
import { newKey } from "./component-keys.ts";
import { Checker } from "./data-checker.ts";
import { type FirstValues, isFirstValues, schemaFor, type ValuesLike } from "./first-values.ts";
import { type Frozen, type Json, NO_DATA } from "./json.ts";
import { schemaProblem } from "./schema-checks.ts";

type NoData = Record<string, never>;

/** What components, facts and events have in common: a name, and the schema of their data. */
export interface Definition<Kind extends string = string, Data = unknown> {
  readonly kind: Kind;
  readonly name: string;
  readonly schema: ZodType<Data> | undefined;
  /** @internal */
  readonly checker: Checker;
}

/** A definition with its data, not yet checked: what `Lid({ open: true })` gives, and `tx` takes. */
export interface Filled<Of extends Definition> {
  readonly of: Of;
  readonly data: unknown;
}

/** A definition is called with its data, which may be left out when no field is required. */
type Fillable<Of extends Definition, Input> = Of &
  ((...data: NoData extends Input ? [data?: Frozen<Input>] : [data: Frozen<Input>]) => Filled<Of>);

export interface ComponentType<Data = unknown> extends Definition<"component", Data> {
  /** A small number standing for it, so that entities can keep their data in arrays. */
  readonly key: number;
  readonly isRelation: boolean;
}

export interface FactType<Data = unknown> extends Definition<"fact", Data> {
  readonly keep: number;
}

export type EventType<Data = unknown> = Definition<"event", Data>;
export type Link = { to: string | string[] };
export type Part = Filled<ComponentType>;
export type Component<Data = unknown, Input = Data> = Fillable<ComponentType<Data>, Input>;

/** The ids that a relation's data points to. It must not throw, since undoing depends on it. */
export function targetsOf(data: Json | undefined): readonly string[] {
  const to = (data as Link | undefined)?.to;
  return typeof to === "string" ? [to] : Array.isArray(to) ? to : [];
}

const DEFAULT_KEEP = 10_000;

function define<Of extends Definition, Input>(name: string, fields: Omit<Of, "name" | "checker">): Fillable<Of, Input> {
  if (typeof name !== "string" || name === "") throw new TypeError(`A ${fields.kind} needs a name.`);
  const owner = `${fields.kind} "${name}"`;
  const problem = fields.schema !== undefined && schemaProblem(fields.schema, owner);
  if (problem) throw new TypeError(problem);
  // A computed key names the function. Redefining `name` would slow every later read of its fields.
  const fill: object = { [name]: (data: unknown = NO_DATA) => ({ of: fill, data }) }[name] as object;
  return Object.assign(fill, fields, { checker: new Checker(fields.schema, owner) }) as Fillable<Of, Input>;
}

function defineComponent<Data, Input>(
  name: string,
  schema: ZodType<Data, Input> | undefined,
  isRelation: boolean,
): Component<Data, Input> {
  const made = define<ComponentType<Data>, Input>(name, { kind: "component", schema, key: 0, isRelation });
  return Object.assign(made, { key: newKey(made) });
}

/** Data that an entity can have, given by its first values or by a zod schema. With neither, it is a tag. */
export function component<Data = NoData, Input = NoData>(
  name: string,
  schema?: ZodType<Data, Input>,
): Component<Data, Input>;
export function component<Values extends FirstValues>(
  name: string,
  firstValues: Values,
): Component<ValuesLike<Values>, Partial<ValuesLike<Values>>>;
export function component(name: string, data?: ZodType | FirstValues): unknown {
  return defineComponent(name, isFirstValues(data) ? schemaFor(data, `component "${name}"`) : data, false);
}

/** A component whose `to` field holds an entity id, or a list of them, indexed for `world.related`. */
export function relation<Data extends Link, Input>(name: string, schema: ZodType<Data, Input>): Component<Data, Input> {
  return defineComponent(name, schema, true);
}

/** Something that became true. The log holds the last `keep` of each type. */
export function fact<Data = NoData, Input = NoData>(
  name: string,
  schema?: ZodType<Data, Input>,
  { keep = DEFAULT_KEEP }: { keep?: number } = {},
): Fillable<FactType<Data>, Input> {
  if (!(keep >= 0 && Math.floor(keep) === keep)) {
    throw new RangeError(`The keep of fact "${name}" must be a whole number or Infinity, not ${keep}.`);
  }
  return define(name, { kind: "fact", schema, keep });
}

/** News for listeners, sent once the outermost transaction has committed. */
export function event<Data = NoData, Input = NoData>(
  name: string,
  schema?: ZodType<Data, Input>,
): Fillable<EventType<Data>, Input> {
  return define(name, { kind: "event", schema });
}

export function isComponent(value: unknown): value is ComponentType {
  return (value as Definition | undefined)?.kind === "component";
}

export type DataOf<Component> = Component extends ComponentType<infer Data> ? Data : never;
