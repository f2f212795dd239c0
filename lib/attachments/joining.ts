// TIE, PLUG, UNTIE and UNPLUG. However it is typed, each joint is made by one `tie` and parted by one `untie`, with the
// rope or the plug as `thing`, so that no phrasing gets round a game's rule.

import {
  absent,
  act,
  actionVariables,
  after,
  call,
  canReach,
  check,
  contentsOf,
  delegate,
  type Entity,
  evident,
  given,
  howHeld,
  inScope,
  instead,
  type Message,
  narrate,
  next,
  non,
  pass,
  priority,
  quietly,
  refuse,
  ruleset,
  Standard,
  stop,
  Verdict,
} from "rulewright/lib/standard";
import {
  areAttached,
  attach,
  attachmentsOf,
  detach,
  inOrder,
  isUsedUp,
  type Joint,
  jointFor,
  jointOf,
  jointsOf,
  Permanent,
  Plug,
  Rope,
  Socket,
  socketOf,
  Tiable,
} from "./joints.ts";
import { reportOf, says, wordsFor } from "./wording.ts";

export const isAttached = (one: Entity): boolean => attachmentsOf(one).length > 0;
const canBeUnplugged = (one: Entity): boolean => jointsOf(one).some(({ manner }) => manner !== "tied");
export const canJoin = (_: Entity, one: Entity, other: Entity): boolean =>
  one !== other && jointFor(one, other) !== undefined;
const chosen = (one: Entity, other?: Entity) =>
  jointsOf(one).filter((joint) => other === undefined || (other !== one && [joint.thing, joint.other].includes(other)));

/** A rope in hand or else in reach, with two ends free, for tying two other things together. */
function spareRope(actor: Entity, one: Entity, other: Entity): Entity | undefined {
  if (one === other || !one.has(Tiable) || !other.has(Tiable)) return undefined;
  const isSpare = (it: Entity): boolean => (it.maybe(Rope)?.ends ?? 0) - attachmentsOf(it).length >= 2;
  const isLoose = (it: Entity): boolean =>
    isSpare(it) && howHeld(it) !== "carried" && howHeld(it) !== "worn" && canReach(actor, it);
  return contentsOf(actor, "carried").find(isSpare) ?? call("scope", actor)?.find(isLoose);
}

function isFreeSocket(plug: Entity, other: Entity): boolean {
  const joint = plug === other ? undefined : jointFor(plug, other);
  return joint?.manner === "plugged" && joint.thing === plug && !isUsedUp(other, joint);
}

const isBackwards = (one: Entity, other: Entity): boolean => inOrder(one, other)[0] !== one;

// A knot is at the thing that the rope is tied to, wherever the rest of the rope is.
const isNear = (actor: Entity, joint: Joint): boolean => canReach(actor, joint.other);
const isPermanent = ({ thing, other }: Joint): boolean => thing.has(Permanent) || other.has(Permanent);

const partable = (actor: Entity, one: Entity, other?: Entity): Joint[] =>
  chosen(one, other).filter((joint) => isNear(actor, joint) && !isPermanent(joint));

/** A plug's joint has two verbs, and a game's rules for both must hold. So each goes on to the other, and the second does the work. */
function byBothVerbs(
  actor: Entity,
  plug: Entity,
  verb: string,
  nouns: Entity[],
  work: () => void,
): Verdict | undefined {
  const variables = actionVariables();
  if (variables.plug === plug) return void work();
  variables.plug = plug;
  const verdict = act(actor, verb, ...nouns);
  variables.plug = undefined;
  return verdict;
}

function join(actor: Entity, joint: Joint): void {
  attach(joint.thing, joint.other);
  actionVariables().pendingReport = reportOf(joint, "make", actor);
}

function part(actor: Entity, joint: Joint): void {
  detach(joint.thing, joint.other);
  actionVariables().pendingReport = reportOf(joint, "undo", actor);
}

function untieJoint(actor: Entity, named: Entity, joint: Joint): Verdict | undefined {
  const [thing, other] = inOrder(named, joint.thing === named ? joint.other : joint.thing);
  if (thing !== named && inScope(actor, thing)) return act(actor, "untie", thing, other);
  // A new action would run the named thing's `beforehand` rules again, and could not be of what is felt in the dark.
  const result = delegate("untie", actor, thing, other);
  return result instanceof Verdict ? result : undefined;
}

@ruleset({
  name: "joining",
  requires: [Standard],
  grammar: {
    tie: [
      "tie/loop/knot [thing] to/around/round/onto [thing]",
      "connect/join/hitch [thing] to/with [thing]",
      "tie (up) [thing] with [thing:rope]",
    ],
    plug: "put/insert/stick [thing!plug] in/into [thing!socket]",
    untie: ["unplug/disconnect [thing] from [thing]", "remove/take [thing!plug] from [thing!socket]"],
  },
  // A rope's far end may be in another room, so UNTIE asks only that the knot be in reach.
  needs: { untie: ["scope", "scope"], unplug: ["scope"] },
})
export class Joining {
  @instead({ when: (actor, one, other) => canJoin(actor, one, other) && isBackwards(one, other) })
  @priority(-1)
  "tie: the rope or the plug comes first" = (actor: Entity, one: Entity, other: Entity) =>
    act(actor, "tie", other, one);

  @check({ when: canJoin }) @evident() "tie: needs a free end on each"(_: Entity, one: Entity, other: Entity): Verdict {
    const joint = jointOf(one, other);
    if (areAttached(one, other)) return refuse(says.already(wordsFor(joint)));
    const full = [one, other].find((side) => isUsedUp(side, joint));
    return full ? refuse(says[joint.manner === "tied" ? "noEnd" : "inUse"]({ thing: full })) : pass;
  }

  @given({ when: spareRope }) "tie: with a rope that is at hand"(
    actor: Entity,
    one: Entity,
    other: Entity,
  ): Verdict | undefined {
    const rope = spareRope(actor, one, other) as Entity;
    for (const end of [one, other]) {
      const verdict = areAttached(rope, end) ? undefined : quietly(actor, "tie", rope, end);
      if (!verdict && areAttached(rope, end)) continue;
      if (end === other) narrate(reportOf(jointOf(rope, one), "make", actor));
      return verdict ?? stop();
    }
    return void narrate(says.tieWith({ actor, thing: one, other, rope }));
  }

  @given({ when: canJoin }) "tie: join them"(actor: Entity, one: Entity, other: Entity): Verdict | undefined {
    const joint = jointOf(one, other);
    if (joint.manner !== "plugged" || !one.has(Plug)) return void join(actor, joint);
    return byBothVerbs(actor, one, "plug", [one, other], () => join(actor, joint));
  }

  @check({ thing: non(Plug) }) @evident() "plug: needs a plug" = says.noPlug;

  @check({
    thing: Plug,
    other: "entity",
    when: (_, plug, other) => !other || jointFor(plug, other)?.manner !== "plugged" || plug === other,
  })
  @evident()
  "plug: needs a socket that fits" = says.wrongSocket;

  @given({ other: "entity" }) "plug: join them"(actor: Entity, plug: Entity, other?: Entity): Verdict | undefined {
    const socket = other as Entity;
    return byBothVerbs(actor, plug, "tie", [plug, socket], () => join(actor, jointOf(plug, socket)));
  }

  @given({ other: absent }) "plug: to a free socket"(actor: Entity, plug: Entity): Verdict | undefined {
    const free = call("scope", actor)?.filter((one) => isFreeSocket(plug, one) && canReach(actor, one)) ?? [];
    const other = socketOf(plug) ?? free.find((one) => one.maybe(Socket)?.live) ?? free[0];
    if (other === undefined) return refuse(says.noSocket({ actor, thing: plug }));
    return byBothVerbs(actor, plug, "tie", [plug, other], () => join(actor, jointOf(plug, other)));
  }

  @instead({
    when: (actor, one, other) => (!other || isBackwards(one, other)) && partable(actor, one, other).length > 0,
  })
  @priority(-1)
  "untie: a joint at a time, with the rope or the plug first"(
    actor: Entity,
    one: Entity,
    other?: Entity,
  ): Verdict | undefined {
    const verdicts = partable(actor, one, other).map((joint) => untieJoint(actor, one, joint));
    return verdicts.includes(undefined) ? undefined : verdicts[0];
  }

  @given({}) "untie: not what is loose" = (_: Entity, one: Entity, other?: Entity) =>
    refuse(says.loose({ thing: one, other }));

  @given({ when: (_, one, other) => chosen(one, other).length > 0 })
  "untie: undo a joint that is in reach"(actor: Entity, one: Entity, other?: Entity): Verdict | undefined {
    const all = chosen(one, other);
    const joint = all.find((each) => isNear(actor, each));
    if (joint === undefined) return refuse(says.farEnd({ ...all[0] }));
    if (isPermanent(joint)) return refuse(says.permanent({ ...joint }));
    if (joint.manner !== "plugged" || !inScope(actor, one)) return void part(actor, joint);
    return byBothVerbs(actor, one, "unplug", [one], () => part(actor, joint));
  }

  @given({ thing: canBeUnplugged }) "unplug: its own plug, or else all that is joined to it"(
    actor: Entity,
    one: Entity,
  ): Verdict | undefined {
    const socket = socketOf(one);
    if (socket === undefined) return act(actor, "untie", one);
    return byBothVerbs(actor, one, "untie", [one, socket], () => part(actor, jointOf(one, socket)));
  }

  // Whichever action did the work tells of it, unless a game's own report has come first. With `narrateEarly`, a game's
  // after that ends without `next()` could not silence it.
  @after({}) "tie, plug, untie, unplug: report"(): Verdict {
    const variables = actionVariables();
    if (variables.pendingReport) narrate(variables.pendingReport as Message);
    variables.pendingReport = undefined;
    return next();
  }
}
