import * as z from "zod";

export const How = z.enum(["in", "on", "carried", "worn", "part", "under", "behind"]);
export type How = z.output<typeof How>;

/** A holder, and the way that it holds something. */
export const Placing = z.object({ to: z.string(), how: How });
