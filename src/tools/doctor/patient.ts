import { actingAs, call, world } from "../../rules/ambient.ts";
import type { RuleEngine } from "../../rules/engine.ts";
import { pass } from "../../rules/verdict.ts";
import type { Inspected } from "../../story/doctor-hooks.ts";
import { thePlayer } from "../../story/story-info.ts";
import type { Entity } from "../../world/entity.ts";
import type { LoadedRule } from "../common/catalogue.ts";
import type { Manuscript } from "./manuscript.ts";

/** A game as play begins. */
export interface Patient {
  readonly manuscript: Manuscript;
  readonly rules: readonly LoadedRule[];
  readonly player: Entity;
  readonly entities: readonly Entity[];
  readonly inspected: readonly Inspected[];
}

/** Runs `work` inside the game, where it may dispatch, and leaves no trace. */
export function examine<Result>(
  engine: RuleEngine,
  notes: Pick<Patient, "manuscript" | "rules">,
  work: (patient: Patient) => Result,
): Result {
  let result: Result | undefined;
  engine.transact(() => {
    const player = thePlayer();
    result = actingAs(player, () =>
      work({ ...notes, player, entities: world.query("entity"), inspected: call("inspect", player) ?? [] }),
    );
    return pass;
  });
  return result as Result;
}
