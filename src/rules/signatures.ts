import type { Verdict } from "./verdict.ts";

/**
 * The signatures of dispatched functions. Merge into it, and calls and rules are checked against them:
 *
 *     declare module "rulewright" {
 *       interface Signatures { weigh(thing: Entity): number }
 *     }
 */
// biome-ignore lint/suspicious/noEmptyInterface: filled by declaration merging
export interface Signatures {}

export type Phase = "instead" | "check" | "before" | "given" | "after";

export type ArgumentsOf<Name> = Name extends keyof Signatures ? Parameters<Signatures[Name]> : unknown[];
export type ResultOf<Name> = Name extends keyof Signatures ? ReturnType<Signatures[Name]> : unknown;

/** A function's name: any string, with the declared ones offered as completions. */
export type FunctionName = keyof Signatures | (string & {});

type Unlabelled<Name> = Name extends `${infer Function}: ${string}` ? Function : Name;

type WithLength<Args extends unknown[], Length> = Args extends unknown
  ? Length extends Args["length"]
    ? Args
    : never
  : never;

type Returned<InPhase extends Phase, Result> = InPhase extends "check"
  ? boolean | Verdict
  : InPhase extends "given" | "instead"
    ? Result | Verdict
    : unknown;

/** Compared as a method is, so that a rule may take the narrower types that its guards ensure. */
type Narrowable<Args extends unknown[], Result> = { rule(...args: Args): Result }["rule"];

/** The type that a rule's body must have. */
export type Body<InPhase extends Phase, Name, Arity> =
  Unlabelled<Name> extends infer Function extends keyof Signatures
    ? [WithLength<ArgumentsOf<Function>, Arity>] extends [never]
      ? "a rule with one guard for each declared argument"
      : Narrowable<WithLength<ArgumentsOf<Function>, Arity>, Returned<InPhase, ResultOf<Function>>>
    : (...args: never[]) => Returned<InPhase, unknown>;
