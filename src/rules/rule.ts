import type { FactType } from "../world/definitions.ts";
import type { Fact } from "../world/facts.ts";
import { anything, type Guard, type Predicate } from "./guards.ts";
import { declared } from "./origins.ts";
import type { Body, Phase } from "./signatures.ts";

export interface RuleOptions {
  /** Conditions over all the arguments. */
  readonly when?: Predicate | readonly Predicate[];
  readonly priority?: number;
  /** The name of a rule, in a required module, whose place this one takes. */
  readonly replaces?: string;
  /** It depends only on what the actor knows, so lists of actions may use it. */
  readonly evident?: boolean;
}

/** A rule as its author wrote it. */
export interface RuleDefinition extends RuleOptions {
  readonly phase: Phase | "on";
  /** The function's name, then optionally ": " and a label. */
  readonly name: string;
  readonly guards: readonly Guard[];
  readonly body: (...args: never[]) => unknown;
  readonly fact?: FactType;
  /** @internal Gives what is to run in place of each of its function guards and conditions. */
  readonly wrapTest?: (test: Predicate) => Predicate;
}

type Define<InPhase extends Phase> = <Name extends string, const Guards extends readonly Guard[]>(
  name: Name,
  guards: Guards,
  body: NoInfer<Body<InPhase, Name, Guards["length"]>>,
  options?: RuleOptions,
) => RuleDefinition;

function definer<InPhase extends Phase>(phase: InPhase): Define<InPhase> {
  // Adding to a spread would give each rule a shape of its own, which slows all that reads them.
  return (name, guards, body, options) =>
    declared(Object.assign({}, options, { phase, name, guards, body: body as RuleDefinition["body"] }));
}

/** The plain-function form of the decorators, for the `rules` of a module that is an object. */
export const rule = {
  instead: definer("instead"),
  check: definer("check"),
  before: definer("before"),
  given: definer("given"),
  after: definer("after"),
  on<Data>(
    name: string,
    fact: FactType<Data>,
    body: (fact: Fact<Data>) => unknown,
    options?: RuleOptions,
  ): RuleDefinition {
    return declared({ ...options, phase: "on", name, guards: [anything], body, fact });
  },
};
