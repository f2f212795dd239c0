// What every order shares: who gives it, and whether they may.
import { type Command, type CommandContext, command, domainFail, type Entity, type Verdict } from "rulewright";
import { thePlayer } from "rulewright/story";
import type { ZodType } from "zod";
import { Realm } from "./state.ts";
import { titled } from "./tables.ts";
import { awaitedBy, type View, viewOf } from "./view.ts";

export const no = (why: string): Verdict => domainFail("CANNOT", why);

const seatIn = ({ actor }: CommandContext): Entity => actor ?? thePlayer();

function whyNotNow(seat: Entity): Verdict | undefined {
  const realm = seat.maybe(Realm);
  if (realm === undefined || realm.hasFallen) return no("Your people are not in the game.");
  if (realm.isToMove) return undefined;
  const awaited = awaitedBy(seat);
  return no(`It is not your turn.${awaited ? ` Waiting for ${titled(awaited)}.` : ""}`);
}

/** A command that a people may give during its turn. It is judged on that people's view. */
export function order<Params, Input>(
  key: string,
  schema: ZodType<Params, Input>,
  carryOut: (view: View, params: Params, seat: Entity) => Verdict | undefined,
): Command<Params, Input> {
  return command(key, schema)
    .validate((_, __, context) => whyNotNow(seatIn(context)))
    .mutate((_, params, context) => carryOut(viewOf(seatIn(context)), params, seatIn(context)));
}
