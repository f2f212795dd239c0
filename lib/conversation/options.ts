// What someone might say next: for TOPICS, menus and the lists of actions. It goes only by what they know.
import { call, type Entity, type Speech, world } from "rulewright";
import { holds } from "rulewright/lib/standard";
import { inScopeWith, Named, nameOf, responses, text } from "rulewright/story";
import { knows } from "./knowledge.ts";
import { keyWords } from "./phrase-index.ts";
import { type About, WAYS, type Way } from "./replies.ts";
import { isAvailable } from "./reply-rules.ts";
import { isAbout, scriptOf, type Topic, type TopicSet } from "./scripts.ts";
import { awaitedBy, isUsedUp, partnerOf, timesHeard } from "./state.ts";
import { isThing, nameFor } from "./subjects.ts";

/** A line of a menu, and the action that choosing it does. */
export interface MenuItem {
  readonly label: Speech;
  readonly verb: string;
  readonly nouns: readonly unknown[];
  /** @internal Its label is a stock one, which the parser understands by itself. */
  readonly isCommand?: boolean;
}

interface Suggestion extends MenuItem {
  readonly way: Way;
  /** What it is about, as a slot for a template. */
  readonly subject: Speech;
}

export const labels = responses("dialogueMenu", {
  ask: "Ask about {subject}",
  tell: "Tell {them speaker} about {subject}",
  show: "Show {them speaker} {subject}",
  give: "Give {them speaker} {subject}",
  askFor: "Ask for {subject}",
  say: 'Say "{subject}"',
  yes: "Say yes",
  no: "Say no",
  bye: "Say goodbye",
});

export const VERBS: Readonly<Record<Way, string>> = {
  ask: "askAbout",
  tell: "tellAbout",
  show: "show",
  give: "give",
  askFor: "askForSubject",
  say: "answer",
  yes: "yes",
  no: "no",
};

export const wayOf = ({ reply: { occasion } }: Topic): Way | undefined =>
  occasion === "about" ? "ask" : WAYS.find((way) => way === occasion);

/** Which thing to show to whom is often a puzzle, so only a menu offers it unasked. */
function isListed({ reply, declaration, node }: Topic, hasMenu: boolean): boolean {
  if (reply.listed !== undefined || node) return reply.listed ?? true;
  return declaration.listed !== false && (hasMenu || !["show", "give"].includes(reply.occasion));
}

/** The nouns of the action, if the actor can do it now. */
function nounsFor(way: Way, about: About | undefined, actor: Entity, speaker: Entity): unknown[] | undefined {
  if (way === "yes" || way === "no") return partnerOf(actor) === speaker ? [] : undefined;
  if (about === undefined || (isThing(about) && !knows(actor, about))) return undefined;
  if (way !== "show" && way !== "give") return [speaker, nameFor(about)];
  const thing = isThing(about) ? world.entity(about.id) : undefined;
  return thing && holds(actor, thing) ? [thing, speaker] : undefined;
}

/** After ASK FOR, the parser takes these words for this thing, and not for a subject. */
export function thingCalled(name: string, actor: Entity): Entity | undefined {
  const words = keyWords(name);
  return inScopeWith(actor, Named, (thing) => words.every((word) => keyWords(nameOf(thing)).includes(word)))[0];
}

/** As it reads in a sentence. */
function subjectFor(about: About | undefined, speaker: Entity): Speech {
  const thing = isThing(about) ? world.entity(about.id) : undefined;
  if (thing) return text(thing === speaker ? "{themselves thing}" : "{the thing}", { thing });
  return about === undefined ? "" : nameFor(about);
}

/** Whether a reply leads back to a question that the actor has left unanswered. */
function reopens({ reply: { opens } }: Topic, actor: Entity, speaker: Entity): boolean {
  const node = opens === undefined ? undefined : scriptOf(speaker)?.nodes.get(opens);
  const answers = node?.all.filter(({ reply }) => reply.occasion !== "prompt" && !reply.stays) ?? [];
  if (answers.length === 0 || answers.some((answer) => timesHeard(actor, answer) > 0)) return false;
  return node?.matches("prompt").some((prompt) => isAvailable(prompt, actor, speaker)) === true;
}

function suggestionsIn(set: TopicSet, actor: Entity, speaker: Entity, only?: Way): Suggestion[] {
  const settled = new Set<string>();
  const hasMenu = call("usesMenu", speaker, actor) === true;
  return set.all.flatMap((topic): Suggestion[] => {
    const way = wayOf(topic);
    if (way === undefined || (only !== undefined && way !== only)) return [];
    const subjects = topic.reply.about.length > 0 ? topic.reply.about.filter(isAbout) : [undefined];
    for (const about of subjects) {
      const key = `${way} ${about === undefined ? "" : nameFor(about)}`;
      if (settled.has(key) || !isAvailable({ topic, about }, actor, speaker)) continue;
      // Only the reply that would be given counts, so one that it hides is never offered.
      settled.add(key);
      // A node's replies are offered however often it opens, but for those that leave it open.
      const isStale = (!set.node || topic.reply.stays) && isUsedUp(actor, topic) && !reopens(topic, actor, speaker);
      const nouns = isListed(topic, hasMenu) && !isStale ? nounsFor(way, about, actor, speaker) : undefined;
      if (nouns === undefined) continue;
      const slots = { actor, speaker, subject: subjectFor(about, speaker) };
      const label = topic.reply.label === undefined ? labels[way](slots) : text(topic.reply.label, slots);
      const thing = way === "askFor" && thingCalled(String(nouns[1]), actor);
      const action = thing ? { verb: "askFor", nouns: [speaker, thing] } : { verb: VERBS[way], nouns };
      return [{ way, subject: slots.subject, label, isCommand: topic.reply.label === undefined, ...action }];
    }
    return [];
  });
}

/** While a node is open, only its answers are offered. */
export function suggestionsFor(actor: Entity, speaker: Entity, only?: Way): Suggestion[] {
  const set = awaitedBy(speaker, actor) ?? scriptOf(speaker)?.main;
  return set ? suggestionsIn(set, actor, speaker, only) : [];
}
