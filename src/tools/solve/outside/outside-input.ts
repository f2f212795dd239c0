// Notices a game asking for what neither its seed nor the player decides: unseeded chance, real time and files.
import nodeCrypto from "node:crypto";
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { callerOf, isGameFile } from "./callers.ts";

type Source = [owner: object, prefix: string, keys: readonly string[]];

const NODE_CHANCE = ["randomInt", "randomBytes", "randomFill", "randomFillSync", "randomUUID"];

/** A function's own functions come before it, since they must be replaced on the original. */
const sources = (): Source[] => [
  [Math, "Math.", ["random"]],
  [Date, "Date.", ["now"]],
  [Intl, "Intl.", ["DateTimeFormat"]],
  [performance, "performance.", ["now", "mark"]],
  [crypto, "crypto.", ["getRandomValues", "randomUUID"]],
  [nodeCrypto, "crypto.", NODE_CHANCE],
  [fs, "fs.", ["existsSync", "readFileSync", "writeFileSync", "appendFileSync"]],
  [process.hrtime, "process.hrtime.", ["bigint"]],
  [process, "process.", ["hrtime", "uptime", "cpuUsage", "memoryUsage", "nextTick"]],
  [globalThis, "", ["Date", "setTimeout", "setInterval", "setImmediate", "queueMicrotask"]],
];

/** Until it is closed, each such function is replaced by one that notes the game's calls and does the same. */
export class OutsideInput {
  /** By name, how often the game has called each. */
  readonly calls = new Map<string, number>();
  /** The names of the real functions, which a game that was loaded earlier may have kept. */
  readonly originals = new Map<unknown, string>();
  readonly replacements = new Set<unknown>();
  private readonly restorers: (() => void)[] = [];

  /** `isGame` is asked about the file of each caller. */
  constructor(private readonly isGame: (file: string) => boolean = isGameFile) {
    for (const [owner, prefix, keys] of sources()) for (const key of keys) this.replace(owner, key, prefix + key);
    syncBuiltinESMExports();
  }

  close(): void {
    for (const restore of this.restorers.splice(0).reverse()) restore();
    syncBuiltinESMExports();
  }

  private replace(owner: object, key: string, name: string): void {
    const original = Reflect.get(owner, key);
    const descriptor = Reflect.getOwnPropertyDescriptor(owner, key);
    const note = (file: string): void => {
      if (this.isGame(file)) this.calls.set(name, (this.calls.get(name) ?? 0) + 1);
    };
    const apply = (_: unknown, self: unknown, args: unknown[]): unknown => {
      note(callerOf(apply));
      return Reflect.apply(original, self, args);
    };
    const construct = (_: unknown, args: unknown[], target: new () => object): object => {
      // A date that is given is not the present.
      if (name !== "Date" || args.length === 0) note(callerOf(construct));
      return Reflect.construct(original, args, target);
    };
    const value = new Proxy(original, { apply, construct });
    this.originals.set(original, name);
    this.replacements.add(value);
    Reflect.defineProperty(owner, key, { value, configurable: true, writable: true });
    this.restorers.push(() =>
      descriptor ? Reflect.defineProperty(owner, key, descriptor) : Reflect.deleteProperty(owner, key),
    );
  }
}
