// A timer or a scene was written for one player. What it does to the world must happen once, and what it says and
// does to the player must happen to each. So it is rehearsed for each of the others, and their parts are kept.
import { Said } from "../../rules/speech.ts";
import { current } from "../../rules/transactor.ts";
import type { ComponentType } from "../../world/definitions.ts";
import type { Entity } from "../../world/entity.ts";
import { Wrote } from "../../world/entries.ts";
import type { Entry } from "../../world/journal.ts";
import { sameValue } from "../../world/json.ts";
import { hasEnded } from "../score.ts";
import { aside, Character, presentPlayers, sharing } from "./players.ts";

interface Rehearsal {
  readonly player: Entity;
  readonly entries: readonly Entry[];
}

let isHappening = false;

/** The player whose doing this is, unless it is the world's, or there is only one. */
export function instigator(): Entity | undefined {
  const shared = sharing();
  return isHappening || shared?.heedless ? undefined : shared?.player;
}

/** The players, but for the one whose turn it is, of whom `test` would hold if it were theirs. */
export function othersWhere(test: () => boolean): Entity[] {
  const player = sharing()?.player;
  if (player === undefined) return [];
  return presentPlayers().filter((other) => other !== player && aside(other, () => !hasEnded() && test()));
}

export function happen(event: () => unknown, others: readonly Entity[]): void {
  const { journal } = current("An event").runtime;
  const was = isHappening;
  isHappening = true;
  try {
    const rehearsals = others.flatMap((player) => rehearse(player, event) ?? []);
    const savepoint = journal.head;
    event();
    if (rehearsals.length > 0) share(rehearsals, journal.since(savepoint));
  } finally {
    isHappening = was;
  }
}

/** Nothing, if it would end their story, which nobody else's turn may do in this way. */
function rehearse(player: Entity, event: () => unknown): Rehearsal | undefined {
  const { journal } = current("An event").runtime;
  const savepoint = journal.head;
  return aside(player, () => {
    event();
    const rehearsal = hasEnded() ? undefined : { player, entries: journal.since(savepoint) };
    journal.rollBack(savepoint);
    return rehearsal;
  });
}

const worldChanges = (entries: readonly Entry[]): unknown[] =>
  entries.flatMap((entry) =>
    entry instanceof Wrote && !entry.entity.has(Character) ? [[entry.entity.id, entry.slot.key, entry.after]] : [],
  );

function share(rehearsals: readonly Rehearsal[], happened: readonly Entry[]): void {
  const { journal, writer, state } = current("An event").runtime;
  const changes = worldChanges(happened);
  // One that would have changed the world in some other way tells of what did not happen.
  const faithful = rehearsals.filter(({ entries }) => sameValue(worldChanges(entries), changes));
  const players = new Set<Entity | undefined>(faithful.map(({ player }) => player));
  for (const entry of happened) {
    if (entry instanceof Said && players.has(entry.line.to)) entry.line = { to: undefined, text: "" };
  }
  for (const { player, entries } of faithful) {
    for (const entry of entries) {
      if (entry instanceof Said && entry.line.to === player) journal.add(new Said(entry.line, entry.rule, entry.depth));
      if (!(entry instanceof Wrote) || entry.entity !== player) continue;
      const of = state.components[entry.slot.key] as ComponentType;
      if (entry.after === undefined) writer.remove(player, of);
      else writer.set(player, [{ of, data: entry.after }]);
    }
  }
}
