import * as z from "zod";
import { tx } from "../rules/ambient.ts";
import { event } from "../world/definitions.ts";

const Kind = z.enum([
  "undo",
  "save",
  "restore",
  "listSaves",
  "restart",
  "quit",
  "startTranscript",
  "stopTranscript",
  "version",
  "barUndo",
  "pass",
]);
export type RequestKind = z.output<typeof Kind>;

export const Request = event("rulewright:request", z.object({ kind: Kind, name: z.string().optional() }));

/** Asks the session for something that no rule can do, once the turn has committed. `name` is a save's. */
export function request(kind: RequestKind, name?: string): void {
  tx.emit(Request({ kind, name }));
}
