// The busiest player drives the clock: a turn ticks it only if nobody else's has since that player's last.

import * as z from "zod";
import { kernel, tx } from "../../rules/ambient.ts";
import { functionName } from "../../rules/arrange.ts";
import { anything, type Guard, type Predicate } from "../../rules/guards.ts";
import type { ModuleDefinition } from "../../rules/module.ts";
import { declared } from "../../rules/origins.ts";
import type { RuleDefinition } from "../../rules/rule.ts";
import type { Sharing } from "../../rules/sharing.ts";
import { Observer } from "../../rules/speech.ts";
import { restoreOnStop } from "../../rules/stopping.ts";
import { Variants } from "../../text/variants.ts";
import { component } from "../../world/definitions.ts";
import { copyId, type Entity } from "../../world/entity.ts";
import { Wrote } from "../../world/entries.ts";
import type { Entry } from "../../world/journal.ts";
import { changeScenes } from "../scenes.ts";
import { elapsed, tick } from "../time.ts";
import { fireTimers } from "../timers.ts";
import { runForPlayer, takeStock } from "../turn-sequence.ts";
import { isPresent, sharing } from "./players.ts";

/** On a character: the clock's count of turns when they last took one. */
export const LastTurn = component("rulewright:lastTurn", z.int());

const TICKS_UNTIL_IDLE = 3;

/** Whether this is a connected player who has let the clock run on without them, and so should come to no harm. */
export function isIdle(entity: Entity): boolean {
  const last = entity.maybe(LastTurn);
  if (last === undefined || !isPresent(entity) || entity === sharing()?.player) return false;
  return elapsed().turns - last >= TICKS_UNTIL_IDLE;
}

let isTick = true;
restoreOnStop(
  () => isTick,
  (was) => {
    isTick = was;
  },
);

export function passSharedTime(player: Entity): void {
  const outer = isTick;
  isTick = player.maybe(LastTurn) === elapsed().turns;
  try {
    changeScenes();
    runForPlayer("everyTurn", player);
    if (isTick) {
      fireTimers();
      tick();
    }
  } finally {
    isTick = outer;
  }
  tx.set(player, LastTurn(elapsed().turns));
  takeStock(player);
}

const ANY_PLAYER: readonly Guard[] = ["entity", anything, Observer];

/** The same module, with each of its `everyTurn` rules running once a tick or once for each player, as suits it. */
export function paced(module: ModuleDefinition): ModuleDefinition {
  const isEveryTurn = (rule: RuleDefinition): boolean =>
    typeof rule?.name === "string" && typeof rule.body === "function" && functionName(rule) === "everyTurn";
  return { ...module, rules: module.rules?.map((rule) => (isEveryTurn(rule) ? pacedRule(rule) : rule)) };
}

function pacedRule(rule: RuleDefinition): RuleDefinition {
  const conditions = [rule.when ?? []].flat();
  // One that picks out players is about the player, whatever it goes on to do.
  if (!rule.guards.every((guard) => ANY_PLAYER.includes(guard)) || conditions.some(({ length }) => length > 0))
    return rule;
  const run = rule.body as (player: Entity) => unknown;
  let heedsPlayer = run.length > 0;

  const watched = (work: () => unknown): unknown => {
    const runtime = kernel("everyTurn");
    const shared = runtime.sharing as Sharing;
    if (heedsPlayer) return work();
    const outer = shared.heedless;
    shared.heedless = { rule: runtime.ruleId };
    try {
      return work();
    } finally {
      heedsPlayer ||= shared.heedless === undefined;
      shared.heedless = outer;
    }
  };

  const body = (player: Entity): unknown => {
    if (sharing() === undefined) return run(player);
    if (isTick) return watched(() => run(player));
    const { journal } = kernel("everyTurn");
    const savepoint = journal.head;
    const result = run(player);
    if (journal.since(savepoint).every((entry) => concernsOnly(player, entry))) return result;
    journal.rollBack(savepoint);
    return undefined;
  };
  const when: Predicate[] = [
    () => isTick || heedsPlayer,
    ...conditions.map((test) =>
      declared((player: Entity) => (sharing() ? watched(() => test(player)) : test(player)), test),
    ),
  ];
  return declared({ ...rule, when, body: declared(body, run) }, rule);
}

function concernsOnly(player: Entity, entry: Entry): boolean {
  if (!(entry instanceof Wrote) || entry.slot.key === Variants.key) return true;
  return entry.entity.id === copyId(entry.entity.declaredId, player);
}
