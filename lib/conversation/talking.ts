// The actions of talking, each answered from the speaker's replies.
import {
  a,
  attempt,
  beforehand,
  call,
  check,
  type Entity,
  given,
  instead,
  non,
  Observer,
  pass,
  ruleset,
  stop,
  type Verdict,
} from "rulewright";
import { Gestures, holds, isQuestion, Person, Topics } from "rulewright/lib/standard";
import {
  act,
  Character,
  currentAction,
  implicitly,
  language,
  narrate,
  referents,
  responses,
  topic,
} from "rulewright/story";
import { converse, giveFor, greet, insistOnAnswer, isAtHand, matchesFor, noteSpeech, type Said } from "./exchange.ts";
import { Partners } from "./partners.ts";
import { keyWords } from "./phrase-index.ts";
import type { Occasion } from "./replies.ts";
import { isAvailable } from "./reply-rules.ts";
import { isSpeaker, type Match, scriptOf } from "./scripts.ts";
import { awaitedFrom, endConversation, partnerOf } from "./state.ts";

const says = responses("dialogue", {
  hello: "{The speaker} [turn] to listen.",
  stillListening: "{The speaker} [are] listening.",
  bye: "{The actor} [take] {their actor} leave of {the speaker}.",
});

const isKept = ({ topic: { reply } }: Match): boolean => reply.occasion === "give" && !reply.declines;

/** What a lone pronoun, or the YOU of "who are you?", stands for. */
function thingMeant(words: string, actor: Entity, speaker: Entity): Entity | undefined {
  const [word = "", more] = keyWords(words);
  const { me, you } = language().keywords;
  if (more !== undefined) return /^who are you\W*$/i.test(words) ? speaker : undefined;
  if (me.has(word)) return actor;
  if (you.has(word)) return speaker;
  const pronoun = language().pronouns.get(word);
  return pronoun && referents(actor, pronoun)?.[0];
}

/** Words that ask something, as "did you see him" and "have you got a key" do. */
export const asks = (words: string): boolean => isQuestion(words) || /^(do|have) you\b/i.test(words);

const matchesOf = (way: Occasion, actor: Entity, speaker: Entity, words: string): Match[] =>
  [awaitedFrom(actor), scriptOf(speaker)?.main].flatMap((set) => set?.matches(way, words) ?? []);

function talkOf(way: "ask" | "tell" | "say" | "askFor", actor: Entity, speaker: Entity, words: string): Said {
  const isNamed = matchesOf(way, actor, speaker, words).length > 0;
  const hasRow = ({ about }: { readonly about: string }): boolean => about === "" || topic(...about.split(","))(words);
  return converse(actor, speaker, {
    way,
    what: (!isNamed && thingMeant(words, actor, speaker)) || words,
    isAnsweredElsewhere: way === "ask" && speaker.maybe(Topics)?.some(hasRow),
  });
}

/** Whoever is spoken to becomes one's partner. That and their greeting stand even if they have no answer. */
function approach(actor: Entity, other: Entity): Said {
  if (other === actor || other.has(Character) || other.has(Observer) || !isAtHand(actor, other)) return undefined;
  const greeting = greet(actor, other);
  if (greeting) return greeting === pass ? undefined : greeting;
  // A greeting that asks a question, or that sends the actor away, leaves no room for what they meant to say.
  return awaitedFrom(actor) || partnerOf(actor) !== other ? stop() : undefined;
}

function yesOrNo(way: "yes" | "no", actor: Entity): Said {
  const partner = partnerOf(actor);
  return partner ? converse(actor, partner, { way }) : pass;
}

function wantsGift(speaker: Entity, gift: Entity, actor: Entity): boolean {
  const first = matchesFor("give", actor, speaker, gift).find((one) => isAvailable(one, actor, speaker));
  return first !== undefined && isKept(first);
}

function hasReplyToRequest(actor: Entity, speaker: Entity, _: string, [what, whom]: readonly unknown[]): boolean {
  if (whom !== actor || currentAction()?.verb === "askFor") return false;
  return matchesFor("askFor", actor, speaker, what as Entity).some((one) => isAvailable(one, actor, speaker));
}

@ruleset({ name: "talking", requires: [Gestures, Partners], responses: [says] })
export class Talking {
  @beforehand({ thing: Person }) "askAbout, tellAbout, answer, askForSubject: first approach them" = approach;
  @beforehand({ thing: Person }) "askFor: first approach them" = approach;
  @beforehand({ thing: a(Person, non(isSpeaker)) }) "talk, greet: first approach them" = approach;
  @beforehand({ other: isSpeaker }) "show, give: first approach them" = (actor: Entity, _: Entity, speaker: Entity) =>
    approach(actor, speaker);

  @given({ thing: isSpeaker }) "askAbout: by the replies" = (actor: Entity, speaker: Entity, words: string) =>
    talkOf("ask", actor, speaker, words);

  @given({ thing: isSpeaker }) "tellAbout: by the replies" = (actor: Entity, speaker: Entity, words: string) =>
    talkOf("tell", actor, speaker, words);

  @given({ thing: isSpeaker }) "answer: by the replies"(actor: Entity, speaker: Entity, words: string): Said {
    const { yes, no } = language().keywords;
    const phrase = keyWords(words).join(" ");
    const way = yes.has(phrase) ? "yes" : no.has(phrase) ? "no" : undefined;
    if (way) return converse(actor, speaker, { way });
    const isAsking =
      asks(words) && !matchesOf("say", actor, speaker, words).some((one) => one.topic.reply.occasion === "say");
    return talkOf(isAsking ? "ask" : "say", actor, speaker, words);
  }

  @given({}) "yes: to one's partner" = (actor: Entity) => yesOrNo("yes", actor);
  @given({}) "no: to one's partner" = (actor: Entity) => yesOrNo("no", actor);

  @given({ thing: isSpeaker }) "askForSubject: by the replies" = (actor: Entity, speaker: Entity, words: string) =>
    talkOf("askFor", actor, speaker, words);

  @given({ thing: isSpeaker }) "askFor: by the replies" = (actor: Entity, speaker: Entity, what: Entity) =>
    converse(actor, speaker, { way: "askFor", what, isAnsweredElsewhere: true });

  /** With no reply, ASK FOR becomes an order. The default waits until here, so that the game's rules for orders come first. */
  @check({ actor: isSpeaker, verb: "give", when: () => currentAction()?.verb === "askFor" })
  "order: a default, from one who will not give"(
    actor: Entity,
    speaker: Entity,
    _: string,
    nouns: readonly unknown[],
  ): Verdict {
    const obeys = attempt("obeys", speaker, actor, "give", [...nouns]);
    if (obeys.ok ? obeys.value : obeys.text !== "") return pass;
    return converse(actor, speaker, { way: "askFor", what: nouns[0] as Entity }) ?? stop();
  }

  @instead({ actor: isSpeaker, verb: "give", when: hasReplyToRequest })
  "order: GIVE ME is asking for it" = (actor: Entity, speaker: Entity, _: string, [what]: readonly unknown[]) =>
    act(actor, "askFor", speaker, what);

  @given({ other: isSpeaker }) "show: by the replies" = (actor: Entity, what: Entity, speaker: Entity) =>
    converse(actor, speaker, { way: "show", what });

  @given({ recipient: isSpeaker, when: wantsGift }) "accepts: what a reply keeps" = true;

  @given({ other: isSpeaker, when: (actor, what, speaker) => wantsGift(speaker, what, actor) })
  "give: by the replies"(actor: Entity, what: Entity, speaker: Entity): Said {
    const said = converse(actor, speaker, { way: "give", what });
    if (said) return said;
    // The reply takes the place of the usual report. It may have been a node's default, which keeps nothing.
    narrate(() => undefined);
    return holds(actor, what) ? stop() : undefined;
  }

  @instead({ other: isSpeaker, when: (actor, what, speaker) => !call("accepts", speaker, what, actor) })
  "give: an unwanted gift is only talked about"(actor: Entity, what: Entity, speaker: Entity): Said {
    const failure = holds(actor, what) ? undefined : implicitly(actor, "take", what);
    return failure ?? converse(actor, speaker, { way: "give", what }) ?? stop();
  }

  @given({ thing: isSpeaker }) "talk, greet: by the replies"(actor: Entity, speaker: Entity): Said {
    const wasTalking = partnerOf(actor) === speaker;
    const greeting = greet(actor, speaker);
    const said = greeting !== pass ? greeting : (insistOnAnswer(actor) ?? giveFor("talk", actor, speaker));
    if (said === pass) narrate(says[wasTalking ? "stillListening" : "hello"]({ actor, speaker }));
    else if (said) return said;
    noteSpeech(actor, speaker, true);
    return undefined;
  }

  @given({ when: (actor, other) => partnerOf(actor) === other })
  "farewell: ends the conversation"(actor: Entity, speaker: Entity): Said {
    const awaited = awaitedFrom(actor);
    const said = (awaited?.matches("bye").length ? undefined : insistOnAnswer(actor)) ?? giveFor("bye", actor, speaker);
    if (said === pass) narrate(says.bye({ actor, speaker }));
    else if (said) return said;
    // A goodbye may be met with one more question.
    if (said === pass || !awaitedFrom(actor)) endConversation(actor);
    return undefined;
  }
}
