import {
  call,
  deedsDone,
  type Entity,
  given,
  responses,
  ruleset,
  System,
  score,
  tell,
  verb,
} from "rulewright/lib/standard";

const says = responses("fullScore", {
  deed: "- {if isKnown}{if points < 0}minus {/if}{size} {plural size point} for {/if}{deed}",
  rest: "- {if points < 0}minus {/if}{size} {plural size point} for other things",
});

@ruleset({ name: "full-score", requires: [System], responses: [says], solving: { shortcuts: ["fullScore"] } })
export class FullScore {
  fullScore = verb(["full (score)", "fullscore", "score full"], { outOfWorld: true });

  @given({}) "fullScore: the score, deed by deed"(player: Entity): void {
    call("score", player);
    const deeds = deedsDone();
    for (const { deed, points } of deeds)
      tell(player, says.deed({ deed, points, size: Math.abs(points ?? 0), isKnown: points !== undefined }));
    const rest = deeds.reduce((left, { points = 0 }) => left - points, score());
    const isKnown = deeds.every(({ points }) => points !== undefined);
    if (deeds.length > 0 && rest !== 0 && isKnown) tell(player, says.rest({ points: rest, size: Math.abs(rest) }));
  }
}
