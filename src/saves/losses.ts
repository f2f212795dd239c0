import { type Pattern, settle } from "../rules/pattern.ts";
import type { Rulebook } from "../rules/rulebook.ts";
import { Observer } from "../rules/speech.ts";
import { SceneProgress, sceneId } from "../story/scenes.ts";
import { declaredIdOf } from "../story/shared/ids.ts";
import type { Link } from "../world/definitions.ts";
import type { Fields } from "../world/json.ts";
import { type EntityChange, idsGivenTo, type SavedTimer, timerIn } from "./entity-changes.ts";
import type { LoadedGame } from "./loaded-game.ts";
import type { Migration, SavedWorld } from "./migrations.ts";

/** What a save has that the game no longer does. */
export interface Losses {
  /** It would let the save load. */
  readonly migration: Migration;
  /** For the player to be told. */
  readonly names: readonly string[];
}

export function lossesOf(
  { entities, listed }: SavedWorld,
  { modules, declared, components, book }: LoadedGame,
): Losses {
  const ids = new Set(declared.entities.map(({ id }) => id));
  const scenes = new Set(modules.flatMap(({ definition }) => Object.keys(definition.scenes ?? {})));
  const gone = new Set(entities.flatMap(({ id, was }) => (was && !ids.has(id) ? id : [])));
  // A component that no module ever listed may still be in use, so it stays.
  const dropComponents = listed.filter((name) => !components.some((one) => one.name === name));
  const dropScenes = entities
    .flatMap(({ id, now }) => (now?.[SceneProgress.name] ? id.slice(sceneId("").length) : []))
    .filter((name) => !scenes.has(name));
  const timers = entities.filter((change) => {
    const timer = timerIn(change);
    return timer && (idsGivenTo(timer).some((id) => gone.has(id)) || !hasRuleFor(timer, book));
  });
  const timerNames = timers.flatMap((change) => timerIn(change)?.name ?? []);
  return {
    migration: { dropEntities: [...gone, ...timers.map(({ id }) => id)], dropComponents, dropScenes },
    names: [...new Set([...gone, ...dropComponents, ...dropScenes, ...timerNames])],
  };
}

function hasRuleFor({ name, args }: SavedTimer, book: Rulebook): boolean {
  const rules = book.table(name, args.length)?.rules ?? [];
  return rules.some(({ patterns }) =>
    args.every((arg, at) => {
      const pattern = patterns[at] as Pattern;
      return ("id" in arg ? holdsOfEntity(pattern, arg.id) : settle(pattern, arg.value)) !== false;
    }),
  );
}

/** Nothing, if it depends on what the entity will be like by then. */
function holdsOfEntity(pattern: Pattern, id: string): boolean | undefined {
  if (pattern.op === "kind") return pattern.kinds.includes("entity");
  if (pattern.op === "is") return pattern.id === id || pattern.id === declaredIdOf(id);
  if (!("parts" in pattern)) return pattern.op === "equals" ? false : undefined;
  const answers = pattern.parts.map((part) => holdsOfEntity(part, id));
  const decisive = pattern.op !== "all";
  const answer = answers.includes(decisive) ? decisive : answers.includes(undefined) ? undefined : !decisive;
  return pattern.op === "none" && answer !== undefined ? !answer : answer;
}

/** A player who was in or on something that has gone stays where that was, and is not sent back to the start. */
export function keepPlayersInPlace(
  { entities }: SavedWorld,
  { declared }: LoadedGame,
  gone: ReadonlySet<string>,
  relations: ReadonlySet<string>,
): void {
  const first = declared.entities.filter(({ components }) => Observer.name in components).map(({ id }) => id);
  const isPlayer = ({ id, now = {} }: EntityChange): boolean =>
    first.includes(declaredIdOf(id)) || Observer.name in now;
  const linkOf = (id: unknown, relation: string): Link | undefined =>
    entities.find((one) => one.id === id)?.now?.[relation] as Link | undefined;
  for (const { id, now } of gone.size === 0 ? [] : entities.filter(isPlayer)) {
    for (const relation of relations) {
      let link = linkOf(id, relation);
      for (let steps = 0; gone.has(link?.to as string) && steps < gone.size; steps++) link = linkOf(link?.to, relation);
      if (link) (now as Fields)[relation] = link;
    }
  }
}
