import { tx, world } from "../rules/ambient.ts";
import { LoadError } from "../rules/errors.ts";
import { Observer } from "../rules/speech.ts";
import type { Entity } from "../world/entity.ts";
import { storyInfo, thePlayer } from "./story-info.ts";

/** The name of the seat in a game that lists none. */
export const SOLE_SEAT = "player";

export function entityAt(seat: string): Entity | undefined {
  return storyInfo().seats?.length ? world.entity(seat) : thePlayer();
}

/** Makes the one in a seat the player. */
export function takeSeat(id: string): void {
  const { seats = [] } = storyInfo();
  if (!seats.includes(id)) {
    throw new LoadError(
      `There is no seat "${id}". ${seats.length > 0 ? `There are: ${seats.join(", ")}.` : "This game has one player."}`,
    );
  }
  if (world.require(id).has(Observer) && thePlayer().id === id) return;
  if (world.query(Observer).length > 0) tx.remove(thePlayer(), Observer);
  tx.set(world.require(id), Observer());
}

export function takeNextSeat(): void {
  const { seats = [] } = storyInfo();
  takeSeat(seats[(seats.indexOf(thePlayer().id) + 1) % seats.length] as string);
}

/** The seat of whoever is now the player. */
export const playersSeat = (): string => (storyInfo().seats?.length ? thePlayer().id : SOLE_SEAT);
