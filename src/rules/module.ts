import type { ComponentType, FactType } from "../world/definitions.ts";
import type { Amendment, AnyChanceTable } from "./chance-table.ts";
import type { Guard, Predicate } from "./guards.ts";
import type { RuleDefinition } from "./rule.ts";

/** Moves a named rule among the others of its function and phase. */
export type Reordering = { readonly rule: string } & (
  | { readonly before: string }
  | { readonly after: string }
  | { readonly to: "first" | "last" }
);

/** What a module says of itself. Higher layers merge in fields of their own, and read them from `engine.modules`. */
export interface RulesetOptions {
  /** Begins the id of each of its rules. A class's own name is the default. */
  readonly name?: string;
  /** Loaded first, and once. Only their rules and predicates may be changed by this module. */
  readonly requires?: readonly Module[];
  readonly components?: readonly ComponentType[];
  readonly facts?: readonly FactType[];
  readonly predicates?: Readonly<Record<string, Guard>>;
  /** Its chance tables, and its amendments to those of earlier modules. */
  readonly chances?: readonly (AnyChanceTable | Amendment)[];
  /** The names of rules to take out. */
  readonly remove?: readonly string[];
  /** Rules to pass over whenever `when` holds of their arguments. */
  readonly disable?: readonly { readonly rule: string; readonly when: Predicate }[];
  readonly reorder?: readonly Reordering[];
}

/** A module in the plain-function form. */
export interface ModuleDefinition extends RulesetOptions {
  readonly rules?: readonly RuleDefinition[];
}

export type ModuleClass = new () => object;
export type Module = ModuleClass | ModuleDefinition;

export interface LoadedModule {
  readonly name: string;
  readonly definition: ModuleDefinition;
  /** Those that it names in `requires`. */
  readonly direct: readonly LoadedModule[];
  /** All that it requires, directly or not. */
  readonly required: ReadonlySet<LoadedModule>;
}

/** Lets a higher layer turn options of its own into rules, as each module loads. */
export type Expansion = (definition: ModuleDefinition, moduleName: string) => ModuleDefinition;
