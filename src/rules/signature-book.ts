import { didYouMean } from "../world/suggest.ts";
import { LoadError } from "./errors.ts";
import { anything, type Guard } from "./guards.ts";
import type { ParamKind, Signature } from "./hooks.ts";
import type { LoadedModule } from "./module.ts";

const UNKNOWN: ParamKind = { guard: anything };
const PLAIN = ["entity", "string", "number", "integer", "boolean"];

/** Every hook and verb that an engine's modules declare, and the kinds of their parameters. */
export class SignatureBook {
  readonly #byName = new Map<string, { readonly module: LoadedModule; readonly signature: Signature }[]>();
  readonly #kinds = new Map<string, ParamKind>([
    ...PLAIN.map((name) => [name, { guard: name }] as const),
    ["unknown", UNKNOWN],
    ["Speech", UNKNOWN],
  ]);

  constructor(modules: readonly LoadedModule[]) {
    for (const { definition } of modules)
      for (const [name, kind] of Object.entries(definition.kinds ?? {})) this.#kinds.set(name, kind);
    for (const module of modules) {
      for (const [name, signature] of Object.entries(module.definition.hooks ?? {})) {
        if (!Array.isArray(signature?.forms))
          throw new LoadError(`The hook "${name}" in module "${module.name}" must be made with hook(...).`);
        LoadError.about(signature, () => {
          for (const form of signature.forms) for (const { kind } of form) this.kind(kind);
        });
        this.#byName.set(name, [...(this.#byName.get(name) ?? []), { module, signature }]);
      }
    }
  }

  get names(): Iterable<string> {
    return this.#byName.keys();
  }

  all(name: string): Signature[] {
    return this.#byName.get(name)?.map(({ signature }) => signature) ?? [];
  }

  /** Those that a module's rules were written against. Of a verb and a hook that share a name, the later counts. */
  seenFrom(module: LoadedModule, name: string): Signature[] {
    const declared = this.#byName.get(name) ?? [];
    if (declared.length === 1) return this.all(name);
    const required = declared.filter((one) => one.module === module || module.required.has(one.module));
    const seen = (required.length > 0 ? required : declared).map(({ signature }) => signature);
    return seen.filter(({ isVerb }) => isVerb === seen.at(-1)?.isVerb);
  }

  hasKind(name: string): boolean {
    return this.#kinds.has(name);
  }

  /** Of a value that is there, even if the kind is written as optional. */
  kind(written: string): ParamKind {
    const name = written.endsWith("?") ? written.slice(0, -1) : written;
    const known = this.#kinds.get(name);
    if (known) return known;
    // A slot that a game has made may give any value.
    if (name.startsWith("[")) return UNKNOWN;
    if (name.endsWith("[]")) return { guard: "array" };
    if (/^[A-Z]/.test(name)) return { guard: "object" };
    throw new LoadError(`There is no kind of parameter called "${name}".${didYouMean(name, this.#kinds.keys())}`);
  }

  guardFor(written: string): Guard {
    return written.endsWith("?") ? anything : this.kind(written).guard;
  }
}
