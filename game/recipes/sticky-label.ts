// Several verbs converge on one action, which makes a label part of anything, first peeling it off its last host.
import {
  a,
  anything,
  before,
  check,
  component,
  type Entity,
  given,
  instead,
  refuse,
  ruleset,
  type Speech,
  type Verdict,
} from "rulewright";
import {
  act,
  contentsOf,
  firstInHand,
  holderOf,
  isHeld,
  move,
  narrate,
  player,
  report,
  room,
  Standard,
  supporter,
  text,
  thing,
} from "rulewright/lib/standard";

const Sticky = component("sticky");

const isLabelled = (host: Entity): boolean => contentsOf(host, "part").some((part) => part.has(Sticky));

@ruleset({
  requires: [Standard],
  story: { title: "Sold" },
  disable: [{ rule: "take: can't take a part", when: (_, thing) => thing.has(Sticky) }],
  grammar: {
    tie: [
      "stick/affix [thing:sticky] on/to [thing]",
      { line: "label/mark [thing] with [thing:sticky]", reversed: true },
    ],
    take: ["peel/pull/detach (off) [thing!sticky]", "peel [thing!sticky] off"],
  },
  world: [
    room("saleroom", "Saleroom", {
      contains: [thing("vase", "vase"), supporter("piano", "piano", { description: "Walnut, and badly out of tune." })],
    }),
    player({ contains: [thing("label", "red label", { writing: "SOLD, it says.", with: [Sticky()] })] }),
  ],
})
export default class StickyLabel {
  @instead("entity", Sticky, "entity")
  "putOn: a label sticks"(actor: Entity, label: Entity, host: Entity): Verdict | undefined {
    return act(actor, "tie", label, host);
  }

  @check("entity", Sticky, "entity")
  "tie: first get the label in hand"(actor: Entity, label: Entity, host: Entity): Verdict {
    if (host === label) return refuse("You would never get it apart again.");
    return isHeld(label, "part", host) ? refuse("It is stuck there already.") : firstInHand(actor, label);
  }

  @given("entity", Sticky, "entity")
  "tie: stick it on"(_: Entity, label: Entity, host: Entity): void {
    move(label, host, "part");
    narrate(text("{The actor} [press] {the label} onto {the host}.", { label, host }));
  }

  @before("entity", a(Sticky, "part"))
  "take: peel it off"(_: Entity, label: Entity): Verdict {
    return report(text("{The actor} [peel] {the label} off {the host}.", { label, host: holderOf(label) }));
  }

  @given(isLabelled, anything)
  "details: the label"(host: Entity): Speech {
    return text("A red label is stuck to {the host}.", { host });
  }

  @given(isLabelled, anything)
  "notes: labelled"(): Speech {
    return "marked SOLD";
  }
}
