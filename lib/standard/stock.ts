import type { Entity, Message, Module, ModuleDefinition } from "rulewright";
import { type VerbOptions, verb } from "rulewright/story";

type StockVerb = Omit<VerbOptions, "takes"> & { readonly grammar: string | readonly string[] };

/** A module of verbs that only answer, each from a table's row. */
export function stockVerbs(
  name: string,
  requires: readonly Module[],
  rows: Readonly<Record<string, StockVerb>>,
): ModuleDefinition {
  const verbs = Object.entries(rows).map(([action, { grammar, ...options }]) => [action, verb(grammar, options)]);
  return { name, requires, verbs: Object.fromEntries(verbs) };
}

/** A message for everyone but the one who is doing it, who has been told something fuller. */
export function toAllBut(actor: Entity, message: Message): Message {
  return (observer) => (observer === actor || observer === undefined ? undefined : message(observer));
}
