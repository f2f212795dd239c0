import { isPlainObject } from "../world/json.ts";
import { readClass } from "./decorators.ts";
import { LoadError } from "./errors.ts";
import type { Expansion, LoadedModule, Module, ModuleClass, ModuleDefinition } from "./module.ts";
import { checkOptions } from "./module-options.ts";
import { isFromOtherCopy, SECOND_COPY } from "./other-copies.ts";
import { show } from "./show.ts";

/** The modules in load order: each once, after all that it requires. */
export function loadOrder(modules: readonly Module[], expand: Expansion): LoadedModule[] {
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
    const definition = read(module, wantedBy);
    checkCopy(definition, definition.name ?? (module.name || "module"), loading);
    const name = claimName(definition.name, module.name || "module");
    checkOptions(definition, name);
    loading.set(module, name);
    const direct = (definition.requires ?? []).map((other) => load(other, `The requires of "${name}"`));
    loading.delete(module);
    const required = new Set<LoadedModule>();
    for (const other of direct)
      if (!required.has(other)) for (const one of [...other.required, other]) required.add(one);
    const entry = {
      name,
      definition: expand(definition, name),
      direct,
      required,
    };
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

function read(module: unknown, wantedBy: string): ModuleDefinition {
  if (typeof module === "function" && module.prototype) return readClass(module as ModuleClass);
  if (isPlainObject(module)) return module;
  const hint = module === undefined ? " Do two files import each other in a cycle?" : "";
  throw new LoadError(`${wantedBy} list ${show(module)}, which is neither a class nor a plain module.${hint}`);
}

function checkCopy(definition: ModuleDefinition, name: string, loading: ReadonlyMap<Module, string>): void {
  if (!Object.values(definition).some((list) => Array.isArray(list) && list.some(isFromOtherCopy))) return;
  const route = loading.size === 0 ? "" : `, required by "${[...loading.values()].join('" -> "')}",`;
  throw new LoadError(`Module "${name}"${route} ${SECOND_COPY}`);
}
