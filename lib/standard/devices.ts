import { a, after, check, type Entity, evident, given, non, refuse, ruleset, tx, type Verdict } from "rulewright";
import { act, responses, verb } from "rulewright/story";
import { Device, On } from "./components.ts";
import { Reach } from "./reach.ts";

const says = responses("switch", {
  cannot: "{The thing} [have] no switch.",
  already: "{The thing} [are] {if thing is on}on{else}off{/if} already.",
  on: "{The actor} [switch] {the thing} on.",
  off: "{The actor} [switch] {the thing} off.",
});

const cannot = (_: Entity, thing: Entity): Verdict =>
  refuse(thing.has(Device) ? says.already({ thing }) : says.cannot({ thing }));

@ruleset({ name: "devices", requires: [Reach], responses: [says], predicates: { off: a(Device, non(On)) } })
export class Devices {
  switchOn = verb([
    "switch/turn on [thing:off]",
    "switch/turn [thing:off] on",
    "light [thing:off!lamp]",
    "switch [thing!off]",
  ]);

  @check({ thing: non("off") }) @evident() "switchOn: needs a device that is off" = cannot;
  @given({}) "switchOn: switch it on" = (_: Entity, thing: Entity) => tx.set(thing, On());
  @after({}) "switchOn: report" = says.on;

  switchOff = verb([
    "switch/turn off [thing:on]",
    "switch/turn [thing:on] off",
    "extinguish [thing:on!lamp]",
    "switch [thing!on]",
  ]);

  @check({ thing: non(a(Device, On)) }) @evident() "switchOff: needs a device that is on" = cannot;
  @given({}) "switchOff: switch it off" = (_: Entity, thing: Entity) => tx.remove(thing, On);
  @after({}) "switchOff: report" = says.off;

  toggle = verb(["switch/toggle [thing:device]", "flip [thing:device!device]"]);

  @check({ thing: non(Device) }) @evident() "toggle: needs a device" = cannot;
  @given({}) "toggle: whichever it needs" = (actor: Entity, thing: Entity) =>
    act(actor, thing.has(On) ? "switchOff" : "switchOn", thing);
}
