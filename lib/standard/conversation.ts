import { component, type Entity, given, isEntity, Observer, pass, ruleset, say, tx, type Verdict } from "rulewright";
import { clock, tell, text, topic } from "rulewright/story";
import * as z from "zod";
import { Topics } from "./components.ts";
import { Looking } from "./looking.ts";
import { People } from "./people.ts";

/** The topics that have been answered, in order, each with the minute on the clock when it first was. */
export const Discussed = component("discussed", z.array(z.object({ about: z.string(), at: z.number() })));

function answer(actor: Entity, thing: Entity, words: string): Verdict | undefined {
  const row = thing.get(Topics).find(({ about }) => about === "" || topic(...about.split(/\s*,\s*/))(words));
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

/** ASK and CONSULT, answered from the `topics` that a person or a book declares. */
@ruleset({ name: "conversation", requires: [People, Looking], components: [Discussed], idsIn: { discussed: "none" } })
export class Conversation {
  @given({ thing: Topics }) "askAbout: from its topics" = answer;

  @given({ verb: ["askAbout", "consult"] })
  "suggest: the topics, of which a player knows those already answered"(
    _verb: string,
    _actor: Entity,
    [thing]: readonly unknown[],
    isForAuthor: boolean,
  ): string[] {
    const topics = isEntity(thing) ? (isForAuthor ? thing.maybe(Topics) : thing.maybe(Discussed)) : undefined;
    return topics?.flatMap(({ about }) => about.split(",", 1)[0]?.replace(/\/\S+/g, "") || []) ?? [];
  }

  @given({ thing: Topics }) "consult: from its topics" = answer;
}
