// What a library can tell a search, so that it has less to try. None of it changes play.
import type { ComponentType } from "../world/definitions.ts";
import type { Entity } from "../world/entity.ts";
import { refuse } from "./ambient.ts";
import type { Speech } from "./speech.ts";
import { current } from "./transactor.ts";
import { Verdict } from "./verdict.ts";

/** Whether the list that `work` gives has `member`. A search learns the list once, for all the rules that ask. */
export function isAmong<Args extends Entity[]>(
  member: unknown,
  work: (...args: Args) => readonly unknown[],
  args: Args,
): boolean {
  const { reads } = current("A common test").store;
  return reads?.askCommon?.(member, work, args) ?? work(...args).includes(member);
}

const [YES, NO] = [[true], []];

/** The same test, marked as one that many rules make. It must only read, and go by nothing but the world. */
export function commonTest<Args extends Entity[]>(test: (...args: Args) => boolean): (...args: Args) => boolean {
  const asList = (...args: Args): readonly unknown[] => (test(...args) ? YES : NO);
  return (...args) => current("A common test").store.reads?.askCommon?.(true, asList, args) ?? test(...args);
}

/** False only in a search that leaves out text or, given one of a library's `notes`, that does not go by it. */
export function isNeeded(note?: ComponentType): boolean {
  return current("isNeeded").isNeeded?.(note) ?? true;
}

const refusers = new WeakSet<object>();

/** A rule's body that always refuses, in the words that `words` gives. Where its guards hold, a search need not try. */
export function refusing<Args extends unknown[]>(words: (...args: Args) => Speech): (...args: Args) => Verdict {
  const body = (...args: Args): Verdict => refuse<Speech>(words(...args));
  refusers.add(body);
  return body;
}

export const alwaysRefuses = (body: unknown): boolean =>
  body instanceof Verdict ? body.code === "REFUSED" : refusers.has(body as object);
