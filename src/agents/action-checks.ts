import { withParsed } from "../commands/pipeline.ts";
import type { Action } from "../parser/command.ts";
import { actingAs, call, delegate, kernel, random } from "../rules/ambient.ts";
import { judge } from "../rules/evident-checks.ts";
import { resultOf, tryTo } from "../story/actions.ts";
import { commands } from "../story/command-grammar.ts";
import type { Entity } from "../world/entity.ts";

/** Whether a player might try it, going only by what they know. No rule that could reveal a secret is run. */
export function isWorthTrying({ actor, verb, nouns }: Action, player: Entity): boolean {
  if (call("isUnlisted", actor, verb, nouns)) return false;
  const general = [actor, verb, nouns];
  const args = commands().has(verb) ? nouns : [actor, ...nouns];
  const verdict = actingAs(
    actor,
    () =>
      (actor === player ? undefined : judge("order", [player, ...general])) ??
      judge("act", general) ??
      withParsed({ data: nouns[0] }, () => judge(verb, args)),
  );
  return verdict !== "refused";
}

/** Whether to offer the player an action of their own, as the player's list of actions would. It tells no secret. */
export const mayTry = (player: Entity, verb: string, ...nouns: unknown[]): boolean =>
  isWorthTrying({ actor: player, verb, nouns }, player);

/** Does it as a turn would, up to the passing of time. The caller undoes it. */
export function succeeds(action: Action, player: Entity): boolean {
  random.float();
  return perform(action, player);
}

/** As `succeeds`, without the number that every turn draws. */
export function perform({ actor, verb, nouns }: Action, player: Entity): boolean {
  return withParsed({ data: nouns[0] }, () =>
    actor === player
      ? tryTo(actor, verb, ...nouns)
      : resultOf(kernel("An order").journal.head, delegate("order", player, actor, verb, nouns)),
  ).ok;
}
