// For trying things out, under a host that allows it.
import { type Entity, refuse, say, tx } from "rulewright";
import { type Cheat, cheat } from "rulewright/story";
import type { ZodType } from "zod";
import * as z from "zod";
import { learn } from "./research.ts";
import { survey } from "./sight.ts";
import { Chart, peopleOf, Realm, Unit, unitsOf } from "./state.ts";
import { ADVANCE_NAMES, FULL_HEALTH, KINDS } from "./tables.ts";
import { describeUnit } from "./wording.ts";

/** Any of them may change what is in sight. */
const onRealm = <Params>(schema: ZodType<Params>, run: (params: Params, seat: Entity) => unknown): Cheat<Params> =>
  cheat(schema, (params, seat) => {
    if (!seat.has(Realm)) return refuse("Your people are not in the game.");
    const result = run(params, seat);
    survey();
    return result;
  });

const UnitChanges = z.object({
  unit: z.int().describe("Its number."),
  kind: z.enum(KINDS).optional(),
  health: z.int().min(1).max(FULL_HEALTH).optional(),
  moves: z.int().min(0).max(99).optional(),
});

export const cheats: Record<string, Cheat> = {
  RevealMap: onRealm(z.object({}), (_, seat) => {
    tx.patch(seat, Chart, { seesAll: true });
    say("The fog lifts.");
  }),
  GrantAdvance: onRealm(z.object({ advance: z.enum(ADVANCE_NAMES) }), ({ advance }, seat) =>
    seat.get(Realm).advances.includes(advance) ? refuse(`You know ${advance} already.`) : learn(seat, advance),
  ),
  GrantGold: onRealm(z.object({ amount: z.int().min(1).max(100_000).default(100) }), ({ amount }, seat) => {
    tx.patch(seat, Realm, { gold: seat.get(Realm).gold + amount });
    say(`You gain ${amount} gold.`);
  }),
  ModifyUnit: onRealm(UnitChanges, ({ unit: number, kind, health, moves }, seat) => {
    const unit = unitsOf(peopleOf(seat)).find((one) => one.get(Unit).number === number);
    if (unit === undefined) return refuse(`You have no unit ${number}.`);
    const was = unit.get(Unit);
    tx.patch(unit, Unit, { kind: kind ?? was.kind, health: health ?? was.health, moves: moves ?? was.moves });
    return say(`${describeUnit(unit.get(Unit))}.`);
  }),
};
