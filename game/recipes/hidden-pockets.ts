// A coat hides its wearer's small belongings until it is confiscated. What has once been seen is never hidden again.
import {
  a,
  after,
  anything,
  component,
  type Entity,
  given,
  is,
  next,
  non,
  refuse,
  ruleset,
  say,
  tx,
  type Verdict,
  world,
} from "rulewright";
import {
  contentsOf,
  move,
  ownerOf,
  room,
  Standard,
  seenBy,
  text,
  thing,
  toActor,
  tryTo,
  woman,
} from "rulewright/lib/standard";

const Small = component("small");
const Roomy = component("roomy");
const Noticed = component("noticed");

@ruleset({
  requires: [Standard],
  story: { title: "Anything to Declare" },
  grammar: { confiscate: "confiscate/seize [thing]" },
  world: [
    room("shed", "Customs Shed", { description: "The last passenger off the night boat is waiting to be cleared." }),
    woman("vera", "Vera", { in: "shed", aka: ["passenger"], contains: [thing("umbrella", "umbrella")] }),
    thing("coat", "fur coat", { wornBy: "vera", with: [Roomy()] }),
    thing("ruby", "ruby", { carriedBy: "vera", with: [Small()] }),
    thing("flask", "hip flask", { carriedBy: "vera", with: [Small()] }),
  ],
})
export default class HiddenPockets {
  @given(a(Small, non(Noticed)), "entity")
  "isHidden: small things, under a roomy garment"(thing: Entity, actor: Entity): boolean {
    const owner = ownerOf(thing);
    return owner !== undefined && owner !== actor && contentsOf(owner, "worn").some((worn) => worn.has(Roomy));
  }

  @given("entity")
  "everyTurn: notice what has come to light"(): void {
    const things = world.query(Small, non(Noticed), seenBy("player"));
    for (const thing of things) tx.set(thing, Noticed());
    if (things.length > 0) say(toActor(text("You make a note of {a things}.", { things })));
  }

  @given("entity", "entity")
  confiscate(actor: Entity, thing: Entity): Verdict | undefined {
    const owner = ownerOf(thing);
    if (!owner || owner === actor) return refuse("You can only confiscate what a passenger has.");
    move(thing, actor);
    say(text("{The actor} [relieve] {the owner} of {the thing}.", { owner, thing }));
  }

  @given(is("vera"), anything, anything)
  "accepts: Vera takes anything back"(): boolean {
    return true;
  }

  @after("entity", Roomy, is("vera"))
  "give: Vera wraps up again"(_: Entity, coat: Entity, vera: Entity): Verdict {
    const result = next();
    tryTo(vera, "wear", coat);
    return result;
  }
}
