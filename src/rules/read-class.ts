import { NOTES, type Note, OPTIONS } from "./decorators.ts";
import { LoadError } from "./errors.ts";
import { isDeclaration } from "./hooks.ts";
import type { ModuleClass, ModuleDefinition, RulesetOptions } from "./module.ts";
import { declared } from "./origins.ts";
import { isWording, type RuleDefinition } from "./rule.ts";
import type { Body } from "./table.ts";

interface Member {
  readonly key: string;
  readonly body: unknown;
  readonly notes: readonly Note[];
  readonly isField: boolean;
}

/** Gives a body that runs what `bind` makes of the running engine's instance. */
export type BindLate = (bind: (instance: object) => Body) => Body;

/** For rules that several engines are to share. */
export interface InstanceSource {
  /** Told of each class as it is read. */
  add(module: ModuleClass, instance: object, hasOwnFields: boolean): BindLate;
}

/** The plain module that a decorated class stands for. Each engine gets an instance of its own. */
export function readClass(module: ModuleClass, instances?: InstanceSource): ModuleDefinition {
  const instance = new module();
  const name = (Reflect.getOwnMetadata(OPTIONS, module) as RulesetOptions | undefined)?.name;
  const options: Record<string, object> = { ...Reflect.getMetadata(OPTIONS, module) };
  const fields = fieldsOf(instance);
  const members = [...methodsOf(instance), ...fields];
  const place = (key: string): string => `"${key}" in module "${name ?? module.name}"`;
  // A subclass may switch off one of its base's rules with an undecorated member.
  const isSubclass = Object.getPrototypeOf(module.prototype) !== Object.prototype;
  for (const { key, body, notes } of members) {
    if (isDeclaration(body)) options[body.option] = { ...options[body.option], [key]: body };
    else if (!notes.some(({ define }) => define) && (notes.length > 0 || (key.includes(": ") && !isSubclass)))
      throw new LoadError(`${place(key)} needs @instead, @check, @before, @given, @after or @on.`);
  }
  const rules = members.filter(({ notes }) => notes.length > 0);
  if (fields.some(({ notes }) => notes.length > 0)) rules.sort((one, other) => orderOf(one) - orderOf(other));
  const hasOwnFields = fields.some(({ body, notes }) => notes.length === 0 && !isDeclaration(body));
  const bindLate = instances?.add(module, instance, hasOwnFields);
  return {
    ...options,
    name,
    rules: rules.map((member) => ruleFor(member, bodyOf(member, instance, bindLate), place(member.key))),
  };
}

function bodyOf({ key, body, isField }: Member, instance: object, bindLate: BindLate | undefined): unknown {
  if (typeof body !== "function" || isWording(body) || (isField && !bindLate)) return body;
  // A field's function may have closed over its instance, so each engine's is read from its own.
  const bind = (own: object): Body => (isField ? Reflect.get(own, key) : body.bind(own));
  return declared(bindLate ? bindLate(bind) : bind(instance), body);
}

const orderOf = ({ notes }: Member): number => notes.find(({ define }) => define)?.order ?? 0;

function ruleFor({ key, notes }: Member, body: unknown, place: string): RuleDefinition {
  const [define, second] = notes.flatMap((note) => note.define ?? []) as [Required<Note>["define"], unknown?];
  if (second) {
    const remedy = `Give each rule a method and a label of its own: "${key}: why".`;
    throw new LoadError(`Duplicate rule ${place}. ${remedy}`, define);
  }
  const said = notes.toSorted((one, other) => one.order - other.order).map(({ options }) => options);
  const when = said.flatMap((options) => (options && "when" in options ? [options.when] : []));
  return declared(define(key, body, Object.assign({}, ...said.reverse(), { when })), define);
}

/** In the order of declaration, a base class's first. */
function methodsOf(instance: object): Member[] {
  const methods = new Map<string, Body>();
  const add = (prototype: object | null): void => {
    if (prototype === null || prototype === Object.prototype) return;
    add(Object.getPrototypeOf(prototype));
    for (const key of Object.getOwnPropertyNames(prototype)) {
      const value = Object.getOwnPropertyDescriptor(prototype, key)?.value;
      methods.delete(key);
      if (typeof value === "function") methods.set(key, value);
    }
  };
  add(Object.getPrototypeOf(instance));
  return Array.from(methods, ([key, method]) => ({
    key,
    body: method,
    isField: false,
    notes: Reflect.getOwnMetadata(NOTES, method) ?? [],
  }));
}

function fieldsOf(instance: object): Member[] {
  return Object.entries(instance).map(([key, body]) => {
    const notes: readonly Note[] = Reflect.getMetadata(NOTES, instance, key) ?? [];
    return {
      key,
      body,
      isField: true,
      notes: notes.filter((note) => !("value" in note) || Object.is(note.value, body)),
    };
  });
}
