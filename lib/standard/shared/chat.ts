import {
  after,
  attempt,
  call,
  type Entity,
  given,
  hook,
  isEntity,
  next,
  pass,
  refuse,
  ruleset,
  type Verdict,
} from "rulewright";
import {
  act,
  asTyped,
  audienceOf,
  Character,
  Named,
  nameOf,
  narrate,
  presentPlayers,
  responses,
  tell,
  verb,
  wordsIn,
} from "rulewright/story";
import { Person } from "../components.ts";
import { People } from "../people.ts";
import { System } from "../system.ts";
import { outermost } from "../tree.ts";

const says = responses("chat", {
  said: '{The actor} [say], "{speech}"',
  saidUnseen: 'Someone says, "{speech}"',
  greeted: "{The actor} [greet] {the other}.",
  shown: "{The actor} [show] {the thing} to {the other}.",
  asked: '{The actor} [ask] {the other} about "{speech}".',
  told: '{The actor} [tell] {the other} about "{speech}".',
  needsWords: "{The other} [are] another player. Type SAY, and then your words.",
  emoted: "* {name}{gap}{speech}",
  who: "Playing now: {names}{if more}, and {more} more{/if}.",
  help: "Others share this world. SAY or ' speaks to the room, EMOTE or : acts something out, and WHO lists the players.\nHere, though, nobody can UNDO, SAVE or RESTORE, and RESTART makes only your own character anew.",
});

const MAX_LISTED = 100;
const SHORTHAND: Readonly<Record<string, string>> = { "'": "utter", '"': "utter", ":": "emote" };

const notices = (reader: Entity, actor: Entity): boolean => reader === actor || call("notices", reader, actor) === true;

/** Whether all these words are among those of a thing's name. */
function isCalled(thing: Entity, name: string): boolean {
  const known = wordsIn(["the", nameOf(thing), ...(thing.maybe(Named)?.aka ?? [])].join(" "));
  return wordsIn(name).some((word) => word !== "the") && wordsIn(name).every((word) => known.includes(word));
}

/** Of "hello to the cook": the words before "to", and what is here that the rest names, unless that is a player. */
function addressed(actor: Entity, line: string): { words: string; thing: Entity } | undefined {
  const [, words, name = ""] = /^(.+) to (.+)$/i.exec(line) ?? [];
  const thing = words && call("scope", actor)?.find((one) => !one.has(Character) && isCalled(one, name));
  return thing ? { words: words.replace(/^["“]|["”]$/g, ""), thing } : undefined;
}

/** SHOUT by itself, or at someone, is an action that a game may have a rule for. */
const isShouted = (_: Entity, line: string): boolean => !/^($|[.,;!]|(at|to|for|then) )/i.test(line);

function beginsWithName(actor: Entity, line: string): boolean {
  const name = /^(\S+)[,:] /.exec(line)?.[1];
  return name !== undefined && audienceOf(actor).some((one) => one !== actor && isCalled(one, name));
}

/** Talk between players. It arrives as typed. It takes no time and is no action, so a game's rules neither forbid nor punish it. */
@ruleset({ name: "chat", requires: [System, People], responses: [says] })
export class Chat {
  sayTo = verb({
    line: "say/shout/yell/scream [raw]",
    wholeLine: true,
    when: (actor, line) => addressed(actor, line) !== undefined,
  });
  utter = verb(
    [
      { line: "say/utter [raw]", wholeLine: true },
      { line: "shout/yell/scream [raw]", wholeLine: true, when: isShouted },
    ],
    { outOfWorld: true },
  );
  emote = verb({ line: "emote [raw]", wholeLine: true }, { outOfWorld: true });
  listPlayers = verb("who", { outOfWorld: true });
  /** Lets the other players in the room hear what one of them has said. */
  sayAloud = hook("actor: entity, words: string");

  @given({ line: (line) => Object.hasOwn(SHORTHAND, line.charAt(0)) })
  "rewrite: a quote mark speaks, and a colon emotes" = (_: Entity, line: string) =>
    `${SHORTHAND[line.charAt(0)]} ${/^".*"$/.test(line) ? line : line.slice(1)}`;

  @given({ when: beginsWithName }) "rewrite: a line that begins with a player's name and a comma is said" = (
    _: Entity,
    line: string,
  ) => `utter ${line}`;

  @given({}) "utter: to the room"(actor: Entity, words: string): void {
    tell(actor, says.said({ actor, speech: asTyped(words) }));
    call("sayAloud", actor, words);
  }

  @given({}) "sayAloud: even in the dark"(actor: Entity, words: string): void {
    const speech = asTyped(words);
    for (const reader of audienceOf(actor)) {
      if (reader === actor) continue;
      if (notices(reader, actor)) tell(reader, says.said({ actor, speech }));
      else if (outermost(reader) === outermost(actor)) tell(reader, says.saidUnseen({ speech }));
    }
  }

  /** "I gave it to the cook" may or may not be meant for the cook, so the room hears all of it either way. */
  @given({}) "sayTo: to the room, and to what it names"(actor: Entity, line: string): void {
    const { words, thing } = addressed(actor, line) ?? {};
    call(thing?.has(Person) ? "sayAloud" : "utter", actor, line);
    if (thing === undefined || words === undefined) return;
    if (!thing.has(Person)) attempt("answer", actor, thing, words);
    else if (/^(hello|hi)$/i.test(words)) act(actor, "greet", thing);
    else if (/^((good)?bye|farewell)$/i.test(words)) act(actor, "farewell", thing);
    else act(actor, "answer", thing, words);
  }

  @given({ verb: "talk", nouns: ([other]: readonly unknown[]) => isEntity(other) && other.has(Character) })
  "appeal: TALK TO another player says nothing" = 0;

  @given({ verb: "sayTo" }) "isUnlisted: it is only ANSWER" = true;

  @given({ actor: Character, thing: Character })
  "answer: another player is simply spoken to"(actor: Entity, other: Entity, words: string): void {
    call("utter", actor, `${nameOf(other)}, ${words}`);
  }

  @given({ actor: Character, thing: Character })
  "greet: another player"(actor: Entity, other: Entity): void {
    narrate(says.greeted({ actor, other }));
  }

  @given({ actor: Character, other: Character })
  "show: to another player"(actor: Entity, thing: Entity, other: Entity): Verdict | undefined {
    if (other === actor) return pass;
    narrate(says.shown({ actor, thing, other }));
    return undefined;
  }

  @given({ actor: Character, thing: Character })
  "askAbout: another player, who answers for themselves"(actor: Entity, other: Entity, words: string): void {
    narrate(says.asked({ actor, other, speech: asTyped(words) }));
  }

  @given({ actor: Character, thing: Character })
  "tellAbout: another player"(actor: Entity, other: Entity, words: string): void {
    narrate(says.told({ actor, other, speech: asTyped(words) }));
  }

  @given({ actor: Character, thing: Character })
  "talk: to another player takes words"(_: Entity, other: Entity): Verdict {
    return refuse(says.needsWords({ other }));
  }

  /** The star keeps it from passing for something that really happened. */
  @given({}) "emote: to those who notice"(actor: Entity, words: string): void {
    const gap = /^['’]s\b/.test(words) ? "" : " ";
    const message = says.emoted({ name: nameOf(actor), gap, speech: asTyped(words) });
    for (const reader of audienceOf(actor)) if (notices(reader, actor)) tell(reader, message);
  }

  @given({}) "listPlayers: by name, and not by place"(player: Entity): void {
    const players = presentPlayers();
    const names = players.slice(0, MAX_LISTED).map(nameOf).sort();
    tell(player, says.who({ names: names.join(", "), more: players.length - names.length }));
  }

  @after({}) "help: and what sharing adds"(player: Entity): Verdict {
    tell(player, says.help());
    return next();
  }
}
