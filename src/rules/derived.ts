import type { Entity } from "../world/entity.ts";
import { PHASES } from "./dispatch.ts";
import type { Guard } from "./guards.ts";
import type { LoadedModule } from "./module.ts";
import { atoms, holds, matches, needsNamedValue, type Pattern, settle } from "./pattern.ts";
import { possibleMatches } from "./query.ts";
import type { Test } from "./table.ts";
import { current } from "./transactor.ts";

let derivations = 0;

/**
 * Something worked out from the modules alone, such as a grammar. Call the result inside a rule. All the sessions of
 * a game share it, so it must hold no entity and nothing that depends on play: for those, use `perEngine`.
 */
export function derived<Value extends object>(derive: (modules: readonly LoadedModule[]) => Value): () => Value {
  const place = derivations++;
  return () => {
    const { book } = current("Data derived from modules").runtime;
    book.derived[place] ??= derive(book.modules);
    return book.derived[place] as Value;
  };
}

let ownValues = 0;

/** Something that each engine has its own of, such as a cache. It is neither undone nor saved. */
export function perEngine<Value extends object>(make: () => Value): () => Value {
  const place = ownValues++;
  return () => {
    const { own } = current("An engine's own data").runtime;
    own[place] ??= make();
    return own[place] as Value;
  };
}

/** A guard as a function, with its names resolved as the running engine's rules have them. */
export function testFor(guard: Guard, place: string, module?: LoadedModule): (value: unknown) => boolean {
  const pattern = current("A guard").runtime.book.vocabulary.compile(guard, { place, module });
  return (value) => matches(pattern, value);
}

/** Whether a value meets a guard: `meets(thing, "portable")`. */
export function meets(value: unknown, guard: Guard): boolean {
  const { book, ruleId } = current("meets").runtime;
  return testFor(guard, "A call to meets", book.moduleOf(ruleId))(value);
}

/** For each rule that can answer a function, the values that its first guard names, or null if it takes others too. */
export function casesOf(
  name: string,
  arity: number,
): { readonly rule: string | null; readonly values: unknown[] | null }[] {
  const rules = current("casesOf").runtime.book.table(name, arity)?.rules ?? [];
  return rules
    .filter(({ phase }) => PHASES[phase] === "given" || PHASES[phase] === "instead")
    .map(({ id, patterns: [first] }) => ({
      rule: id,
      values:
        first && needsNamedValue(first)
          ? atoms(first).flatMap((tip) => (tip.op === "equals" ? [tip.value] : []))
          : null,
    }));
}

/** Whether a function has any rules, to save asking it about each of many things. */
export const hasRules = (name: string): boolean => current("hasRules").book.has(name);

/** Whether any rule of a function could apply, given this as the argument at that place. */
export function mayApplyTo(name: string, arity: number, at: number, value: unknown): boolean {
  const rules = current("mayApplyTo").runtime.book.table(name, arity)?.rules ?? [];
  return rules.some(({ patterns }) => settle(patterns[at] as Pattern, value) !== false);
}

/** The id of the rule that would run first for these arguments, if any. */
export function firstRule(name: string, ...args: unknown[]): string | null | undefined {
  const { book, store } = current("firstRule").runtime;
  const passes = (left: Test | undefined): boolean =>
    left === undefined ||
    (holds(left.argument < 0 ? left.test(...args) : left.test(args[left.argument])) && passes(left.next));
  let candidate = book.table(name, args.length)?.candidates(args, store);
  while (candidate && !passes(candidate.tests)) candidate = candidate.next;
  return candidate?.id;
}

/** All the entities that a hook of one argument may have a rule for. Nothing, if there could be more than `most`. */
export function subjectsOf(name: string, most: number): readonly Entity[] | undefined {
  const { book, store } = current("subjectsOf").runtime;
  const parts = book.table(name, 1)?.rules.flatMap(({ patterns }) => patterns) ?? [];
  const subjects = possibleMatches(store, { op: "any", label: name, parts });
  return subjects === store.everything || subjects.count > most ? undefined : subjects.list();
}

/** Who is acting, if anyone. */
export function currentActor(): Entity | undefined {
  return current("currentActor").runtime.actor;
}
