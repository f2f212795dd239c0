import { actingAs } from "../rules/ambient.ts";
import type { RuleEngine } from "../rules/engine.ts";
import { pass } from "../rules/verdict.ts";
import { thePlayer } from "./story-info.ts";

/** Runs `work` as the player, and rolls back whatever it changes. Returns nothing if a rule asks a question. */
export function queryAsPlayer<Result>(engine: RuleEngine, work: () => Result): Result | undefined {
  let result: Result | undefined;
  engine.transact(() => {
    result = actingAs(thePlayer(), work);
    return pass;
  });
  return result;
}
