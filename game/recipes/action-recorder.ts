// A gadget keeps the player's next action as a value, topic and all, and has them do it again when it is dropped.
import {
  a,
  after,
  anything,
  component,
  type Entity,
  given,
  instead,
  is,
  non,
  Observer,
  ruleset,
  say,
  stop,
  tx,
  type Verdict,
  when,
  world,
} from "rulewright";
import {
  describeAction,
  doing,
  man,
  player,
  recallAction,
  room,
  Standard,
  StoredAction,
  storeAction,
  thing,
  topic,
  tryTo,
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
      contains: [man("toymaker", "toymaker"), thing("drum", "drum")],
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

  @instead(Observer, non(doing("wind", "drop")), anything)
  @when(() => top().has(Listening))
  "act: the top learns the next action"(actor: Entity, verb: string, nouns: readonly unknown[]): Verdict | undefined {
    tx.remove(top(), Listening);
    tx.set(top(), Recording(storeAction({ actor, verb, nouns })));
    // A refusal would undo the recording, so the action is tried apart and its refusal is only said.
    const result = tryTo(actor, verb, ...nouns);
    if (!result.ok) say(result.reason);
    say("The top clicks.");
    return result.ok ? undefined : stop();
  }

  @after("entity", a(is("top"), Recording))
  "drop: the top plays it back"(): void {
    const action = recallAction(top().get(Recording));
    if (action === undefined) return;
    tx.remove(top(), Recording);
    say(`The top spins away across the ground, and you find yourself ${describeAction(action)}.`);
    const result = tryTo(action.actor, action.verb, ...action.nouns);
    if (!result.ok) say(result.reason);
  }

  @given("entity", is("toymaker"), topic("top/toy/toys"))
  "askAbout: the top"(): void {
    say('"It never forgets a thing," says the toymaker.');
  }
}
