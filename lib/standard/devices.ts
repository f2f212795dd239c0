import { a, after, check, type Entity, evident, given, non, refuse, ruleset, tx, type Verdict } from "rulewright";
import { act, report, responses } from "rulewright/story";
import { Device, On } from "./components.ts";
import { Reach } from "./reach.ts";

const says = responses("switch", {
  cannot: "{The thing} [have] no switch.",
  already: "{The thing} [are] {if thing is on}on{else}off{/if} already.",
  on: "{The actor} [switch] {the thing} on.",
  off: "{The actor} [switch] {the thing} off.",
});

const cannot = (thing: Entity): Verdict => refuse(thing.has(Device) ? says.already({ thing }) : says.cannot({ thing }));

@ruleset({
  name: "devices",
  requires: [Reach],
  responses: [says],
  predicates: { off: a(Device, non(On)) },
  grammar: {
    switchOn: [
      "switch/turn on [thing:off]",
      "switch/turn [thing:off] on",
      "light [thing:off!lamp]",
      "switch [thing!off]",
    ],
    switchOff: [
      "switch/turn off [thing:on]",
      "switch/turn [thing:on] off",
      "extinguish [thing:on!lamp]",
      "switch [thing!on]",
    ],
    toggle: "switch/toggle/flip [thing:device]",
  },
})
export class Devices {
  @check("entity", non("off"))
  @evident()
  "switchOn: needs a device that is off"(_: Entity, thing: Entity): Verdict {
    return cannot(thing);
  }

  @given("entity", "entity")
  "switchOn: switch it on"(_: Entity, thing: Entity): void {
    tx.set(thing, On());
  }

  @after("entity", "entity")
  "switchOn: report"(actor: Entity, thing: Entity): Verdict {
    return report(says.on({ actor, thing }));
  }

  @check("entity", non(a(Device, On)))
  @evident()
  "switchOff: needs a device that is on"(_: Entity, thing: Entity): Verdict {
    return cannot(thing);
  }

  @given("entity", "entity")
  "switchOff: switch it off"(_: Entity, thing: Entity): void {
    tx.remove(thing, On);
  }

  @after("entity", "entity")
  "switchOff: report"(actor: Entity, thing: Entity): Verdict {
    return report(says.off({ actor, thing }));
  }

  @check("entity", non(Device))
  @evident()
  "toggle: needs a device"(_: Entity, thing: Entity): Verdict {
    return cannot(thing);
  }

  @given("entity", "entity")
  "toggle: whichever it needs"(actor: Entity, thing: Entity): Verdict | undefined {
    return act(actor, thing.has(On) ? "switchOff" : "switchOn", thing);
  }
}
