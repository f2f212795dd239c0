// Gives each character their turn.
import {
  after,
  call,
  check,
  type Entity,
  given,
  hook,
  isEntity,
  keyWith,
  Locked,
  Locks,
  next,
  non,
  Observer,
  pass,
  priority,
  Room,
  refuse,
  responses,
  roomOf,
  ruleset,
  stack,
  stackedHook,
  storyEnding,
  tx,
  type Verdict,
  world,
  worldTurn,
} from "rulewright/lib/standard";
import { Dead, statusOf } from "rulewright/lib/vocabulary";
import { Absentees } from "./absentees.ts";
import {
  Delayed,
  delay,
  EnteredState,
  Errand,
  Leader,
  Progress,
  RefusedWays,
  StateChanged,
  TaskDone,
} from "./components.ts";
import { declaredCast, declaredCharacters } from "./declare.ts";
import { taskName, withCharacterRules } from "./declared-rules.ts";
import { DoneAlready } from "./done-already.ts";
import { chooseLeader, Following, goAfterLeader, keepUp, leaderOf } from "./following.ts";
import { playersWithRoutines, proofreadCharacters } from "./proofread.ts";
import { defineCharacterOptions } from "./schema.ts";
import { currentState, firstState, isHurried, mendState } from "./states.ts";
import { awaitsAnswer, giveUpIfDue } from "./tasks.ts";
import { startTimetable, Timetables } from "./timetables.ts";
import { isAt, sendTo, walkToward } from "./walking.ts";

defineCharacterOptions();

const says = responses("errand", {
  there: "{The actor} [are] there already.",
  noWay: "{The actor} [know] no way there.",
});

const SPOKEN = ["askAbout", "tellAbout", "answer", "talk", "greet", "askFor", "give", "show"];
/** By verb, the place of the noun that is spoken of, and not to. */
const SPOKEN_OF: Readonly<Record<string, number>> = { give: 0, show: 0, askFor: 1 };

const isCast = (one: Entity): boolean => declaredCharacters().has(one.id) || one.has(Leader) || one.has(Errand);

/** A leader goes before their followers, who can then keep up in the same turn. */
function inTurnOrder(): Iterable<Entity> {
  const listed = [...declaredCast(), ...world.query(Leader), ...world.query(Errand), ...world.query(Delayed)];
  if (listed.length < 2) return listed;
  const [all, ordered, met] = [new Set(listed), new Set<Entity>(), new Set<Entity>()];
  const add = (actor: Entity | undefined): void => {
    if (actor === undefined || !all.has(actor) || met.has(actor)) return;
    met.add(actor);
    add(leaderOf(actor));
    ordered.add(actor);
  };
  all.forEach(add);
  return ordered;
}

function giveUpTasks(actor: Entity): void {
  if (!actor.has(Progress)) return;
  const state = currentState(actor);
  for (const [name, task] of Object.entries(declaredCharacters().get(actor.id)?.agenda ?? {}))
    giveUpIfDue(actor, name, task);
  for (const [name, task] of Object.entries(state?.options.agenda ?? {}))
    giveUpIfDue(actor, taskName(state, name), task);
}

/** Whether their leader has walked on in the middle of talking with them. */
function isLeftBehind(actor: Entity): boolean {
  const leader = leaderOf(actor);
  return leader !== undefined && !isAt(actor, leader) && call("addressee", leader) === actor;
}

function takeTurn(actor: Entity): void {
  startTimetable(actor);
  giveUpTasks(actor);
  stack("doQuickly", actor);
  chooseLeader(actor);
  const turns = actor.maybe(Delayed) ?? 0;
  if (turns > 1) tx.set(actor, Delayed(turns - 1));
  if (turns === 1) tx.remove(actor, Delayed);
  if (turns > 0 || (awaitsAnswer(actor) && !isLeftBehind(actor) && call("detains", "talk", actor))) return;
  const leader = actor.has(Observer) ? leaderOf(actor) : undefined;
  if (leader) goAfterLeader(actor, leader);
  if (actor.has(Observer)) return;
  const from = roomOf(actor);
  call("behave", actor);
  if (roomOf(actor) === from) return;
  stack("doQuickly", actor);
  call("remark", actor);
}

const canUnlock = (actor: Entity, door: Entity): boolean =>
  call("worksByHand", door, actor) === true || keyWith(actor, door) !== undefined;

@ruleset({
  name: "cast",
  requires: [Following, Absentees, Timetables, DoneAlready, Locks],
  components: [Progress, EnteredState, Errand, Delayed, RefusedWays],
  facts: [StateChanged, TaskDone],
  idsIn: {
    ...{ agendaProgress: "none", sentTo: "values", refusedWays: "values", "refusedWays.direction": "none" },
    enteredState: "none",
    ...{ stateChanged: "none", "stateChanged.actor": "values", taskDone: "none", "taskDone.actor": "values" },
  },
  responses: [says],
  expand: withCharacterRules,
  // Without `solving`, the rule for a character's goTo would count as the game's, and a proof would have to follow GO TO.
  solving: { fleeting: ["delayedFor"] },
})
export class Characters {
  /** A character's turn. The first given that does not pass is what they do with it. */
  behave = hook("actor: entity");
  /** A character has just come into a room, and may say something in the same turn. */
  remark = hook("actor: entity");
  /** What a character does that takes no time: before their turn, and again on coming into a room. */
  doQuickly = stackedHook("actor: entity");
  /** A character has nothing to do this turn. */
  idle = hook("actor: entity");
  /** Whether a character would plan a route into a room, through this door if there is one. */
  mayRoute = hook("actor: entity, to: entity, door: entity? -> boolean");
  /** Whether an action of the player's, with a character among its nouns, takes up that character's turn. */
  detains = hook("verb: verb, character: entity -> boolean");

  @given({}) "proofread: the characters" = proofreadCharacters;
  @given({}) "audit: a routine for the player" = playersWithRoutines;

  @given({}) "build: the characters' first states"(): void {
    for (const actor of declaredCast()) {
      const first = firstState(actor);
      if (first) tx.set(actor, first.tag(), EnteredState(first.name));
    }
  }

  @given({}) "mendWorld: states that have changed" = () => world.query(EnteredState).forEach(mendState);

  @given({}) "begin: the timetables" = () => declaredCast().forEach(startTimetable);

  @given({ player: worldTurn }) "everyTurn: the characters take their turns"(): void {
    for (const actor of inTurnOrder()) if (actor.exists && storyEnding() === undefined) takeTurn(actor);
  }

  @check({ actor: (actor: Entity) => actor.has(Dead) || statusOf(actor, "asleep") !== undefined })
  "behave, doQuickly: not the dead, or those who are made to sleep" = () => refuse();

  @given({}) @priority(-40) "behave: nothing to do" = (actor: Entity) => void call("idle", actor);

  @given({}) @priority(-20) "behave: keep up with a leader"(actor: Entity): Verdict | undefined {
    const leader = leaderOf(actor);
    return leader && keepUp(actor, leader) ? undefined : pass;
  }

  @given({ actor: Errand }) @priority(-10) "behave: go where they were sent"(actor: Entity): Verdict | undefined {
    const goal = world.exactly(actor.get(Errand).to);
    if (goal && !isAt(actor, goal) && !walkToward(actor, goal)) return pass;
    if (goal === undefined || isAt(actor, goal)) sendTo(actor);
    return undefined;
  }

  @given({}) "mayRoute: by any door that they can find and unlock" = (actor: Entity, _: Entity, door?: Entity) =>
    door === undefined || (!call("isHidden", door, actor) && (!door.has(Locked) || canUnlock(actor, door)));

  @given({ actor: non(Observer), thing: Room })
  "goTo: a character goes a room a turn"(actor: Entity, room: Entity): Verdict | undefined {
    if (isAt(actor, room)) return refuse(says.there({ actor }));
    if (!walkToward(actor, room)) return refuse(says.noWay({ actor }));
    sendTo(actor, isAt(actor, room) ? undefined : room);
    return undefined;
  }

  @given({ verb: SPOKEN }) "detains: being spoken to" = (_: string, one: Entity) => !isHurried(one);

  @given({ actor: Observer }) "attempted: those who are spoken to stay to listen"(
    _: Entity,
    verb: string,
    nouns: readonly unknown[],
  ): void {
    nouns.forEach((noun, at) => {
      if (isEntity(noun) && isCast(noun) && at !== SPOKEN_OF[verb] && call("detains", verb, noun)) delay(noun);
    });
  }

  // These two hooks are the conversation library's, which a game may not have.
  @given("entity", "entity")
  "comesAlong: a follower" = (speaker: Entity, actor: Entity) => leaderOf(speaker) === actor || pass;

  @given("entity", "entity")
  "replied: answering takes up their turn"(_actor: Entity, speaker: Entity): void {
    if (isCast(speaker) && call("detains", "talk", speaker)) delay(speaker);
  }

  @after({ actor: isCast }) "order: it takes up their turn"(_: Entity, actor: Entity): Verdict {
    delay(actor);
    return next();
  }
}
