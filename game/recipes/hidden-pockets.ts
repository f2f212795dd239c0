// A coat hides its wearer's small belongings until it is confiscated. What has once been seen is never hidden again.
import {
  a,
  after,
  component,
  type Entity,
  given,
  move,
  next,
  non,
  room,
  ruleset,
  Standard,
  say,
  seenBy,
  tell,
  text,
  thing,
  tryTo,
  tx,
  verb,
  wears,
  within,
  woman,
  world,
  you,
} from "rulewright/lib/standard";

const Noticed = component("noticed");

const shed = room("shed", "Customs Shed", {
  description: "The last passenger off the night boat is waiting to be cleared.",
});
const vera = woman("vera", "Vera", { in: shed, aka: ["passenger"], contains: [thing("umbrella", "umbrella")] });
const coat = thing("coat", "fur coat", { wornBy: vera });
const small = thing.kind("small", { carriedBy: vera });

@ruleset({
  requires: [Standard],
  story: { title: "Anything to Declare" },
  world: [shed, vera, coat, small("ruby", "ruby"), small("flask", "hip flask")],
})
export default class HiddenPockets {
  confiscate = verb("confiscate/seize [thing]", { refusal: "You can only confiscate what a passenger has." });

  @given({ thing: a(small, non(Noticed), within(vera)), actor: non(vera) })
  "isHidden: small things, under the coat" = () => wears(vera(), coat());

  @given({}) "everyTurn: notice what has come to light"() {
    const things = world.query(small, non(Noticed), seenBy(you));
    for (const thing of things) tx.set(thing, Noticed());
    if (things.length > 0) tell(you(), text("You make a note of {a things}.", { things }));
  }

  @given({ thing: within(vera) }) "confiscate: what Vera has"(actor: Entity, thing: Entity) {
    move(thing, actor);
    say(text("{The actor} [relieve] Vera of {the thing}.", { thing }));
  }

  @given({ recipient: vera }) "accepts: Vera takes anything back" = true;

  @after({ thing: coat, other: vera }) "give: Vera wraps up again"() {
    next();
    tryTo(vera(), "wear", coat());
  }
}
