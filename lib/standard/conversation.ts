import {
  call,
  check,
  component,
  type Entity,
  given,
  hook,
  instead,
  isEntity,
  Observer,
  pass,
  refuse,
  ruleset,
  say,
  tx,
  type Verdict,
} from "rulewright";
import {
  act,
  clock,
  inScopeWith,
  language,
  Named,
  responses,
  storyEnding,
  tell,
  text,
  topic,
  verb,
  wordsIn,
} from "rulewright/story";
import * as z from "zod";
import { Person, Topics } from "./components.ts";
import { Looking } from "./looking.ts";
import { People } from "./people.ts";
import { sees } from "./sight.ts";
import { encloses, roomOf } from "./tree.ts";

/** The topics that have been answered, in order, each with the minute on the clock when it first was. */
export const Discussed = component("discussed", z.array(z.object({ about: z.string(), at: z.number() })));

const rowFor = (thing: Entity | undefined, words: string) =>
  thing?.maybe(Topics)?.find(({ about }) => about === "" || topic(...about.split(/\s*,\s*/))(words));

function answer(actor: Entity, thing: Entity, words: string): Verdict | undefined {
  const row = rowFor(thing, words);
  if (row === undefined) return pass;
  const discussed = thing.maybe(Discussed) ?? [];
  const at = discussed.find(({ about }) => about === row.about)?.at;
  if (at === undefined) tx.set(thing, Discussed([...discussed, { about: row.about, at: clock().minutes }]));
  const reply = text((at !== undefined && row.repeat) || row.answer, { actor, thing, at });
  // An answer is written to the player who asked, so other players do not overhear it.
  if (actor.has(Observer)) tell(actor, reply);
  else say(reply);
  return undefined;
}

export const isQuestion = (words: string): boolean => language().keywords.questions.has(wordsIn(words)[0] ?? "");

const says = responses("talk", {
  alone: "There [are] nobody here to talk to.",
  whom: "Say who you mean: {either people}.",
  topics: "{The actor} could ask {the thing} again about {either subjects}.",
  ended: "The story is over, and so is the talking.",
  noTopics: "No subject in particular [come] to mind, but {the actor} [can] ask {the thing} about anything.",
});

const firstPhrase = ({ about }: { readonly about: string }) => about.split(",", 1)[0]?.replace(/\/\S+/g, "") || [];

/** Someone who is put in scope unseen, as by a telephone, is there to be spoken to. One who is seen through a window is not. */
const isSeenFromAfar = (actor: Entity, other: Entity): boolean =>
  (roomOf(other) ?? roomOf(actor)) !== roomOf(actor) && sees(actor, other);

/** The others whom an actor could speak to. Animals count only when there is nobody else. */
function listenersOf(actor: Entity): Entity[] {
  const all = inScopeWith(actor, Person, (one) => one !== actor && !isSeenFromAfar(actor, one));
  const people = all.filter((one) => one.maybe(Named)?.gender !== "neuter");
  return people.length > 0 ? people : all;
}

/** For a rule to return: does `work` with whoever the actor is taken to be speaking to, or refuses if that is unclear. */
export function withAddressee(actor: Entity, work: (other: Entity) => Verdict | undefined): Verdict | undefined {
  const other = call("addressee", actor);
  if (other) return work(other);
  const people = listenersOf(actor);
  return refuse(people.length > 0 ? says.whom({ people }) : says.alone());
}

/** ASK and CONSULT, answered from the `topics` that a person or a book declares. */
@ruleset({
  name: "conversation",
  requires: [People, Looking],
  components: [Discussed],
  idsIn: { discussed: "none" },
  responses: [says],
  grammar: { askAbout: "ask [thing:someoneElse] about/how/why/what/where/when/who/if/whether [text]" },
})
export class Conversation {
  /** Whom an actor speaks to when they name nobody. By default, the only other person there. */
  addressee = hook("actor: entity -> entity?");
  bye = verb(["bye/goodbye/farewell", "good bye"], { doing: "saying goodbye" });
  hello = verb(
    // It can only be refused, so it is never suggested.
    {
      line: "hello/hi/hey/howdy/greetings (there)",
      secret: true,
      when: (actor: Entity) => listenersOf(actor).length === 0,
    },
    { doing: "saying hello" },
  );
  topics = verb(["topics", "topics (for/with) [thing:someoneElse]"], { outOfWorld: true });

  @given({}) "addressee: the only person here"(actor: Entity): Entity | undefined {
    const [only, second] = listenersOf(actor);
    return second ? undefined : only;
  }

  @given({ verb: ["askAbout", "tellAbout", "askFor", "askForSubject"] })
  "impliedNoun: whoever is spoken to" = (_: string, actor: Entity) =>
    call("addressee", actor) ?? (listenersOf(actor).length > 0 ? undefined : refuse(says.alone()));

  @given({}) "bye: to whoever is spoken to" = (actor: Entity) =>
    withAddressee(actor, (other) => act(actor, "farewell", other));

  @instead({
    actor: Observer,
    when: (actor, thing, other) => actor === other && !encloses(actor, thing) && listenersOf(actor).length > 0,
  })
  "give: GIVE ME asks for it" = (actor: Entity, thing: Entity) =>
    withAddressee(actor, (other) => act(actor, "askFor", other, thing));

  @given({}) "hello: with nobody to hear" = () => refuse(says.alone());

  @given({}) "discuss: with whoever is spoken to" = (actor: Entity, words: string) =>
    withAddressee(actor, (other) => act(actor, "askAbout", other, words));

  @given({ verb: ["hello", "bye", "discuss"] }) "isUnlisted: what is said to nobody in particular" = true;

  @check({ when: () => storyEnding() !== undefined }) "topics: not after the ending" = says.ended;

  @given({}) "topics: those already answered"(actor: Entity, named?: Entity): Verdict | undefined {
    if (named === undefined) return withAddressee(actor, (other) => void call("topics", actor, other));
    const subjects = named.maybe(Discussed)?.flatMap(firstPhrase) ?? [];
    tell(actor, says[subjects.length > 0 ? "topics" : "noTopics"]({ actor, thing: named, subjects }));
    return undefined;
  }

  @given({ thing: Topics }) "askAbout: from its topics" = answer;
  @given({ thing: Topics, text: isQuestion }) "answer: a question, from its topics" = answer;

  @given({ line: isQuestion, when: (actor, line) => rowFor(call("addressee", actor), line)?.about })
  "reread: a question is for whoever has the answer" = (_: Entity, line: string) => `ask about ${line}`;

  @instead({ actor: Topics, verb: "tellAbout", when: (speaker, _actor, _verb, [whom]) => whom === speaker })
  "order: to be told is to ask" = (speaker: Entity, actor: Entity, _: string, [, words]: readonly unknown[]) =>
    act(speaker, "askAbout", actor, words);

  @given({ verb: ["askAbout", "consult"] })
  "suggest: the topics, of which a player knows those already answered"(
    _verb: string,
    _actor: Entity,
    [thing]: readonly unknown[],
    isForAuthor: boolean,
  ): string[] {
    const topics = isEntity(thing) ? (isForAuthor ? thing.maybe(Topics) : thing.maybe(Discussed)) : undefined;
    return topics?.flatMap(firstPhrase) ?? [];
  }

  @given({ thing: Topics }) "consult: from its topics" = answer;
}
