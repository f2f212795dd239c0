// A gadget keeps the player's next action as a value, topic and all, and has them do it again when it is dropped.
import {
  a,
  after,
  anything,
  component,
  type Entity,
  given,
  is,
  non,
  Observer,
  ruleset,
  say,
  tx,
  when,
  world,
} from "rulewright";
import {
  describeAction,
  doing,
  man,
  narrate,
  player,
  recallAction,
  room,
  Standard,
  StoredAction,
  storeAction,
  thing,
  tryAloud,
} from "rulewright/lib/standard";

const Listening = component("listening");
const Recording = component("recording", StoredAction);

const top = (): Entity => world.require("top");

@ruleset({
  requires: [Standard],
  story: { title: "The Echo Top" },
  grammar: { wind: "wind (up) [thing]" },
  world: [
    room("shop", "Toyshop", {
      exits: { north: "lane" },
      contains: [
        man("toymaker", "toymaker", {
          topics: [{ about: "top, toy, toys", answer: '"It never forgets a thing," says the toymaker.' }],
        }),
        thing("drum", "drum"),
      ],
    }),
    room("lane", "Lane"),
    player({
      contains: [thing("top", "tin top", { description: "Round the rim it says: WIND ME, SHOW ME, DROP ME." })],
    }),
  ],
})
export default class ActionRecorder {
  @given("entity", is("top"))
  wind(): void {
    tx.set(top(), Listening());
    say("The top starts to tick, attentively.");
  }

  @given(Observer, non(doing("wind", "drop")), anything, anything)
  @when(() => top().has(Listening))
  "attempted: the top learns the next action"(actor: Entity, verb: string, nouns: readonly unknown[]): void {
    tx.remove(top(), Listening);
    tx.set(top(), Recording(storeAction({ actor, verb, nouns })));
    say("The top clicks.");
  }

  @after("entity", a(is("top"), Recording))
  "drop: the top plays it back"(): void {
    const action = recallAction(top().get(Recording));
    if (action === undefined) return;
    tx.remove(top(), Recording);
    narrate(`The top spins away across the ground, and you find yourself ${describeAction(action)}.`);
    tryAloud(action.actor, action.verb, ...action.nouns);
  }
}
