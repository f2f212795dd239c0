// Science piles up whether or not a subject is chosen, and is spent when there is enough for one.
import { type Entity, say, tx } from "rulewright";
import * as z from "zod";
import { no, order } from "./orders.ts";
import { inform, peopleOf, Realm } from "./state.ts";
import { ADVANCE_NAMES, ADVANCES, type Advance } from "./tables.ts";
import { describeAdvance } from "./wording.ts";

export function learn(seat: Entity, advance: Advance): void {
  const { advances, studying } = seat.get(Realm);
  tx.patch(seat, Realm, { advances: [...advances, advance], studying: studying === advance ? undefined : studying });
  inform(peopleOf(seat), `You have learnt ${advance}: ${ADVANCES[advance].gives}.`);
}

export function study(seat: Entity, gained: number): void {
  const { studying, science: saved } = seat.get(Realm);
  const science = saved + gained;
  const isLearnt = studying !== undefined && science >= ADVANCES[studying].cost;
  tx.patch(seat, Realm, { science: science - (isLearnt ? ADVANCES[studying].cost : 0) });
  if (isLearnt) learn(seat, studying);
}

export const Research = order(
  "RESEARCH",
  z.object({ advance: z.enum(ADVANCE_NAMES) }).describe("Sets what your science goes towards."),
  (view, { advance }, seat) => {
    const { advances } = view.realm;
    const missing = ADVANCES[advance].needs.filter((need) => !advances.includes(need));
    if (advances.includes(advance)) return no(`You know ${advance} already.`);
    if (missing.length > 0) return no(`You must first research ${missing.join(", ").replace(/, (?=\w+$)/, " and ")}.`);
    tx.patch(seat, Realm, { studying: advance });
    say(`You take up ${describeAdvance(view, advance)}.`);
    return undefined;
  },
).typed("research/study/learn [advance]", (_, advance: Advance) => ({ advance }));
