// Several verbs converge on one action, which makes a label part of anything, first peeling it off its last host.
import {
  a,
  act,
  after,
  anything,
  before,
  check,
  component,
  type Entity,
  firstInHand,
  given,
  holderOf,
  instead,
  isHeld,
  move,
  report,
  room,
  ruleset,
  Standard,
  supporter,
  text,
  thing,
  you,
} from "rulewright/lib/standard";

const Sticky = component("sticky");

const label = thing("label", "red label", { carriedBy: you, writing: "SOLD, it says.", with: [Sticky] });
const piano = supporter("piano", "piano", { description: "Walnut, and badly out of tune." });
const isLabelled = (host: Entity) => isHeld(label(), "part", host);

@ruleset({
  requires: [Standard],
  story: { title: "Sold" },
  disable: [{ rule: "take: can't take a part", when: (_, thing) => thing === label() }],
  grammar: {
    tie: [
      "stick/affix [thing:sticky] on/to [thing]",
      { line: "label/mark [thing] with [thing:sticky]", reversed: true },
    ],
    take: ["peel/pull/detach (off) [thing!sticky]", "peel [thing!sticky] off"],
  },
  world: [room("saleroom", "Saleroom", { contains: [thing("vase", "vase"), piano] }), label],
})
export default class StickyLabel {
  @instead({ thing: label }) "putOn: it sticks" = (actor: Entity, ...nouns: Entity[]) => act(actor, "tie", ...nouns);
  @check({ thing: label }) "tie: first get the label in hand" = (actor: Entity) => firstInHand(actor, label());
  @check({ thing: label, other: isLabelled }) "tie: not twice" = "It is stuck there already.";
  @check({ thing: label, other: label }) "tie: not to itself" = "You would never get it apart again.";
  @given({ thing: label, other: anything }) "tie: stick it on" = (_: Entity, __: Entity, host: Entity) =>
    move(label(), host, "part");
  @after({ thing: label, other: anything }) "tie: report" = "{The actor} [press] {the thing} onto {the other}.";
  @given({ thing: isLabelled }) "details: the label" = "A red label is stuck to {the thing}.";
  @given({ thing: isLabelled }) "notes: labelled" = "marked SOLD";

  @before({ thing: a(label, "part") })
  "take: peel it off" = () =>
    report(text("{The actor} [peel] {the label} off {the host}.", { host: holderOf(label()) }));
}
