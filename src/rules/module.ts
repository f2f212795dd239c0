import type { ComponentType, FactType } from "../world/definitions.ts";
import type { Amendment, AnyChanceTable } from "./chance-table.ts";
import type { Guard, Predicate } from "./guards.ts";
import type { ParamKind, Signature, Speak } from "./hooks.ts";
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
  /** The functions that it declares. A class can give each as a field instead. */
  readonly hooks?: Readonly<Record<string, Signature>>;
  /** Further kinds of parameter, by name. */
  readonly kinds?: Readonly<Record<string, ParamKind>>;
  /** For a library with options of its own: it is given each module as that loads, and may turn them into rules. */
  readonly expand?: Expansion | undefined;
  /** @internal */
  readonly speak?: Speak;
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
  /** By a verb's first word or a response's id, the module to go by when unrelated ones both claim it. */
  readonly prefer?: Readonly<Record<string, string>>;
  /** @internal Any module may reword what this one has, without requiring it. */
  readonly isFallback?: boolean;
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

export type Expansion = (
  definition: ModuleDefinition,
  moduleName: string,
  modules: readonly LoadedModule[],
) => ModuleDefinition;
