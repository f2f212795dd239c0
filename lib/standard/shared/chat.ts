import { after, call, type Entity, given, next, ruleset, type Verdict } from "rulewright";
import { asTyped, audienceOf, nameOf, presentPlayers, responses, tell } from "rulewright/story";
import { System } from "../system.ts";
import { outermost } from "../tree.ts";

const says = responses("chat", {
  said: '{The actor} [say], "{speech}"',
  saidUnseen: 'Someone says, "{speech}"',
  emoted: "* {name} {speech}",
  who: "Playing now: {names}{if more}, and {more} more{/if}.",
  help: "Others share this world. SAY or ' speaks to the room, EMOTE or : acts something out, and WHO lists the players.\nNobody can UNDO, SAVE or RESTORE here, and RESTART makes only your own character anew.",
});

const MAX_LISTED = 100;
const SHORTHAND: Readonly<Record<string, string>> = { "'": "utter", ":": "emote" };

const notices = (reader: Entity, actor: Entity): boolean => reader === actor || call("notices", reader, actor) === true;

/** Talk between players. It takes no time and is no action, so a game's rules neither forbid nor punish it. */
@ruleset({
  name: "chat",
  requires: [System],
  responses: [says],
  grammar: { utter: "say/utter [raw]", emote: "emote [raw]", listPlayers: "who" },
  outOfWorld: ["utter", "emote", "listPlayers"],
})
export class Chat {
  @given("entity", (line: string) => Object.hasOwn(SHORTHAND, line.charAt(0)))
  "rewrite: a quote mark speaks, and a colon emotes"(_: Entity, line: string): string {
    return `${SHORTHAND[line.charAt(0)]} ${line.slice(1)}`;
  }

  @given("entity", "string")
  "utter: to the room, even in the dark"(actor: Entity, words: string): void {
    const speech = asTyped(words);
    for (const reader of audienceOf(actor)) {
      if (notices(reader, actor)) tell(reader, says.said({ actor, speech }));
      else if (outermost(reader) === outermost(actor)) tell(reader, says.saidUnseen({ speech }));
    }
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
