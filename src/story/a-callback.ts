import * as z from "zod";
import { isHandle } from "../rules/guards.ts";

/** For an option that is run as it is. A component or a handle is a function too, and as a test would always hold. */
export const aCallback = (): z.ZodType =>
  z.custom(
    (value) => typeof value === "function" && !("schema" in value) && !isHandle(value),
    "must be a function, such as (actor) => actor.has(Paid)",
  );
