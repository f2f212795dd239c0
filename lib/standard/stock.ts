import { anything, type Entity, type Message, type Module, type ModuleDefinition, refuse, rule } from "rulewright";
import { narrate, responses } from "rulewright/story";
import type { Need } from "./reach.ts";

/** Templates with the slots `actor`, `thing` and `other`. */
export type StockVerb = { readonly grammar: string | readonly string[]; readonly needs?: readonly Need[] } & (
  | { readonly reply: string }
  | { readonly refusal: string }
);

/**
 * A module of verbs that only answer. Each answer is the verb's one given, "VERB: stock", with the response
 * id "stock.VERB", so any given of a game's own takes its place.
 */
export function stockVerbs(
  name: string,
  requires: readonly Module[],
  verbs: Readonly<Record<string, StockVerb>>,
): ModuleDefinition {
  const each = <Value>(pick: (verb: StockVerb) => Value): Record<string, Value> =>
    Object.fromEntries(Object.entries(verbs).map(([verb, definition]) => [verb, pick(definition)]));
  const says = responses(
    "stock",
    each((verb) => ("reply" in verb ? verb.reply : verb.refusal)),
  );
  const rules = Object.entries(verbs).flatMap(([verb, definition]) => {
    const counts = new Set([definition.grammar].flat().map((line) => line.split("[").length - 1));
    const answer = (actor: Entity, thing?: unknown, other?: unknown): unknown => {
      const message = says[verb]?.({ actor, thing, other }) as Message;
      return "reply" in definition ? narrate(message) : refuse(message);
    };
    return [...counts].map((count, at) =>
      rule.given(
        `${verb}: stock${at === 0 ? "" : `, with ${count}`}`,
        ["entity", ...Array(count).fill(anything)],
        answer,
      ),
    );
  });
  return {
    name,
    requires,
    responses: [says],
    grammar: each(({ grammar }) => grammar),
    needs: each(({ needs }) => needs ?? []),
    rules,
  };
}

/** A message for everyone but the one who is doing it, who has been told something fuller. */
export function toOnlookers(actor: Entity, message: Message): Message {
  return (observer) => (observer === actor || observer === undefined ? undefined : message(observer));
}
