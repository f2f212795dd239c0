// What passes between a worker and its owner: each client's messages on a channel of its own, and the saves.
import * as z from "zod";
import type { SavedGame } from "../saves/autosave-format.ts";
import type { Progress } from "../saves/save-deltas.ts";
import type { SaveHeader } from "../saves/write-save.ts";
import { isPlainObject } from "../world/json.ts";

const message = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.object({ type: z.literal(type), ...shape });

const Relayed = message("relay", { channel: z.int(), message: z.unknown() });

export const ToWorker = z.discriminatedUnion("type", [
  message("boot", {
    seed: z.int().optional(),
    cheats: z.boolean().optional(),
  }),
  // The saves that have changed. With null, one is gone.
  message("saves", { saves: z.array(z.tuple([z.string(), z.string().nullable()])) }),
  // The answer to a "store".
  message("stored", { problem: z.string().nullable() }),
  message("connect", { channel: z.int(), seat: z.string().optional(), isAi: z.boolean().optional() }),
  message("restore", { save: z.string() }),
  Relayed,
]);
export type ToWorker = z.output<typeof ToWorker>;

export const FromWorker = z.discriminatedUnion("type", [
  // The first is from nothing, and has the header.
  message("moved", {
    progress: z.custom<Progress>(isPlainObject),
    header: z.custom<SaveHeader>(isPlainObject).optional(),
  }),
  message("store", { name: z.string(), save: z.string() }),
  message("keep", { game: z.custom<SavedGame>(isPlainObject), why: z.enum(["replaced", "updated"]) }),
  message("restored", { problem: z.string().nullable() }),
  message("fault", { message: z.string() }),
  // Sent after each message is handled. If one is long overdue, the worker is stuck.
  message("idle", {}),
  Relayed,
]);
export type FromWorker = z.output<typeof FromWorker>;
