import { useLayoutEffect, useReducer } from "preact/hooks";
import type { Player } from "../player.ts";

/** Draws the component again whenever the player changes. */
export function useRedrawing(player: Player): void {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  useLayoutEffect(() => player.watch(redraw), [player]);
}
