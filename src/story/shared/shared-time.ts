// The busiest player drives the clock: a turn ticks it only if nobody else's has since that player's last.

import * as z from "zod";
import { tx } from "../../rules/ambient.ts";
import { a, Blend, type Guard, whensIn } from "../../rules/guards.ts";
import type { ModuleDefinition } from "../../rules/module.ts";
import { declared } from "../../rules/origins.ts";
import type { RuleDefinition } from "../../rules/rule.ts";
import { restoreOnStop } from "../../rules/stopping.ts";
import { component } from "../../world/definitions.ts";
import type { Entity } from "../../world/entity.ts";
import { changeScenes } from "../scenes.ts";
import { elapsed, tick } from "../time.ts";
import { fireTimers } from "../timers.ts";
import { finishTurn, runForPlayer } from "../turn-sequence.ts";
import { isPresent, type SharedState, sharing } from "./players.ts";
import { asWorldEvent } from "./world-events.ts";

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

function changeScenesAfterAction(): void {
  const shared = sharing() as SharedState;
  shared.isAfterAction = true;
  try {
    changeScenes();
  } finally {
    shared.isAfterAction = false;
  }
}

export function passSharedTime(player: Entity): void {
  const outer = isTick;
  isTick = player.maybe(LastTurn) === elapsed().turns;
  try {
    changeScenesAfterAction();
    runForPlayer("everyTurn", player);
    if (isTick) {
      fireTimers();
      tick();
    }
  } finally {
    isTick = outer;
  }
  tx.set(player, LastTurn(elapsed().turns));
  finishTurn(player);
}

/**
 * The guard for an `everyTurn` rule that is the world's, and so runs once for each tick of the clock however many
 * are playing. In a story that is played alone, every turn is a tick.
 */
export const worldTurn: Guard = a("entity");

/** The same module, with each `worldTurn` rule running only on a tick, and as a world event. */
export function withWorldTurns(module: ModuleDefinition): ModuleDefinition {
  return { ...module, rules: module.rules?.map(asWorldRule) };
}

function asWorldRule(rule: RuleDefinition): RuleDefinition {
  // A malformed rule is left for the engine to explain.
  if (typeof rule?.body !== "function" || ![rule.guards].flat().some(requiresWorldTurn)) return rule;
  const run = rule.body as (...args: unknown[]) => unknown;
  const body = (...args: unknown[]): unknown => asWorldEvent(() => run(...args));
  return declared({ ...rule, when: [() => isTick, ...whensIn(rule.when)], body: declared(body, run) }, rule);
}

function requiresWorldTurn(guard: unknown): boolean {
  return (
    guard === worldTurn || (guard instanceof Blend && guard.operator === "a" && guard.operands.some(requiresWorldTurn))
  );
}
