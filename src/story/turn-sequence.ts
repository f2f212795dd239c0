import { parserSays } from "../parser/problems.ts";
import { Pronouns, Them } from "../parser/pronouns.ts";
import { actingAs, say, tx } from "../rules/ambient.ts";
import { anything } from "../rules/guards.ts";
import type { ModuleDefinition } from "../rules/module.ts";
import { rule } from "../rules/rule.ts";
import { Named } from "../text/names.ts";
import { Naming } from "../text/naming-module.ts";
import { Variants } from "../text/variants.ts";
import type { Entity } from "../world/entity.ts";
import { Acting } from "./action-rules.ts";
import { Chosen } from "./game-options.ts";
import { firstGlobals } from "./globals.ts";
import { faultSays, stackIsolated } from "./hook-isolation.ts";
import { defineStoryOptions } from "./module-option-schemas.ts";
import { request } from "./requests.ts";
import { changeScenes, SceneProgress, verifyScenes } from "./scenes.ts";
import { Ended, hasEnded, Score, scoreNotice, scoreSays, scoreSummary } from "./score.ts";
import { privately } from "./shared/players.ts";
import { playerSince, STORY_ID, storyInfo } from "./story-info.ts";
import { Elapsed, tick } from "./time.ts";
import { fireTimers, Timer, TimerChanges } from "./timers.ts";
import { Barred } from "./undo-barrier.ts";
import { Memory } from "./view.ts";
import { sessionSays } from "./wording.ts";

defineStoryOptions();

export interface Status {
  readonly left: string;
  readonly right: string;
}

declare module "../rules/signatures.ts" {
  interface Signatures {
    // Every given of each of these five runs.
    /** Makes the world as the author declared it, the same every time: saves are measured from here. */
    build(): void;
    /** Play begins. Timers, and anything left to chance, belong here. */
    begin(player: Entity): void;
    everyTurn(player: Entity): void;
    /** The last word of a turn, for telling the player what has changed. */
    review(player: Entity): void;
    /** Throws if the world is not sound. It runs after `build`, and on a save before it is restored. */
    verify(): void;

    /** Shows where things stand: after the banner, and after a restore. */
    orient(player: Entity): void;
    /** The minutes that an action has taken, if not the usual. With 0, no turn passes. */
    timeTaken(actor: Entity, verb: string, nouns: readonly unknown[], hasSucceeded: boolean): number;
    passTime(player: Entity): void;
    conclude(player: Entity, ending: string): void;
    status(player: Entity): Status;
    prompt(player: Entity): string;
  }
}

export function review(player: Entity): void {
  privately(() => runForPlayer("review", player));
}

export function runForPlayer(hook: "everyTurn" | "review", known: Entity): void {
  if (hasEnded()) return;
  const player = playerSince(known);
  if (player === known) stackIsolated(hook, player);
  else actingAs(player, () => stackIsolated(hook, player));
}

export function sayBanner(seed: number | undefined): void {
  const { title, headline, author, release = 1, id, hasSecretSeed } = storyInfo();
  say(sessionSays.banner({ title: title ?? id, headline, author, release, seed: !hasSecretSeed && seed?.toString() }));
}

/** The end of a turn, which is all that follows an action that takes no time. */
export function finishTurn(player: Entity): void {
  changeScenes();
  say("");
  review(player);
}

/** The rules that every session plays by. Libraries that use text, grammar or actions require it. */
export const Story: ModuleDefinition = {
  name: "story",
  requires: [Naming, Acting],
  components: [Elapsed, Timer, TimerChanges, SceneProgress, Score, Ended, Barred, Pronouns, Them, Chosen, Memory],
  responses: [sessionSays, faultSays, scoreSays, parserSays],
  grammar: { undo: "undo", passSeat: { line: "pass", when: () => storyInfo().seats !== undefined } },
  outOfWorld: ["undo", "passSeat"],
  idsIn: {
    ...Object.fromEntries(
      [Named, Variants, Elapsed, Timer, TimerChanges, SceneProgress, Score, Ended, Chosen, Memory].map(({ name }) => [
        name,
        "none",
      ]),
    ),
    [`${Timer.name}.by`]: "values",
    [`${Timer.name}.args.id`]: "values",
    [`${Timer.name}.args.value`]: "unknown",
    [Pronouns.name]: "values",
    [Them.name]: "values",
  },
  rules: [
    rule.given(
      "build: the story's own state",
      [],
      () => {
        tx.spawn(STORY_ID, Elapsed({ turns: 0, minutes: 0 }), TimerChanges({ count: 0 }), Score(), ...firstGlobals());
      },
      { priority: 1000 },
    ),
    rule.given("verify: scenes come after scenes that exist", [], verifyScenes),
    rule.given("passTime: the turn sequence", ["entity"], (player) => {
      changeScenes();
      runForPlayer("everyTurn", player);
      fireTimers();
      tick();
      finishTurn(player);
    }),
    rule.given("review: the score", ["entity"], () => {
      const notice = scoreNotice();
      if (notice === undefined) return;
      say("");
      say(notice);
    }),
    rule.given("conclude: the ending, the score and what next", ["entity", anything], (_, ending) => {
      for (const speech of [sessionSays.ending({ ending }), scoreSummary() ?? "", sessionSays.options()]) {
        say("");
        say(speech);
      }
    }),
    rule.given("passSeat", ["entity"], () => request("pass")),
    rule.given("undo", ["entity"], () => request("undo")),
  ],
};
