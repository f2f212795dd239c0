import type { Entity } from "../world/entity.ts";
import { refusePromise } from "./pattern.ts";
import { show } from "./show.ts";
import { Observer, type Speech, type TextLine } from "./speech.ts";

/** Renders speech now, while the world is still as the words describe it. */
export function render(speech: Speech, actor: Entity | undefined, observers: readonly Entity[]): TextLine[] {
  if (typeof speech === "string") return [{ to: actor, text: speech }];
  if (typeof speech !== "function") throw new TypeError(`Text must be a string or a message, not ${show(speech)}.`);
  const lines: TextLine[] = [];
  for (const to of actor?.has(Observer) ? observers.slice() : [actor, ...observers]) {
    const text = speech(to);
    if (typeof text === "string") lines.push({ to, text });
    else if (text !== undefined) {
      refusePromise(text, "A message");
      throw new TypeError(`A message must give a string or undefined, not ${show(text)}.`);
    }
  }
  return lines;
}
