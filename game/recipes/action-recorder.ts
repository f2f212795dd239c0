// A gadget keeps the player's next action as a value, topic and all, and has them do it again when it is dropped.
import {
  a,
  after,
  component,
  describeAction,
  type Entity,
  given,
  man,
  narrate,
  non,
  recallAction,
  room,
  ruleset,
  Standard,
  StoredAction,
  say,
  storeAction,
  thing,
  tryAloud,
  tx,
  verb,
  you,
} from "rulewright/lib/standard";

const Listening = component("listening");
const Recording = component("recording", StoredAction);

const top = thing("top", "tin top", {
  carriedBy: you,
  description: "Round the rim it says: WIND ME, SHOW ME, DROP ME.",
});
const topics = [{ about: "top, toy, toys", answer: '"It never forgets a thing," says the toymaker.' }];
const shop = room("shop", "Toyshop", { contains: [man("toymaker", "toymaker", { topics }), thing("drum", "drum")] });

@ruleset({
  requires: [Standard],
  story: { title: "The Echo Top" },
  world: [shop, room("lane", "Lane", { exits: { south: shop } }), top],
})
export default class ActionRecorder {
  wind = verb("wind (up) [thing]");

  @given({ thing: top }) "wind: the top"() {
    tx.set(top(), Listening());
    say("The top starts to tick, attentively.");
  }

  @given({ actor: you, verb: non("wind", "drop"), when: () => top().has(Listening) })
  "attempted: the top learns the next action"(actor: Entity, verb: string, nouns: readonly unknown[]) {
    tx.remove(top(), Listening);
    tx.set(top(), Recording(storeAction({ actor, verb, nouns })));
    say("The top clicks.");
  }

  @after({ thing: a(top, Recording) }) "drop: the top plays it back"() {
    const action = recallAction(top().get(Recording));
    if (action === undefined) return;
    tx.remove(top(), Recording);
    narrate(`The top spins away across the ground, and you find yourself ${describeAction(action)}.`);
    tryAloud(action.actor, action.verb, ...action.nouns);
  }
}
