// A timer or a scene was written for one player. What it does to the world must happen once, and what it says and
// does to the player must happen to each. So it is rehearsed for each of the others, and their parts are kept.

import * as z from "zod";
import { kernel, tx, world } from "../../rules/ambient.ts";
import { Said } from "../../rules/speech.ts";
import { restoreOnStop } from "../../rules/stopping.ts";
import { tell } from "../../text/prose.ts";
import { type ComponentType, component } from "../../world/definitions.ts";
import type { Entity } from "../../world/entity.ts";
import { Wrote } from "../../world/entries.ts";
import type { Entry } from "../../world/journal.ts";
import { sameValue } from "../../world/json.ts";
import { hasEnded, storyEnding } from "../score.ts";
import { storyState } from "../story-info.ts";
import { aside, Character, presentPlayers, sharing } from "./players.ts";
import { sharedSays } from "./wording.ts";

interface Rehearsal {
  readonly player: Entity;
  readonly entries: readonly Entry[];
  readonly isSpared: boolean;
}

/** On the story: the last ending that the world brought about by itself, for those who come later. */
export const Outcome = component("rulewright:outcome", z.string());

let isHappening = false;
restoreOnStop(
  () => isHappening,
  (was) => {
    isHappening = was;
  },
);

/** The player whose doing this is, unless it is the world's, or there is only one. */
export function instigator(): Entity | undefined {
  const shared = sharing();
  return isHappening || shared?.heedless ? undefined : shared?.player;
}

/** Whom an event is for, besides the player whose turn it is. */
interface Reach {
  readonly others: readonly Entity[];
  /** Whether it turns on nothing that a player has done, so that it would have been for a newcomer too. */
  readonly isForAll: boolean;
}

/** It reaches those of whom `test` would hold, if the turn were theirs. */
export function reachOf(test: () => boolean): Reach {
  const player = sharing()?.player;
  if (player === undefined) return { others: [], isForAll: false };
  const holdsOf = (one: Entity): boolean => aside(one, () => !hasEnded() && test()) === true;
  const others = presentPlayers().filter((other) => other !== player && holdsOf(other));
  return { others, isForAll: holdsOf(world.exactly(player.declaredId) as Entity) };
}

export function happen(event: () => unknown, { others, isForAll }: Reach): void {
  const { journal } = kernel("An event");
  const was = isHappening;
  isHappening = true;
  try {
    const rehearsals = others.flatMap((player) => rehearse(player, event) ?? []);
    const savepoint = journal.head;
    event();
    if (rehearsals.length > 0) share(rehearsals, journal.since(savepoint));
    const ending = isForAll ? storyEnding() : undefined;
    if (ending !== undefined) tx.set(storyState(), Outcome(ending));
  } finally {
    isHappening = was;
  }
}

/** Nobody else's turn may end a story in this way, so of an ending only the words are kept. */
function rehearse(player: Entity, event: () => unknown): Rehearsal | undefined {
  const { journal } = kernel("An event");
  const savepoint = journal.head;
  return aside(player, () => {
    event();
    const ending = storyEnding();
    if (ending !== undefined) tell(player, sharedSays.spared({ ending }));
    const entries = journal.since(savepoint);
    journal.rollBack(savepoint);
    return { player, entries, isSpared: ending !== undefined };
  });
}

const worldChanges = (entries: readonly Entry[]): unknown[] =>
  entries.flatMap((entry) =>
    entry instanceof Wrote && !entry.entity.has(Character) ? [[entry.entity.id, entry.slot.key, entry.after]] : [],
  );

function share(rehearsals: readonly Rehearsal[], happened: readonly Entry[]): void {
  const { journal, state } = kernel("An event");
  const changes = worldChanges(happened);
  // One that would have changed the world in some other way tells of what did not happen.
  const faithful = rehearsals.filter(({ entries }) => sameValue(worldChanges(entries), changes));
  const players = new Set<Entity | undefined>(faithful.map(({ player }) => player));
  for (const entry of happened) {
    if (entry instanceof Said && players.has(entry.line.to)) entry.line = { to: undefined, text: "" };
  }
  for (const { player, entries, isSpared } of faithful) {
    for (const entry of entries) {
      if (entry instanceof Said && entry.line.to === player) journal.add(new Said(entry.line, entry.rule, entry.depth));
      if (isSpared || !(entry instanceof Wrote) || entry.entity !== player) continue;
      const of = state.components[entry.slot.key] as ComponentType;
      if (entry.after === undefined) tx.remove(player, of);
      else tx.set(player, { of, data: entry.after });
    }
  }
}
