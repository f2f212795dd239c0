import { functionName } from "../rules/arrange.ts";
import type { LoadedModule } from "../rules/module.ts";
import { keyOf } from "../world/definitions.ts";
import type { Snapshot } from "../world/snapshot.ts";
import { type Migration, type SavedWorld, timerIn } from "./migrations.ts";
import { SceneProgress, sceneId } from "./scenes.ts";

export type Losses = Required<Pick<Migration, "dropEntities" | "dropComponents" | "dropScenes" | "dropTimers">>;

/** What a save has that the game no longer does, as the migration that would let it load. */
export function lossesOf({ entities }: SavedWorld, modules: readonly LoadedModule[], declared: Snapshot): Losses {
  const definitions = modules.map(({ definition }) => definition);
  const ids = new Set(declared.entities.map(({ id }) => id));
  const scenes = new Set(definitions.flatMap((definition) => Object.keys(definition.scenes ?? {})));
  const functions = new Set(definitions.flatMap(({ rules = [] }) => rules.map(functionName)));
  const lacking = (names: string[], has: (name: string) => boolean): string[] =>
    [...new Set(names)].filter((name) => !has(name));
  return {
    dropEntities: lacking(
      entities.flatMap(({ id, was }) => (was ? [id] : [])),
      (id) => ids.has(id),
    ),
    dropComponents: lacking(
      entities.flatMap(({ now }) => Object.keys(now ?? {})),
      (name) => keyOf(name) !== undefined,
    ),
    dropScenes: lacking(
      entities.flatMap(({ id, now }) => (now?.[SceneProgress.name] ? [id.slice(sceneId("").length)] : [])),
      (name) => scenes.has(name),
    ),
    dropTimers: lacking(
      entities.flatMap((change) => timerIn(change)?.name ?? []),
      (name) => functions.has(name),
    ),
  };
}
