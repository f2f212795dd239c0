// What one player's turn means for the others.
import { call, kernel, say, stack } from "../../rules/ambient.ts";
import { perEngine } from "../../rules/derived.ts";
import { type Said, type TextLine, textFor } from "../../rules/speech.ts";
import type { Entity } from "../../world/entity.ts";
import { Footprint, footprintsOf } from "../../world/footprints.ts";
import { getOrCreate } from "../../world/get-or-create.ts";
import { Wrote } from "../../world/journal-entries.ts";
import { PartReader } from "../../world/parts.ts";
import { Ended } from "../score.ts";
import { review } from "../turn-sequence.ts";
import { entriesSince, onlookerOf } from "./onlookers.ts";
import { asPlayer, audienceOf, isPresent, privately, tryAsPlayer } from "./players.ts";
import { sharedSays } from "./wording.ts";

/** For each player whose last review did nothing, a reader that expires when anything that it read changes. */
const idleReviews = perEngine(() => new WeakMap<Entity, PartReader>());
const newReader = (): PartReader => new PartReader();
const ignore = (): void => {};

/**
 * Runs `review` for each player whom the turn affected, and gives the text that each has to read.
 * `near` is who was near the player when the turn began.
 */
export function updateOtherPlayers(player: Entity, near: readonly Entity[], hasChanged: boolean): Map<Entity, string> {
  if (hasChanged) {
    const affected = new Set(near);
    for (const other of audienceOf(player)) affected.add(other);
    for (const entry of entriesSince(null)) {
      const other = entry instanceof Wrote && isPresent(entry.entity) ? entry.entity : onlookerOf(entry, player);
      if (other) affected.add(other);
    }
    affected.delete(player);
    reviewAll(affected);
    concludeEndings(player);
  }
  const told = new Map<Entity, TextLine[]>();
  for (const entry of entriesSince(null)) {
    const other = onlookerOf(entry, player);
    if (other && !told.get(other)?.push((entry as Said).line)) told.set(other, [(entry as Said).line]);
  }
  const texts = new Map<Entity, string>();
  told.forEach((lines, other) => void texts.set(other, textFor(other, lines)));
  return texts;
}

/** In a crowd most reviews do nothing, and would do nothing again, so those are left out. */
function reviewAll(players: Iterable<Entity>): void {
  const { store, journal } = kernel("A turn");
  const [footprints, idle] = [footprintsOf(store), idleReviews()];
  footprints.settle();
  for (const player of players) {
    if (idle.get(player)?.onStale) continue;
    const [savepoint, footprint] = [journal.head, new Footprint(true)];
    footprints.track(footprint, () => tryAsPlayer(player, () => review(player)));
    if (journal.head !== savepoint) footprints.settle();
    else footprints.subscribe(getOrCreate(idle, player, newReader), footprint, ignore);
  }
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
