import "reflect-metadata/lite";
import { type FactType, isComponent } from "../world/definitions.ts";
import type { Fact } from "../world/facts.ts";
import { isPlainObject } from "../world/json.ts";
import { LoadError } from "./errors.ts";
import type { Guard, Predicate } from "./guards.ts";
import type { Phase, RulePhase } from "./hooks.ts";
import type { ModuleClass, RulesetOptions } from "./module.ts";
import type { MemberGuards } from "./named-types.ts";
import { declared, recording } from "./origins.ts";
import { defineRule, type RuleDefinition, type RuleOptions, rule } from "./rule.ts";
import type { Body } from "./signatures.ts";
import type { Wording } from "./speech.ts";

/** What one decorator says of a member. */
export interface Note {
  /** Decorators are applied to methods before fields, but are made in the order that they are written. */
  readonly order: number;
  readonly define?: (name: string, body: unknown, options: RuleOptions) => RuleDefinition;
  readonly options?: RuleOptions;
  /** Of a field under standard decorators, the value that it was about. A subclass may since have given another. */
  readonly value?: unknown;
}

interface Context<Name> {
  readonly kind: "method" | "field";
  readonly name: Name;
  readonly static: false;
  readonly private: false;
}

type Member<InPhase extends RulePhase, Name, Guards extends Guard[]> = NoInfer<
  Body<InPhase extends Phase ? InPhase : "before", Name, Guards>
>;
type FieldValue<Function> = Function | string | number | boolean | Wording | readonly unknown[];

// Standard decorators and experimental ones are each called in one way for a method, and in another for a field.
interface PositionalDecorator<InPhase extends RulePhase, Guards extends Guard[]> {
  <Name extends string>(method: Member<InPhase, Name, Guards>, context: Context<Name>): void;
  <Name extends string>(
    field: undefined,
    context: Context<Name> & { readonly access: { get(object: never): FieldValue<Member<InPhase, Name, Guards>> } },
  ): void;
  <Name extends string>(target: NoInfer<Record<Name, FieldValue<Member<InPhase, Name, Guards>>>>, name: Name): void;
  <Name extends string>(target: object, name: Name, descriptor: { value?: Member<InPhase, Name, Guards> }): void;
}

interface Decorator<Decorated = (...args: never[]) => unknown> {
  (member: Decorated | undefined, context: Context<string>): void;
  (target: object, name: string, descriptor?: { value?: Decorated }): void;
}

type NamedDecorator<Target, Where> = (target: Target, context: Where, descriptor?: unknown) => void;

/** The named form is both first and last, since tsc explains a mistake by the last and then carries on with the first. */
interface PhaseDecoratorFactory<InPhase extends RulePhase> {
  <Target, const Where>(guards: NoInfer<MemberGuards<InPhase, Target, Where>>): NamedDecorator<Target, Where>;
  <const Guards extends Guard[]>(...guards: Guards): PositionalDecorator<InPhase, Guards>;
  <Target, const Where>(guards: NoInfer<MemberGuards<InPhase, Target, Where>>): NamedDecorator<Target, Where>;
}

export const NOTES = "rulewright:rule";
export const OPTIONS = "rulewright:ruleset";

let notesMade = 0;

function noting(said: Omit<Note, "order">): Decorator<unknown> {
  const note = { order: notesMade++, ...said };
  const add = (one: Note, owner: object, field?: string): void =>
    Reflect.defineMetadata(
      NOTES,
      [...(Reflect.getOwnMetadata(NOTES, owner, field as string) ?? []), one],
      owner,
      field as string,
    );

  return (subject: unknown, context: string | DecoratorContext | Context<string>, descriptor?: { value?: unknown }) => {
    const isStandard = typeof context === "object";
    const name = String(isStandard ? context.name : context);
    const method = isStandard ? context.kind === "method" && subject : descriptor?.value;
    const isField = isStandard ? context.kind === "field" : descriptor === undefined;
    const isOfInstance = isStandard
      ? context.kind !== "class" && !context.static && !context.private
      : typeof subject !== "function";
    if (!isOfInstance || (!isField && typeof method !== "function"))
      throw new LoadError(`"${name}" cannot be a rule. A rule is a method or a field, neither static nor #private.`);
    if (!isField) return add(note, method as object);
    if (!isStandard) return add(note, subject as object, name);
    return function (this: object, value: unknown): unknown {
      // Rules are read from a class's first instance alone.
      if (!recording.isPaused) add({ value, ...note }, this, name);
      return value;
    };
  };
}

const defining = (define: Note["define"] & object): Decorator<unknown> => noting({ define: declared(define) });

function inPhase<InPhase extends RulePhase>(phase: InPhase): PhaseDecoratorFactory<InPhase> {
  return ((...guards: unknown[]) => {
    if (isBare(guards)) throw new LoadError(`@${phase} needs its parentheses: @${phase}({}) for no guards.`);
    const written = guards.length === 1 && isPlainObject(guards[0]) ? guards[0] : guards;
    return defining((name, body, options) => defineRule(phase, name, written, body, options));
  }) as PhaseDecoratorFactory<InPhase>;
}

/** Whether these are a decorator's own arguments. Without a type checker, a bare `@given` would lose its rule. */
function isBare([subject, context]: readonly unknown[]): boolean {
  if (isPlainObject(context)) return context.kind === "method" || context.kind === "field";
  return typeof context === "string" && typeof subject === "object" && Object.hasOwn(subject ?? {}, "constructor");
}

/** Runs ahead of all else in an action, even reach. What it does stands even if the action is then refused. */
export const beforehand: PhaseDecoratorFactory<"beforehand"> = inPhase("beforehand");
/** Runs ahead of the checks, and replaces the whole dispatch. */
export const instead: PhaseDecoratorFactory<"instead"> = inPhase("instead");
/** May object. If it returns nothing, the other checks have their say. */
export const check: PhaseDecoratorFactory<"check"> = inPhase("check");
/** Runs once the checks agree. End it with `return next()`. */
export const before: PhaseDecoratorFactory<"before"> = inPhase("before");
/** Does the work, and gives the result. */
export const given: PhaseDecoratorFactory<"given"> = inPhase("given");
/** Runs last. End it with `return next()`. */
export const after: PhaseDecoratorFactory<"after"> = inPhase("after");

/** Reacts to each fact of this type, inside the transaction that recorded it. */
export function on<Data>(fact: FactType<Data>): Decorator<(fact: Fact<Data>) => unknown> {
  return defining((name, body, options) => rule.on(name, fact, body as (fact: Fact<Data>) => unknown, options));
}

/** Adds a condition over all the arguments. Several are tried from the top down. */
export const when = (condition: Predicate): Decorator => noting({ options: { when: condition } });

/** Higher runs first. The default is 0. */
export const priority = (level: number): Decorator => noting({ options: { priority: level } });

/** Takes the place of a named rule of a required module. */
export const replaces = (ruleName: string): Decorator => noting({ options: { replaces: ruleName } });

/** Marks a check or an instead that depends only on what the actor knows, so that lists of actions may use it. */
export const evident = (): Decorator => noting({ options: { evident: true } });

/** By component, the name of the first class to list it, whether or not a game loads that class. */
export const firstListers = new WeakMap<object, string | undefined>();

export function ruleset(options: RulesetOptions = {}): (module: ModuleClass, context?: unknown) => void {
  // A malformed list is left for loading to explain.
  for (const one of [options.components].flat())
    if (isComponent(one) && !firstListers.has(one)) firstListers.set(one, options.name);
  return (module) => Reflect.defineMetadata(OPTIONS, options, module);
}
