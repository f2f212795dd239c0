// What one player's turn means for the others.
import { call, say, stack } from "../../rules/ambient.ts";
import { type Said, type TextLine, textFor } from "../../rules/speech.ts";
import type { Entity } from "../../world/entity.ts";
import { Wrote } from "../../world/journal-entries.ts";
import { Ended } from "../score.ts";
import { review } from "../turn-sequence.ts";
import { entriesSince, onlookerOf } from "./onlookers.ts";
import { asPlayer, audienceOf, isPresent, privately, tryAsPlayer } from "./players.ts";
import { sharedSays } from "./wording.ts";

/**
 * Runs `review` for each player whom the turn affected, and gives the text that each has to read, which may be empty.
 * `near` is who was near the player when the turn began.
 */
export function updateOtherPlayers(player: Entity, near: readonly Entity[], hasChanged: boolean): Map<Entity, string> {
  const told = new Map<Entity, TextLine[]>();
  if (hasChanged) {
    const affected = new Set([...near, ...audienceOf(player)]);
    for (const entry of entriesSince(null)) {
      const other = entry instanceof Wrote && isPresent(entry.entity) ? entry.entity : onlookerOf(entry, player);
      if (other) affected.add(other);
    }
    affected.delete(player);
    for (const other of affected) {
      told.set(other, []);
      tryAsPlayer(other, () => review(other));
    }
    concludeEndings(player);
  }
  for (const entry of entriesSince(null)) {
    const other = onlookerOf(entry, player);
    if (other) told.set(other, [...(told.get(other) ?? []), (entry as Said).line]);
  }
  return new Map(Array.from(told, ([other, lines]) => [other, textFor(other, lines)]));
}

function concludeEndings(player: Entity): void {
  for (const entry of entriesSince(null)) {
    if (!(entry instanceof Wrote) || entry.slot.key !== Ended.key || !entry.entity.has(Ended)) continue;
    const { entity: ended } = entry;
    asPlayer(ended, () => {
      say("");
      if (ended !== player) privately(() => call("conclude", ended, ended.get(Ended).text));
      say((reader) => (reader && reader !== ended ? sharedSays.ended({ actor: ended })(reader) : undefined));
      stack("retire", ended);
    });
  }
}
