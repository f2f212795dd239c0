import { flatMap } from "../world/flat-map.ts";
import { isPlainObject } from "../world/json.ts";
import { LoadError } from "./errors.ts";
import type { Expansion, LoadedModule, Module, ModuleClass, ModuleDefinition } from "./module.ts";
import { checkOptions } from "./module-options.ts";
import { isFromOtherCopy, SECOND_COPY } from "./other-copies.ts";
import { type InstanceSource, readClass } from "./read-class.ts";
import { ShortRules } from "./short-rules.ts";
import { show } from "./show.ts";
import { SignatureBook } from "./signature-book.ts";

/** As `loadOrder`, with every option and short rule that stands for rules turned into ordinary records. */
export function loadExpanded(modules: readonly Module[], last: Expansion, instances?: InstanceSource): LoadedModule[] {
  const loaded: { -readonly [Field in keyof LoadedModule]: LoadedModule[Field] }[] = loadOrder(modules, instances);
  const expansions = [...loaded.flatMap(({ definition }) => definition.expand ?? []), last];
  for (const module of loaded)
    for (const expand of expansions) module.definition = expand(module.definition, module.name, loaded);
  const book = new SignatureBook(loaded);
  const speak = loaded.find(({ definition }) => definition.speak)?.definition.speak;
  for (const module of loaded) {
    const short = new ShortRules(book, module, speak);
    const rules = module.definition.rules && flatMap(module.definition.rules, (rule) => short.recordsOf(rule));
    // A session loads the result again, which must not expand it twice.
    module.definition = { ...module.definition, rules, expand: undefined };
  }
  return loaded;
}

/** The modules as they are written, in load order: each once, after all that it requires. */
export function loadOrder(modules: readonly Module[], instances?: InstanceSource): LoadedModule[] {
  const loaded = new Map<Module, LoadedModule>();
  const loading = new Map<Module, string>();
  const names = new Set<string>();

  function load(module: Module, wantedBy: string): LoadedModule {
    const done = loaded.get(module);
    if (done) return done;
    if (loading.has(module)) {
      const loop = [...loading.values()].slice([...loading.keys()].indexOf(module));
      throw new LoadError(`Modules require each other in a cycle: ${[...loop, loop[0]].join(" -> ")}.`);
    }
    const definition = read(module, wantedBy, instances);
    checkCopy(definition, definition.name ?? (module.name || "module"), loading);
    const name = claimName(definition.name, module.name || "module");
    if (typeof IS_PAGE === "undefined") checkOptions(definition, name);
    loading.set(module, name);
    const direct = (definition.requires ?? []).map((other) => load(other, `The requires of "${name}"`));
    loading.delete(module);
    const required = new Set<LoadedModule>();
    for (const other of direct)
      if (!required.has(other)) for (const one of [...other.required, other]) required.add(one);
    const entry = { name, definition, direct, required };
    loaded.set(module, entry);
    return entry;
  }

  /** Class names may coincide by chance, or by minifying, so only a declared name must be unique. */
  function claimName(declared: string | undefined, fallback: string): string {
    if (declared !== undefined && names.has(declared)) {
      throw new LoadError(
        `Two different modules are named "${declared}", which would give duplicate rule ids. Rename one, or if they are one library, install it once.`,
      );
    }
    let name = declared ?? fallback;
    for (let copy = 2; names.has(name); copy++) name = `${fallback}#${copy}`;
    names.add(name);
    return name;
  }

  if (!Array.isArray(modules)) throw new LoadError("An engine needs a list of modules: { modules: [...] }.");
  for (const module of modules) load(module, "The engine's modules");
  return [...loaded.values()];
}

function read(module: unknown, wantedBy: string, instances: InstanceSource | undefined): ModuleDefinition {
  if (typeof module === "function" && module.prototype) return readClass(module as ModuleClass, instances);
  if (isPlainObject(module)) return module;
  const hint = module === undefined ? " Do two files import each other in a cycle?" : "";
  throw new LoadError(`${wantedBy} list ${show(module)}, which is neither a class nor a plain module.${hint}`);
}

function checkCopy(definition: ModuleDefinition, name: string, loading: ReadonlyMap<Module, string>): void {
  if (!Object.values(definition).some((list) => Array.isArray(list) && list.some(isFromOtherCopy))) return;
  const route = loading.size === 0 ? "" : `, required by "${[...loading.values()].join('" -> "')}",`;
  throw new LoadError(`Module "${name}"${route} ${SECOND_COPY}`);
}
