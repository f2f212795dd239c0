// Whether the game's own code gets to see the text or number in an action, which no search can try every value of.

import { succeeds } from "../../agents/action-checks.ts";
import type { Engine } from "../../commands/engine.ts";
import type { Action } from "../../parser/command.ts";
import { actingAs } from "../../rules/ambient.ts";
import { EngineError } from "../../rules/errors.ts";
import { pass } from "../../rules/verdict.ts";
import { thePlayer } from "../../story/story-info.ts";
import { callerOf, isGameFile } from "./callers.ts";
import type { GameRules } from "./game-rules.ts";
import { changesIn } from "./state-hash.ts";

/** Runs the action, and sees whether `noun` is passed to a rule of the game's, read from a list by one, or stored. */
export function isSeenByGame(engine: Engine, gameRules: GameRules, action: Action, noun: unknown): boolean {
  const { kernel } = engine;
  let isSeen = false;
  const get = (list: unknown[], key: string | symbol): unknown => {
    const value = Reflect.get(list, key);
    isSeen ||= value === noun && key !== "length" && isGameFile(callerOf(get));
    return value;
  };
  const watched = (arg: unknown): unknown => (Array.isArray(arg) && arg.includes(noun) ? new Proxy(arg, { get }) : arg);
  const inspect = (name: string, args: readonly unknown[]): unknown[] => {
    isSeen ||= args.includes(noun) && gameRules.mayTake(name, args);
    return args.map(watched);
  };
  const work = (): typeof pass => {
    actingAs(thePlayer(), () => succeeds(action, thePlayer()));
    const written = changesIn(kernel.journal.since(null)).map(({ after }) => after);
    isSeen ||= typeof noun === "string" && JSON.stringify(written).includes(noun);
    return pass;
  };
  try {
    kernel.intercepting(inspect, () => engine.transact(work));
  } catch (error) {
    if (!(error instanceof EngineError)) throw error;
  } finally {
    engine.dismiss();
  }
  return isSeen;
}
