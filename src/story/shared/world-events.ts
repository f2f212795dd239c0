// What the world does by itself runs once, however many are playing. What it says is read by each player it is for.

import * as z from "zod";
import { actingAs, tx, world } from "../../rules/ambient.ts";
import { Observer } from "../../rules/speech.ts";
import { tell } from "../../text/prose.ts";
import { component } from "../../world/definitions.ts";
import type { Entity } from "../../world/entity.ts";
import { Ended, storyEnding } from "../score.ts";
import { storyState } from "../story-info.ts";
import { asPlayer, presentPlayers, type SharedState, sharing, tryAsPlayer, type WorldEvent } from "./players.ts";
import { sharedSays } from "./wording.ts";

/** On the story: the last ending that the world brought about by itself, for those who come later. */
export const Outcome = component("rulewright:outcome", z.string());

interface Audience {
  players(): readonly Entity[];
  /** Whether it would have been for a new player too. */
  readonly includesNewcomers: boolean;
}

const stillPlaying = (): Entity[] => presentPlayers().filter((one) => !one.has(Ended));

const EVERYONE: Audience = { players: stillPlaying, includesNewcomers: true };

/** The player whose turn it is, and each other for whom `test` would hold if the turn were theirs. */
export function playersFor(test: () => boolean): Audience {
  const shared = sharing();
  return typeof IS_PAGE === "undefined" && shared ? audienceFor(shared, test) : EVERYONE;
}

function audienceFor(shared: SharedState, test: () => boolean): Audience {
  const holdsFor = (one: Entity): boolean => tryAsPlayer(one, test) === true;
  const players = stillPlaying().filter((one) => one === shared.player || holdsFor(one));
  return { players: () => players, includesNewcomers: holdsFor(shared.playerTemplate) };
}

/** Runs `work` as the world's doing. The declared player is the actor, and stands for all of `audience`. */
export function asWorldEvent<Result>(work: () => Result, audience = EVERYONE): Result {
  const shared = sharing();
  return typeof IS_PAGE === "undefined" && shared ? runEvent(shared, work, audience) : work();
}

function runEvent<Result>(shared: SharedState, work: () => Result, audience: Audience): Result {
  const outer = shared.event;
  const event: WorldEvent = { players: audience.players, isLocal: shared.isAfterAction, ending: undefined };
  shared.event = event;
  try {
    const result = actingAs(shared.playerTemplate, work);
    if (event.ending !== undefined && event.ending === storyEnding()) announceEnding(event.ending, audience);
    return result;
  } finally {
    shared.event = outer;
  }
}

/** `endStory` ends only the story of the player whose turn it is. The others are told what it was, and play on. */
function announceEnding(ending: string, { players, includesNewcomers }: Audience): void {
  for (const other of players()) if (!other.has(Ended)) tell(other, sharedSays.spared({ ending }));
  if (includesNewcomers) tx.set(storyState(), Outcome(ending));
}

/** Runs `work` as each player in turn. In a scene's rules, that is each player whom the scene is for. */
export function forEachPlayer(work: (player: Entity) => void): void {
  const shared = sharing();
  if (shared === undefined) for (const player of world.query(Observer)) actingAs(player, () => work(player));
  else for (const player of (shared.event ?? EVERYONE).players()) asPlayer(player, () => work(player));
}

/** Whose a timer is, if it is set now: nobody's in a world event, or in a story that is not shared. */
export function timerOwner(): Entity | undefined {
  const shared = sharing();
  return shared?.event ? undefined : shared?.player;
}
