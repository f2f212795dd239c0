// What one player's turn means for the others.
import { call, say, stack } from "../../rules/ambient.ts";
import { type Line, type Said, textFor } from "../../rules/speech.ts";
import type { Entity } from "../../world/entity.ts";
import { Wrote } from "../../world/entries.ts";
import { Ended } from "../score.ts";
import { review } from "../turn-sequence.ts";
import { entriesSince, onlookerOf } from "./onlookers.ts";
import { aside, asPlayer, audienceOf, isPresent, privately } from "./players.ts";
import { sharedSays } from "./wording.ts";

/**
 * Lets the others take stock, if the world has moved on, and gives what each has been told, which may be nothing.
 * `near` is who was near the player when the turn began.
 */
export function aftermath(player: Entity, near: readonly Entity[], hasMovedOn: boolean): Map<Entity, string> {
  const told = new Map<Entity, Line[]>();
  if (hasMovedOn) {
    const stirred = new Set([...near, ...audienceOf(player)]);
    for (const entry of entriesSince(null)) {
      const other = entry instanceof Wrote && isPresent(entry.entity) ? entry.entity : onlookerOf(entry, player);
      if (other) stirred.add(other);
    }
    stirred.delete(player);
    for (const other of stirred) {
      told.set(other, []);
      aside(other, () => review(other));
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
