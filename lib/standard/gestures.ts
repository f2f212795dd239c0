import { anything, call, check, type Entity, given, Observer, ruleset, say, stillWorking } from "rulewright";
import { act, clock, responses, storyEnding, storyInfo, timeOfDay, verb } from "rulewright/story";
import { Reach } from "./reach.ts";

/** What an actor can do alone, and does nothing until a game has a rule for it. */
@ruleset({ name: "idling", requires: [Reach] })
export class Idling {
  wait = verb("wait/z", { reply: "{The actor} [wait] a moment." });
  smell = verb(["smell/sniff", "smell/sniff [thing]"], { reply: "{The actor} [catch] no scent worth remarking." });
  listen = verb(["listen", "listen to [thing]", "hear [thing]"], {
    needs: ["scope"],
    reply: "{The actor} [hear] nothing of note.",
  });
  yes = verb("yes/y", { doing: "saying yes", reply: "{The actor} [nod], though nobody asked." });
  no = verb("no", { doing: "saying no", reply: "{The actor} [shake] {their actor} head, though nobody asked." });
  sorry = verb("sorry/apologise/apologize", { doing: "apologising", reply: "{The actor} [murmur] an apology." });
  think = verb("think/ponder", { reply: "{The actor} [think] it over." });
  jump = verb("jump/hop/skip", { reply: "{The actor} [hop], and [land] where {they actor} started." });
  wave = verb("wave", { reply: "{The actor} [lift] a hand." });
  sing = verb("sing", { reply: "{The actor} [hum] a few bars." });
  dance = verb("dance", { reply: "{The actor} [try] a step or two." });
  pray = verb("pray", { reply: "{The actor} [bow] {their actor} head for a moment." });
  curse = verb("curse/swear/damn", { reply: "{The actor} [mutter] something unrepeatable." });
  shrug = verb("shrug", { reply: "{The actor} [shrug]." });
  sleep = verb("sleep/nap", { refusal: "{The actor} [aren't] tired." });
  wakeUp = verb("wake/awake/awaken (up)", { doing: "waking up", refusal: "{The actor} [are] wide awake." });
  swim = verb(["swim", "swim in [thing]"], { refusal: "This [are] no place for a swim." });
  fly = verb("fly", { refusal: "{The actor} [lack] the wings." });
}

const MAX_WAIT = 24 * 60;

const says = responses("wait", {
  tooLong: "{The actor} [can't] wait longer than a day.",
  begun: "{The actor} [settle] down to wait.",
});

@ruleset({ name: "gestures", requires: [Idling], responses: [says] })
export class Gestures {
  wait = verb("wait/z (for) [duration]", {
    doing: "waiting{if duration} {words duration} {plural duration minute}{/if}",
  });
  waitUntil = verb("wait/z until/till [time]", { doing: "waiting until {time time}" });

  @check({ duration: (minutes) => minutes > MAX_WAIT }) "wait: not for ever" = says.tooLong;

  @given({}) "waitUntil: wait out the difference" = (actor: Entity, time: number) =>
    act(actor, "wait", (time - timeOfDay() + MAX_WAIT) % MAX_WAIT || MAX_WAIT);

  @given({ duration: anything }) "wait: let the turns go by"(actor: Entity, minutes: number): void {
    say(says.begun({ actor }));
    const perTurn = storyInfo().minutesPerTurn || 1;
    const until = clock().minutes + minutes;
    // The last of the turns is the one that this action takes anyway.
    for (let left = Math.ceil(minutes / perTurn); left > 1 && clock().minutes + perTurn < until; left--) {
      if (!actor.has(Observer) || storyEnding() !== undefined) return;
      stillWorking();
      say("");
      call("passTime", actor);
    }
  }
}
