// One exchange: the greeting if need be, the reply that fits, and where that leaves the conversation.
// Each function gives `pass` if nothing was said, and otherwise what a rule would return.
import { call, delegate, type Entity, Observer, pass, refuse, stack, stop, tx, Verdict } from "rulewright";
import { sees } from "rulewright/lib/standard";
import { inScope, schedule, text, unschedule } from "rulewright/story";
import { knows, learn, setField } from "./knowledge.ts";
import type { Occasion, Way } from "./replies.ts";
import { addressedTo, isAvailable, sayTo } from "./reply-rules.ts";
import { type Match, scriptOf } from "./scripts.ts";
import {
  awaitedBy,
  awaitedFrom,
  beginConversation,
  closeNode,
  endConversation,
  isUsedUp,
  JustSpoke,
  OpenNode,
  partnerOf,
  tallyFor,
  timesHeard,
} from "./state.ts";
import { isSubject } from "./subjects.ts";

export type Said = Verdict | undefined;

export const isAtHand = (actor: Entity, other: Entity): boolean => sees(actor, other) || inScope(actor, other);

/** Notes that the conversation has moved on in this turn, and starts the speaker's patience afresh. */
export function noteSpeech(actor: Entity, speaker: Entity, wantsTopics = false): void {
  if (actor.has(Observer))
    tx.set(actor, JustSpoke({ wantsTopics: wantsTopics || actor.maybe(JustSpoke)?.wantsTopics === true }));
  const limits = scriptOf(speaker)?.main.matches("bored") ?? [];
  if (limits.length === 0) return;
  unschedule("loseInterest", actor);
  const turns = limits.find((match) => isAvailable(match, actor, speaker))?.topic.reply.turns;
  if (turns !== undefined && partnerOf(actor) === speaker) schedule(turns, "loseInterest", actor, speaker);
}

/** Gives the first of these replies whose conditions hold. */
function giveFirst(matches: readonly Match[], actor: Entity, speaker: Entity, thing?: Entity): Said {
  for (const { topic, about } of matches) {
    const awaited = awaitedFrom(actor);
    const { lines } = topic;
    // The count is read here, and not while the game's rule runs, so that the solver can still ignore it.
    const template = lines[Math.min(timesHeard(actor, topic), lines.length - 1)] as string;
    const line = addressedTo(actor, () => text(template, { actor, speaker, thing }));
    const result = delegate("giveReply", topic.id, actor, speaker, { about, thing, line });
    if (result === pass) continue;
    if (result instanceof Verdict) return result;
    stack("replied", actor, speaker);

    const { occasion, stays, opens, ends } = topic.reply;
    if (!isUsedUp(actor, topic)) setField(actor, tallyFor(topic), topic.key, timesHeard(actor, topic) + 1);
    if (occasion === "tell" && about !== undefined && typeof about !== "string") learn(speaker, about);
    // The reply's effect may have opened another node, or ended the conversation.
    if (awaitedFrom(actor) === awaited && !stays) closeNode(actor);
    const own = occasion === "prompt" && topic.node?.replies.length ? topic.node : undefined;
    if (own && partnerOf(actor) === speaker) tx.set(actor, OpenNode({ id: own.id }));
    const opened = opens === undefined ? undefined : openNode(actor, speaker, opens);
    if (ends) endConversation(actor);
    noteSpeech(
      actor,
      speaker,
      own?.replies.some((reply) => reply.about.length > 0),
    );
    return opened === pass ? undefined : opened;
  }
  return pass;
}

export function openNode(actor: Entity, speaker: Entity, id: string): Said {
  return giveFirst(scriptOf(speaker)?.nodes.get(id)?.matches("prompt") ?? [], actor, speaker);
}

/** Gives one of these replies unasked. The listener learns of its subject by hearing it, if the speaker knows of it. */
export function volunteer(matches: readonly Match[], actor: Entity, speaker: Entity): Said {
  const about = matches[0]?.about;
  if (isSubject(about) && !knows(speaker, about)) return pass;
  if (about !== undefined && typeof about !== "string") learn(actor, about);
  return giveFirst(matches, actor, speaker);
}

/** The replies of a speaker's that fit. Those of a node that is open for the actor come first. */
export const matchesFor = (occasion: Occasion, actor: Entity, speaker: Entity, what?: string | Entity): Match[] =>
  [awaitedBy(speaker, actor), scriptOf(speaker)?.main].flatMap((set) => set?.matches(occasion, what) ?? []);

/** A reply to something that has no subject, such as a goodbye. */
export const giveFor = (occasion: Occasion, actor: Entity, speaker: Entity): Said =>
  giveFirst(matchesFor(occasion, actor, speaker), actor, speaker);

/** Stops the action, if the actor's partner will have an answer first. */
export function insistOnAnswer(actor: Entity): Said {
  const [template, speaker] = [awaitedFrom(actor)?.node?.insist, partnerOf(actor)];
  if (template === undefined || speaker === undefined) return undefined;
  sayTo(actor, () => text(template, { actor, speaker }));
  noteSpeech(actor, speaker);
  return stop();
}

export function refuseIfDetained(actor: Entity): Said {
  const template = awaitedFrom(actor)?.node?.detain;
  return template === undefined ? undefined : refuse(text(template, { actor, speaker: partnerOf(actor) }));
}

/** Begins a conversation, unless it is under way. */
export function greet(actor: Entity, speaker: Entity): Said {
  if (partnerOf(actor) === speaker) return pass;
  const objection = insistOnAnswer(actor);
  if (objection) return objection;
  beginConversation(actor, speaker);
  return giveFor("hello", actor, speaker);
}

interface Remark {
  readonly way: Way;
  /** The words or the thing that it is about. */
  readonly what?: string | Entity | undefined;
  /** Whether other rules have an answer that is better than a default. */
  readonly isAnsweredElsewhere?: boolean;
  readonly accepts?: (match: Match) => boolean;
}

export function converse(
  actor: Entity,
  speaker: Entity,
  { way, what, isAnsweredElsewhere, accepts = () => true }: Remark,
): Said {
  const thing = typeof what === "string" ? undefined : what;
  const tried = (matches: readonly Match[] = []): Said => giveFirst(matches.filter(accepts), actor, speaker, thing);
  const [awaited, main] = [awaitedBy(speaker, actor), scriptOf(speaker)?.main];
  const inNode = tried(awaited && [...awaited.matches(way, what), ...awaited.defaults(way)]);
  if (inNode !== pass) return inNode;
  return (
    insistOnAnswer(actor) ??
    tried(main && [...main.matches(way, what), ...(isAnsweredElsewhere ? [] : main.defaults(way))])
  );
}

/** Has a character open a node of theirs, or say what they would if asked about a subject. It gives whether they did. */
export const bringUp = (speaker: Entity, listener: Entity, what: string | { readonly id: string }): boolean =>
  call("bringUp", speaker, listener, what) === true;
