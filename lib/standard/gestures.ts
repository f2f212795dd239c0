import {
  call,
  check,
  type Entity,
  given,
  Observer,
  pass,
  refuse,
  ruleset,
  say,
  stillWorking,
  type Verdict,
} from "rulewright";
import { act, clock, responses, storyEnding, storyInfo, timeOfDay } from "rulewright/story";
import { Reach } from "./reach.ts";
import { stockVerbs } from "./stock.ts";

/** What an actor can do alone, and does nothing until a game has a rule for it. */
const Idling = stockVerbs("idling", [Reach], {
  wait: { grammar: "wait/z", reply: "{The actor} [wait] a moment." },
  smell: { grammar: ["smell/sniff", "smell/sniff [thing]"], reply: "{The actor} [catch] no scent worth remarking." },
  listen: {
    grammar: ["listen", "listen to [thing]", "hear [thing]"],
    needs: ["scope"],
    reply: "{The actor} [hear] nothing of note.",
  },
  yes: { grammar: "yes/y", reply: "{The actor} [nod], though nobody asked." },
  no: { grammar: "no", reply: "{The actor} [shake] {their actor} head, though nobody asked." },
  sorry: { grammar: "sorry/apologise/apologize", reply: "{The actor} [murmur] an apology." },
  think: { grammar: "think/ponder", reply: "{The actor} [think] it over." },
  jump: { grammar: "jump/hop/skip", reply: "{The actor} [hop], and [land] where {they actor} started." },
  wave: { grammar: "wave", reply: "{The actor} [lift] a hand." },
  sing: { grammar: "sing", reply: "{The actor} [hum] a few bars." },
  dance: { grammar: "dance", reply: "{The actor} [try] a step or two." },
  pray: { grammar: "pray", reply: "{The actor} [bow] {their actor} head for a moment." },
  curse: { grammar: "curse/swear/damn", reply: "{The actor} [mutter] something unrepeatable." },
  shrug: { grammar: "shrug", reply: "{The actor} [shrug]." },
  sleep: { grammar: "sleep/nap", refusal: "{The actor} [aren't] tired." },
  wakeUp: { grammar: "wake/awake/awaken (up)", refusal: "{The actor} [are] wide awake." },
  swim: { grammar: ["swim", "swim in [thing]"], refusal: "This [are] no place for a swim." },
  fly: { grammar: "fly", refusal: "{The actor} [lack] the wings." },
});

const MAX_WAIT = 24 * 60;

const says = responses("wait", {
  tooLong: "{The actor} [can't] wait longer than a day.",
  begun: "{The actor} [settle] down to wait.",
});

@ruleset({
  name: "gestures",
  requires: [Idling],
  responses: [says],
  grammar: { wait: "wait/z (for) [duration]", waitUntil: "wait/z until/till [time]" },
})
export class Gestures {
  @check("entity", "number")
  "wait: not for ever"(actor: Entity, minutes: number): Verdict {
    return minutes > MAX_WAIT ? refuse(says.tooLong({ actor })) : pass;
  }

  @given("entity", "number")
  "waitUntil: wait out the difference"(actor: Entity, time: number): Verdict | undefined {
    return act(actor, "wait", (time - timeOfDay() + MAX_WAIT) % MAX_WAIT || MAX_WAIT);
  }

  @given("entity", "number")
  "wait: let the turns go by"(actor: Entity, minutes: number): void {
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
