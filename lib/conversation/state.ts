// Where a conversation stands. All of it is kept on the one who is talking to a speaker, so each player has their own.
import { component, type Entity, relation, stack, tx, world } from "rulewright";
import { unschedule } from "rulewright/story";
import * as z from "zod";
import { scriptOf, type Topic, type TopicSet } from "./scripts.ts";

export const Partner = relation("partner", z.object({ to: z.string() }));
/** The partner's node that is waiting for an answer. */
export const OpenNode = component("openNode", z.object({ id: z.string() }));
/** It lasts until the end of the turn. */
export const JustSpoke = component("justSpoke", z.object({ wantsTopics: z.boolean() }));

// Both count a topic's lines that have been said. Only for a topic that is used once does more than wording depend on it.
export const Heard = component("linesHeard", z.record(z.string(), z.int()));
export const Spent = component("linesSpent", z.record(z.string(), z.int()));

export const tallyFor = ({ reply }: Topic) => (reply.once ? Spent : Heard);
export const timesHeard = (actor: Entity, topic: Topic): number => actor.field(tallyFor(topic), topic.key) ?? 0;
export const isUsedUp = (actor: Entity, topic: Topic): boolean => timesHeard(actor, topic) >= topic.lines.length;

/** Whom someone is in conversation with. */
export function partnerOf(actor: Entity): Entity | undefined {
  const id = actor.maybe(Partner)?.to;
  return id === undefined ? undefined : world.exactly(id);
}

/** The replies that someone's partner is waiting for. An update may have taken the node away. */
export function awaitedFrom(actor: Entity): TopicSet | undefined {
  const id = actor.maybe(OpenNode)?.id;
  const partner = id === undefined ? undefined : partnerOf(actor);
  return partner && scriptOf(partner)?.nodes.get(id as string);
}

export const awaitedBy = (speaker: Entity, actor: Entity): TopicSet | undefined =>
  partnerOf(actor) === speaker ? awaitedFrom(actor) : undefined;

/** The id of the node that is waiting for someone to answer. */
export const nodeOf = (actor: Entity): string | undefined => awaitedFrom(actor)?.node?.id;

/** Whether someone is talking with anybody, or being talked to. */
export const isTalking = (who: Entity): boolean => who.has(Partner) || world.related(Partner, who).length > 0;

/** Whether someone has said or been told anything in this turn. */
export const hasJustSpoken = (actor: Entity): boolean => actor.has(JustSpoke);

export function closeNode(actor: Entity): void {
  if (actor.has(OpenNode)) tx.remove(actor, OpenNode);
}

/** Ends someone's conversation without a word. */
export function endConversation(actor: Entity): void {
  if (!actor.has(Partner)) return;
  const partner = partnerOf(actor);
  closeNode(actor);
  tx.remove(actor, Partner);
  if (partner === undefined) return;
  if (scriptOf(partner)?.main.matches("bored").length) unschedule("loseInterest", actor);
  stack("conversationEnds", actor, partner);
}

/** Makes `speaker` someone's partner without a word, and ends any other conversation of theirs. */
export function beginConversation(actor: Entity, speaker: Entity): void {
  if (partnerOf(actor) === speaker) return;
  endConversation(actor);
  tx.set(actor, Partner({ to: speaker.id }));
}
