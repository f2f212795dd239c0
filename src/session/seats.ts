import { tx, world } from "../rules/ambient.ts";
import { LoadError } from "../rules/errors.ts";
import { Observer } from "../rules/speech.ts";
import { storyInfo, thePlayer } from "./story.ts";

/** Makes the one in a seat the player. */
export function takeSeat(id: string): void {
  const { seats = [] } = storyInfo();
  if (!seats.includes(id)) {
    throw new LoadError(
      `There is no seat "${id}". ${seats.length > 0 ? `There are: ${seats.join(", ")}.` : "This game has one player."}`,
    );
  }
  if (thePlayer().id === id) return;
  tx.remove(thePlayer(), Observer);
  tx.set(world.require(id), Observer());
}

export function takeNextSeat(): void {
  const { seats = [] } = storyInfo();
  takeSeat(seats[(seats.indexOf(thePlayer().id) + 1) % seats.length] as string);
}
