// A new SHAKE action chooses its rule by a container's state, and starts a timer.
// A scene keeps the history, so that opening the can may ask whether it ever fizzed.
import {
  a,
  after,
  Closed,
  check,
  container,
  contentsOf,
  type Entity,
  given,
  hook,
  isScheduled,
  moveBeside,
  non,
  report,
  room,
  ruleset,
  Standard,
  say,
  scene,
  schedule,
  supporter,
  text,
  thing,
  unschedule,
  verb,
  you,
} from "rulewright/lib/standard";

const tin = container("tin", "biscuit tin", { openable: true, contains: [thing("biscuit", "biscuit")] });
const can = container("can", "can of lemonade", { openable: true });
const bench = supporter("bench", "bench", { contains: [tin, can] });

@ruleset({
  requires: [Standard],
  story: { title: "Well Shaken" },
  scenes: { fizzing: { while: () => isScheduled("settle") } },
  world: [room("platform", "Station Platform", { contains: [bench, thing("ticket", "ticket")] })],
})
export default class ShakenCan {
  shake = verb("shake/rattle [thing:carried]", { needs: ["held"], reply: "{The thing} [make] no sound." });
  settle = hook();

  @given({ thing: a(container, (box) => contentsOf(box).length > 0) }) "shake: what is inside"(_: Entity, box: Entity) {
    const things = contentsOf(box);
    say(text("{if box is closed}Something rattles inside.{else}{The things} [fall] out.{/if}", { box, things }));
    if (!box.has(Closed)) for (const thing of things) moveBeside(thing, you());
  }

  @given({ thing: a(can, Closed) }) "shake: the sealed can fizzes"() {
    unschedule("settle");
    schedule(3, "settle");
    say("The can tightens in your hand, and begins to hiss.");
  }

  @given({}) "settle: the hiss dies" = "The can stops hissing.";
  @check({ thing: a(can, non(Closed)) }) "close: a can stays open" = "There is no putting the ring pull back.";

  @after({ thing: can }) "open: the can tells how it was treated"() {
    const { isHappening, times } = scene("fizzing");
    unschedule("settle");
    if (isHappening) return report("Lemonade goes up your nose and down your collar.");
    return report(`The can opens with ${times > 0 ? "a sigh. The lemonade has gone flat" : "a crisp snap"}.`);
  }
}
