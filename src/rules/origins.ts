// Where things were declared, for the author's tools. A stack trace is slow to take, so none is taken until a tool asks.
import { noteMaker } from "./other-copies.ts";

let stacks: WeakMap<object, Error> | undefined;
const sources = new WeakMap<object, object>();

/** It is paused while declarations are made again, whose first copies are the ones that tools read. */
export const recording = { isPaused: false };

/** Call it before the game is imported. */
export function recordOrigins(): void {
  stacks ??= new WeakMap();
}

/** Notes that the author is declaring this now or, given `source`, that it was made from that. */
export function declared<Declaration extends object>(declaration: Declaration, source?: object): Declaration {
  if (source) sources.set(declaration, source);
  else {
    noteMaker(declaration);
    if (!recording.isPaused) stacks?.set(declaration, new Error());
  }
  return declaration;
}

/** As `declared`, for a library's function `maker`: the declaration stands at the author's call of that. */
export function declaredThrough<Declaration extends object>(
  maker: (...args: never[]) => unknown,
  declaration: Declaration,
): Declaration {
  declared(declaration);
  const stack = stacks?.get(declaration);
  if (stack) (Error as { captureStackTrace?(error: Error, above: unknown): void }).captureStackTrace?.(stack, maker);
  return declaration;
}

/** What the author wrote, that this was made from. */
export function originalOf(declaration: object): object {
  const source = sources.get(declaration);
  return source ? originalOf(source) : declaration;
}

/** An error that was made where it was declared, and whose stack has yet to be written out. */
export function originOf(declaration: object): Error | undefined {
  return stacks?.get(originalOf(declaration));
}
