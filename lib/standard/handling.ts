import { absent, check, type Entity, given, non, pass, refuse, ruleset, type Verdict } from "rulewright";
import { act, responses, verb } from "rulewright/story";
import { Closed, Device, Door, Edible, Enterable, Openable, Person, Wearable } from "./components.ts";
import { Reach } from "./reach.ts";
import { holds, wears } from "./tree.ts";

const nothing = (verb: string): string => `{The actor} [${verb}] {the thing}, to no effect.`;
export const orWith = <const Line extends string>(line: Line) => [line, `${line} with [thing:carried]`] as const;

/** What can be done to things, and does nothing until a game has a rule for it. */
@ruleset({ name: "fiddling", requires: [Reach] })
export class Fiddling {
  touch = verb("touch/feel [thing]", { reply: "{The actor} [learn] nothing by touching {the thing}." });
  squeeze = verb("squeeze/squash [thing]", { reply: nothing("squeeze") });
  brandish = verb("wave/brandish [thing:carried]", { reply: "{The actor} [wave] {the thing} about." });
  pull = verb("pull/drag/tug [thing]", { reply: nothing("pull") });
  push = verb("push/press/move/shift/clear [thing]", { reply: nothing("push") });
  turn = verb("turn/rotate/twist/screw/unscrew/flip [thing]", { reply: nothing("turn") });
  rub = verb("rub/clean/polish/shine/wipe/scrub/sweep/dust [thing]", { reply: nothing("rub") });
  taste = verb("taste/lick [thing]", { reply: "{The actor} [learn] nothing by tasting {the thing}." });
  drink = verb("drink/sip/swallow (from) [thing]", { refusal: "{The thing} [aren't] for drinking." });
  bite = verb("bite/chew [thing]", { refusal: "{The actor} [keep] {their actor} teeth to {themselves actor}." });
  burn = verb(orWith("burn/light/ignite [thing]"), { refusal: "A fire [would] do more harm than good." });
  cut = verb(orWith("cut/slice/chop/prune [thing]"), { refusal: "{The thing} [are] better left whole." });
  swing = verb("swing (on) [thing]", { refusal: "{The thing} [don't swing]." });
  climb = verb("climb/scale (up/over/down) [thing]", { refusal: "{The thing} [offer] no foothold." });
  buy = verb("buy/purchase [thing]", { needs: ["scope"], refusal: "{The thing} [aren't] for sale." });
  tie = verb("tie/attach/fasten [thing] to [thing]", { refusal: "{The actor} [see] no way to join them." });
  untie = verb(["untie/detach/unfasten [thing]", "untie/detach/unfasten [thing] from [thing]"], {
    refusal: "{The thing} [aren't] tied.",
  });
  setTo = verb("set/adjust/turn [thing] to [text]", { refusal: "{The thing} [have] no settings." });
  fix = verb(orWith("fix/mend/repair [thing]"), { refusal: "{The actor} [can't] improve on {the thing}." });
  flush = verb("flush [thing]", { refusal: "{The thing} [don't flush]." });
  use = verb(["use [thing]", "use [thing] on/with [thing]"], {
    refusal: "Say what {the actor} [would] do with {the thing}.",
  });
}

const says = responses("handle", {
  fixed: "{The thing} [don't budge].",
  person: "{The actor} [keep] {their actor} hands to {themselves actor}.",
  unheld: "{The actor} [aren't] holding {the thing}.",
});

/** The plain use of a thing, where it has just one. */
function usualVerb(actor: Entity, thing: Entity): string | undefined {
  if (thing.has(Device)) return "toggle";
  if (thing.has(Door) || thing.has(Enterable)) return "enter";
  if (thing.has(Wearable)) return wears(actor, thing) ? "doff" : "wear";
  if (thing.has(Edible)) return "eat";
  return thing.has(Openable) ? (thing.has(Closed) ? "open" : "close") : undefined;
}

const fixed = (_: Entity, thing: Entity): Verdict => refuse(says.fixed({ thing }));
const handsOff = (actor: Entity): Verdict => refuse(says.person({ actor }));

/** Most of these refuse as givens, not checks, so that a game's lever needs no more than a given of its own. */
@ruleset({ name: "handling", requires: [Fiddling], responses: [says] })
export class Handling {
  @given({ thing: non("portable") }) "pull: not what is fixed" = fixed;
  @given({ thing: Person }) "pull: not people" = handsOff;
  @given({ thing: non("portable") }) "push: not what is fixed" = fixed;
  @given({ thing: Person }) "push: not people" = handsOff;
  @given({ thing: non("portable") }) "turn: not what is fixed" = fixed;
  @given({ thing: Person }) "turn: not people" = handsOff;
  @given({ thing: Person }) "squeeze: not people" = handsOff;

  @check({ when: (actor, thing) => !holds(actor, thing) }) "brandish: must be held" = says.unheld;

  @given({ thing: [Door, Enterable] }) "climb: a door or a seat is entered" = (actor: Entity, thing: Entity) =>
    act(actor, "enter", thing);

  @given({ other: absent }) "use: in the usual way"(actor: Entity, thing: Entity): Verdict | undefined {
    const usual = usualVerb(actor, thing);
    return usual === undefined ? pass : act(actor, usual, thing);
  }
}
