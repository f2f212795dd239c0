import type { ZodType } from "zod";
import { refuseBadSchema } from "../commands/params.ts";
import type { LoadedModule } from "../rules/module.ts";
import type { Entity } from "../world/entity.ts";

export interface Cheat<Params = unknown> {
  readonly params: ZodType<Params>;
  run(params: Params, seat: Entity): unknown;
}

declare module "../rules/module.ts" {
  interface RulesetOptions {
    /** For a host that allows them. */
    readonly cheats?: Readonly<Record<string, Cheat>>;
  }
}

/** `run` is as a rule's body, and may refuse. */
export function cheat<Params>(params: ZodType<Params>, run: (params: Params, seat: Entity) => unknown): Cheat<Params> {
  refuseBadSchema(params, "a cheat");
  return { params, run };
}

export function cheatsOf(modules: readonly LoadedModule[]): ReadonlyMap<string, Cheat> {
  const cheats = new Map(modules.flatMap(({ definition }) => Object.entries(definition.cheats ?? {})));
  for (const [name, { params }] of cheats) refuseBadSchema(params, `cheat "${name}"`, { isLoaded: true });
  return cheats;
}
