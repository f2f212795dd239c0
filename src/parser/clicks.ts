// A click sends words, which several things may share. While its line is read, each token also says which thing it was.

import { restoreOnStop } from "../rules/stopping.ts";
import type { Entity } from "../world/entity.ts";
import type { Token } from "./words.ts";

/** Both are ids. */
export interface Click {
  readonly player: string;
  readonly thing: string;
}

let current: Click | undefined;
restoreOnStop(
  () => current,
  (was) => {
    current = was;
  },
);

export const currentClick = (): Click | undefined => current;

/** Runs `play`, in which the player's line comes from this click. */
export function withClick<Result>(click: Click | undefined, play: () => Result): Result {
  const outer = current;
  current = click;
  try {
    return play();
  } finally {
    current = outer;
  }
}

/** Bots may move before a click's turn is over, and their lines are their own. */
export const isClicking = (speaker: Entity): boolean => current?.player === speaker.id;

/** The tokens keep the thing, so that AGAIN and an answer to a question still mean it. */
export function withClickedThing(tokens: readonly Token[], speaker: Entity): readonly Token[] {
  return isClicking(speaker) ? tokens.map((token) => ({ ...token, clicked: current?.thing })) : tokens;
}
