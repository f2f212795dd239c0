import { type Entity, type Message, responses, textFor } from "rulewright/lib/standard";
import type { Joint } from "./joints.ts";

export const says = responses("attach", {
  tied: "tied to",
  plugged: "plugged into",
  attached: "attached to",
  tie: "{The actor} [tie] {the thing} to {the other}.",
  tieWith: "{The actor} [tie] {the thing} to {the other} with {the rope}.",
  plug: "{The actor} [plug] {the thing} into {the other}.",
  attach: "{The actor} [attach] {the thing} to {the other}.",
  untie: "{The actor} [untie] {the thing} from {the other}.",
  unplug: "{The actor} [unplug] {the thing} from {the other}.",
  detach: "{The actor} [detach] {the thing} from {the other}.",
  already: "{The thing} [are] {joined} {the other} already.",
  noEnd: "{The thing} [have] no free end.",
  inUse: "{The thing} [are] in use already.",
  noPlug: "{The thing} [have] no plug.",
  noSocket: "{The actor} [see] no free socket for {the thing}.",
  wrongSocket: "{The thing} [don't fit] {the other}.",
  loose: "{The thing} [aren't] attached to {if other}{the other}{else}anything{/if}.",
  farEnd: "{The thing} [are] fastened to {the other}, which [are] out of reach.",
  permanent: "{The thing} [won't] come away from {the other}.",
  note: "{joined} {a others}",
  state: "{The thing} [are] {joined} {the other}.",
  unpowered: "{The thing} [have] no power.",
  died: "{The thing} [go] dead.",
});

const TIED = { is: says.tied, make: says.tie, undo: says.untie };
const PLUGGED = { is: says.plugged, make: says.plug, undo: says.unplug };
const ATTACHED = { is: says.attached, make: says.attach, undo: says.detach };

const responsesFor = ({ manner }: Joint) => (manner === "tied" ? TIED : manner === "plugged" ? PLUGGED : ATTACHED);

export const wordsFor = (joint: Joint): Readonly<Record<string, unknown>> => ({
  ...joint,
  joined: responsesFor(joint).is(),
});

export const reportOf = (joint: Joint, change: "make" | "undo", actor: unknown): Message =>
  responsesFor(joint)[change]({ actor, ...joint });

export const eachOf =
  (messages: readonly Message[], between: string): Message =>
  (reader) =>
    messages.map((message) => textFor(reader, message)).join(between);

/** Such as "tied to a post and a boat". */
export function noteOn(thing: Entity, joints: readonly Joint[]): Message {
  const notes = [TIED, PLUGGED, ATTACHED].flatMap((manner) => {
    const others = joints
      .filter((joint) => responsesFor(joint) === manner)
      .map((joint) => (joint.thing === thing ? joint.other : joint.thing));
    return others.length === 0 ? [] : says.note({ joined: manner.is(), others });
  });
  return eachOf(notes, ", ");
}
