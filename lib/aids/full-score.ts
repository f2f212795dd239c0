import {
  call,
  component,
  deedsDone,
  type Entity,
  given,
  responses,
  ruleset,
  System,
  score,
  tell,
  thePlayer,
  tx,
  verb,
} from "rulewright/lib/standard";
import * as z from "zod";
import { notesOf } from "./own-state.ts";

/** What each deed was worth. A save from before a game had this module has deeds that are not here. */
const Worth = component("deedsWorth", z.array(z.object({ deed: z.string(), points: z.number() })));

const says = responses("fullScore", {
  deed: "- {if isKnown}{if points < 0}minus {/if}{size} {plural size point} for {/if}{deed}",
  rest: "- {if points < 0}minus {/if}{size} {plural size point} for other things",
});

@ruleset({
  name: "full-score",
  requires: [System],
  components: [Worth],
  idsIn: { deedsWorth: "none" },
  responses: [says],
  solving: { notes: ["deedsWorth"], shortcuts: ["fullScore"] },
})
export class FullScore {
  fullScore = verb(["full (score)", "fullscore", "score full"], { outOfWorld: true });

  @given({}) "deedAwarded: note what it was worth"(deed: string, points: number): void {
    const notes = notesOf(thePlayer());
    tx.set(notes, Worth([...(notes.maybe(Worth) ?? []), { deed, points }]));
  }

  @given({}) "fullScore: the score, deed by deed"(player: Entity): void {
    call("score", player);
    const worth = notesOf(player).maybe(Worth) ?? [];
    const deeds = deedsDone().map((deed) => ({ deed, points: worth.find((one) => one.deed === deed)?.points }));
    for (const { deed, points } of deeds)
      tell(player, says.deed({ deed, points, size: Math.abs(points ?? 0), isKnown: points !== undefined }));
    const rest = deeds.reduce((left, { points = 0 }) => left - points, score());
    const isKnown = deeds.every(({ points }) => points !== undefined);
    if (deeds.length > 0 && rest !== 0 && isKnown) tell(player, says.rest({ points: rest, size: Math.abs(rest) }));
  }
}
