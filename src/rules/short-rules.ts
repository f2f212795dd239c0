// Turns a rule with named guards, or with a template or a constant for its body, into ordinary records.

import { isComponent } from "../world/definitions.ts";
import { flatMap } from "../world/flat-map.ts";
import { didYouMean } from "../world/suggest.ts";
import { LoadError } from "./errors.ts";
import { a, absent, any, anything, Blend, equals, type Guard, isHandle, type Predicate, whensIn } from "./guards.ts";
import type { Form, ParamKind, Signature, Speak } from "./hooks.ts";
import type { LoadedModule } from "./module.ts";
import { declared } from "./origins.ts";
import { isWording, type RuleDefinition, type ShortForm } from "./rule.ts";
import { functionName } from "./rule-order.ts";
import type { SignatureBook } from "./signature-book.ts";
import { plainBody } from "./table.ts";

type Slots = Record<string, unknown>;

/** Where a name finds its value: an argument, or an item of one. */
interface Place {
  readonly name: string;
  readonly at: number;
  readonly item?: number;
  readonly kind: string;
}

/** The guards of one record, and the forms of that arity that it is for. */
interface Match {
  readonly guards: Guard[];
  readonly forms: Form[];
}

export const beforehandOf = (name: string): string => `beforehand ${name}`;

const listOf = (names: readonly string[]): string => [...new Set(names)].join(", ") || "nothing";

export class ShortRules {
  constructor(
    private readonly book: SignatureBook,
    private readonly module: LoadedModule,
    private readonly speak: Speak | undefined,
  ) {}

  /** A rule has a record for each function that it names, and for each number of arguments that fits. */
  recordsOf(rule: RuleDefinition): RuleDefinition[] {
    const short = rule?.short;
    if (short === undefined || typeof rule.name !== "string") return [rule];
    const records: RuleDefinition[] = [];
    LoadError.about(rule, () => {
      const { when: own, ...named } = short.named ?? {};
      const when = [...whensIn(own as Predicate | undefined), ...whensIn(rule.when)];
      for (const name of functionName(rule).split(/ *, */)) {
        const signatures = this.book.seenFrom(this.module, name);
        if (signatures.length === 0 && (short.named || typeof short.body === "string")) this.#refuseName(rule, name);
        const matches = short.named ? this.#matches(rule, name, signatures, named) : [positional(rule, signatures)];
        for (const { guards, forms } of matches) {
          const { body, wording } = this.#bodyFor(rule, short, signatures, forms, named);
          const record = {
            function: short.phase === "beforehand" ? beforehandOf(name) : name,
            phase: short.phase,
            isFirst: records.length === 0,
            isNamed: short.named !== undefined,
            written: short.body,
            wording,
          };
          records.push(declared(Object.assign({}, rule, { guards, body, when, short: undefined, record }), rule));
        }
      }
    });
    return records;
  }

  #fail({ name }: RuleDefinition, problem: string): never {
    throw new LoadError(`The rule "${name}" in module "${this.module.name}" ${problem}`);
  }

  #refuseName(rule: RuleDefinition, name: string): never {
    const hint = didYouMean(name, this.book.names) || ` Declare it in the class: ${name} = verb(...), or hook(...).`;
    return this.#fail(rule, `is for "${name}", but no verb or hook has that name.${hint}`);
  }

  #placesIn(form: Form): Place[] {
    const places: Place[] = [];
    form.forEach(({ name, kind }, at) => {
      places.push({ name, at, kind });
      this.book.kind(kind).items?.forEach((name, item) => void places.push({ name, at, item, kind: "entity?" }));
    });
    return places;
  }

  #matches(rule: RuleDefinition, name: string, signatures: readonly Signature[], named: Slots): Match[] {
    const forms =
      signatures.findLast(({ ruleForms }) => ruleForms)?.ruleForms ?? flatMap(signatures, (one) => one.forms);
    for (const [key, guard] of Object.entries(named)) {
      const known = flatMap(forms, (form) => this.#placesIn(form)).map((place) => place.name);
      if (!known.includes(key)) {
        const hint = didYouMean(key, [...known, "when"]);
        this.#fail(rule, `has a guard on "${key}", but "${name}" has ${listOf(known)}.${hint}`);
      }
      if (guard === undefined) this.#fail(rule, `has an undefined guard on "${key}". Is it declared further down?`);
    }
    const byArity = new Map<number, Match>();
    for (const form of forms) {
      const guards = this.#guardsFor(form, named, signatures[0]?.isVerb === true);
      if (guards === undefined) continue;
      const match = byArity.get(form.length) ?? { guards, forms: [] };
      byArity.set(form.length, match);
      // With a record each, a rule could run twice in one dispatch.
      for (const [at, { name, kind }] of form.entries()) {
        const isNew = match.forms.every((other) => other[at]?.kind !== kind || other[at].name !== name);
        if (isNew && match.forms.length > 0) match.guards[at] = any(match.guards[at] as Guard, guards[at] as Guard);
      }
      match.forms.push(form);
    }
    if (byArity.size === 0) this.#fail(rule, `can never run: no form of "${name}" fits all its guards.`);
    return [...byArity.values()];
  }

  /** Nothing, if the form lacks what a guard is about. */
  #guardsFor(form: Form, named: Slots, isVerb: boolean): Guard[] | undefined {
    const parts = form.map((): Guard[] => []);
    for (const [key, written] of Object.entries(named)) {
      const place = this.#placesIn(form).find(({ name }) => name === key);
      const isOptional = place?.kind.endsWith("?");
      if (written === absent && place === undefined) continue;
      if (place === undefined || (written === absent && !isOptional)) return undefined;
      const kind = this.book.kind(place.kind);
      const own = written === absent ? "undefined" : guardOf(written, kind);
      const needsKind = (isVerb || isOptional) && written !== absent && !ensuresKind(own);
      const guard = needsKind ? (own === anything ? kind.guard : a(kind.guard, own)) : own;
      parts[place.at]?.push(place.item === undefined ? guard : new Blend("item", [guard, place.item, key]));
    }
    // Another module may give a verb other sorts of noun, which this rule was not written for.
    return form.map(({ kind }, at) => {
      const [first = isVerb ? this.book.guardFor(kind) : anything, ...rest] = parts[at] ?? [];
      return rest.length > 0 ? a(first, ...rest) : first;
    });
  }

  #bodyFor(
    rule: RuleDefinition,
    { phase, body }: ShortForm,
    signatures: readonly Signature[],
    forms: readonly Form[],
    named: Slots,
  ): Pick<RuleDefinition, "body"> & Pick<Required<RuleDefinition>["record"], "wording"> {
    if (body === undefined) this.#fail(rule, "has no body. Give it a function, a template or a value.");
    if (typeof body !== "string" && !isWording(body)) {
      return { body: typeof body === "function" ? (body as RuleDefinition["body"]) : giving(body), wording: undefined };
    }
    const signature = signatures.at(-1) ?? this.#refuseName(rule, functionName(rule));
    if (this.speak === undefined) this.#fail(rule, "is a template, which needs the Story module.");
    const run = this.speak(body, phase, signature) ?? this.#fail(rule, `is text, but must give ${signature.result}.`);
    const all = flatMap(forms, (form) => this.#placesIn(form));
    const places = all.filter((place, at) => all.findIndex(({ name }) => name === place.name) === at);
    const isSure = ({ name, kind }: Place): boolean =>
      named[name] === undefined ? !kind.endsWith("?") : named[name] !== absent;
    const maybe = flatMap(allForms(signatures), (form) => form.map(({ name }) => name));
    const lacking = maybe.filter((name) => !places.some((place) => place.name === name));
    return {
      body: (...args: unknown[]) => {
        const slots: Slots = {};
        for (const { name, at, item } of places)
          slots[name] = item === undefined ? args[at] : (args[at] as unknown[])[item];
        for (const name of lacking) slots[name] = undefined;
        return run(slots);
      },
      wording: isWording(body)
        ? undefined
        : {
            template: body,
            sure: places.filter(isSure).map(({ name }) => name),
            maybe: [...maybe, ...places.map(({ name }) => name)],
          },
    };
  }
}

/** An object may be a verdict or a promise, which the dispatch has to act on. */
const giving = (value: unknown) => (typeof value === "object" ? () => value : plainBody(() => value));

const allForms = (signatures: readonly Signature[]): Form[] =>
  flatMap(signatures, (one) => [...one.forms, ...(one.ruleForms ?? [])]);

function positional({ guards }: RuleDefinition, signatures: readonly Signature[]): Match {
  return { guards: [...guards], forms: allForms(signatures).filter(({ length }) => length === guards.length) };
}

const ensuresKind = (guard: Guard): boolean =>
  isComponent(guard) ||
  isHandle(guard) ||
  (guard instanceof Blend &&
    (["is", "equals", "has"].includes(guard.operator) ||
      (guard.operator === "any" && (guard.operands as Guard[]).every(ensuresKind))));

/** For an entity or a list, a string is a guard's name. For anything else it is a value, as a number is. */
function guardOf(written: unknown, kind: ParamKind): Guard {
  const each = (guards: readonly unknown[]): Guard[] => guards.map((one) => guardOf(one, kind));
  if (Array.isArray(written)) return any(...each(written));
  if (written instanceof Blend && ["a", "any", "non"].includes(written.operator)) {
    const operands = each(written.operands);
    return operands.every((one, at) => one === written.operands[at]) ? written : new Blend(written.operator, operands);
  }
  if (typeof written === "number" || typeof written === "boolean") return equals(written);
  if (typeof written !== "string" || ["entity", "array", "object"].includes(kind.guard as string))
    return written as Guard;
  return kind.forString?.(written) ?? equals(written);
}
