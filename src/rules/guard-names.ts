import { type ComponentType, type Definition, type FactType, isComponent } from "../world/definitions.ts";
import { Entity } from "../world/entity.ts";
import { isPlainObject, sameValue } from "../world/json.ts";
import type { Kind } from "../world/shape.ts";
import { didYouMean } from "../world/suggest.ts";
import { LoadError } from "./errors.ts";
import { Blend, type Guard, type Predicate } from "./guards.ts";
import type { LoadedModule } from "./module.ts";
import type { Pattern } from "./pattern.ts";
import { show } from "./show.ts";

interface Binding {
  readonly name: string;
  readonly guard: Guard;
  /** The modules that bind the name to this very guard. */
  readonly modules: LoadedModule[];
  /** The binding that this one overrides, which is what the name means inside it. */
  readonly earlier: Binding | undefined;
  pattern?: Pattern;
}

const ofKind = (label: string, ...kinds: Kind[]): [string, Pattern] => [label, { op: "kind", label, kinds }];

function isEmpty(value: unknown): boolean {
  if (typeof value === "string" || Array.isArray(value)) return value.length === 0;
  return isPlainObject(value) && Object.keys(value).length === 0;
}

const BUILT_IN = new Map<string, Pattern>([
  ...(["entity", "string", "integer", "boolean", "array", "object", "function", "undefined"] as const).map((kind) =>
    ofKind(kind, kind),
  ),
  ofKind("number", "integer", "fraction"),
  ["empty", { op: "test", label: "empty", test: isEmpty }],
]);

/** What each name means once every module is loaded. It turns guards into patterns. */
export class Vocabulary {
  readonly components = new Map<string, ComponentType>();
  readonly facts = new Map<string, FactType>();
  readonly #owners = new Map<Definition, string>();
  readonly #predicates = new Map<string, Binding>();

  constructor(modules: readonly LoadedModule[]) {
    for (const module of modules) this.#learn(module);
    for (const binding of this.#predicates.values()) {
      refuseRivals(binding);
      this.#expand(binding, []);
    }
  }

  /** `place` begins any error: `Rule "doors/open"`. */
  compile(guard: unknown, place: string, within: readonly Binding[] = []): Pattern {
    if (typeof guard === "string") return this.#resolve(guard, place, within);
    if (isComponent(guard)) return { op: "component", label: guard.name, component: guard };
    if (guard instanceof Blend) return this.#compileBlend(guard, place, within);
    if (typeof guard === "function" && !("schema" in guard)) {
      return { op: "test", label: show(guard), test: guard as Predicate };
    }
    throw new LoadError(`${place} has a guard that is ${show(guard)}, not a component, a name or a predicate.`);
  }

  #learn(module: LoadedModule): void {
    const { components = [], facts = [], predicates = {}, rules = [] } = module.definition;
    const defineIn = (guard: unknown): void => {
      if (isComponent(guard)) this.#define(this.components, "component", guard, module);
      else if (guard instanceof Blend && guard.operator !== "equals") guard.operands.forEach(defineIn);
    };
    for (const one of components) this.#define(this.components, "component", one, module);
    for (const one of facts) this.#define(this.facts, "fact", one, module);
    Object.values(predicates).forEach(defineIn);
    for (const { guards, phase, fact } of rules) {
      guards.forEach(defineIn);
      if (phase === "on") this.#define(this.facts, "fact", fact as FactType, module);
    }
    for (const [name, guard] of Object.entries(predicates)) this.#bind(name, guard, module);
  }

  #define<Of extends Definition>(known: Map<string, Of>, kind: Of["kind"], one: Of, module: LoadedModule): void {
    if (one?.kind !== kind) throw new LoadError(`Module "${module.name}" gives ${show(one)} where a ${kind} belongs.`);
    const rival = known.get(one.name);
    if (rival === one) return;
    if (rival !== undefined) {
      throw new LoadError(
        `Modules "${this.#owners.get(rival)}" and "${module.name}" have different ${kind}s named "${one.name}". Share one, or rename one.`,
      );
    }
    known.set(one.name, one);
    this.#owners.set(one, module.name);
  }

  #bind(name: string, guard: Guard, module: LoadedModule): void {
    const latest = this.#predicates.get(name);
    let same = latest;
    while (same !== undefined && same.guard !== guard) same = same.earlier;
    // Listing a shared predicate again must not undo someone else's rebinding of it.
    const restores = same !== latest && latest?.modules.some((other) => module.required.has(other));
    if (same !== undefined && !restores) same.modules.push(module);
    else this.#predicates.set(name, { name, guard, modules: [module], earlier: latest });
  }

  #resolve(name: string, place: string, within: readonly Binding[]): Pattern {
    const enclosing = within.at(-1);
    const binding = enclosing?.name === name ? enclosing.earlier : this.#predicates.get(name);
    if (binding !== undefined) return this.#expand(binding, within);
    const meaning = BUILT_IN.get(name) ?? (this.components.has(name) && this.compile(this.components.get(name), place));
    if (meaning) return meaning;
    if (enclosing?.name === name) throw new LoadError(`${place} is defined in terms of itself.`);
    const known = [...this.#predicates.keys(), ...this.components.keys(), ...BUILT_IN.keys()];
    throw new LoadError(`${place} has an unknown guard, "${name}".${didYouMean(name, known)}`);
  }

  #expand(binding: Binding, within: readonly Binding[]): Pattern {
    if (binding.pattern) return binding.pattern;
    const place = `Predicate "${binding.name}" in module "${binding.modules[0]?.name}"`;
    if (within.includes(binding)) {
      const loop = [...within.slice(within.indexOf(binding)), binding].map(({ name }) => name);
      throw new LoadError(`${place} is defined in a cycle: ${loop.join(" -> ")}.`);
    }
    binding.pattern = {
      ...this.compile(binding.guard, place, [...within, binding]),
      label: binding.name,
      isNamed: true,
    };
    return binding.pattern;
  }

  #compileBlend({ operator, operands }: Blend, place: string, within: readonly Binding[]): Pattern {
    if (operator === "is" || operator === "equals") return compileValue(operator, operands[0], place);
    const parts = operands.map((operand) =>
      this.compile(operator === "has" ? this.#component(operand, place) : operand, place, within),
    );
    const label = `${operator}(${parts.map((part) => part.label).join(", ")})`;
    return { op: operator === "any" ? "any" : operator === "non" ? "none" : "all", label, parts };
  }

  #component(wanted: unknown, place: string): ComponentType {
    const found = isComponent(wanted) ? wanted : this.components.get(String(wanted));
    if (found) return found;
    const hint = didYouMean(String(wanted), this.components.keys());
    throw new LoadError(`${place} has a guard on an unknown component, ${show(wanted)}.${hint}`);
  }
}

function compileValue(operator: "is" | "equals", value: unknown, place: string): Pattern {
  const label = `${operator}(${show(value)})`;
  if (value instanceof Entity || (operator === "is" && typeof value === "string"))
    return { op: "is", label, id: String(value) };
  if (operator === "is") {
    throw new LoadError(`${place} has the guard ${label}, but is() takes an entity's id. For a value, use equals().`);
  }
  if (Array.isArray(value) || isPlainObject(value))
    return { op: "test", label, test: (other) => sameValue(value, other) };
  return { op: "equals", label, value };
}

/** Two bindings of one name conflict, unless the later module requires the earlier. */
function refuseRivals(last: Binding): void {
  for (let rival = last.earlier; rival !== undefined; rival = rival.earlier) {
    const { modules } = rival;
    if (last.modules.some(({ required }) => modules.some((other) => required.has(other)))) continue;
    throw new LoadError(
      `Modules "${modules[0]?.name}" and "${last.modules[0]?.name}" bind "${last.name}" to different predicates. Rename one, or bind it in a module that requires both.`,
    );
  }
}
