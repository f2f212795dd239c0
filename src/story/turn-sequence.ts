import { parserSays } from "../parser/problems.ts";
import { Pronouns, Them } from "../parser/pronouns.ts";
import { actingAs, say, tx } from "../rules/ambient.ts";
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
import { storyHooks } from "./hooks.ts";
import { storyKinds } from "./kinds.ts";
import { defineStoryOptions } from "./module-option-schemas.ts";
import { Presented } from "./presentation.ts";
import { proofreadModules } from "./proofread.ts";
import { request } from "./requests.ts";
import { changeScenes, SceneProgress, verifyScenes } from "./scenes.ts";
import { Ended, hasEnded, Score, scoreNotice, scoreSays, scoreSummary } from "./score.ts";
import { privately } from "./shared/players.ts";
import { playerSince, STORY_ID, storyInfo } from "./story-info.ts";
import { speak } from "./template-rules.ts";
import { Elapsed, tick } from "./time.ts";
import { fireTimers, Timer, TimerChanges } from "./timers.ts";
import { Barred } from "./undo-barrier.ts";
import { verb, withVerbs } from "./verbs.ts";
import { Memory } from "./view.ts";
import { sessionSays } from "./wording.ts";

defineStoryOptions();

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

/** Something to do, or a hook whose rules all run. */
export type TurnStep = (() => void) | "everyTurn" | "review";

/** The end of a turn, which is all that follows an action that takes no time. */
export const TURN_END: readonly TurnStep[] = [changeScenes, "review"];
/** All that follows any other action. */
export const TURN: readonly TurnStep[] = [changeScenes, "everyTurn", fireTimers, tick, ...TURN_END];

export function takeSteps(steps: readonly TurnStep[], player: Entity): void {
  for (const step of steps) {
    if (step === "everyTurn") runForPlayer(step, player);
    else if (step !== "review") step();
    else {
      say("");
      review(player);
    }
  }
}

export const finishTurn = (player: Entity): void => takeSteps(TURN_END, player);

/** The rules that every session plays by. Libraries that use text, grammar or actions require it. */
export const Story: ModuleDefinition = {
  name: "story",
  requires: [Naming, Acting],
  components: [Elapsed, Timer, TimerChanges, SceneProgress, Score, Ended, Barred, Pronouns, Them, Chosen, Memory],
  responses: [sessionSays, faultSays, scoreSays, parserSays],
  hooks: storyHooks,
  kinds: storyKinds,
  expand: withVerbs,
  speak,
  verbs: {
    undo: verb("undo", { outOfWorld: true }),
    passSeat: verb({ line: "pass", when: () => storyInfo().seats !== undefined }, { outOfWorld: true }),
  },
  idsIn: {
    ...Object.fromEntries(
      [Named, Variants, Elapsed, Timer, TimerChanges, SceneProgress, Score, Ended, Chosen, Memory].map(({ name }) => [
        name,
        "none",
      ]),
    ),
    [Presented.name]: "none",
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
    rule.given("proofread: the modules' rules and options", [], () => {
      if (typeof IS_PAGE === "undefined") proofreadModules();
    }),
    rule.given("passTime: the turn sequence", {}, (player) => takeSteps(TURN, player)),
    rule.given("review: the score", {}, () => {
      const notice = scoreNotice();
      if (notice === undefined) return;
      say("");
      say(notice);
    }),
    rule.given("conclude: the ending, the score and what next", {}, (_, ending) => {
      for (const speech of [sessionSays.ending({ ending }), scoreSummary() ?? "", sessionSays.options()]) {
        say("");
        say(speech);
      }
    }),
    rule.given("passSeat", ["entity"], () => request("pass")),
    rule.given("undo", ["entity"], () => request("undo")),
  ],
};
