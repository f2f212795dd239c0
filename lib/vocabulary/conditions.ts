// Status effects as data. Any library may name a new one.
import { a, component, type Entity, fact, type Guard, type ModuleDefinition, tx } from "rulewright";
import * as z from "zod";

const Status = z.object({ turns: z.int().positive(), strength: z.int().positive() });
export type Status = z.output<typeof Status>;

/** By name. Only a creature with at least one has this, so a tick visits no other. */
export const Statuses = component("statuses", z.record(z.string(), Status));

const Change = z.object({ creature: z.string(), status: z.string() });
export const StatusGained = fact("statusGained", Change, { keep: 100 });
export const StatusLost = fact("statusLost", Change, { keep: 100 });

export function statusOf(creature: Entity, status: string): Status | undefined {
  const statuses = creature.maybe(Statuses);
  return statuses && Object.hasOwn(statuses, status) ? statuses[status] : undefined;
}

export const suffering = (status: string): Guard => a(Statuses, (one: Entity) => statusOf(one, status) !== undefined);

/** A second dose keeps the longer time and the greater strength, and is not gained again. */
export function afflict(creature: Entity, status: string, turns: number, strength = 1): void {
  const old = statusOf(creature, status);
  const dose = { turns: Math.max(turns, old?.turns ?? 0), strength: Math.max(strength, old?.strength ?? 0) };
  tx.set(creature, Statuses({ ...creature.maybe(Statuses), [status]: dose }));
  if (old === undefined) tx.record(StatusGained({ creature: creature.id, status }));
}

export function cure(creature: Entity, status: string): void {
  if (statusOf(creature, status) === undefined) return;
  const { [status]: _, ...others } = creature.get(Statuses);
  if (Object.keys(others).length > 0) tx.set(creature, Statuses(others));
  else tx.remove(creature, Statuses);
  tx.record(StatusLost({ creature: creature.id, status }));
}

export const Conditions: ModuleDefinition = {
  name: "conditions",
  components: [Statuses],
  facts: [StatusGained, StatusLost],
  idsIn: {
    statuses: "none",
    statusGained: "none",
    statusLost: "none",
    "statusGained.creature": "values",
    "statusLost.creature": "values",
  },
};
