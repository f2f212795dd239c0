// Each reply becomes a rule of the module that declares it, so that `why`, traces and coverage know it by name and line.
import {
  declared,
  derived,
  type Entity,
  equals,
  labelled,
  type Message,
  type ModuleDefinition,
  meets,
  Observer,
  rule,
  say,
  Verdict,
  world,
} from "rulewright";
import { encloses, move, Person } from "rulewright/lib/standard";
import { textFor } from "rulewright/story";
import { entriesOf } from "./entries.ts";
import { knows, learn } from "./knowledge.ts";
import { isPlainFunction } from "./option-shapes.ts";
import { type About, listOf, type Reply } from "./replies.ts";
import { catalogue, type Match, type Topic } from "./scripts.ts";
import { isUsedUp } from "./state.ts";
import { isSubject, isThing } from "./subjects.ts";

/** What a reply's rule is told of the occasion. */
interface Cue {
  /** Which of its subjects was mentioned. */
  readonly about: About | undefined;
  /** What was shown or offered. */
  readonly thing?: Entity | undefined;
  /** The line to say this time. */
  readonly line?: Message;
}

declare module "rulewright" {
  interface KindTypes {
    Cue: Cue;
  }
}

export const isTest = (when: Reply["when"]): when is (speaker: Entity, actor: Entity) => unknown =>
  isPlainFunction(when);

type Condition = (id: string, actor: Entity, speaker: Entity, cue: Cue) => unknown;

const topicFor = (id: string): Topic => catalogue().byId.get(id) as Topic;

/** A player cannot guess at a thing. People are taken to be known by name, and characters to know their own world. */
function mayMention(actor: Entity, { about, thing }: Cue): boolean {
  if (thing || !isThing(about) || !actor.has(Observer)) return true;
  return world.entity(about.id)?.has(Person) === true || knows(actor, about);
}

/** Each is labelled, so that a trace says which one failed. */
function conditionsOf({ about, once, needs, gives, when }: Reply): Condition[] {
  const conditions: Condition[] = [];
  const add = (name: string, ids: readonly string[], test: Condition) => conditions.push(labelled(name, ids, test));
  const subjects = about.filter(isSubject).map(({ id }) => id);
  // Nobody can speak of a secret that they have not learnt, even by guessing its words.
  if (subjects.length > 0)
    add("knows", subjects, (_id, actor, _, cue) => !isSubject(cue.about) || knows(actor, cue.about));
  const things = about.filter(isThing).map(({ id }) => id);
  if (things.length > 0) add("knows", things, (_id, actor, _, cue) => mayMention(actor, cue));
  if (once) add("once", [], (id, actor) => !isUsedUp(actor, topicFor(id)));
  for (const what of listOf(needs)) add("needs", [what?.id], (_, actor) => knows(actor, what));
  if (gives) add("gives", [gives.id], (_id, _, speaker) => encloses(speaker, gives()));
  if (when !== undefined)
    add("when", [], (_, actor, speaker) => (isTest(when) ? when(speaker, actor) : meets(speaker, when)));
  return conditions;
}

const conditionsByTopic = derived(() => new Map(catalogue().topics.map((topic) => [topic, conditionsOf(topic.reply)])));

export const isAvailable = ({ topic, about }: Match, actor: Entity, speaker: Entity): boolean =>
  conditionsByTopic()
    .get(topic)
    ?.every((holds) => holds(topic.id, actor, speaker, { about })) === true;

/** What is said to a player is theirs alone. What is said to a character is read by whoever notices them. */
export function addressedTo(actor: Entity, write: () => Message): Message {
  let message: Message | undefined;
  return (reader) => {
    if (actor.has(Observer) && reader !== actor) return undefined;
    message ??= write();
    return reader === actor ? textFor(actor, message) || undefined : message(reader);
  };
}

export const sayTo = (actor: Entity, write: () => Message): void => say(addressedTo(actor, write));

function give(id: string, actor: Entity, speaker: Entity, { thing, line }: Cue): Verdict | undefined {
  const { reply } = topicFor(id);
  if (line) say(line);
  if (thing && reply.occasion === "give" && !reply.declines) move(thing, speaker, "carried");
  if (reply.gives) move(reply.gives(), actor, "carried");
  for (const what of listOf(reply.reveals)) for (const who of [actor, speaker]) learn(who, what);
  const result = reply.effect?.(speaker, actor);
  return result instanceof Verdict ? result : undefined;
}

export function withReplyRules(definition: ModuleDefinition, module: string): ModuleDefinition {
  if (definition.dialogue === undefined) return definition;
  const rules = entriesOf(definition, module).map(({ id, label, reply }) =>
    declared(rule.given(`giveReply: ${label}`, { id: equals(id) }, give, { when: conditionsOf(reply) }), reply),
  );
  return { ...definition, rules: [...rules, ...(definition.rules ?? [])] };
}
