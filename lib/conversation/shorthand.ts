// Shorter ways to say things, which all become the ordinary actions.
import { call, type Entity, given, instead, pass, ruleset, type Verdict } from "rulewright";
import { withAddressee } from "rulewright/lib/standard";
import { act, audienceOf, isShared, isVerb, language, verb, wordsIn } from "rulewright/story";
import type { Occasion } from "./replies.ts";
import { isAvailable } from "./reply-rules.ts";
import { isSpeaker, type Match, scriptOf } from "./scripts.ts";
import { awaitedFrom, OpenNode, Partner, partnerOf } from "./state.ts";
import { asks, Talking } from "./talking.ts";

/** Among players, a quote mark or a colon begins what is meant for the room. */
const isChat = (line: string): boolean => isShared() && /^(['":]|(say|emote)\b)/i.test(line);
const isAwaited = (actor: Entity): boolean => actor.has(OpenNode);
const hasAddressee = (actor: Entity): boolean => call("addressee", actor) !== undefined;
/** Among players, SAY speaks to the room unless a character is being talked to. */
function maySay(actor: Entity): boolean {
  return !isShared() || isSpeaker(partnerOf(actor));
}

function facesSpeaker(actor: Entity): boolean {
  return isSpeaker(call("addressee", actor)) && maySay(actor);
}

const spoken = (line: string): string => `reply "${line.replace(/["“”]/g, "")}"`;

const isOneSentence = (line: string): boolean => !/[.;!?]\s*\w|\bthen \w/i.test(line);
const isTalk = (firstWord = ""): boolean => firstWord === "i" || !isVerb(firstWord);

const YES =
  /^(certainly|definitely|absolutely|indeed|aye|yup|gladly|agreed|all ?right|why not|i (will|do|am|did|can|have|would|agree))$/;
const NO =
  /^(never|(certainly|definitely|absolutely|i (will|do|am|did|have|would)|im) not|not (really|now|yet|at all)|i (wont|dont|didnt|cant|havent|refuse))$/;
const UNSURE = /^((i )?(dont know|do not know|dunno)|(im )?not sure|no idea|maybe|perhaps)$/;
const TELL_YES_OR_NO = /^tell (.+) (yes|no)$/i;
const PERSONS = /^(i|im|ive|you|youre|youve|hes|shes|thats)$/;

/** The yes or no that a line begins with. */
function leadingAnswer(line: string): string | undefined {
  const { yes, no } = language().keywords;
  const [first = ""] = wordsIn(line);
  return first.length > 1 && (yes.has(first) || no.has(first)) && isOneSentence(line) ? spoken(first) : undefined;
}

/** "No, I never did" is a no. In "no, take the hat" there is a command too. */
function yesOrNoIn(line: string): string | undefined {
  const words = wordsIn(line);
  const phrase = words.join(" ");
  const [, second = "", third] = words;
  if (UNSURE.test(phrase)) return spoken(line);
  if (YES.test(phrase) || NO.test(phrase)) return spoken(YES.test(phrase) ? "yes" : "no");
  // One more word may be a direction, as in "ok north".
  const isRestTalk = third === undefined ? language().keywords.yes.has(second) : isTalk(second);
  return isRestTalk ? leadingAnswer(line) : undefined;
}

/** Whether a line that did not parse was meant as a command, as "ok, take hta" and "I want to take the unicorn" were. */
function hasCommand(words: readonly string[]): boolean {
  const { openers } = language().keywords;
  const first = words.slice(1).find((word) => !openers.has(word)) ?? "";
  return isVerb(first) || words.some((word, at) => words[at - 1] === "to" && isVerb(word));
}

function isRemark(line: string): boolean {
  const words = wordsIn(line);
  return words.length > 1 && PERSONS.test(words[0] as string) && !hasCommand(words);
}

function canBeSaid(actor: Entity, matches: readonly Match[] = []): boolean {
  const speaker = partnerOf(actor);
  return speaker !== undefined && matches.some((one) => isAvailable(one, actor, speaker));
}

/** Where other players would hear, SAY is for one's partner only if they are waiting for it or have a reply to it. */
function isForPartner(actor: Entity, words: string): boolean {
  const partner = isShared() ? partnerOf(actor) : undefined;
  const script = partner && scriptOf(partner);
  if (script === undefined) return false;
  if (isAwaited(actor) || audienceOf(actor).every((one) => one === actor)) return true;
  return canBeSaid(actor, script.main.matches("say", words, true));
}

const addressing = (action: string) => (actor: Entity, words: string) =>
  withAddressee(actor, (other) => act(actor, action, other, words));

const GREETINGS: ReadonlyMap<string, string> = new Map([
  ...["hello", "hi"].map((word) => [word, "greet"] as const),
  ...["bye", "goodbye", "farewell"].map((word) => [word, "farewell"] as const),
]);

export const SHORTHAND = ["askPartner", "tellPartner", "sayToPartner"];

@ruleset({
  name: "dialogue-shorthand",
  requires: [Talking],
  grammar: { yes: { line: "nod", when: isAwaited }, no: { line: "shake (my) head", when: isAwaited } },
})
export class Shorthand {
  // One letter needs no completing.
  askPartner = verb({ line: "a (about) [text]", secret: true, when: hasAddressee }, { doing: "asking about {text}" });
  tellPartner = verb({ line: "t (about) [text]", secret: true, when: hasAddressee }, { doing: "telling of {text}" });
  sayToPartner = verb(
    [
      { line: "say [text]", wholeLine: true, when: isForPartner },
      { line: "say [text]", when: () => !isShared() },
      { line: "answer/reply [text]", when: maySay },
    ],
    { doing: 'saying "{text}"' },
  );

  @given({}) "askPartner: is asking them" = addressing("askAbout");
  @given({}) "tellPartner: is telling them" = addressing("tellAbout");

  @given({}) "sayToPartner: is answering them"(actor: Entity, words: string): Verdict | undefined {
    const greeting = GREETINGS.get(wordsIn(words).join(" "));
    const verdict = withAddressee(actor, (other) =>
      greeting ? act(actor, greeting, other) : act(actor, "answer", other, words),
    );
    if (!isShared()) return verdict;
    // The other players hear it even if the partner has no answer.
    call("sayAloud", actor, words);
    return undefined;
  }

  @given({ verb: SHORTHAND }) "isUnlisted: shorthand for talking" = true;

  /** A line that begins with a verb is a command, unless it is nothing but the answer. */
  @given({ actor: OpenNode }) "rewrite: an awaited answer needs no SAY"(actor: Entity, line: string): string | Verdict {
    if (isChat(line)) return pass;
    const isExact = isVerb(wordsIn(line)[0] ?? "");
    const matches = awaitedFrom(actor)?.matches("say", line, isExact);
    const isAnswer = canBeSaid(
      actor,
      matches?.filter((one) => isExact || one.topic.reply.occasion === "say"),
    );
    return isAnswer ? spoken(line) : (yesOrNoIn(line) ?? pass);
  }

  /** The parser would take the YOU of "who are you?" for the player. */
  @given({
    line: (line) => /\byour?\b/i.test(line) && isOneSentence(line) && asks(line) && !isChat(line),
    when: facesSpeaker,
  })
  "rewrite: a question about YOU is put to whoever is here" = (_: Entity, line: string) => spoken(line);

  @given({ actor: Partner }) "rewrite: WHAT ABOUT asks, and TELL ME MORE lists"(
    _: Entity,
    line: string,
  ): string | Verdict {
    if (/^(tell me more|what else|anything else)\W*$/i.test(line)) return "topics";
    return /^(and )?what about \w/i.test(line) ? line.replace(/^(and )?what/i, "ask") : pass;
  }

  @given({ actor: Partner, line: isRemark, when: facesSpeaker })
  "reread: a remark is made to one's partner" = (_: Entity, line: string) => spoken(line);

  /** A and T are no verbs with nobody to address, so this lets ASK and TELL say what is wrong. */
  @given({ line: (line) => /^[at] \w/i.test(line), when: (actor) => !hasAddressee(actor) })
  "reread: A and T with nobody to address" = (_: Entity, line: string) =>
    `${/^a/i.test(line) ? "ask" : "tell"} about ${line.slice(2).replace(/^about /i, "")}`;

  @given({ line: (line) => TELL_YES_OR_NO.test(line) })
  "reread: to tell someone yes or no is to answer" = (_: Entity, line: string) =>
    line.replace(TELL_YES_OR_NO, "$1, $2");

  @given({ line: asks, when: facesSpeaker })
  "reread: any other question is put to whoever is here" = (_: Entity, line: string) => spoken(line);

  @given({ actor: OpenNode }) "reread: an answer in the player's own words"(
    actor: Entity,
    line: string,
  ): string | Verdict {
    const words = wordsIn(line);
    if (isTalk(words[0]) && canBeSaid(actor, awaitedFrom(actor)?.matches("say", line))) return spoken(line);
    // OK comes before a command too often to be taken for a yes.
    return hasCommand(words) || /^ok/i.test(line) ? pass : (leadingAnswer(line) ?? pass);
  }

  @given({ actor: Partner, line: (line) => isTalk(wordsIn(line)[0]) })
  "reread: a subject by itself is asked about, or said"(actor: Entity, line: string): string | Verdict {
    const partner = partnerOf(actor);
    const fits = (way: Occasion) => canBeSaid(actor, partner && scriptOf(partner)?.main.matches(way, line, true));
    return fits("ask") ? `ask about ${line}` : fits("say") ? spoken(line) : pass;
  }

  @instead({ actor: Partner, when: (actor, listener) => actor === listener })
  "tellAbout: TELL ME asks one's partner" = (actor: Entity, _: Entity, words: string) =>
    addressing("askAbout")(actor, words);

  @instead({ verb: ["yes", "no", "bye", "tellAbout"], actor: isSpeaker })
  "order: what is only talk"(
    actor: Entity,
    speaker: Entity,
    action: string,
    [whom, words]: readonly unknown[],
  ): Verdict | undefined {
    if (action === "tellAbout") return whom === actor ? act(actor, "askAbout", speaker, words) : pass;
    return action === "bye" ? act(actor, "farewell", speaker) : act(actor, "answer", speaker, action);
  }
}
