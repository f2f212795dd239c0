// The replies that can never come up, for the doctor.
import { idOf } from "rulewright";
import { you } from "rulewright/lib/standard";
import type { Concern, SourceReader } from "rulewright/story";
import { listOf, WAYS } from "./replies.ts";
import { answers, catalogue, isAbout, scriptFor, type Topic } from "./scripts.ts";
import { isSubject, isThing, phrasesFor, type Subject } from "./subjects.ts";

const isCertain = ({ reply }: Topic): boolean =>
  !reply.once && [reply.when, reply.needs, reply.gives].every((one) => one === undefined);

/** A reply that is always given in this one's place. */
function hiderOf(topic: Topic): Topic | undefined {
  const { reply, node } = topic;
  const set = node ? scriptFor(topic).nodes.get(node.id) : scriptFor(topic).main;
  const ways = reply.occasion === "about" ? WAYS.filter((way) => answers(topic, way)) : [reply.occasion];
  const wordsOf = (about: (typeof reply.about)[number]) => (isAbout(about) ? phrasesFor(about).flatMap(spellings) : []);
  const rivalries =
    reply.occasion === "otherwise"
      ? listOf(reply.to ?? WAYS).map((way) => set?.defaults(way))
      : reply.about.length === 0
        ? [set?.matches(reply.occasion)]
        : ways.flatMap((way) =>
            reply.about.flatMap((about) => wordsOf(about).map((words) => set?.matches(way, words))),
          );
  const hiders = rivalries.map((matches = []) =>
    matches.find(({ topic: rival, about }) => {
      const isSame = about === undefined || reply.about.includes(about);
      const isOpen = !(isSubject(about) && about.secret) && !isThing(about);
      return rival === topic || (isCertain(rival) && (isSame || isOpen));
    }),
  );
  const mayWin = reply.about.some((about) => !isAbout(about)) || hiders.some((one) => (one?.topic ?? topic) === topic);
  return mayWin ? undefined : hiders[0]?.topic;
}

/** Enough ways of typing a phrase to use each of its words. */
function spellings(phrase: string): string[] {
  const columns = phrase.split(/\s+/).map((piece) => piece.split("/"));
  const first = columns.map(([word]) => word);
  return columns.flatMap((words, at) => words.map((word) => first.with(at, word).join(" ")));
}

/** By topic that can never come up, why not and what to do. Conditions that are code are taken to hold some time. */
function obstacles(source: SourceReader): Map<Topic, readonly [string, string]> {
  const { topics } = catalogue();
  const hiders = new Map(topics.map((topic) => [topic, hiderOf(topic)]));
  const [revealed, opened] = [new Set<unknown>(), new Set<string>()];
  const mayBeKnown = (one: unknown): boolean =>
    !isSubject(one) ||
    !one.secret ||
    revealed.has(one) ||
    one.knownBy.some((who) => idOf(who) === you.id) ||
    source.mayPass("learn", one.id) ||
    source.mayPass("bringUp", one.id) ||
    source.timesWritten(one.id) > 1;
  const isRaisedElsewhere = (id: string): boolean => {
    const uses = topics.filter(({ reply, node }) => reply.opens === id || (node?.id === id && node.prompt === reply));
    return source.mayPass("bringUp", id) || source.timesWritten(id) > new Set(uses.map(({ reply }) => reply)).size;
  };
  const obstacleTo = (topic: Topic): readonly [string, string] | undefined => {
    const { reply, node, speaker } = topic;
    const hider = hiders.get(topic);
    if (hider)
      return [
        `"${hider.label}" always comes first`,
        "Put the reply that has conditions first, or give the earlier one a when.",
      ];
    if (node && !opened.has(`${speaker} ${node.id}`) && !isRaisedElsewhere(node.id))
      return [
        "nothing that can be said opens its node",
        `Give a reply opens: "${node.id}", or call bringUp in a rule.`,
      ];
    const unknown = (listOf(reply.needs).find((one) => !mayBeKnown(one)) ??
      (reply.about.some(mayBeKnown) ? undefined : reply.about[0])) as Subject | undefined;
    return (
      unknown && [
        `the player can never learn of "${unknown.id}"`,
        "Name that in the reveals of a reply that can come up, or call learn in a rule.",
      ]
    );
  };
  const left = new Map<Topic, readonly [string, string]>();
  for (let waiting = topics, count = Infinity; waiting.length < count; waiting = [...left.keys()]) {
    count = waiting.length;
    left.clear();
    for (const topic of waiting) {
      const obstacle = obstacleTo(topic);
      if (obstacle) left.set(topic, obstacle);
      else {
        for (const one of listOf(topic.reply.reveals)) revealed.add(one);
        opened.add(`${topic.speaker} ${topic.reply.opens}`);
      }
    }
  }
  return left;
}

export function unreachableTopics(source: SourceReader): Concern[] {
  const found = obstacles(source);
  // A node that never opens is reported once, and not with each of its replies.
  const shut = new Set([...found.keys()].flatMap(({ reply, node }) => (reply.occasion === "prompt" ? [node] : [])));
  return [...found]
    .filter(([{ reply, node }]) => reply.occasion === "prompt" || !shut.has(node))
    .map(([{ label, reply }, [why, remedy]]) => ({
      kind: "unreachable-topic",
      subject: label,
      declaration: reply,
      message: `The reply "${label}" can never come up: ${why}.`,
      remedy,
    }));
}
