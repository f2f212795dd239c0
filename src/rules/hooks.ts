// A hook is a dispatched function that has declared its parameters, so that rules can name them and be checked.
import type { Entity } from "../world/entity.ts";
import { LoadError } from "./errors.ts";
import type { Guard } from "./guards.ts";
import { declared } from "./origins.ts";
import type { Speech, Wording } from "./speech.ts";

export type Phase = "instead" | "check" | "before" | "given" | "after";
export type RulePhase = Phase | "beforehand";

/**
 * The type of each kind of parameter or result. Merge into it to add your own. A kind that begins with a capital needs
 * nothing more, and one that does not is also listed in a module's `kinds`.
 */
export interface KindTypes {
  entity: Entity;
  string: string;
  number: number;
  integer: number;
  boolean: boolean;
  unknown: unknown;
  // biome-ignore lint/suspicious/noConfusingVoidType: it is the result of a hook that gives nothing
  void: void;
  Speech: Speech;
}

/** What the engine knows of a kind of parameter. */
export interface ParamKind {
  /** What every value of this kind meets. */
  readonly guard: Guard;
  /** The guard that a string stands for, if not that very string. */
  readonly forString?: (written: string) => Guard;
  /** For a list of entities, names for the first few. */
  readonly items?: readonly string[];
  /** Every value that there is, so that a misspelt one is caught. It is called once the world is built. */
  readonly known?: () => Iterable<string>;
  /** A sentence for a value that is not known, if there is something better to say than the nearest spelling. */
  readonly explain?: (wrong: string) => string;
}

export interface Param {
  readonly name: string;
  /** As written: "entity", "entity?" or "entity[]". */
  readonly kind: string;
}

export type Form = readonly Param[];

/** Keeps a declaration's type where the types of rules can find it. */
export declare const TYPES: unique symbol;

export interface Signature<Forms = unknown, Result = unknown> {
  /** The module option that a class's field of this sort is added to. */
  readonly option: string;
  /** A verb has one for each way that it can be typed. */
  readonly forms: readonly Form[];
  /** The forms that rules with named guards are for, if not all. */
  readonly ruleForms?: readonly Form[] | undefined;
  readonly result: string;
  readonly isVerb: boolean;
  /** Whether every given runs, and not only the first. */
  readonly isStacked: boolean;
  readonly [TYPES]?: { readonly forms: Forms; readonly result: Result };
}

/** Gives what a rule does whose body is a template, or nothing if such a rule can mean nothing there. */
export type Speak = (
  wording: string | Wording,
  phase: RulePhase,
  signature: Signature,
) => ((slots: Record<string, unknown>) => unknown) | undefined;

export type ParamsIn<Written> = Written extends `${infer Name}: ${infer Kind}, ${infer Rest}`
  ? [[Name, Kind], ...ParamsIn<Rest>]
  : Written extends `${infer Name}: ${infer Kind}`
    ? [[Name, Kind]]
    : [];

export type Hook<Written> = { readonly isVerb: false } & (Written extends `${infer Params}-> ${infer Result}`
  ? Signature<ParamsIn<Params extends `${infer Trimmed} ` ? Trimmed : Params>, Result>
  : Signature<ParamsIn<Written>, "void">);

export function readForm(written: string): Form {
  return (written === "" ? [] : written.split(", ")).map((param) => {
    const [, name, kind] = /^(\w+): (\w+(?:\[\])?\??)$/.exec(param) ?? [];
    if (name && kind && name !== "when") return { name, kind };
    throw new LoadError(`"${param}" is no parameter. Write them as "thing: entity, count: number -> boolean".`);
  });
}

function declare<Written extends string>(written: Written, isStacked: boolean): Hook<Written> {
  const [params = "", result = "void"] = written.split(/ ?-> /);
  return declared({ option: "hooks", forms: [readForm(params)], result, isVerb: false, isStacked }) as never;
}

/** Declares a function for rules to answer: `floats = hook("thing: entity -> boolean")`. */
export function hook<const Written extends string = "">(signature = "" as Written): Hook<Written> {
  return declare(signature, false);
}

/** As `hook`, for one that is run with `stack`, so that every given has its turn. */
export function stackedHook<const Written extends string = "">(signature = "" as Written): Hook<Written> {
  return declare(signature, true);
}

/** Whether a class's field declares a hook or a verb. */
export const isDeclaration = (value: unknown): value is { readonly option: string } =>
  typeof value === "object" && value !== null && "option" in value && "isVerb" in value;
