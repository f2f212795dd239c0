import {
  a,
  any,
  audienceOf,
  Clothing,
  check,
  type Entity,
  evident,
  type Fact,
  given,
  howHeld,
  type Message,
  Named,
  next,
  non,
  on,
  responses,
  ruleset,
  say,
  sees,
  stop,
  textFor,
  tx,
  type Verdict,
  wears,
  world,
} from "rulewright/lib/standard";
import {
  type Beatitude,
  BeatitudeChanged,
  BeatitudeKnown,
  Blessed,
  beatitudeOf,
  Cursed,
  Holiness,
} from "rulewright/lib/vocabulary";

const says = responses("beatitude", {
  stuck: "{The thing} [cling] to {the actor}, and [won't:thing] come off.",
  blessedName: "blessed {name}",
  cursedName: "cursed {name}",
  blessed: "{The thing} [carry] a blessing.",
  cursed: "{The thing} [carry] a curse.",
  uncursed: "{The thing} [carry] neither blessing nor curse.",
  nowBlessed: "{The thing} [grow] warm.",
  nowCursed: "{The thing} [turn] cold{if isWorn}, and [tighten]{/if}.",
  nowUncursed: "{The thing} [seem] ordinary again.",
});

const CHANGES = { blessed: says.nowBlessed, cursed: says.nowCursed, uncursed: says.nowUncursed };

@ruleset({ name: "beatitudes", requires: [Clothing, Holiness], responses: [says] })
export class Beatitudes {
  @check({ thing: a(Cursed, non(BeatitudeKnown)), when: wears })
  "doff: a curse makes itself known"(actor: Entity, thing: Entity): Verdict {
    say(says.stuck({ actor, thing }));
    tx.set(thing, BeatitudeKnown());
    // A refusal would undo the lesson.
    return stop();
  }

  @check({ thing: a(Cursed, BeatitudeKnown), when: wears }) @evident() "doff: not what is cursed" = says.stuck;

  @given({ thing: a(Named, BeatitudeKnown, any(Blessed, Cursed), (thing: Entity) => !thing.get(Named).proper) })
  "name: with its known beatitude"(thing: Entity): string {
    const name = next<string | undefined>() ?? thing.get(Named).name;
    return textFor(undefined, says[thing.has(Cursed) ? "cursedName" : "blessedName"]({ name }));
  }

  // Positional, since the game may not have Looking, which declares the hook.
  @given(BeatitudeKnown, "entity") "details: its known beatitude"(thing: Entity): Message {
    return says[beatitudeOf(thing)]({ thing });
  }

  @on(BeatitudeChanged)
  "a change is known only if it is seen"({ data }: Fact<{ thing: string; to: Beatitude }>): void {
    const thing = world.entity(data.thing);
    if (thing === undefined) return;
    tx.remove(thing, BeatitudeKnown);
    if (!audienceOf(thing).some((observer) => sees(observer, thing))) return;
    say(CHANGES[data.to]({ actor: thing, thing, isWorn: howHeld(thing) === "worn" }));
    tx.set(thing, BeatitudeKnown());
  }
}
