import type { ZodType } from "zod";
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
  return { params, run };
}

export function cheatsOf(modules: readonly LoadedModule[]): ReadonlyMap<string, Cheat> {
  return new Map(modules.flatMap(({ definition }) => Object.entries(definition.cheats ?? {})));
}
