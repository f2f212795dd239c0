import {
  absent,
  act,
  call,
  canReach,
  check,
  contentsOf,
  didYouMean,
  type Entity,
  evident,
  given,
  hook,
  type Kind,
  Likelihood,
  LoadError,
  type Message,
  Named,
  narrate,
  next,
  non,
  pass,
  priority,
  quietly,
  refuse,
  roomOf,
  ruleset,
  Standard,
  type ThingOptions,
  text,
  thing,
  type Verdict,
  world,
} from "rulewright/lib/standard";
import { Physics } from "rulewright/lib/vocabulary";
import {
  Attached,
  areAttached,
  attach,
  attachmentsOf,
  Detached,
  detach,
  Fitting,
  isUsedUp,
  jointFor,
  jointOf,
  joints,
  jointsOf,
  Permanent,
  Plug,
  Rope,
  Socket,
  Tiable,
} from "./joints.ts";
import { Power } from "./power.ts";
import { canHold, Tethers } from "./tethers.ts";
import { eachOf, noteOn, says, toldOf, wordsFor } from "./wording.ts";

export {
  Attached,
  areAttached,
  attach,
  attachedTo,
  attachmentsOf,
  Detached,
  detach,
  Fitting,
  Permanent,
  Plug,
  Rope,
  Socket,
  Tiable,
} from "./joints.ts";
export { Electric, isPowered } from "./power.ts";

export const rope: Kind<ThingOptions> = thing.kind({ with: [Rope({})] });
export const socket: Kind<ThingOptions> = thing.kind({ fixed: true, with: [Socket({ live: true })] });

const isAttached = (one: Entity): boolean => attachmentsOf(one).length > 0;
const canJoin = (_: Entity, one: Entity, other: Entity): boolean => one !== other && jointFor(one, other) !== undefined;
const chosen = (one: Entity, other?: Entity) =>
  jointsOf(one).filter((joint) => other === undefined || (other !== one && [joint.thing, joint.other].includes(other)));

/** A rope in hand with two ends free, for tying two other things together. */
function spareRope(actor: Entity, one: Entity, other: Entity): Entity | undefined {
  if (one === other || !one.has(Tiable) || !other.has(Tiable)) return undefined;
  return contentsOf(actor, "carried").find((it) => (it.maybe(Rope)?.ends ?? 0) - attachmentsOf(it).length >= 2);
}

function isFreeSocket(plug: Entity, other: Entity): boolean {
  const joint = plug === other ? undefined : jointFor(plug, other);
  return joint?.manner === "plugged" && joint.thing === plug && !isUsedUp(other, joint);
}

@ruleset({
  name: "attachments",
  requires: [Standard, Physics, Tethers, Power],
  components: [Rope, Tiable, Plug, Socket, Fitting, Permanent, joints.component],
  facts: [Attached, Detached],
  idsIn: { thingsAttached: "values", thingsDetached: "values", plug: "none", socket: "none", fitting: "none" },
  responses: [says],
  grammar: {
    tie: ["connect/join/hitch [thing] to/with [thing]", "tie (up) [thing] with [thing:rope]"],
    untie: "unplug/disconnect [thing] from [thing]",
  },
  // A rope's far end may be in another room, so UNTIE asks only that the knot be in reach.
  needs: { untie: ["scope", "scope"] },
})
export class Attachments {
  /** Whether `thing` can be joined to `other`, and how: "tied", "plugged" or "attached". It is asked both ways round. */
  joins = hook("thing: entity, other: entity -> string");

  @given({ thing: Fitting, other: Fitting }) "joins: fittings of one kind" = (one: Entity, other: Entity) =>
    one.get(Fitting).kind === other.get(Fitting).kind ? "attached" : pass;

  @given({ thing: Plug, other: Socket }) "joins: a plug and its socket" = (plug: Entity, other: Entity) =>
    plug.get(Plug).kind === other.get(Socket).kind ? "plugged" : pass;

  @given({ thing: Rope, other: [Tiable, Rope] }) "joins: a rope and what it can be tied to" = () => "tied";

  @check({ when: canJoin }) @evident() "tie: needs a free end on each"(_: Entity, one: Entity, other: Entity): Verdict {
    const joint = jointOf(one, other);
    if (areAttached(one, other)) return refuse(says.already(wordsFor(joint)));
    const full = [one, other].find((side) => isUsedUp(side, joint));
    return full ? refuse(says[joint.manner === "tied" ? "noEnd" : "inUse"]({ thing: full })) : pass;
  }

  @given({ when: spareRope }) "tie: with a rope that is in hand"(
    actor: Entity,
    one: Entity,
    other: Entity,
  ): Verdict | undefined {
    const rope = spareRope(actor, one, other) as Entity;
    narrate(says.tieWith({ actor, thing: one, other, rope }));
    return quietly(actor, "tie", rope, one) ?? quietly(actor, "tie", rope, other);
  }

  @given({ when: canJoin }) "tie: join them"(actor: Entity, one: Entity, other: Entity): void {
    const joint = jointOf(one, other);
    attach(joint.thing, joint.other);
    narrate(toldOf(joint, "make", actor));
  }

  @check({ thing: non(Plug) }) @evident() "plug: needs a plug" = says.noPlug;

  @check({
    thing: Plug,
    other: "entity",
    when: (_, plug, other) => !other || jointFor(plug, other)?.manner !== "plugged" || plug === other,
  })
  @evident()
  "plug: needs a socket that fits" = says.wrongSocket;

  @given({ other: "entity" }) "plug: join them" = (actor: Entity, plug: Entity, other?: Entity) =>
    act(actor, "tie", plug, other);

  @given({ other: absent }) "plug: to a free socket"(actor: Entity, plug: Entity): Verdict | undefined {
    const used = jointsOf(plug).find((joint) => joint.manner === "plugged" && joint.thing === plug)?.other;
    const free = call("scope", actor)?.filter((one) => isFreeSocket(plug, one) && canReach(actor, one)) ?? [];
    const other = used ?? free.find((one) => one.maybe(Socket)?.live) ?? free[0];
    return other ? act(actor, "tie", plug, other) : refuse(says.noSocket({ actor, thing: plug }));
  }

  @given({}) "untie: not what is loose" = (_: Entity, one: Entity, other?: Entity) =>
    refuse(says.loose({ thing: one, other }));

  @given({ when: (_, one, other) => chosen(one, other).length > 0 })
  "untie: undo each joint that is in reach"(actor: Entity, one: Entity, other?: Entity): Verdict | undefined {
    const all = chosen(one, other);
    // A knot is at the thing that the rope is tied to, wherever the rest of the rope is.
    const near = all.filter((joint) => canReach(actor, joint.other));
    const loosened = near.filter((joint) => !joint.thing.has(Permanent) && !joint.other.has(Permanent));
    if (near.length === 0) return refuse(says.farEnd({ ...all[0] }));
    if (loosened.length === 0) return refuse(says.permanent({ ...near[0] }));
    narrate(
      text("{told}", {
        actor,
        told: eachOf(
          loosened.map((joint) => toldOf(joint, "undo", actor)),
          " ",
        ),
      }),
    );
    for (const joint of loosened) detach(joint.thing, joint.other);
    return undefined;
  }

  @given({ thing: isAttached }) "unplug: as any other joint" = (actor: Entity, one: Entity) => act(actor, "untie", one);

  @given({}) "scope: and a rope that is tied to something here"(): readonly Entity[] {
    const near = next<readonly Entity[]>();
    const ropes = world.query(Rope).filter((one) => one.get(Rope).length > 0 && !near.includes(one));
    return [...near, ...ropes.filter((one) => attachmentsOf(one).some((other) => near.includes(other)))];
  }

  @given({ thing: isAttached }) "touching: what it is tied to" = (one: Entity) =>
    attachmentsOf(one).filter((other) => jointOf(one, other).manner === "tied");

  // A joint is noted on the rope or the plug, and on the other thing only when that is in another room.
  @given({ thing: isAttached }) "notes: what it is attached to"(one: Entity): Message | Verdict {
    const noted = jointsOf(one).filter((joint) => joint.thing === one || roomOf(joint.thing) !== roomOf(one));
    return noted.length === 0 ? pass : noteOn(one, noted);
  }

  @given({ thing: isAttached }) "details: what it is attached to" = (one: Entity) =>
    eachOf(
      jointsOf(one).map((joint) => says.state(wordsFor(joint))),
      " ",
    );

  @given({ verb: ["untie", "unplug"], thing: isAttached }) "likelihood: untying what is attached" = Likelihood.likely;

  @given({ verb: "plug", position: 0, thing: Plug }) "likelihood: plugging in what has a plug" = Likelihood.likely;

  @given({
    verb: "tie",
    position: 1,
    other: "entity",
    when: (_, actor, one, __, other) => other && canJoin(actor, one, other),
  })
  "likelihood: tying what can be joined" = Likelihood.likely;

  @given({ verb: "tie", when: (actor, _, [one, other]) => canJoin(actor, one as Entity, other as Entity) })
  "isUnlisted: joining what fits is not far-fetched" = false;

  @given({ verb: ["tie", "untie", "plug"] })
  "appeal: joining what fits, and parting what is joined"(
    actor: Entity,
    action: string,
    nouns: readonly unknown[],
  ): number {
    const [one, other] = nouns as [Entity, Entity?];
    if (action === "untie") return !other && jointsOf(one).some((joint) => joint.thing === one) ? 3 : 0;
    return action === "tie" && other && canJoin(actor, one, other) && jointOf(one, other).thing === one ? 4 : 0;
  }

  @given({}) @priority(-100) "build: what starts attached is together"(): void {
    for (const one of world.query(joints.component)) {
      for (const id of one.get(joints.component).to) {
        const other = world.entity(id);
        const near = () => didYouMean(id, world.query(Named).map(String));
        if (!other) throw new LoadError(`"${one}" is attached to "${id}", which does not exist.${near()}`);
        if (!canHold(one, other)) throw new LoadError(`"${one}" is attached to "${id}", which is too far away.`);
      }
    }
  }
}

declare module "rulewright" {
  interface Declarations {
    "rulewright/lib/attachments": Attachments;
  }
}
