import { Entity } from "../world/entity.ts";
import { Fault } from "../world/fault.ts";
import { FNV_START, fnv, fnvWord } from "../world/hash.ts";
import { type Fields, MAX_DEPTH } from "../world/json.ts";

/**
 * Freezes all of a value that can be frozen, and gives its structural FNV-1a hash. Maps, sets, dates, typed arrays
 * and getters can change though frozen, and a later hash then differs. An entity is a handle, so only its id counts.
 */
export function seal(value: unknown, state = FNV_START, depth = 0): number {
  if (typeof value === "string") return fnv(fnv(state, '"'), value);
  if (typeof value === "number" && value === (value | 0)) return fnvWord(fnv(state, "0"), value);
  if (typeof value === "function") return fnv(state, "function");
  if (typeof value !== "object" || value === null) return fnv(fnv(state, ";"), String(value));
  if (value instanceof Entity) return fnv(fnv(state, "#"), value.id);
  if (depth > MAX_DEPTH)
    throw new Fault("INVALID_RESULT", `A fragment is circular, or nested more than ${MAX_DEPTH} deep.`);
  let hash = fnv(state, "{");
  if (value.constructor === Object) {
    for (const key in value) hash = seal((value as Fields)[key], fnv(hash, key), depth + 1);
  } else if (Array.isArray(value) || value instanceof Map || value instanceof Set) {
    for (const item of value) hash = seal(item, hash, depth + 1);
  } else if (value instanceof Date) hash = seal(value.getTime(), hash);
  else if (ArrayBuffer.isView(value) || value instanceof ArrayBuffer) {
    const bytes = ArrayBuffer.isView(value)
      ? new Uint8Array(value.buffer, value.byteOffset, value.byteLength)
      : new Uint8Array(value);
    return fnv(hash, bytes.join());
  } else hash = seal({ ...value }, hash, depth + 1);
  Object.freeze(value);
  return fnv(hash, "}");
}
