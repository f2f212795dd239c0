// The slips in a module's `dialogue` that stop a game from loading.
import { a, checkName, didYouMean, type Guard, LoadError, meets } from "rulewright";
import { proofreadTemplate } from "rulewright/story";
import { keyWords } from "./phrase-index.ts";
import { listOf, WAYS } from "./replies.ts";
import { isTest } from "./reply-rules.ts";
import { catalogue, isAbout, scriptFor, type Topic } from "./scripts.ts";
import { isSubject, isThing, nameFor, type Subject } from "./subjects.ts";

const namedBy = ({ reply }: Topic) => [
  ...reply.about,
  ...listOf(reply.needs),
  ...listOf(reply.reveals),
  ...listOf(reply.gives),
];

function opensItself(topic: Topic): boolean {
  const { nodes } = scriptFor(topic);
  const chain = new Set([topic.reply]);
  for (const { opens, when, once, needs, effect } of chain) {
    const next = opens === undefined || when || once || needs || effect ? undefined : nodes.get(opens)?.node?.prompt;
    if (next === topic.reply) return true;
    if (next) chain.add(next);
  }
  return false;
}

function flawIn(topic: Topic): string | undefined {
  const { reply, node, lines } = topic;
  const { nodes } = scriptFor(topic);
  const way = listOf(reply.to).find((one) => !WAYS.includes(one));
  if (lines.some((line) => typeof line !== "string")) return "has a line that is not a string.";
  if (reply.occasion === "bored" && !(Number.isInteger(reply.turns) && Number(reply.turns) > 0))
    return "needs a whole number of turns, from 1 up.";
  if (way) return `is a default for "${way}", which is no way of talking.${didYouMean(way, WAYS)}`;
  if (namedBy(topic).includes(undefined as never)) return "names something that is undefined. Declare that first.";
  if ([...listOf(reply.needs), ...listOf(reply.reveals)].some((one) => !isSubject(one) && !isThing(one)))
    return "needs or reveals what is neither a subject nor a thing. Make one with subject(...).";
  const { when } = reply;
  if (isSubject(when) || (isThing(when) && !catalogue().scripts.has(when.id)))
    return `has "${when.id}" as its when, which no speaker can meet. For what the player must know of, write needs.`;
  if (reply.about.some((about) => isAbout(about) && keyWords(nameFor(about)).length === 0))
    return "is about no words at all. For a default, use reply.otherwise.";
  if (reply.opens !== undefined && !nodes.has(reply.opens))
    return `opens "${reply.opens}", which is no node of its speaker's.${didYouMean(reply.opens, nodes.keys())}`;
  if (reply.occasion === "prompt" && opensItself(topic))
    return "opens nodes that open it again, with no condition to end that.";
  if (node && nodes.get(node.id)?.node !== node) return "is in a node whose id another of its speaker's has.";
  return undefined;
}

/** Compiles a guard, which finds an unknown name in it, and runs none of it. */
function checkGuard(guard: Guard, { label, reply }: Topic): void {
  try {
    meets(undefined, a("entity", guard));
  } catch (error) {
    throw new LoadError((error as Error).message.replace("A call to meets", `The reply "${label}"`), reply);
  }
}

export function proofreadDialogue(): void {
  const subjects = new Map<string, Subject>();
  for (const topic of catalogue().topics) {
    const { reply, node, label } = topic;
    const site = { about: `The reply "${label}"`, declaration: reply };
    const flaw = flawIn(topic);
    if (flaw) throw new LoadError(`${site.about} ${flaw}`, reply);
    for (const who of topic.declaration.who) checkName("entity", who, site);
    for (const one of namedBy(topic)) {
      if (isThing(one)) checkName("entity", one, site);
      else if (!isSubject(one)) checkGuard(typeof one === "string" ? "entity" : one, topic);
      else if ((subjects.get(one.id) ?? one) !== one) throw new LoadError(`Two subjects have the id "${one.id}".`);
      else for (const who of subjects.set(one.id, one) && one.knownBy) checkName("entity", who, site);
    }
    if (reply.when !== undefined && !isTest(reply.when)) checkGuard(reply.when, topic);
    const isOfThing = reply.occasion === "show" || reply.occasion === "give";
    const slots = isOfThing ? ["speaker", "thing"] : ["speaker"];
    for (const line of topic.lines) proofreadTemplate(line, { ...site, slots, optionalSlots: ["thing"] });
    proofreadTemplate(reply.label ?? "", { ...site, slots: ["speaker", "subject"] });
    if (reply.occasion !== "prompt") continue;
    for (const line of [node?.insist, node?.remind, node?.detain]) proofreadTemplate(line ?? "", { ...site, slots });
  }
}
