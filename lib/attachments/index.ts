import {
  didYouMean,
  type Entity,
  given,
  hook,
  type Kind,
  Likelihood,
  LoadError,
  type Message,
  Named,
  next,
  pass,
  priority,
  roomOf,
  ruleset,
  Standard,
  type ThingOptions,
  thing,
  type Verdict,
  world,
} from "rulewright/lib/standard";
import { Physics } from "rulewright/lib/vocabulary";
import { canJoin, isAttached, Joining } from "./joining.ts";
import {
  Attached,
  attachmentsOf,
  Detached,
  Fitting,
  hasJoints,
  type Joint,
  jointOf,
  joints,
  jointsOf,
  Permanent,
  Plug,
  Rope,
  Socket,
  spareOn,
  Tiable,
} from "./joints.ts";
import { Power } from "./power.ts";
import { canHold, Tethers } from "./tethers.ts";
import { eachOf, noteOn, says, wordsFor } from "./wording.ts";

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

function remedyFor(side: Entity, { thing, manner }: Joint): string {
  if (manner === "tied") return "Give its Rope more ends.";
  if (manner !== "plugged") return "Give its Fitting a greater most.";
  return side === thing ? "A plug goes into one socket." : "Give its Socket more holes.";
}

@ruleset({
  name: "attachments",
  requires: [Standard, Physics, Joining, Tethers, Power],
  components: [Rope, Tiable, Plug, Socket, Fitting, Permanent, joints.component],
  facts: [Attached, Detached],
  idsIn: { thingsAttached: "values", thingsDetached: "values", plug: "none", socket: "none", fitting: "none" },
  responses: [says],
})
export class Attachments {
  /** Whether `thing` can be joined to `other`, and how: "tied", "plugged" or "attached". It is asked both ways round. */
  joins = hook("thing: entity, other: entity -> string");

  @given({ thing: Fitting, other: Fitting }) "joins: fittings of one kind" = (one: Entity, other: Entity) =>
    one.get(Fitting).kind === other.get(Fitting).kind ? "attached" : pass;

  @given({ thing: Plug, other: Socket }) "joins: a plug and its socket" = (plug: Entity, other: Entity) =>
    plug.get(Plug).kind === other.get(Socket).kind ? "plugged" : pass;

  @given({ thing: Rope, other: [Tiable, Rope] }) "joins: a rope and what it can be tied to" = () => "tied";

  @given({ when: hasJoints }) "scope: and a rope that is tied to something here"(): readonly Entity[] {
    const near = next<readonly Entity[]>();
    const ropes = world.query(Rope).filter((one) => one.get(Rope).length > 0 && !near.includes(one));
    if (ropes.length === 0) return near;
    return [...near, ...ropes.filter((one) => attachmentsOf(one).some((other) => near.includes(other)))];
  }

  @given({ thing: Plug }) "synonyms: its plug" = () => ["plug"];
  @given({ thing: Socket }) "synonyms: its socket" = () => ["socket"];

  @given({ thing: isAttached }) "touching: what it is tied to" = (one: Entity) =>
    attachmentsOf(one).filter((other) => jointOf(one, other).manner === "tied");

  // A joint is noted on the rope or the plug, and on the other thing only when that is in another room.
  @given({ thing: isAttached, when: hasJoints }) "notes: what it is attached to"(one: Entity): Message | Verdict {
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

  @given({}) "proofread: nothing starts with more joints than it can take"(): void {
    for (const joint of world.query(joints.component).flatMap(jointsOf)) {
      const side = [joint.thing, joint.other].find((one) => spareOn(one, joint) < 0);
      if (side === undefined) continue;
      const others = attachmentsOf(side).map((one) => `"${one}"`);
      throw new LoadError(`"${side}" is attached to too many things: ${others.join(", ")}. ${remedyFor(side, joint)}`);
    }
  }
}

declare module "rulewright" {
  interface Declarations {
    "rulewright/lib/attachments": Attachments;
  }
}
