import {
  act,
  actionVariables,
  check,
  type Entity,
  evident,
  type Fact,
  given,
  instead,
  narrate,
  next,
  non,
  on,
  priority,
  random,
  refuse,
  responses,
  ruleset,
  say,
  tx,
  type Verdict,
  visibleWays,
  when,
  world,
} from "rulewright/lib/standard";
import {
  cure,
  Damaged,
  Exposed,
  expose,
  heal,
  isAlive,
  Struck,
  Substances,
  suffering,
} from "rulewright/lib/vocabulary";
import { Ticking } from "./ticking.ts";

export { Ticking } from "./ticking.ts";

const says = responses("status", {
  ignites: "{The actor} [catch] fire.",
  goesOut: "{The actor} [stop] burning.",
  astray: "{The actor} [lose] {their actor} bearings, and [stagger] {direction}.",
  dozes: "{The actor} [fall] asleep.",
  sleeping: "{The actor} [sleep] on.",
  roused: "{The actor} [shake] {the sleeper}.",
  wakes: "{The actor} [wake].",
  sticks: "{The actor} [are] stuck fast.",
  held: "{The actor} [struggle], but [can't] get away.",
  freed: "{The actor} [pull] free.",
  mends: "{The actor} [begin] to mend quickly.",
  stopsMending: "{The actor} [stop] mending.",
});

@ruleset({ name: "status effects", requires: [Ticking, Substances], responses: [says] })
export class StatusEffects {
  @given({ creature: "alive", status: "poisoned" })
  "statusTicks: poison hurts"(creature: Entity, _: string, amount: number): void {
    tx.record(Struck({ victim: creature.id, amount, kind: "poison" }));
  }

  @given({ status: "burning" }) "statusBegins: burning"(actor: Entity): void {
    say(says.ignites({ actor }));
  }

  @given({ status: "burning" }) "statusTicks: fire hurts"(creature: Entity, _: string, amount: number): void {
    expose(creature, "fire");
    if (isAlive(creature)) tx.record(Struck({ victim: creature.id, amount, kind: "fire" }));
  }

  @on(Exposed)
  "water puts out fire"({ data }: Fact<{ thing: string; stimulus: string }>): void {
    const thing = world.entity(data.thing);
    if (thing && data.stimulus === "water") cure(thing, "burning");
  }

  @given({ status: "burning" }) "statusEnds: burning"(actor: Entity): void {
    say(says.goesOut({ actor }));
  }

  // It goes again even when it keeps its way, since to pass would undo the draw.
  @instead(suffering("confused"), "string")
  @when(() => !actionVariables().hasWavered && !actionVariables().pushing)
  "go: astray when confused"(actor: Entity, meant: string): Verdict | undefined {
    actionVariables().hasWavered = true;
    const others = visibleWays(actor).filter((way) => way.direction !== meant);
    if (others.length === 0 || random.int(0, 1) === 0) return act(actor, "go", meant);
    const { direction } = random.pick(others);
    say(says.astray({ actor, direction }));
    return act(actor, "go", direction);
  }

  @given({ status: "asleep" }) "statusBegins: asleep"(actor: Entity): void {
    say(says.dozes({ actor }));
  }

  // Waiting is left open, so that a sleeping player always has a legal action.
  @check({ actor: suffering("asleep"), verb: non("wait") })
  @priority(10)
  @evident()
  "act: not when asleep" = says.sleeping;

  @instead(suffering("asleep"))
  "wait: sleep on"(actor: Entity): void {
    narrate(says.sleeping({ actor }));
  }

  @instead("entity", suffering("asleep"))
  "wake: a sleeper"(actor: Entity, sleeper: Entity): void {
    narrate(says.roused({ actor, sleeper }));
    cure(sleeper, "asleep");
  }

  @on(Damaged)
  "pain wakes a sleeper"({ data }: Fact<{ victim: string; left: number }>): void {
    const victim = world.entity(data.victim);
    if (victim && data.left > 0) cure(victim, "asleep");
  }

  @given({ status: "asleep" }) "statusEnds: asleep"(actor: Entity): void {
    say(says.wakes({ actor }));
  }

  @given({ status: "stuck" }) "statusBegins: stuck"(actor: Entity): void {
    say(says.sticks({ actor }));
  }

  @check(suffering("stuck"), "string")
  @priority(10)
  @evident()
  "go: not when stuck"(actor: Entity): Verdict {
    return refuse(says.held({ actor }));
  }

  @given({ status: "stuck" }) "statusEnds: stuck"(actor: Entity): void {
    say(says.freed({ actor }));
  }

  @given({ status: "regenerating" }) "statusBegins: regenerating"(actor: Entity): void {
    say(says.mends({ actor }));
  }

  @given({ status: "regenerating" })
  "statusTicks: regeneration heals"(creature: Entity, _: string, strength: number): void {
    heal(creature, strength);
  }

  @given({ status: "regenerating" }) "statusEnds: regenerating"(actor: Entity): void {
    say(says.stopsMending({ actor }));
  }

  @given({ status: "lucky" }) "statusBegins: good luck ends bad"(creature: Entity): Verdict {
    cure(creature, "unlucky");
    return next();
  }

  @given({ status: "unlucky" }) "statusBegins: bad luck ends good"(creature: Entity): Verdict {
    cure(creature, "lucky");
    return next();
  }
}
