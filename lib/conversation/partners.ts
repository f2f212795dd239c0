// Who is talking with whom, and how that begins and ends.
import {
  actingAs,
  before,
  call,
  check,
  didYouMean,
  type Entity,
  given,
  hook,
  next,
  Observer,
  pass,
  priority,
  ruleset,
  stackedHook,
  tx,
  type Verdict,
  world,
} from "rulewright";
import { Conversation, encloses, exists, Going, outermost, type Trip } from "rulewright/lib/standard";
import { inScope, Likelihood, text, worldTurn } from "rulewright/story";
import { giveFor, isAtHand, openNode, refuseIfDetained, volunteer } from "./exchange.ts";
import { KnownSubjects, KnownThings, Learnt, learn, remembers } from "./knowledge.ts";
import { sayTo, withReplyRules } from "./reply-rules.ts";
import { catalogue, scriptOf } from "./scripts.ts";
import {
  awaitedFrom,
  beginConversation,
  endConversation,
  Heard,
  hasJustSpoken,
  JustSpoke,
  OpenNode,
  Partner,
  partnerOf,
  Spent,
} from "./state.ts";

/** By verb, the place among its nouns of the one who is spoken to. */
const LISTENERS: Readonly<Record<string, number>> = {
  askAbout: 0,
  tellAbout: 0,
  answer: 0,
  askFor: 0,
  askForSubject: 0,
  talk: 0,
  greet: 0,
  show: 1,
  give: 1,
};

/** Up to this many things are quicker to look for than all in scope are to look through. */
const FEW_THINGS = 20;

function endIfApart(actor: Entity): void {
  const partner = partnerOf(actor);
  if (partner === undefined || !isAtHand(actor, partner)) endConversation(actor);
}

/** Whether a journey takes someone away from their partner, who is there to see it. */
function walksOff(actor: Entity, partner: Entity, to: Entity, { vehicle = actor, pushing = actor }: Trip): boolean {
  const staysWith = outermost(partner) === to || encloses(vehicle, partner) || encloses(pushing, partner);
  return !staysWith && isAtHand(actor, partner) && !call("comesAlong", partner, actor);
}

@ruleset({
  name: "partners",
  requires: [Conversation, Going],
  components: [Partner, OpenNode, JustSpoke, Heard, Spent, KnownSubjects, KnownThings],
  facts: [Learnt],
  idsIn: {
    openNode: "none",
    linesHeard: "none",
    linesSpent: "none",
    knownSubjects: "none",
    knownThings: "keys",
    learnt: "values",
  },
  expand: withReplyRules,
})
export class Partners {
  /** Gives one of a speaker's replies. Each reply in a module's `dialogue` is a rule for this. */
  giveReply = hook("id: string, actor: entity, speaker: entity, cue: Cue");
  /** A speaker has given a reply. An after for `giveReply` would also run for a reply that was held back. */
  replied = stackedHook("actor: entity, speaker: entity");
  /** Has a character open a node of theirs, or speak of a subject or a thing, given it or its id. It gives whether they did. */
  bringUp = hook("speaker: entity, listener: entity, what: unknown -> boolean");
  /** The ids that `bringUp` takes for a speaker. */
  mayBringUp = hook("speaker: entity -> string[]");
  /** Whether someone's partner is waiting for an answer from them, and so neither leaves nor changes the subject. */
  owesAnswer = hook("actor: entity -> boolean");
  /** A speaker has waited too long for `actor` to say something. */
  loseInterest = hook("actor: entity, speaker: entity");
  /** Whether a speaker will go wherever `actor` goes, so that leaving the room is not walking off. */
  comesAlong = hook("speaker: entity, actor: entity -> boolean");
  /** A conversation is over, in whatever way. */
  conversationEnds = stackedHook("actor: entity, speaker: entity");

  @given({ actor: OpenNode }) "owesAnswer: to an open node" = (actor: Entity) =>
    awaitedFrom(actor) !== undefined || pass;

  @given({ actor: Partner }) "addressee: one's partner" = (actor: Entity) => partnerOf(actor) ?? pass;

  @given({
    verb: ["talk", "greet", "askAbout", "tellAbout", "answer", "askFor", "show", "give"],
    actor: Partner,
    when: (verb, actor, thing, position) => LISTENERS[verb] === position && partnerOf(actor) === thing,
  })
  "likelihood: speaking to one's partner" = Likelihood.likely;

  @given({}) "bringUp: a node or a subject"(speaker: Entity, listener: Entity, what: unknown): boolean | Verdict {
    const script = scriptOf(speaker);
    const id = typeof what === "string" ? what : (what as { readonly id: string }).id;
    const matches = script?.nodes.has(id) ? undefined : script?.main.about(id);
    if (script === undefined || matches?.length === 0) {
      const hint = didYouMean(id, script?.nodes.keys() ?? []);
      throw new Error(`"${speaker}" has no node "${id}", and no reply to being asked about that.${hint}`);
    }
    const isBusy =
      call("owesAnswer", listener) || (hasJustSpoken(listener) && (partnerOf(listener) ?? speaker) !== speaker);
    if (isBusy || !isAtHand(listener, speaker)) return false;
    return actingAs(listener, () => {
      beginConversation(listener, speaker);
      const said = matches ? volunteer(matches, listener, speaker) : openNode(listener, speaker, id);
      return said ?? true;
    });
  }

  @given({}) "mayBringUp: their nodes and subjects"(speaker: Entity): string[] {
    const script = scriptOf(speaker);
    return script ? [...script.nodes.keys(), ...script.main.askable()] : [];
  }

  @check({ actor: OpenNode }) "travel: not while detained" = refuseIfDetained;

  @before({ actor: Partner }) "travel: a word on leaving"(actor: Entity, _: Entity, to: Entity, trip: Trip): Verdict {
    const partner = partnerOf(actor);
    const said = partner && walksOff(actor, partner, to, trip) ? giveFor("leave", actor, partner) : pass;
    if (said === undefined) endConversation(actor);
    return said === pass || said === undefined ? next() : said;
  }

  @given({}) "loseInterest: unless waiting for an answer"(actor: Entity, speaker: Entity): void {
    if (partnerOf(actor) !== speaker || call("owesAnswer", actor) || !isAtHand(actor, speaker)) return;
    if (actingAs(actor, () => giveFor("bored", actor, speaker)) !== pass && !awaitedFrom(actor)) endConversation(actor);
  }

  @given({ player: OpenNode }) "everyTurn: a reminder of the question"(actor: Entity): void {
    const [remind, speaker] = [awaitedFrom(actor)?.node?.remind, partnerOf(actor)];
    if (remind && speaker && !hasJustSpoken(actor) && isAtHand(actor, speaker))
      sayTo(actor, () => text(remind, { actor, speaker }));
  }

  @given({ player: JustSpoke }) @priority(-20) "review: the turn's talk is over" = (player: Entity) =>
    tx.remove(player, JustSpoke);

  @given({ player: Partner }) "review: no conversation with one who has gone" = endIfApart;

  @given({ player: worldTurn, when: exists(Partner) })
  "everyTurn: no conversation between characters who have parted"(): void {
    for (const actor of world.query(Partner)) if (!actor.has(Observer)) endIfApart(actor);
  }

  @given({}) "begin, review: what is seen is known"(player: Entity): void {
    const { things } = catalogue();
    if (things.size === 0) return;
    const isNew = (thing: Entity): boolean => !remembers(player, thing) && inScope(player, thing);
    const near =
      things.size > FEW_THINGS
        ? call("scope", player)
        : [...things].flatMap((id) => world.entity(id) ?? []).filter(isNew);
    for (const thing of near ?? []) if (things.has(thing.declaredId)) learn(player, thing);
  }
}
