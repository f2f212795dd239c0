import {
  anything,
  type Entity,
  equals,
  isEntity,
  type Message,
  type Module,
  type ModuleDefinition,
  pass,
  refuse,
  rule,
} from "rulewright";
import { narrate, responses } from "rulewright/story";
import { Person } from "./components.ts";
import type { Need } from "./reach.ts";
import { holds } from "./tree.ts";

/** Templates with the slots `actor`, `thing` and `other`. */
export type StockVerb = {
  readonly grammar: string | readonly string[];
  readonly needs?: readonly Need[];
  /** Listed for the player only with a person as its first noun. */
  readonly ofPeople?: boolean;
} & ({ readonly reply: string } | { readonly refusal: string });

/** Every pair of things in a room, for every verb, would bury what a player might really try. */
function isFarFetched(actor: Entity, nouns: readonly unknown[], ofPeople = false): boolean {
  const things = nouns.filter(isEntity);
  if (ofPeople && things[0] !== undefined && !things[0].has(Person)) return true;
  return things.length > 1 && !things.some((thing) => holds(actor, thing));
}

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
    const unlisting = rule.given(
      `isUnlisted: ${verb}, when far-fetched`,
      ["entity", equals(verb), "array"],
      (actor, _, nouns) => isFarFetched(actor, nouns, definition.ofPeople) || pass,
    );
    return [
      unlisting,
      ...[...counts].map((count, at) =>
        rule.given(
          `${verb}: stock${at === 0 ? "" : `, with ${count}`}`,
          ["entity", ...Array(count).fill(anything)],
          answer,
        ),
      ),
    ];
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
export function toAllBut(actor: Entity, message: Message): Message {
  return (observer) => (observer === actor || observer === undefined ? undefined : message(observer));
}
