import "reflect-metadata/lite";
import type { FactType } from "../world/definitions.ts";
import type { Fact } from "../world/facts.ts";
import { isPlainObject } from "../world/json.ts";
import { LoadError } from "./errors.ts";
import type { Guard, Predicate } from "./guards.ts";
import type { ModuleClass, ModuleDefinition, RulesetOptions } from "./module.ts";
import { declared } from "./origins.ts";
import { type RuleDefinition, type RuleOptions, rule } from "./rule.ts";
import type { Body, Phase } from "./signatures.ts";

type Method = (...args: never[]) => unknown;
type Define = (name: string, body: Method, options: RuleOptions) => RuleDefinition;

/** What the decorators have noted on one method. */
interface MethodMetadata {
  readonly defines: Define[];
  readonly options: { when: Predicate[]; priority?: number; replaces?: string; evident?: boolean };
}

interface Context<Name> {
  readonly kind: "method";
  readonly name: Name;
  readonly static: false;
  readonly private: false;
}

// Each has two signatures: the standard one, then that of experimentalDecorators.
interface PhaseDecorator<InPhase extends Phase, Arity> {
  <Name extends string>(method: NoInfer<Body<InPhase, Name, Arity>>, context: Context<Name>): void;
  <Name extends string>(target: object, name: Name, descriptor: { value?: NoInfer<Body<InPhase, Name, Arity>> }): void;
}

interface Decorator<Decorated = Method> {
  (method: Decorated, context: Context<string>): void;
  (target: object, name: string, descriptor: { value?: Decorated }): void;
}

type PhaseDecoratorFactory<InPhase extends Phase> = <Guards extends Guard[]>(
  ...guards: Guards
) => PhaseDecorator<InPhase, Guards["length"]>;

const NOTES = "rulewright:rule";
const OPTIONS = "rulewright:ruleset";

function noting(note: (notes: MethodMetadata) => unknown): Decorator<unknown> {
  return (subject: unknown, context: string | DecoratorContext | Context<string>, descriptor?: { value?: unknown }) => {
    const isStandard = typeof context === "object";
    const method = isStandard ? subject : descriptor?.value;
    const isInstanceMethod = isStandard
      ? context.kind === "method" && !context.static && !context.private
      : typeof subject !== "function";
    if (typeof method !== "function" || !isInstanceMethod) {
      const name = String(isStandard ? context.name : context);
      throw new LoadError(`"${name}" cannot be a rule. A rule is a method, neither static nor #private.`);
    }
    const notes: MethodMetadata = Reflect.getOwnMetadata(NOTES, method) ?? { defines: [], options: { when: [] } };
    note(notes);
    Reflect.defineMetadata(NOTES, notes, method);
  };
}

function defining(define: Define): Decorator<unknown> {
  declared(define);
  return noting(({ defines }) => defines.push(define));
}

function inPhase<InPhase extends Phase>(phase: InPhase): PhaseDecoratorFactory<InPhase> {
  return (...guards) => {
    if (isDecoratorArgument(guards.at(-1)))
      throw new LoadError(`@${phase} needs its parentheses: @${phase}(...guards).`);
    return defining((name, body, options) => rule[phase as "after"](name, guards, body, options));
  };
}

/** A method's context or descriptor. Without a type checker, a bare `@given` would silently lose its rule. */
function isDecoratorArgument(value: unknown): boolean {
  return isPlainObject(value) && (value.kind === "method" || typeof value.value === "function");
}

/** Runs ahead of the checks, and replaces the whole dispatch. */
export const instead: PhaseDecoratorFactory<"instead"> = inPhase("instead");
/** May object. With no objection it returns `pass`, which leaves other checks their say. */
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
export function when(condition: Predicate): Decorator {
  return noting(({ options }) => options.when.unshift(condition));
}

/** Higher runs first. The default is 0. */
export function priority(level: number): Decorator {
  return noting(({ options }) => Object.assign(options, { priority: level }));
}

/** Takes the place of a named rule of a required module. */
export function replaces(ruleName: string): Decorator {
  return noting(({ options }) => Object.assign(options, { replaces: ruleName }));
}

/** Marks a check or an instead that depends only on what the actor knows, so that lists of actions may use it. */
export function evident(): Decorator {
  return noting(({ options }) => Object.assign(options, { evident: true }));
}

export function ruleset(options: RulesetOptions = {}): (module: ModuleClass, context?: unknown) => void {
  return (module) => Reflect.defineMetadata(OPTIONS, options, module);
}

/** The plain module that a decorated class stands for. Each engine gets an instance of its own. */
export function readClass(module: ModuleClass): ModuleDefinition {
  const instance = new module();
  const name = (Reflect.getOwnMetadata(OPTIONS, module) as RulesetOptions | undefined)?.name;
  const rules: RuleDefinition[] = [];
  const place = (key: string): string => `"${key}" in module "${name ?? module.name}"`;
  methodsOf(module.prototype).forEach((method, key) => {
    const notes: MethodMetadata | undefined = Reflect.getOwnMetadata(NOTES, method);
    if (notes === undefined) return;
    const { defines, options } = notes;
    const define = defines[0];
    if (define === undefined)
      throw new LoadError(`${place(key)} needs @instead, @check, @before, @given, @after or @on.`);
    if (defines.length > 1) {
      throw new LoadError(
        `Duplicate rule ${place(key)}. Give each rule a method and a label of its own: "${key}: why".`,
      );
    }
    rules.push(declared(define(key, declared(method.bind(instance), method), options), define));
  });
  return { ...Reflect.getMetadata(OPTIONS, module), name, rules };
}

/** In the order of declaration, a base class's first. */
function methodsOf(prototype: object | null): Map<string, Method> {
  if (prototype === null || prototype === Object.prototype) return new Map();
  const methods = methodsOf(Object.getPrototypeOf(prototype));
  for (const key of Object.getOwnPropertyNames(prototype)) {
    const value = Object.getOwnPropertyDescriptor(prototype, key)?.value;
    methods.delete(key);
    if (typeof value === "function") methods.set(key, value);
  }
  return methods;
}
