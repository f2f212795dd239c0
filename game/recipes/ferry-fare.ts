// Haggle with a ferryman whose talk is written in ink. It needs `npm install inkjs`.
import { Compiler, Story } from "inkjs/full";
import { Ink, inkVariable } from "rulewright/lib/ink";
import {
  carries,
  type Entity,
  endStory,
  given,
  man,
  move,
  room,
  ruleset,
  Standard,
  thing,
} from "rulewright/lib/standard";

const source = `
EXTERNAL hasCoin()
EXTERNAL pay()
VAR fare = 2

=== jetty
{"Crossing?" says the ferryman.|"You again."}
- (offer) "It's {fare == 1:a penny|twopence}."
* [Admire his boat]
  ~ fare = 1
  "Built her myself." He thinks again. -> offer
* {fare == 1 and hasCoin()} [Pay a penny]
  ~ pay()
  He bites it, and casts off. # cross
  -> END
+ [Not now]
  "The river will keep." -> END
`;
const json = new Compiler(source).Compile().ToJson();

const ferryman = man("ferryman", "ferryman");
const penny = thing("penny", "penny");

@ruleset({
  requires: [Standard, Ink],
  story: { title: "Ferry Fare" },
  world: [room("jetty", "Jetty", { contains: [ferryman, penny] })],
  ink: {
    ferry: {
      story: () => new Story(json),
      knots: { ferryman: "jetty" },
      queries: { hasCoin: (actor) => carries(actor, penny()) },
      effects: { pay: (_actor, speaker) => move(penny(), speaker) },
    },
  },
})
export default class FerryFare {
  @given({ thing: ferryman, when: (_: Entity, actor: Entity) => inkVariable(actor, "ferry", "fare") === 1 })
  "details: he has been flattered" = "He keeps glancing fondly at his boat.";

  @given({ tag: "cross" }) "inkTag: the crossing wins" = () => endStory("You have crossed the river", { won: true });
}
