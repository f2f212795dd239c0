import { type ComponentType, type Definition, type FactType, isComponent } from "../world/definitions.ts";
import { Entity } from "../world/entity.ts";
import { isPlainObject, sameValue } from "../world/json.ts";
import type { Kind } from "../world/shape.ts";
import { didYouMean } from "../world/suggest.ts";
import { LoadError } from "./errors.ts";
import { Blend, type Guard, isHandle, type Predicate, standsForGuard } from "./guards.ts";
import type { LoadedModule } from "./module.ts";
import { matches, type Pattern } from "./pattern.ts";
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

/** Where a guard stands. */
export interface GuardSite {
  /** Begins any error: `Rule "doors/open"`. */
  readonly place: string;
  /** Settles which component is meant, if several have one name. */
  readonly module?: LoadedModule | undefined;
  /** The predicates whose definitions it is inside. */
  readonly within?: readonly Binding[];
}

/** What each name means once every module is loaded. It turns guards into patterns. */
export class Vocabulary {
  /** By the name that it is stored under: its own or, if it shares that, "module/name". */
  readonly components = new Map<string, ComponentType>();
  readonly facts = new Map<string, FactType>();
  /** The first module to list each, or to guard on it. */
  readonly #owners = new Map<Definition, LoadedModule>();
  readonly #namesakes = new Map<string, ComponentType[]>();
  readonly #predicates = new Map<string, Binding>();

  constructor(modules: readonly LoadedModule[]) {
    for (const module of modules) this.#learn(module);
    for (const one of [...this.#namesakes.values()].flat()) this.components.set(this.storedName(one), one);
    for (const binding of this.#predicates.values()) {
      refuseRivals(binding);
      this.#expand(binding, []);
    }
  }

  isShared(name: string): boolean {
    return this.#namesakes.get(name)?.[1] !== undefined;
  }

  storedName(component: ComponentType): string {
    return this.isShared(component.name) ? `${this.#owners.get(component)?.name}/${component.name}` : component.name;
  }

  /** For each of a module's components that shares its name, that name and the one that it is stored under. */
  sharedBy(module: LoadedModule): [name: string, stored: string][] {
    const own = [...this.components].filter(([stored, one]) => stored !== one.name && this.#owners.get(one) === module);
    return own.map(([stored, { name }]) => [name, stored]);
  }

  compile(guard: unknown, site: GuardSite): Pattern {
    if (typeof guard === "string") return this.#resolve(guard, site);
    if (isComponent(guard)) return { op: "component", label: guard.name, component: guard };
    if (guard instanceof Blend) return this.#compileBlend(guard, site);
    if (standsForGuard(guard)) return this.compile(guard.asGuard, site);
    if (typeof guard === "function" && !("schema" in guard)) {
      return { op: "test", label: show(guard), test: guard as Predicate };
    }
    throw new LoadError(`${site.place} has a guard that is ${show(guard)}, not a component, a name or a predicate.`);
  }

  #learn(module: LoadedModule): void {
    const { components = [], facts = [], predicates = {}, rules = [] } = module.definition;
    const defineIn = (guard: unknown): void => {
      if (isComponent(guard)) this.#defineComponent(guard, module);
      else if (standsForGuard(guard)) defineIn(guard.asGuard);
      else if (guard instanceof Blend && guard.operator !== "equals") guard.operands.forEach(defineIn);
    };
    for (const one of components) this.#defineComponent(one, module);
    for (const one of facts) this.#defineFact(one, module);
    Object.values(predicates).forEach(defineIn);
    for (const definition of rules) {
      LoadError.about(definition, () => {
        definition.guards.forEach(defineIn);
        if (definition.phase === "on") this.#defineFact(definition.fact as FactType, module);
      });
    }
    for (const [name, guard] of Object.entries(predicates)) this.#bind(name, guard, module);
  }

  /** Whether it is new. */
  #own(one: Definition, kind: string, module: LoadedModule): boolean {
    if (one?.kind !== kind) throw new LoadError(`Module "${module.name}" gives ${show(one)} where a ${kind} belongs.`);
    if (this.#owners.has(one)) return false;
    this.#owners.set(one, module);
    return true;
  }

  /** Strangers may each have a component of one name. A module that repeats one which it could import has slipped. */
  #defineComponent(one: ComponentType, module: LoadedModule): void {
    if (!this.#own(one, "component", module)) return;
    const namesakes = this.#namesakes.get(one.name) ?? [];
    const rival = namesakes.find((other) => isWithin(this.#owners.get(other), module));
    if (rival) this.#refuseNamesake(rival, module);
    this.#namesakes.set(one.name, [...namesakes, one]);
  }

  #defineFact(one: FactType, module: LoadedModule): void {
    if (!this.#own(one, "fact", module)) return;
    const rival = this.facts.get(one.name);
    if (rival) this.#refuseNamesake(rival, module);
    this.facts.set(one.name, one);
  }

  #refuseNamesake(rival: Definition, module: LoadedModule): never {
    throw new LoadError(
      `Modules "${this.#owners.get(rival)?.name}" and "${module.name}" have different ${rival.kind}s named "${rival.name}". Share one, or rename one.`,
    );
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

  #resolve(name: string, site: GuardSite): Pattern {
    const { place, within = [] } = site;
    const enclosing = within.at(-1);
    const binding = enclosing?.name === name ? enclosing.earlier : this.#predicates.get(name);
    if (binding !== undefined) return this.#expand(binding, within);
    const meaning = BUILT_IN.get(name) ?? this.#componentNamed(name, site);
    if (meaning) return isComponent(meaning) ? this.compile(meaning, site) : meaning;
    if (enclosing?.name === name) throw new LoadError(`${place} is defined in terms of itself.`);
    const known = [...this.#predicates.keys(), ...this.components.keys(), ...BUILT_IN.keys()];
    const hint = didYouMean(name, known) || " If it is a component, list it in the module's components.";
    throw new LoadError(`${place} has an unknown guard, "${name}".${hint}`);
  }

  #componentNamed(name: string, { place, module }: GuardSite): ComponentType | undefined {
    if (!this.isShared(name)) return this.components.get(name);
    const namesakes = this.#namesakes.get(name) ?? [];
    const [meant, second] = namesakes.filter((one) => module && isWithin(this.#owners.get(one), module));
    if (meant && !second) return meant;
    const choices = namesakes.map((one) => `"${this.storedName(one)}"`).join(" or ");
    throw new LoadError(`${place} has the guard "${name}", which names several components. Write ${choices}.`);
  }

  #expand(binding: Binding, within: readonly Binding[]): Pattern {
    if (binding.pattern) return binding.pattern;
    const [module] = binding.modules;
    const place = `Predicate "${binding.name}" in module "${module?.name}"`;
    if (within.includes(binding)) {
      const loop = [...within.slice(within.indexOf(binding)), binding].map(({ name }) => name);
      throw new LoadError(`${place} is defined in a cycle: ${loop.join(" -> ")}.`);
    }
    binding.pattern = {
      ...this.compile(binding.guard, { place, module, within: [...within, binding] }),
      label: binding.name,
      isNamed: true,
    };
    return binding.pattern;
  }

  #compileBlend({ operator, operands }: Blend, site: GuardSite): Pattern {
    if (operator === "is" && isHandle(operands[0])) return this.compile(operands[0], site);
    if (operator === "is" || operator === "equals") return compileValue(operator, operands[0], site.place);
    if (operator === "item") return compileItem(this.compile(operands[0], site), operands[1] as number, operands[2]);
    const parts = operands.map((operand) =>
      this.compile(operator === "has" ? this.#component(operand, site) : operand, site),
    );
    const label = `${operator}(${parts.map((part) => part.label).join(", ")})`;
    return { op: operator === "any" ? "any" : operator === "non" ? "none" : "all", label, parts };
  }

  #component(wanted: unknown, site: GuardSite): ComponentType {
    const found = isComponent(wanted) ? wanted : this.#componentNamed(String(wanted), site);
    if (found) return found;
    const hint = didYouMean(String(wanted), this.components.keys());
    throw new LoadError(`${site.place} has a guard on an unknown component, ${show(wanted)}.${hint}`);
  }
}

const isWithin = (owner: LoadedModule | undefined, module: LoadedModule): boolean =>
  owner === module || (owner !== undefined && module.required.has(owner));

/** A guard on one item of a list. */
function compileItem(pattern: Pattern, at: number, name: unknown): Pattern {
  const test = (list: unknown): boolean => Array.isArray(list) && matches(pattern, list[at]);
  return { op: "test", label: `${name}: ${pattern.label}`, test };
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
