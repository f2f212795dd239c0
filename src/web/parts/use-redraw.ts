import { useLayoutEffect, useReducer } from "preact/hooks";
import type { PageController } from "../page-controller.ts";

/** Draws the component again whenever the controller changes. */
export function useRedraw(controller: PageController): void {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  useLayoutEffect(() => controller.watch(redraw), [controller]);
}
