// Saves from a release that had other liquids.
import { type Entity, type Migration, say, tx, world } from "rulewright/lib/standard";
import { LiquidDrawn } from "rulewright/lib/vocabulary";
import { isLiquid } from "./kinds.ts";
import { Filled, LiquidSpent, type Portion, Spring, VesselFilled } from "./vessels.ts";
import { says } from "./wording.ts";

/** A migration, from old names to new. */
export function renameLiquids(renames: Readonly<Record<string, string>>): Migration {
  const names = new Map<unknown, string>(Object.entries(renames));
  const renamed = (name: unknown): unknown => names.get(name) ?? name;
  const inPortion = (data: unknown): object => ({ ...(data as object), liquid: renamed((data as Portion).liquid) });
  return {
    update({ entities, facts }) {
      for (const components of entities.flatMap(({ was = {}, now = {} }) => [was, now])) {
        if (Filled.name in components) components[Filled.name] = inPortion(components[Filled.name]);
        if (Spring.name in components) components[Spring.name] = renamed(components[Spring.name]);
      }
      for (const fact of facts)
        if ([LiquidDrawn, LiquidSpent, VesselFilled].some(({ name }) => name === fact.type))
          fact.data = inPortion(fact.data);
    },
  };
}

function drainIfUnknown(thing: Entity, source: typeof Filled | typeof Spring, liquid: string): void {
  if (isLiquid(liquid)) return;
  tx.remove(thing, source);
  say(says.removed({ thing, liquid }));
}

export function drainUnknownLiquids(): void {
  for (const vessel of world.query(Filled)) drainIfUnknown(vessel, Filled, vessel.get(Filled).liquid);
  for (const spring of world.query(Spring)) drainIfUnknown(spring, Spring, spring.get(Spring));
}
