import { after, call, type Entity, given, next, non, pass, refuse, ruleset, type Verdict } from "rulewright";
import {
  asTyped,
  audienceOf,
  Character,
  nameOf,
  narrate,
  presentPlayers,
  responses,
  tell,
  textFor,
  verb,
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
  toThing: "{words} to {the thing}",
  emoted: "* {name}{gap}{speech}",
  who: "Playing now: {names}{if more}, and {more} more{/if}.",
  help: "Others share this world. SAY or ' speaks to the room, EMOTE or : acts something out, and WHO lists the players.\nNobody can UNDO, SAVE or RESTORE here, and RESTART makes only your own character anew.",
});

const MAX_LISTED = 100;
const SHORTHAND: Readonly<Record<string, string>> = { "'": "utter", '"': "utter", ":": "emote" };

/** A letter that nobody types, and that nobody is shown. */
const STAND_IN = "\ua66e";
const WORDLESS = /^(?:say |')([!#-/:-@^-`|~ ]+)$/i;

const notices = (reader: Entity, actor: Entity): boolean => reader === actor || call("notices", reader, actor) === true;

/** Talk between players. It takes no time and is no action, so a game's rules neither forbid nor punish it. */
@ruleset({ name: "chat", requires: [System, People], responses: [says] })
export class Chat {
  utter = verb({ line: "say/utter [raw]", wholeLine: true }, { outOfWorld: true });
  emote = verb({ line: "emote [raw]", wholeLine: true }, { outOfWorld: true });
  listPlayers = verb("who", { outOfWorld: true });

  @given({ line: (line) => Object.hasOwn(SHORTHAND, line.charAt(0)) })
  "rewrite: a quote mark speaks, and a colon emotes" = (_: Entity, line: string) =>
    `${SHORTHAND[line.charAt(0)]} ${/^".*"$/.test(line) ? line : line.slice(1)}`;

  /** The parser keeps punctuation only beside a word. */
  @given({ line: (line) => WORDLESS.test(line) })
  "rewrite: a smiley is given a word" = (_: Entity, line: string) => line.replace(WORDLESS, `utter ${STAND_IN}$1`);

  @given({}) "utter: to the room, even in the dark"(actor: Entity, words: string): void {
    const speech = asTyped(words).replace(STAND_IN, "");
    for (const reader of audienceOf(actor)) {
      if (notices(reader, actor)) tell(reader, says.said({ actor, speech }));
      else if (outermost(reader) === outermost(actor)) tell(reader, says.saidUnseen({ speech }));
    }
  }

  @given({ actor: Character, thing: Character })
  "answer: another player is simply spoken to"(actor: Entity, other: Entity, words: string): void {
    call("utter", actor, `${nameOf(other)}, ${words}`);
  }

  @given({ actor: Character, thing: non(Person) })
  "answer: what only seemed to be said to a thing"(actor: Entity, thing: Entity, words: string): void {
    call("utter", actor, textFor(actor, says.toThing({ words, thing })));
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
