import * as z from "zod";
import { readOptions } from "../commands/read-options.ts";
import { stack, tx } from "../rules/ambient.ts";
import type { Message, Speech } from "../rules/speech.ts";
import { withoutMarks } from "../text/marks.ts";
import { responses, textFor } from "../text/prose.ts";
import { component } from "../world/definitions.ts";
import { byFields, type Entity } from "../world/entity.ts";
import { sharing } from "./shared/players.ts";
import { ownState, storyInfo, thePlayer } from "./story-info.ts";
import { clock } from "./time.ts";

export const Score = component(
  "rulewright:score",
  z.object({
    points: z.number().default(0),
    /** The score that the player last knew of. */
    told: z.number().default(0),
    deeds: z.array(z.string()).default([]),
    notify: z.boolean().default(true),
    /** Once awards have come to nothing, which is still a score. */
    hasNetted: z.boolean().optional(),
  }),
);

export const Ended = component("rulewright:ended", z.object({ text: z.string(), won: z.boolean().optional() }));

export const scoreSays = responses("score", {
  summary:
    "You have scored {points}{if max} out of {max}{/if} in {turns} {if isOneTurn}turn{else}turns{/if}{if rank}, which ranks you as {rank}{/if}.",
  changed: "{note}[[You {if isGain}gain{else}lose{/if} {words change} {if isOne}point{else}points{/if}.]]{/note}",
});

/** Runs `work` on the holder of the score. Each deed counts as a field of its own. */
function byScore<Value>(fields: readonly string[], work: (holder: Entity) => Value): Value {
  const holder = ownState();
  return byFields(holder, Score, fields, () => work(holder));
}

export const deedField = (deed: string): string => `deed ${deed}`;

export function score(): number {
  return byScore(["points"], (holder) => holder.get(Score).points);
}

/** Adds to the score, or takes from it. A named deed counts only once. */
export function award(points: number, deed?: string): void {
  if (deed !== undefined && byScore([deedField(deed)], (holder) => holder.get(Score).deeds.includes(deed))) return;
  byScore(["points"], (holder) => {
    const { points: earlier, deeds } = holder.get(Score);
    tx.patch(holder, Score, { points: earlier + points, deeds: deed === undefined ? deeds : [...deeds, deed] });
    if (earlier + points === 0) tx.patch(holder, Score, { hasNetted: true });
  });
  if (deed !== undefined) stack("deedAwarded", deed, points);
}

/** The named deeds that have been awarded, in order. */
export function deedsDone(): readonly string[] {
  return ownState().get(Score).deeds;
}

export function setScoreNotices(notify: boolean): void {
  tx.patch(ownState(), Score, { notify });
}

export function rank(): string | undefined {
  const earned = Object.entries(storyInfo().ranks ?? {}).filter(([least]) => Number(least) <= score());
  return earned.sort(([one], [other]) => Number(one) - Number(other)).at(-1)?.[1];
}

/** Nothing, in a story that keeps no score. */
export function scoreSummary(): Message | undefined {
  const { maxScore: max } = storyInfo();
  const { turns } = clock();
  const { points, deeds, hasNetted } = ownState().get(Score);
  if (max === undefined && points === 0 && deeds.length === 0 && !hasNetted) return undefined;
  return scoreSays.summary({ points, max, turns, isOneTurn: turns === 1, rank: rank() });
}

/** The notice that is due, if the score has changed since the last. */
export const scoreNotice = (): Message | undefined => byScore(["told"], noticeFor);

function noticeFor(holder: Entity): Message | undefined {
  const { points, told, notify } = holder.get(Score);
  if (points === told) return undefined;
  tx.patch(holder, Score, { told: points });
  const change = Math.abs(points - told);
  return notify ? scoreSays.changed({ isGain: points > told, change, isOne: change === 1 }) : undefined;
}

/** Ends the story once the action under way is over. The first ending stands. It is a win only if `won` says so. */
export function endStory(ending: Speech, options: { readonly won?: boolean } = {}): void {
  const { won } = readOptions(options, "endStory", ["won"], "won: true");
  if (hasEnded()) return;
  const text = withoutMarks(textFor(thePlayer(), ending));
  tx.set(ownState(), Ended(won === undefined ? { text } : { text, won }));
  const event = sharing()?.event;
  if (event) event.ending = text;
}

export function hasEnded(): boolean {
  return ownState().has(Ended);
}

/** The ending's text, once there is one. */
export function storyEnding(): string | undefined {
  return ownState().maybe(Ended)?.text;
}
