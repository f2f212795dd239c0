// What every status has, whatever its name: a beginning, a tick each turn and an end.
import {
  asPlayer,
  call,
  type Entity,
  type Fact,
  given,
  hook,
  isIdle,
  type Message,
  on,
  priority,
  responses,
  ruleset,
  Sight,
  say,
  tx,
  world,
  worldTurn,
} from "rulewright/lib/standard";
import {
  Bodies,
  Conditions,
  cure,
  Dead,
  Died,
  type Status,
  Statuses,
  StatusGained,
  StatusLost,
  statusOf,
} from "rulewright/lib/vocabulary";

const says = responses("status", {
  feels: "{The actor} [feel] {status}.",
  looks: "{The actor} [look] {status}.",
  feelsNoLonger: "{The actor} [don't feel] {status} any more.",
  looksNoLonger: "{The actor} [don't look] {status} any more.",
});

const byViewpoint =
  (actor: Entity, own: Message, others: Message): Message =>
  (observer) =>
    (observer === actor ? own : others)(observer);

type Change = Fact<{ creature: string; status: string }>;

function announce(change: "statusBegins" | "statusEnds", { data }: Change): void {
  const creature = world.entity(data.creature);
  if (creature && !creature.has(Dead)) call(change, creature, data.status);
}

function tick(creature: Entity): void {
  const before = creature.maybe(Statuses);
  if (before === undefined) return;
  const names = Object.keys(before);
  // A tick may cure, afflict or kill, so the statuses are read afresh after each.
  for (const name of names) {
    const status = statusOf(creature, name);
    if (status) call("statusTicks", creature, name, status.strength);
  }
  const after: Record<string, Status> = { ...creature.maybe(Statuses) };
  const spent: string[] = [];
  let isChanged = false;
  for (const name of names) {
    const status = statusOf(creature, name);
    if (status === undefined) continue;
    if (status.turns === 1) spent.push(name);
    else {
      after[name] = { turns: status.turns - 1, strength: status.strength };
      isChanged = true;
    }
  }
  if (isChanged) tx.set(creature, Statuses(after));
  for (const name of spent) cure(creature, name);
}

@ruleset({ name: "ticking", requires: [Sight, Bodies, Conditions], responses: [says] })
export class Ticking {
  /** A creature has gained a status. */
  statusBegins = hook("creature: entity, status: string");
  /** Once a turn, from the turn that it begins in. */
  statusTicks = hook("creature: entity, status: string, strength: number");
  /** It ran out, or was cured. */
  statusEnds = hook("creature: entity, status: string");

  @on(StatusGained)
  "a status begins"(change: Change): void {
    announce("statusBegins", change);
  }

  @on(StatusLost)
  "a status ends"(change: Change): void {
    announce("statusEnds", change);
  }

  @on(Died)
  "the dead have no statuses"({ data }: Fact<{ victim: string }>): void {
    const creature = world.entity(data.victim);
    if (creature) tx.remove(creature, Statuses);
  }

  // After creatures have acted, so that a status with one turn left still binds them.
  @given({ player: worldTurn }) @priority(-10) "everyTurn: statuses tick"(): void {
    for (const creature of world.query(Statuses)) if (!isIdle(creature)) asPlayer(creature, () => tick(creature));
  }

  // The defaults yield to a rule for a name even from a module that loads before this one.
  @given({}) @priority(-10) "statusBegins: by its name"(actor: Entity, status: string): void {
    say(byViewpoint(actor, says.feels({ actor, status }), says.looks({ actor, status })));
  }

  @given({}) @priority(-10) "statusTicks: to no effect"(): void {}

  @given({}) @priority(-10) "statusEnds: by its name"(actor: Entity, status: string): void {
    say(byViewpoint(actor, says.feelsNoLonger({ actor, status }), says.looksNoLonger({ actor, status })));
  }
}

declare module "rulewright" {
  interface Declarations {
    "rulewright/lib/status": Ticking;
  }
}
