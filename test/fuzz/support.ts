// FUZZ=50 makes every run fifty times as long, and SEED varies them.
import { createContext, Script } from "node:vm";
import fc from "fast-check";
import { expect, vi } from "vitest";

const LENGTH = Number(process.env.FUZZ ?? 1);
const SEED = Number(process.env.SEED ?? 1);
/** For one input. It is there to stop a hang, and is far above what any should take. */
const MAX_SECONDS = 20;
const MAX_HEAP = 2 ** 30;

vi.setConfig({ testTimeout: 60_000 * LENGTH });

export const ODD_NAMES = ["__proto__", "constructor", "toString", "hasOwnProperty", "valueOf", "prototype"];

const prototypeKeys = Reflect.ownKeys(Object.prototype);

const [context, caller] = [createContext(), new Script("work()")];

/** Runs work under the caps. vitest's own timeout cannot interrupt a loop or a regular expression. */
export function capped<Result>(work: () => Result): Result {
  const result = caller.runInContext(Object.assign(context, { work }), { timeout: MAX_SECONDS * 1000 });
  expect(process.memoryUsage().heapUsed).toBeLessThan(MAX_HEAP);
  expect(Reflect.ownKeys(Object.prototype)).toEqual(prototypeKeys);
  return result;
}

export function fuzz<Input>(runs: number, inputs: fc.Arbitrary<Input>, check: (input: Input) => void): void {
  fc.assert(
    fc.property(inputs, (input) => void capped(() => check(input))),
    { seed: SEED, numRuns: runs * LENGTH },
  );
}

export const joined = (pieces: readonly string[], maxLength: number, between = " ") =>
  fc.array(fc.constantFrom(...pieces), { maxLength }).map((words) => words.join(between));

/** What the work gives, or nothing if it throws the one kind of error that it may. */
export function unlessRefused<Result>(
  Refusal: new (...args: never[]) => Error,
  work: () => Result,
): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return undefined;
  }
}

const oddValue = fc.oneof(
  fc.constantFrom(null, true, 0, -1, 1.5, 2 ** 31, Number.MAX_SAFE_INTEGER, 1e308, "", "player", ...ODD_NAMES),
  fc.constantFrom("[]", "{}", '{"__proto__":{"x":1}}', '{"toString":1}', "[null]").map((json) => JSON.parse(json)),
  fc.jsonValue({ maxDepth: 2 }),
);

function placesIn(value: unknown): [holder: object, key: string][] {
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) => [[value, key], ...placesIn(inner)]);
}

/** Copies of good JSON with a few parts removed, renamed, replaced, or copied from elsewhere in it. */
export function mangled(...samples: unknown[]) {
  const edit = fc.tuple(fc.noBias(fc.nat()), fc.noBias(fc.nat()), fc.nat(4), oddValue, fc.constantFrom(...ODD_NAMES));
  return fc
    .tuple(fc.constantFrom(...samples), fc.array(edit, { minLength: 1, maxLength: 2 }))
    .map(([sample, edits]) => {
      const copy = structuredClone(sample);
      for (const [at, from, how, odd, name] of edits) {
        const places = placesIn(copy);
        if (places.length === 0) break;
        const [holder, key] = places[at % places.length];
        const alike = places.map(([one, field]) => one[field]).filter((one) => typeof one === typeof holder[key]);
        const put = (field, value) =>
          Object.defineProperty(holder, field, { value, enumerable: true, writable: true, configurable: true });
        if (how === 0 && !Array.isArray(holder)) put(name, holder[key]);
        if (how > 1) put(key, structuredClone(how === 2 ? alike[from % alike.length] : odd));
        else if (Array.isArray(holder)) holder.splice(Number(key), 1);
        else delete holder[key];
      }
      return copy;
    });
}

/** A file's bytes with a stretch cut out, and noise in its place. */
export const damaged = (good: Buffer) =>
  fc
    .tuple(fc.noBias(fc.nat(good.length)), fc.constantFrom(0, 1, 9, good.length), fc.uint8Array({ maxLength: 4 }))
    .map(([at, cut, noise]) => Buffer.concat([good.subarray(0, at), noise, good.subarray(at + cut)]));
