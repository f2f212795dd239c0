// A set answers to the number of its current channel. It is tuned by a [number] slot, typed in either order.
import {
  anything,
  check,
  component,
  type Entity,
  given,
  pass,
  refuse,
  ruleset,
  type Speech,
  say,
  tx,
  type Verdict,
} from "rulewright";
import { room, Standard, text, thing } from "rulewright/lib/standard";
import * as z from "zod";

const Tuned = component("tuned", z.object({ channel: z.int() }));

const PROGRAMMES = ["a shipping forecast", "a brass band", "a quarrel about cricket", "someone reading out numbers"];

@ruleset({
  requires: [Standard],
  story: { title: "Listening Post" },
  grammar: {
    tune: [
      "tune/set/turn [thing:tuned] to (channel) [number]",
      { line: "select/get (channel) [number] on [thing:tuned]", reversed: true },
    ],
  },
  retire: { actions: ["setTo"] },
  world: [
    room("attic", "Attic", {
      contains: [
        thing("wireless", "wireless", { with: [Tuned({ channel: 1 })] }),
        thing("radio", "pocket radio", { with: [Tuned({ channel: 2 })] }),
        thing("kettle", "kettle"),
      ],
    }),
  ],
})
export default class RadioChannels {
  @given(Tuned)
  "synonyms: its channel"(set: Entity): string {
    return `channel ${set.get(Tuned).channel}`;
  }

  @given(Tuned, anything)
  "description: what is on"(set: Entity): Speech {
    const { channel } = set.get(Tuned);
    return text("{The set} [are] on channel {channel}: {programme}.", {
      set,
      channel,
      programme: PROGRAMMES[channel - 1],
    });
  }

  @check("entity", "entity", "number")
  "tune: needs a set, and a channel that it has"(_: Entity, set: Entity, channel: number): Verdict {
    if (!set.has(Tuned)) return refuse(text("{The set} [have] no dial.", { set }));
    return PROGRAMMES[channel - 1] ? pass : refuse(`The dial runs from 1 to ${PROGRAMMES.length}.`);
  }

  @given("entity", Tuned, "number")
  tune(_: Entity, set: Entity, channel: number): void {
    tx.set(set, Tuned({ channel }));
    say(text("{The actor} [tune] {the set} to {programme}.", { set, programme: PROGRAMMES[channel - 1] }));
  }
}
