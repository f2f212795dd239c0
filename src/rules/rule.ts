import type { FactType } from "../world/definitions.ts";
import type { Fact } from "../world/facts.ts";
import { isPlainObject } from "../world/json.ts";
import { anything, type Guard, type Predicate } from "./guards.ts";
import type { Phase, RulePhase } from "./hooks.ts";
import type { NamedBody, NamedGuards } from "./named-types.ts";
import { declared } from "./origins.ts";
import type { Body } from "./signatures.ts";
import type { Wording } from "./speech.ts";

export interface RuleOptions {
  /** Conditions over all the arguments. */
  readonly when?: Predicate | readonly Predicate[];
  readonly priority?: number;
  /** The name of a rule, in a required module, whose place this one takes. */
  readonly replaces?: string;
  /** It depends only on what the actor knows, so lists of actions may use it. */
  readonly evident?: boolean;
}

/** The parts of a rule that mean something only once the hooks and verbs are known. See short-rules.ts. */
export interface ShortForm {
  readonly phase: RulePhase;
  readonly named: Readonly<Record<string, unknown>> | undefined;
  /** A function, a template or a constant. */
  readonly body: unknown;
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
  /** @internal */
  readonly short?: ShortForm | undefined;
  /** @internal Set on each record that a short rule has become. */
  readonly record?: {
    readonly function: string;
    /** What a template does goes by this. */
    readonly phase: RulePhase;
    /** False for all but the first record of one rule. */
    readonly isFirst: boolean;
    readonly isNamed: boolean;
    /** Its body as written. */
    readonly written: unknown;
    /** For a rule that is a template: the slots that it is sure to have, and those that it may have. */
    readonly wording: { readonly template: string; readonly sure: string[]; readonly maybe: string[] } | undefined;
  };
}

/** A response, or a message that was made with `text`. */
export const isWording = (body: unknown): body is Wording =>
  typeof body === "function" && ("template" in body || "prose" in body);

export function defineRule(
  phase: RulePhase,
  name: string,
  guards: unknown,
  body: unknown,
  options?: RuleOptions,
): RuleDefinition {
  const named = isPlainObject(guards) ? guards : undefined;
  const isFunction = typeof body === "function" && !isWording(body);
  const isShort = named !== undefined || phase === "beforehand" || (!isFunction && body !== undefined);
  // Adding to a spread would give each rule a shape of its own, which slows all that reads them.
  return Object.assign({}, options, {
    phase: phase === "beforehand" ? "given" : phase,
    name,
    guards: (named ? [] : guards) as Guard[],
    body: body as RuleDefinition["body"],
    short: isShort ? { phase, named, body } : undefined,
  });
}

interface Define<InPhase extends RulePhase> {
  <Name extends string, const Guards extends readonly Guard[]>(
    name: Name,
    guards: Guards,
    body: NoInfer<Body<InPhase extends Phase ? InPhase : "before", Name, Guards>>,
    options?: RuleOptions,
  ): RuleDefinition;
  <Name extends string>(
    name: Name,
    guards: NoInfer<NamedGuards<Name>>,
    body: NoInfer<NamedBody<InPhase, Name>>,
    options?: RuleOptions,
  ): RuleDefinition;
}

function definer<InPhase extends RulePhase>(phase: InPhase): Define<InPhase> {
  return (name: string, guards: unknown, body: unknown, options?: RuleOptions) =>
    declared(defineRule(phase, name, guards, body, options));
}

/** The plain-function form of the decorators, for the `rules` of a module that is an object. */
export const rule = {
  beforehand: definer("beforehand"),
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
