import { call, world } from "../../rules/ambient.ts";
import type { RuleEngine } from "../../rules/engine.ts";
import type { Inspected } from "../../story/doctor-hooks.ts";
import { queryAsPlayer } from "../../story/query-as-player.ts";
import { thePlayer } from "../../story/story-info.ts";
import type { Entity } from "../../world/entity.ts";
import type { LoadedRule } from "../common/catalogue.ts";
import type { GameSource } from "./game-source.ts";

/** What every check is given: the game's source, its rules, and its world as play begins. */
export interface DoctorContext {
  readonly source: GameSource;
  readonly rules: readonly LoadedRule[];
  readonly player: Entity;
  readonly entities: readonly Entity[];
  readonly inspected: readonly Inspected[];
}

/** Runs `work` inside the game, where it may dispatch, and leaves no trace. */
export function withContext<Result>(
  engine: RuleEngine,
  notes: Pick<DoctorContext, "source" | "rules">,
  work: (context: DoctorContext) => Result,
): Result {
  return queryAsPlayer(engine, () => {
    const player = thePlayer();
    return work({ ...notes, player, entities: world.query("entity"), inspected: call("inspect", player) ?? [] });
  }) as Result;
}
