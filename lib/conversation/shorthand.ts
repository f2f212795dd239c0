// Shorter ways to say things, which all become the ordinary actions.
import { call, delegate, type Entity, given, instead, pass, ruleset, type Verdict } from "rulewright";
import { withAddressee } from "rulewright/lib/standard";
import { act, isShared, isVerb, verb, wordsIn } from "rulewright/story";
import { isAvailable } from "./reply-rules.ts";
import { scriptOf } from "./scripts.ts";
import { awaitedFrom, OpenNode, partnerOf } from "./state.ts";
import { Talking } from "./talking.ts";

const hasAddressee = (actor: Entity): boolean => call("addressee", actor) !== undefined;
/** Among players, SAY speaks to the room unless a character is being talked to. */
function maySay(actor: Entity): boolean {
  const partner = partnerOf(actor);
  return !isShared() || (partner !== undefined && scriptOf(partner) !== undefined);
}

const addressing = (action: string) => (actor: Entity, words: string) =>
  withAddressee(actor, (other) => act(actor, action, other, words));

const GREETINGS: ReadonlyMap<string, string> = new Map([
  ...["hello", "hi"].map((word) => [word, "greet"] as const),
  ...["bye", "goodbye", "farewell"].map((word) => [word, "farewell"] as const),
]);

export const SHORTHAND = ["askPartner", "tellPartner", "sayToPartner"];

@ruleset({ name: "dialogue-shorthand", requires: [Talking] })
export class Shorthand {
  askPartner = verb({ line: "a (about) [text]", when: hasAddressee }, { doing: "asking about {text}" });
  tellPartner = verb({ line: "t (about) [text]", when: hasAddressee }, { doing: "telling of {text}" });
  sayToPartner = verb({ line: "say/answer/reply [text]", when: maySay }, { doing: 'saying "{text}"' });

  @given({}) "askPartner: is asking them" = addressing("askAbout");
  @given({}) "tellPartner: is telling them" = addressing("tellAbout");

  @given({}) "sayToPartner: is answering them"(actor: Entity, words: string): Verdict | undefined {
    const greeting = GREETINGS.get(wordsIn(words).join(" "));
    return greeting ? withAddressee(actor, (other) => act(actor, greeting, other)) : addressing("answer")(actor, words);
  }

  @given({ verb: SHORTHAND }) "isUnlisted: shorthand for talking" = true;

  @given({ verb: "askForSubject" }) "impliedNoun: as for asking for a thing" = (_: string, actor: Entity) =>
    delegate("impliedNoun", "askFor", actor);

  /** A line that begins with a verb is a command, unless it is nothing but the answer. */
  @given({ actor: OpenNode }) "rewrite: an awaited answer needs no SAY"(actor: Entity, line: string): string | Verdict {
    const speaker = partnerOf(actor);
    const matches = awaitedFrom(actor)?.matches("say", line, isVerb(wordsIn(line)[0] ?? "")) ?? [];
    const isAnswer =
      speaker && matches.some((one) => one.topic.reply.occasion === "say" && isAvailable(one, actor, speaker));
    return isAnswer ? `reply "${line.replace(/["“”]/g, "")}"` : pass;
  }

  @instead({ verb: ["yes", "no", "bye", "tellAbout"], actor: (one) => scriptOf(one) !== undefined })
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
