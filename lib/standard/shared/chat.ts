import { after, call, type Entity, given, next, non, ruleset, type Verdict } from "rulewright";
import {
  asTyped,
  audienceOf,
  Character,
  nameOf,
  presentPlayers,
  report,
  responses,
  tell,
  textFor,
} from "rulewright/story";
import { Person } from "../components.ts";
import { People } from "../people.ts";
import { System } from "../system.ts";
import { outermost } from "../tree.ts";

const says = responses("chat", {
  said: '{The actor} [say], "{speech}"',
  saidUnseen: 'Someone says, "{speech}"',
  greeted: "{The actor} [greet] {the other}.",
  toThing: "{words} to {the thing}",
  emoted: "* {name} {speech}",
  who: "Playing now: {names}{if more}, and {more} more{/if}.",
  help: "Others share this world. SAY or ' speaks to the room, EMOTE or : acts something out, and WHO lists the players.\nNobody can UNDO, SAVE or RESTORE here, and RESTART makes only your own character anew.",
});

const MAX_LISTED = 100;
const SHORTHAND: Readonly<Record<string, string>> = { "'": "utter", ":": "emote" };

/** A letter that nobody types, and that nobody is shown. */
const STAND_IN = "\ua66e";
const WORDLESS = /^(?:say |')([!#-/:-@^-`|~ ]+)$/i;

const notices = (reader: Entity, actor: Entity): boolean => reader === actor || call("notices", reader, actor) === true;

/** Talk between players. It takes no time and is no action, so a game's rules neither forbid nor punish it. */
@ruleset({
  name: "chat",
  requires: [System, People],
  responses: [says],
  grammar: {
    utter: { line: "say/utter [raw]", wholeLine: true },
    emote: { line: "emote [raw]", wholeLine: true },
    listPlayers: "who",
  },
  outOfWorld: ["utter", "emote", "listPlayers"],
})
export class Chat {
  @given("entity", (line: string) => Object.hasOwn(SHORTHAND, line.charAt(0)))
  "rewrite: a quote mark speaks, and a colon emotes"(_: Entity, line: string): string {
    return `${SHORTHAND[line.charAt(0)]} ${line.slice(1)}`;
  }

  /** The parser keeps punctuation only beside a word. */
  @given("entity", (line: string) => WORDLESS.test(line))
  "rewrite: a smiley is given a word"(_: Entity, line: string): string {
    return line.replace(WORDLESS, `utter ${STAND_IN}$1`);
  }

  @given("entity", "string")
  "utter: to the room, even in the dark"(actor: Entity, words: string): void {
    const speech = asTyped(words).replace(STAND_IN, "");
    for (const reader of audienceOf(actor)) {
      if (notices(reader, actor)) tell(reader, says.said({ actor, speech }));
      else if (outermost(reader) === outermost(actor)) tell(reader, says.saidUnseen({ speech }));
    }
  }

  @given(Character, Character, "string")
  "answer: another player is simply spoken to"(actor: Entity, other: Entity, words: string): void {
    call("utter", actor, `${nameOf(other)}, ${words}`);
  }

  @given(Character, non(Person), "string")
  "answer: what only seemed to be said to a thing"(actor: Entity, thing: Entity, words: string): void {
    call("utter", actor, textFor(actor, says.toThing({ words, thing })));
  }

  @given(Character, Character)
  "greet: another player"(actor: Entity, other: Entity): Verdict {
    return report(says.greeted({ actor, other }));
  }

  /** The star keeps it from passing for something that really happened. */
  @given("entity", "string")
  "emote: to those who notice"(actor: Entity, words: string): void {
    const message = says.emoted({ name: nameOf(actor), speech: asTyped(words) });
    for (const reader of audienceOf(actor)) if (notices(reader, actor)) tell(reader, message);
  }

  @given("entity")
  "listPlayers: by name, and not by place"(player: Entity): void {
    const players = presentPlayers();
    const names = players.slice(0, MAX_LISTED).map(nameOf).sort();
    tell(player, says.who({ names: names.join(", "), more: players.length - names.length }));
  }

  @after("entity")
  "help: and what sharing adds"(player: Entity): Verdict {
    tell(player, says.help());
    return next();
  }
}
