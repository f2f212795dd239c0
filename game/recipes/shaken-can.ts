// A new SHAKE action chooses its rule by a container's state, and starts a timer.
// A scene keeps the history, so that opening the can may ask whether it ever fizzed.
import { a, after, check, type Entity, given, is, non, refuse, ruleset, say, type Verdict } from "rulewright";
import {
  Closed,
  Container,
  container,
  contentsOf,
  isScheduled,
  moveBeside,
  report,
  room,
  Standard,
  scene,
  schedule,
  supporter,
  text,
  thing,
  unschedule,
} from "rulewright/lib/standard";

@ruleset({
  requires: [Standard],
  story: { title: "Well Shaken" },
  grammar: { shake: "shake/rattle [thing:carried]" },
  needs: { shake: ["held"] },
  scenes: { fizzing: { while: () => isScheduled("settle") } },
  world: [
    room("platform", "Station Platform", { contains: [supporter("bench", "bench"), thing("ticket", "ticket")] }),
    container("tin", "biscuit tin", { on: "bench", openable: true, contains: [thing("biscuit", "biscuit")] }),
    container("can", "can of lemonade", { on: "bench", openable: true }),
  ],
})
export default class ShakenCan {
  @given("entity", "entity")
  "shake: most things make no sound"(_: Entity, thing: Entity): void {
    say(text("{The thing} [make] no sound.", { thing }));
  }

  @given(
    "entity",
    a(Container, (box: Entity) => contentsOf(box, "in").length > 0),
  )
  "shake: what is inside rattles, or falls out"(actor: Entity, box: Entity): void {
    const things = contentsOf(box, "in");
    say(text("{if box is closed}Something rattles inside.{else}{The things} [fall] out.{/if}", { box, things }));
    if (!box.has(Closed)) for (const thing of things) moveBeside(thing, actor);
  }

  @given("entity", a(is("can"), Closed))
  "shake: the sealed can fizzes"(): void {
    unschedule("settle");
    schedule(3, "settle");
    say("The can tightens in your hand, and begins to hiss.");
  }

  @given()
  settle(): void {
    say("The can stops hissing.");
  }

  @after("entity", is("can"))
  "open: the can tells how it was treated"(): Verdict {
    const { isHappening, times } = scene("fizzing");
    unschedule("settle");
    if (isHappening) return report("Lemonade goes up your nose and down your collar.");
    return report(
      times > 0 ? "The can opens with a sigh. The lemonade has gone flat." : "The can opens with a crisp snap.",
    );
  }

  @check("entity", a(is("can"), non(Closed)))
  "close: a can stays open"(): Verdict {
    return refuse("There is no putting the ring pull back.");
  }
}
