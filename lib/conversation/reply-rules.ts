// Each reply becomes a rule of the module that declares it, so that `why`, traces and coverage know it by name and line.
import {
  declared,
  type Entity,
  equals,
  type Message,
  type ModuleDefinition,
  meets,
  Observer,
  rule,
  say,
  Verdict,
} from "rulewright";
import { encloses, move } from "rulewright/lib/standard";
import { text, textFor } from "rulewright/story";
import { entriesOf } from "./entries.ts";
import { knows, learn } from "./knowledge.ts";
import { listOf, type Reply } from "./replies.ts";
import { catalogue, type Match, type Topic } from "./scripts.ts";
import { isUsedUp, timesHeard } from "./state.ts";
import { isSubject } from "./subjects.ts";

/** A component is a function too, but makes data and tests nothing. */
export const isTest = (when: Reply["when"]): when is (speaker: Entity, actor: Entity) => unknown =>
  typeof when === "function" && !("schema" in when) && !("asGuard" in when);

function conditionsHold(topic: Topic, actor: Entity, speaker: Entity): boolean {
  const { once, needs, when, gives } = topic.reply;
  if (once && isUsedUp(actor, topic)) return false;
  if (!listOf(needs).every((what) => knows(actor, what))) return false;
  if (gives && !encloses(speaker, gives())) return false;
  return when === undefined || Boolean(isTest(when) ? when(speaker, actor) : meets(speaker, when));
}

/** Nobody can speak of a secret that they have not learnt, even by guessing its words. */
export const mayMention = ({ about }: Match, actor: Entity): boolean => !isSubject(about) || knows(actor, about);

export const isAvailable = (match: Match, actor: Entity, speaker: Entity): boolean =>
  mayMention(match, actor) && conditionsHold(match.topic, actor, speaker);

/** What is said to a player is theirs alone. What is said to a character is read by whoever notices them. */
export function sayTo(actor: Entity, message: () => Message): void {
  say((reader) =>
    !actor.has(Observer) ? message()(reader) : reader === actor ? textFor(actor, message()) || undefined : undefined,
  );
}

function give(topic: Topic, actor: Entity, speaker: Entity, thing: Entity | undefined): Verdict | undefined {
  const { lines, reply } = topic;
  let message: Message | undefined;
  const line = (): string => lines[Math.min(timesHeard(actor, topic), lines.length - 1)] as string;
  sayTo(actor, () => (message ??= text(line(), { actor, speaker, thing })));
  if (thing && reply.occasion === "give" && !reply.declines) move(thing, speaker, "carried");
  if (reply.gives) move(reply.gives(), actor, "carried");
  for (const what of listOf(reply.reveals)) for (const who of [actor, speaker]) learn(who, what);
  const result = reply.effect?.(speaker, actor);
  return result instanceof Verdict ? result : undefined;
}

const topicFor = (id: string): Topic => catalogue().byId.get(id) as Topic;
const isItsTime = (id: string, actor: Entity, speaker: Entity): boolean => conditionsHold(topicFor(id), actor, speaker);
const giveById = (id: string, actor: Entity, speaker: Entity, thing: Entity | undefined) =>
  give(topicFor(id), actor, speaker, thing);

export function withReplyRules(definition: ModuleDefinition, module: string): ModuleDefinition {
  if (definition.dialogue === undefined) return definition;
  const rules = entriesOf(definition, module).map(({ id, label, reply }) =>
    declared(rule.given(`giveReply: ${label}`, { id: equals(id), when: isItsTime }, giveById), reply),
  );
  return { ...definition, rules: [...rules, ...(definition.rules ?? [])] };
}
