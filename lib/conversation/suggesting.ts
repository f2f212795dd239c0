// TOPICS, and what the lists of actions offer.
import {
  call,
  type Entity,
  given,
  hook,
  isEntity,
  isNeeded,
  type Message,
  Observer,
  pass,
  priority,
  ruleset,
  type Verdict,
} from "rulewright";
import { responses, tell, text, textFor } from "rulewright/story";
import { type MenuItem, suggestionsFor, thingCalled, VERBS, wayOf } from "./options.ts";
import { append } from "./phrase-index.ts";
import { WAYS, type Way } from "./replies.ts";
import { sayTo } from "./reply-rules.ts";
import { isAbout, isSpeaker, scriptOf } from "./scripts.ts";
import { Shorthand } from "./shorthand.ts";
import { awaitedFrom, JustSpoke, Partner, partnerOf } from "./state.ts";
import { nameFor } from "./subjects.ts";

const says = responses("dialogueTopics", {
  all: "{The actor} could {choices}.",
  aside: "{note}({topics}){/note}",
  none: "{The actor} [have] nothing in mind to say to {the speaker} just now.",
  between: "{one}, {if isLast}or {/if}{other}",
  ask: "ask {whom} about {either subjects}",
  tell: "tell {whom} about {either subjects}",
  show: "show {whom} {either subjects}",
  give: "give {whom} {either subjects}",
  askFor: "ask {whom} for {either subjects}",
  say: "say {either subjects}",
  whom: "{if isFirst}{the speaker}{else}{them speaker}{/if}",
  quoted: '"{subject}"',
  yes: "yes",
  no: "no",
});

function topicsFor(actor: Entity, speaker: Entity): Message | undefined {
  const groups = new Map<"ask" | "tell" | "show" | "give" | "askFor" | "say", string[]>();
  for (const { way, subject } of suggestionsFor(actor, speaker)) {
    if (way === "yes" || way === "no") append(groups, "say", textFor(actor, says[way]()));
    else append(groups, way, textFor(actor, way === "say" ? says.quoted({ subject }) : subject));
  }
  if (groups.size === 0) return undefined;
  const choices = Array.from(groups, ([way, subjects], at) =>
    textFor(actor, says[way]({ whom: says.whom({ speaker, isFirst: at === 0 }), subjects })),
  ).reduce((one, other, at) => textFor(actor, says.between({ one, other, isLast: at === groups.size - 1 })));
  return says.all({ actor, choices });
}

const wayFor = (verb: string): Way | undefined => WAYS.find((one) => VERBS[one] === verb);

/** Every name that one of a speaker's replies to this verb has, secrets included. */
function allNames(verb: string, speaker: Entity): string[] {
  const [script, way] = [scriptOf(speaker), wayFor(verb)];
  const topics = script ? [script.main, ...script.nodes.values()].flatMap(({ all }) => all) : [];
  // A reply to any mention needs to be tried only one way.
  return topics
    .filter((topic) => wayOf(topic) === way)
    .flatMap(({ reply }) => reply.about.filter(isAbout).map(nameFor));
}

@ruleset({ name: "dialogue-suggesting", requires: [Shorthand], responses: [says] })
export class Suggesting {
  /** Whether what can be said to a speaker is shown as a numbered menu. */
  usesMenu = hook("speaker: entity, actor: entity -> boolean");

  @given({}) "usesMenu: as the speaker was declared" = (speaker: Entity) => scriptOf(speaker)?.hasMenu === true;

  @given({ thing: isSpeaker })
  "topics: what is known and not used up"(actor: Entity, speaker: Entity): void {
    if (isNeeded()) tell(actor, topicsFor(actor, speaker) ?? says.none({ actor, speaker }));
  }

  @given({ player: JustSpoke }) @priority(-10) "review: what might be said next"(actor: Entity): void {
    const speaker = partnerOf(actor);
    if (speaker === undefined || !actor.get(JustSpoke).wantsTopics || !isNeeded()) return;
    sayTo(actor, () => {
      const topics = call("usesMenu", speaker, actor) ? undefined : topicsFor(actor, speaker);
      return topics ? says.aside({ topics }) : text("");
    });
  }

  @given({ verb: ["askAbout", "tellAbout", "answer", "askForSubject"] })
  "suggest: a speaker's subjects"(
    verb: string,
    actor: Entity,
    [speaker]: readonly unknown[],
    isForAuthor: boolean,
  ): string[] {
    if (!isEntity(speaker)) return [];
    if (isForAuthor)
      return allNames(verb, speaker).filter((name) => verb !== "askForSubject" || !thingCalled(name, actor));
    // In an order, the actor is a character who may know more than the player.
    if (!actor.has(Observer)) return [];
    return suggestionsFor(actor, speaker, wayFor(verb)).flatMap((one) =>
      one.verb === verb ? String(one.nouns[1]) : [],
    );
  }

  /** Words are put in a slot only if they are suggested, so these need no second look. */
  @given({ verb: ["askAbout", "tellAbout", "answer", "askForSubject"], thing: isSpeaker })
  "appeal: a subject that is suggested" = (actor: Entity) => (awaitedFrom(actor) ? 10 : 5);

  @given({ verb: ["yes", "no", "show", "give"] })
  "appeal: an answer or an offer that is suggested"(
    actor: Entity,
    verb: string,
    [thing, other]: readonly unknown[],
  ): number | Verdict {
    const speaker = isEntity(other) ? other : partnerOf(actor);
    const way = verb as "yes" | "no" | "show" | "give";
    const hasReply = [awaitedFrom(actor), speaker && scriptOf(speaker)?.main].some(
      (set) => set?.matches(way, thing as Entity | undefined).length,
    );
    const isSuggested =
      speaker && hasReply && suggestionsFor(actor, speaker, way).some((one) => one.nouns[0] === thing);
    return isSuggested ? (awaitedFrom(actor) ? 10 : 5) : pass;
  }

  @given({ verb: "askFor" }) "appeal: asking for a thing that is suggested"(
    actor: Entity,
    verb: string,
    [speaker, thing]: readonly unknown[],
  ): number | Verdict {
    const isMeant = (one: MenuItem): boolean => one.verb === verb && one.nouns[1] === thing;
    const hasReply =
      isEntity(speaker) &&
      [awaitedFrom(actor), scriptOf(speaker)?.main].some((set) => set?.matches("askFor", thing as Entity).length);
    return hasReply && suggestionsFor(actor, speaker, "askFor").some(isMeant) ? 5 : pass;
  }

  @given({ verb: "farewell", actor: Partner }) "appeal: a goodbye to one's partner" = (
    actor: Entity,
    _: string,
    [other]: readonly unknown[],
  ) => (other === partnerOf(actor) ? 3 : 0);
}
