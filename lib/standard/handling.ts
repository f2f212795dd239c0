import { any, type Entity, type ModuleDefinition, non, pass, type RuleDefinition, refuse, rule } from "rulewright";
import { act, responses } from "rulewright/story";
import { Closed, Device, Door, Edible, Enterable, Openable, Person, Wearable } from "./components.ts";
import { Reach } from "./reach.ts";
import { stockVerbs } from "./stock.ts";
import { holds, wears } from "./tree.ts";

const nothing = (verb: string): string => `{The actor} [${verb}] {the thing}, to no effect.`;
const orWith = (line: string): string[] => [line, `${line} with [thing:carried]`];

/** What can be done to things, and does nothing until a game has a rule for it. */
const Fiddling = stockVerbs("fiddling", [Reach], {
  touch: { grammar: "touch/feel [thing]", reply: "{The actor} [learn] nothing by touching {the thing}." },
  squeeze: { grammar: "squeeze/squash [thing]", reply: nothing("squeeze") },
  brandish: { grammar: "wave/brandish [thing:carried]", reply: "{The actor} [wave] {the thing} about." },
  pull: { grammar: "pull/drag/tug [thing]", reply: nothing("pull") },
  push: { grammar: "push/press/move/shift/clear [thing]", reply: nothing("push") },
  turn: { grammar: "turn/rotate/twist/screw/unscrew [thing]", reply: nothing("turn") },
  rub: { grammar: "rub/clean/polish/shine/wipe/scrub/sweep/dust [thing]", reply: nothing("rub") },
  taste: { grammar: "taste/lick [thing]", reply: "{The actor} [learn] nothing by tasting {the thing}." },
  drink: { grammar: "drink/sip/swallow (from) [thing]", refusal: "{The thing} [aren't] for drinking." },
  bite: { grammar: "bite/chew [thing]", refusal: "{The actor} [keep] {their actor} teeth to {themselves actor}." },
  burn: { grammar: orWith("burn/light/ignite [thing]"), refusal: "A fire [would] do more harm than good." },
  cut: { grammar: orWith("cut/slice/chop/prune [thing]"), refusal: "{The thing} [are] better left whole." },
  swing: { grammar: "swing (on) [thing]", refusal: "{The thing} [don't swing]." },
  climb: { grammar: "climb/scale (up/over/down) [thing]", refusal: "{The thing} [offer] no foothold." },
  buy: { grammar: "buy/purchase [thing]", needs: ["scope"], refusal: "{The thing} [aren't] for sale." },
  tie: { grammar: "tie/attach/fasten [thing] to [thing]", refusal: "{The actor} [see] no way to join them." },
  untie: {
    grammar: ["untie/detach/unfasten [thing]", "untie/detach/unfasten [thing] from [thing]"],
    refusal: "{The thing} [aren't] tied.",
  },
  setTo: { grammar: "set/adjust/turn [thing] to [text]", refusal: "{The thing} [have] no settings." },
  fix: { grammar: orWith("fix/mend/repair [thing]"), refusal: "{The actor} [can't] improve on {the thing}." },
  flush: { grammar: "flush [thing]", refusal: "{The thing} [don't flush]." },
  use: { grammar: ["use [thing]", "use [thing] on/with [thing]"], refusal: "Say what you would do with {the thing}." },
});

const says = responses("handle", {
  fixed: "{The thing} [don't budge].",
  person: "{The actor} [keep] {their actor} hands to {themselves actor}.",
  unheld: "{The actor} [aren't] holding {the thing}.",
});

/** These refuse as givens, not checks, so that a game's lever needs no more than a given of its own. */
const immovable = (verb: string): RuleDefinition[] => [
  rule.given(`${verb}: not what is fixed`, ["entity", non("portable")], (_: Entity, thing: Entity) =>
    refuse(says.fixed({ thing })),
  ),
  rule.given(`${verb}: not people`, ["entity", Person], (actor: Entity) => refuse(says.person({ actor }))),
];

/** The plain use of a thing, where it has just one. */
function usualVerb(actor: Entity, thing: Entity): string | undefined {
  if (thing.has(Device)) return "toggle";
  if (thing.has(Door) || thing.has(Enterable)) return "enter";
  if (thing.has(Wearable)) return wears(actor, thing) ? "doff" : "wear";
  if (thing.has(Edible)) return "eat";
  return thing.has(Openable) ? (thing.has(Closed) ? "open" : "close") : undefined;
}

export const Handling: ModuleDefinition = {
  name: "handling",
  requires: [Fiddling],
  responses: [says],
  rules: [
    ...["pull", "push", "turn"].flatMap(immovable),
    rule.given("squeeze: not people", ["entity", Person], (actor: Entity) => refuse(says.person({ actor }))),
    rule.check("brandish: must be held", ["entity", "entity"], (actor: Entity, thing: Entity) =>
      holds(actor, thing) ? pass : refuse(says.unheld({ actor, thing })),
    ),
    rule.given("climb: a door or a seat is entered", ["entity", any(Door, Enterable)], (actor: Entity, thing: Entity) =>
      act(actor, "enter", thing),
    ),
    rule.given("use: in the usual way", ["entity", "entity"], (actor: Entity, thing: Entity) => {
      const verb = usualVerb(actor, thing);
      return verb === undefined ? pass : act(actor, verb, thing);
    }),
  ],
};
