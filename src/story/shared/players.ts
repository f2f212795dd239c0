// Who the player is, where many share a world.
import * as z from "zod";
import { actingAs, call, kernel, world } from "../../rules/ambient.ts";
import { EngineError } from "../../rules/errors.ts";
import type { Sharing } from "../../rules/sharing.ts";
import { Observer } from "../../rules/speech.ts";
import { component } from "../../world/definitions.ts";
import type { Entity } from "../../world/entity.ts";

/** One player's character. It is an Observer for as long as they are connected. */
export const Character = component("rulewright:character", z.object({ name: z.string() }));

declare module "../../rules/signatures.ts" {
  interface Signatures {
    /** The players who might notice what happens at a thing. `notices` has the last word. */
    audience(thing: Entity): readonly Entity[];
  }
}

export const sharing = (): Sharing | undefined => kernel("A shared world").sharing;

/** Whether players have characters of their own in this world. Not yet, while `begin` rules run. */
export const isShared = (): boolean => sharing() !== undefined;

export const isPresent = (entity: Entity): boolean => entity.has(Character) && entity.has(Observer);

/** Every player who is connected. It costs as much as there are. */
export const presentPlayers = (): Entity[] => world.query(Observer).filter((one) => one.has(Character));

/** The observers who might notice a thing: all of them, unless the world is shared. */
export function audienceOf(thing: Entity): Entity[] {
  return isShared() ? (call("audience", thing)?.filter(isPresent) ?? []) : world.query(Observer);
}

/** In a shared world, runs `work` as if it were this player's turn: for their score, say, or their ending. */
export function asPlayer<Result>(player: Entity, work: () => Result): Result {
  const runtime = kernel("asPlayer");
  const shared = runtime.sharing;
  if (shared === undefined) return work();
  const { player: outer, heedless } = shared;
  shared.player = player;
  shared.heedless = undefined;
  try {
    return actingAs(player, work);
  } finally {
    shared.player = outer;
    shared.heedless = heedless;
  }
}

/** As `asPlayer`, within another's turn, which must neither fail nor wait for it. If it throws or asks, it is undone. */
export function aside<Result>(player: Entity, work: () => Result): Result | undefined {
  const { journal } = kernel("aside");
  const savepoint = journal.head;
  try {
    return asPlayer(player, work);
  } catch (error) {
    // Stopping it again for each player would take too long.
    if (error instanceof EngineError && error.code === "ENDLESS_RULE") throw error;
    journal.rollBack(savepoint);
    journal.doom = undefined;
    return undefined;
  }
}

/** Runs `work` with what it says about the player kept from onlookers. */
export function privately<Result>(work: () => Result): Result {
  const shared = sharing();
  if (shared === undefined || shared.isPrivate) return work();
  shared.isPrivate = true;
  try {
    return work();
  } finally {
    shared.isPrivate = false;
  }
}
