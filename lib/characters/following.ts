// FOLLOW, for players and characters alike.
import {
  act,
  actionVariables,
  after,
  asPlayer,
  audienceOf,
  before,
  call,
  check,
  currentAction,
  Entering,
  type Entity,
  entityFor,
  evident,
  given,
  hasLight,
  holderOf,
  idOf,
  isShared,
  next,
  non,
  Observer,
  People,
  Person,
  presentPlayers,
  priority,
  responses,
  roomOf,
  ruleset,
  say,
  type Trip,
  tell,
  toOnlookers,
  tryAloud,
  tryTo,
  tx,
  Vehicle,
  type Verdict,
  verb,
  visibleWays,
  Wayfinding,
  world,
  you,
} from "rulewright/lib/standard";
import { Departures, Leader } from "./components.ts";
import { declaredCharacters, hasRoutine } from "./declare.ts";
import { currentState } from "./states.ts";
import { watchersOf } from "./tasks.ts";
import { isAt, walkToward } from "./walking.ts";

const says = responses("following", {
  lifeless: "{The thing} [aren't] going anywhere.",
  self: "{The actor} [would] only go round in circles.",
  begun: "{The actor} [get] ready to go wherever {the thing} [go].",
  ended: "{The actor} [stop] following {the leader}.",
  nobody: "{The actor} [aren't] following anyone.",
  goes: "{The actor} [go] {direction}, after {the leader}.",
  arrives: "{The actor} [follow] {the leader}.",
  lost: "{The actor} [lose] track of {the leader}.",
});

function declaredLeader(actor: Entity): string | undefined {
  const declared = declaredCharacters().get(actor.id);
  if (declared === undefined) return undefined;
  const state = currentState(actor)?.options;
  const leader = (hasRoutine(state) ? state : declared)?.follows;
  return leader && idOf(leader);
}

/** Whom someone is following, if anyone. */
export function leaderOf(actor: Entity): Entity | undefined {
  const chosen = actor.maybe(Leader);
  if (chosen) return chosen.to === undefined ? undefined : world.exactly(chosen.to);
  const id = declaredLeader(actor);
  if (id !== you.id) return id === undefined ? undefined : world.entity(id);
  return isShared() ? undefined : entityFor(you);
}

export function startFollowing(actor: Entity, leader: Entity): void {
  tx.set(actor, Leader({ to: leader.id }));
}

export function stopFollowing(actor: Entity): void {
  if (declaredLeader(actor) === undefined) tx.remove(actor, Leader);
  else tx.set(actor, Leader({}));
}

/** Among many players, one who follows `you` takes the only one or the first whom they meet, until that one leaves the game. */
export function chooseLeader(actor: Entity): void {
  if (!isShared() || declaredLeader(actor) !== you.id || leaderOf(actor)?.has(Observer)) return;
  const wasDismissed = actor.has(Leader) && actor.get(Leader).to === undefined;
  const players = presentPlayers();
  const player = players.length === 1 ? players[0] : audienceOf(actor).find((one) => isAt(actor, one));
  if (player && !wasDismissed) startFollowing(actor, player);
}

/** A character's turn of following. False if there is nothing to be done. */
export function keepUp(actor: Entity, leader: Entity): boolean {
  const [own, theirs] = [holderOf(actor), holderOf(leader)];
  if (!isAt(actor, leader)) return walkToward(actor, leader);
  if (own === theirs) return false;
  if (own?.has(Vehicle)) return tryTo(actor, "exit").ok;
  return theirs?.has(Vehicle) === true && tryTo(actor, "enter", theirs).ok;
}

/** A player goes only as far as the next room, where they could have seen the leader go. */
export function goAfterLeader(player: Entity, leader: Entity): void {
  if (isAt(player, leader)) return;
  asPlayer(player, () => {
    const way = hasLight(player) ? visibleWays(player).find(({ to }) => to === roomOf(leader)) : undefined;
    if (way && tryAloud(player, "go", way.direction).ok) return;
    tx.remove(player, Leader);
    tell(player, says.lost({ actor: player, leader }));
  });
}

function isCatchingUp(actor: Entity): boolean {
  const leader = actor.has(Observer) ? undefined : leaderOf(actor);
  return leader !== undefined && isAt(actor, leader);
}

@ruleset({
  name: "following",
  requires: [Wayfinding, Entering, People],
  components: [Leader, Departures],
  idsIn: { followsNow: "values", departures: "keys", "departures.*": "none" },
  responses: [says],
  solving: { notes: ["departures"], shortcuts: ["goAfter"] },
})
export class Following {
  follow = verb(["follow/accompany/chase/pursue [thing:someoneElse]", "come/go (along) with [thing:someoneElse]"], {
    needs: ["sight"],
  });
  goAfter = verb(["follow/chase/pursue [thing@departed]", "go/run after [thing@departed]"], { needs: ["nothing"] });
  stopFollowing = verb(
    [
      "stop following (me/him/her/them/it)",
      "stay/wait here/there/put",
      { line: "stop/stay", when: (actor: Entity) => leaderOf(actor) !== undefined },
    ],
    { doing: "staying behind" },
  );

  @check({ when: (actor, thing) => actor === thing }) @evident() "follow: not oneself" = says.self;
  @check({ thing: non(Person) }) @evident() "follow: only people" = says.lifeless;
  @given({ thing: Person }) "follow: from now on" = startFollowing;
  @after({}) "follow: report" = says.begun;

  @check({ when: (actor) => leaderOf(actor) === undefined }) @evident() "stopFollowing: needs a leader" = says.nobody;

  @given({}) "stopFollowing: stay behind"(actor: Entity): void {
    say(says.ended({ actor, leader: leaderOf(actor) }));
    stopFollowing(actor);
  }

  @given({ name: "departed" }) "range: those who were seen to leave"(_: string, actor: Entity): Entity[] {
    const gone = Object.keys(actor.maybe(Departures) ?? {}).flatMap((id) => world.exactly(id) ?? []);
    return gone.filter((one) => !isAt(actor, one));
  }

  @given({}) "goAfter: by the way that they went"(actor: Entity, leader: Entity): Verdict | undefined {
    const direction = actor.maybe(Departures)?.[leader.id];
    if (direction === undefined) return act(actor, "follow", leader);
    actionVariables().goingAfter = leader;
    return act(actor, "go", direction);
  }

  @given({ actor: Departures, when: (actor, thing) => thing.id in actor.get(Departures) && !isAt(actor, thing) })
  "find: go after one who was seen to leave" = (actor: Entity, thing: Entity) => act(actor, "goAfter", thing);

  @before({}) "travel: note who is seen to leave"(actor: Entity, from: Entity, _to: Entity, trip: Trip): Verdict {
    if (actor.has(Observer)) tx.remove(actor, Departures);
    for (const watcher of currentAction()?.isQuiet ? [] : watchersOf(actor)) {
      // A way out of another room, seen through a window, is no way out of the watcher's.
      if (isAt(watcher, from))
        tx.set(watcher, Departures({ ...watcher.maybe(Departures), [actor.id]: trip.direction }));
      call("seeOff", watcher, actor, from);
    }
    return next();
  }

  // It comes last, when nothing is left that could bar the way.
  @before({ actor: Observer }) @priority(-10) "travel: after someone"(
    actor: Entity,
    _: Entity,
    to: Entity,
    { direction }: Trip,
  ): Verdict {
    const own = leaderOf(actor);
    const leader = actionVariables().goingAfter ?? (own && roomOf(own) === to ? own : undefined);
    if (leader) tell(actor, says.goes({ actor, leader, direction }));
    return next();
  }

  @after({ actor: Observer }) "travel: to go one's own way is to stop following"(actor: Entity): Verdict {
    const leader = leaderOf(actor);
    if (leader && !isAt(actor, leader)) stopFollowing(actor);
    return next();
  }

  @given({ id: "go.arrives", slots: ({ actor }: { actor: Entity }) => isCatchingUp(actor) })
  "response: a follower's arrival is told otherwise" = () => "";

  @after({ actor: isCatchingUp }) "travel: a follower arrives"(
    actor: Entity,
    from: Entity,
    _: Entity,
    trip: Trip,
  ): Verdict {
    // A game's own wording for this character's arrivals has been told already.
    const isUntold = call("response", "go.arrives", { actor, ...trip }) === "";
    const arrival = toOnlookers(says.arrives({ actor, leader: leaderOf(actor) }));
    // Whoever watches from the room behind has read of the leaving.
    if (isUntold && !currentAction()?.isQuiet)
      say((observer) => (observer && isAt(observer, from) ? undefined : arrival(observer)));
    return next();
  }
}
