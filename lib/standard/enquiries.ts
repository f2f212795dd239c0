import { call, type Entity, given, isNeeded, ruleset, say, type Verdict } from "rulewright";
import { act, inScope, nameOf, responses, verb, wordsIn } from "rulewright/story";
import { Openable, Room } from "./components.ts";
import { Conversation, withAddressee } from "./conversation.ts";
import { LastSeen, whereLastSeen } from "./knowledge.ts";
import { holderOf, howHeld, outermost } from "./tree.ts";
import { Wayfinding } from "./wayfinding.ts";

const says = responses("where", {
  here: "{The thing} [are] here.",
  carried: "{The holder} [have] {the thing}.",
  worn: "{The holder} [are] wearing {the thing}.",
  placed: "{The thing} [are] {how} {the holder}.",
  lastSeen: "{The actor} last saw {the thing} in {the room}.",
  unseen: "{The actor} [have] heard of {the thing}, but [haven't:actor] seen {them thing} yet.",
  inRoom: "{The actor} [are] there now.",
  visited: "{The actor} [have] been to {the thing}. GO TO and its name will lead back there.",
  state: "{The thing} [are] {if thing is closed}shut{else}open{/if}.",
});

/** It goes by what is in scope and by where a thing was last seen, never by where it has gone since. */
function tellWhere(actor: Entity, thing: Entity): undefined {
  const [holder, how] = [holderOf(thing), howHeld(thing)];
  if (thing.has(Room)) say(says[outermost(actor) === thing ? "inRoom" : "visited"]({ actor, thing }));
  else if (!inScope(actor, thing)) {
    const room = whereLastSeen(actor, thing);
    say(room ? says.lastSeen({ actor, thing, room }) : says.unseen({ actor, thing }));
  } else if (!holder || holder.has(Room) || how === "part" || !inScope(actor, holder)) say(says.here({ thing }));
  else if (how === "carried" || how === "worn") say(says[how]({ thing, holder }));
  else say(says.placed({ thing, holder, how }));
}

function describe(actor: Entity, thing: Entity): Verdict | undefined {
  if (thing === outermost(actor)) return act(actor, "look");
  return inScope(actor, thing) ? act(actor, "examine", thing) : tellWhere(actor, thing);
}

/** Questions, answered from what the player knows. */
@ruleset({ name: "enquiries", requires: [Conversation, Wayfinding], responses: [says], givesWay: true })
export class Enquiries {
  whereIs = verb(
    [
      "where/wheres (is/are/was/were) [things@known]",
      "where [things@known] is/are/was/went",
      "where did/have (i) leave/left/put/drop/dropped/see/seen [thing@known]",
      "where did [thing@known] go",
      "where can/do i find [thing@known]",
      "is/are [thing@known] here",
      "is/are there [thing@known] (here)",
      "do/am i have/carrying/holding/wearing [thing@known]",
      "who has [thing@known]",
    ],
    { outOfWorld: true },
  );
  whatIs = verb(
    [
      "what/whats/who/whos (is/are/about) [things@known] (for/like)",
      "what/who [thing@known] is/are",
      "what/how does/do [thing@known] look/do/work (like)",
      "what color/colour is/are [thing@known]",
      "what can/do i do with [thing@known]",
    ],
    { needs: ["nothing"], doing: "wondering about {the thing}" },
  );
  whetherOpen = verb("is/are [thing@known] open/shut/closed/locked/unlocked", {
    needs: ["nothing"],
    doing: "checking {the thing}",
  });
  whether = verb("is/are [thing@known] [text]", { needs: ["nothing"], doing: "checking {the thing}" });
  whoAmI = verb(
    [
      "who/what/how am i",
      "what do i look like",
      "whoami",
      "examine/x/look/l (at) (my) hands/feet/face/body/hair/clothes",
    ],
    { doing: "taking stock" },
  );
  whoAreYou = verb(
    { line: "who are you", when: (actor: Entity) => call("addressee", actor) !== undefined },
    { doing: "asking who that is" },
  );

  @given({}) "whereIs: from what is known" = tellWhere;
  @given({}) "whatIs: look at it, if it is here" = describe;
  @given({}) "whether: look at it, if it is here" = describe;
  @given({}) "whetherOpen: look at it, if it is here" = describe;
  @given({ thing: Openable, when: inScope }) "whetherOpen: say which" = says.state;

  // It is a shortcut to EXAMINE, which a search need not take.
  @given({ when: (actor, listener) => actor === listener && isNeeded(LastSeen) })
  "tellAbout: telling oneself is asking what it is"(actor: Entity, _: Entity, words: string): Verdict | undefined {
    const wanted = wordsIn(words).filter((word) => !/^(the|an?|my)$/.test(word));
    const isNamed = (thing: Entity): boolean => wanted.every((word) => wordsIn(nameOf(thing)).includes(word));
    const [thing, second] = call("range", "known", actor)?.filter(isNamed) ?? [];
    return thing && !second ? describe(actor, thing) : act(actor, "discuss", words);
  }

  @given({}) "whoAmI: look at oneself" = (actor: Entity) => act(actor, "examine", actor);

  @given({}) "whoAreYou: ask them about themselves" = (actor: Entity) =>
    withAddressee(actor, (other) => act(actor, "askAbout", other, nameOf(other)));
}
