// A client's typed line or JSON action, played for its seat or refused with a RequestError.
import { isJson, type JsonAction, parseJson } from "../commands/json-actions.ts";
import { Rejection } from "../commands/params.ts";
import type { Session } from "../session.ts";
import type { Fields } from "../world/json.ts";
import { actAsPlayer, type PublicPayloads } from "./player-view.ts";
import { RequestError } from "./protocol.ts";

export const busy = (): RequestError => new RequestError("BUSY", "The game is waiting for an answer.");

/** `payloads` is asked only for an action, since they are costly to work out. */
export function playInput(
  session: Session,
  input: string | Fields,
  seat: string,
  payloads: () => PublicPayloads,
): void {
  const { runner, seating } = session.loop;
  const { open } = runner;
  const isLine = typeof input === "string" && !isJson(input);
  if (open && (open.asked !== seat || (!isLine && seating.hasRivals))) throw busy();
  if (isLine) {
    session.play(input);
    return;
  }
  const action = typeof input === "string" ? parseJson(input) : (input as unknown as JsonAction);
  if (action instanceof Rejection) throw new RequestError("BAD_ACTION", action.failure.message);
  const acted = actAsPlayer(session, payloads(), action);
  if (acted instanceof Rejection) throw new RequestError("BAD_ACTION", acted.failure.message);
  if (acted.reply.rejection === undefined || acted.reply.rejection.code === "ASKED") return;
  session.loop.seating.seat.takeReply();
  throw new RequestError("BAD_ACTION", acted.text);
}
