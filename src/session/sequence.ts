import { parserSays } from "../parser/problems.ts";
import { Pronouns, Them } from "../parser/pronouns.ts";
import { ask, say, stack, tx } from "../rules/ambient.ts";
import { anything } from "../rules/guards.ts";
import type { ModuleDefinition } from "../rules/module.ts";
import { rule } from "../rules/rule.ts";
import type { Speech } from "../rules/speech.ts";
import { language } from "../text/language.ts";
import { Naming } from "../text/naming.ts";
import { responses, textFor } from "../text/prose.ts";
import type { Entity } from "../world/entity.ts";
import { Acting } from "./actions.ts";
import { request } from "./requests.ts";
import { changeScenes, Scenes } from "./scenes.ts";
import { Ended, Score, scoreNotice, scoreSays, scoreSummary, storyEnding } from "./score.ts";
import { STORY_ID, storyInfo, storyState } from "./story.ts";
import { Clock, clock, fireTimers, Timer, timeOfDay } from "./time.ts";

export interface Status {
  readonly left: string;
  readonly right: string;
}

declare module "../rules/signatures.ts" {
  interface Signatures {
    // Every given of each of these five runs.
    /** Makes the world as the author declared it. It may not draw random numbers: saves are measured from here. */
    build(): void;
    /** Play begins. Anything left to chance belongs here. */
    begin(player: Entity): void;
    everyTurn(player: Entity): void;
    /** The last word of a turn, for telling the player what has changed. */
    review(player: Entity): void;
    /** Throws if the world is not sound. It runs after `build`, and on a save before it is restored. */
    verify(): void;

    /** Shows where things stand: after the banner, and after a restore. */
    orient(player: Entity): void;
    passTime(player: Entity): void;
    conclude(player: Entity, ending: string): void;
    status(player: Entity): Status;
    prompt(player: Entity): string;
  }
}

export const sessionSays = responses("session", {
  banner:
    "{h}{title}{/h}{if headline}\n{headline}{/if}{if author}\nBy {author}{/if}\n{note}Release {release}, seed {seed}{/note}",
  ending: "{h}*** {ending} ***{/h}",
  options: "You can UNDO, RESTART, RESTORE or QUIT.",
  over: "The story is over. You can UNDO, RESTART, RESTORE or QUIT.",
  undone: "The last turn is undone.",
  nothingToUndo: "There is no turn to undo.",
  saved: 'Saved as "{name}".',
  notSaved: "Nothing was saved. {reason}",
  restored: 'Restored "{name}".',
  notRestored: '"{name}" was not restored, and the game goes on as it was. {reason}',
  noSuchSave: 'There is no save called "{name}".{if names} You have {names}.{/if}',
  badName:
    "The name of a save is up to 60 letters, digits, spaces, hyphens and full stops, and starts with a letter or digit.",
  transcriptOn: "From here on, the transcript goes to {place}.",
  transcriptOff: "The transcript is closed.",
  noTranscript: "No transcript is being kept.",
  transcriptFailed: "The transcript has stopped. {reason}",
  goodbye: "Goodbye.",
  closed: "The session has ended.",
  choices: "{prompt} {note}({either choices}){/note}",
  failed: "{note}[[The game has a fault, so nothing happened. {reason}]]{/note}",
});

const hasEnded = (): boolean => storyEnding() !== undefined;

function tick(): void {
  const { turns, minutes } = clock();
  tx.set(storyState(), Clock({ turns: turns + 1, minutes: minutes + (storyInfo().minutesPerTurn ?? 1) }));
}

/** The rules that every session plays by. Libraries that use text, grammar or actions require it. */
export const Story: ModuleDefinition = {
  name: "story",
  requires: [Naming, Acting],
  components: [Clock, Timer, Scenes, Score, Ended, Pronouns, Them],
  responses: [sessionSays, scoreSays, parserSays],
  grammar: { undo: "undo" },
  outOfWorld: ["undo"],
  rules: [
    rule.given(
      "build: the story's own state",
      [],
      () => {
        const { startTime } = storyInfo();
        const minutes = startTime === undefined ? 9 * 60 : timeOfDay(startTime);
        tx.spawn(STORY_ID, Clock({ turns: 0, minutes }), Score(), Scenes());
      },
      { priority: 1000 },
    ),
    rule.given("passTime: the turn sequence", ["entity"], (player) => {
      if (!hasEnded()) changeScenes();
      if (!hasEnded()) stack("everyTurn", player);
      fireTimers(hasEnded);
      tick();
      if (!hasEnded()) changeScenes();
      if (!hasEnded()) stack("review", player);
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
    rule.given("undo", ["entity"], () => request("undo")),
  ],
};

/** Asks a yes-or-no question, in the way of `ask`. */
export function confirm(who: Entity, prompt: Speech): boolean {
  const [[yes], [no]] = [language().keywords.yes, language().keywords.no];
  return ask(who, textFor(who, prompt), [yes, no]) === yes;
}
