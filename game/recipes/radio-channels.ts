// A set answers to the number of its current channel. It is tuned by a [number] slot, typed in either order.
import {
  check,
  component,
  type Entity,
  given,
  non,
  room,
  ruleset,
  Standard,
  say,
  text,
  thing,
  tx,
  verb,
} from "rulewright/lib/standard";

const Tuned = component("tuned", { channel: 1 });
const PROGRAMMES = ["a shipping forecast", "a brass band", "a quarrel about cricket", "someone reading out numbers"];

const wireless = thing("wireless", "wireless", { with: [Tuned] });
const radio = thing("radio", "pocket radio", { with: [Tuned({ channel: 2 })] });
const attic = room("attic", "Attic", { contains: [wireless, radio, thing("kettle", "kettle")] });

@ruleset({ requires: [Standard], story: { title: "Listening Post" }, retire: { actions: ["setTo"] }, world: [attic] })
export default class RadioChannels {
  tune = verb([
    "tune/set/turn [thing:tuned] to (channel) [number]",
    { line: "select/get (channel) [number] on [thing:tuned]", reversed: true },
  ]);

  @given({ thing: Tuned }) "synonyms: its channel" = "channel {thing.tuned.channel}";
  @check({ number: (number) => !PROGRAMMES[number - 1] }) "tune: no such channel" = "The dial runs from 1 to 4.";
  @check({ thing: non(Tuned) }) "tune: needs a set" = "{The thing} [have] no dial.";

  @given({ thing: Tuned }) "description: what is on"(set: Entity) {
    const programme = PROGRAMMES[set.get(Tuned).channel - 1];
    return text("{The set} [are] on channel {set.tuned.channel}: {programme}.", { set, programme });
  }

  @given({}) "tune: turn the dial"(_: Entity, set: Entity, channel: number) {
    tx.set(set, Tuned({ channel }));
    say(text("{The actor} [tune] {the set} to {programme}.", { set, programme: PROGRAMMES[channel - 1] }));
  }
}
