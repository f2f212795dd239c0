import { call } from "../rules/ambient.ts";
import type { Message } from "../rules/speech.ts";
import { responseIn, responses, text } from "../text/prose.ts";
import type { Entity } from "../world/entity.ts";

/** All that the parser says. An error never depends on what is out of scope, so it cannot give that away. */
export const parserSays = responses("parser", {
  empty: "Type a command, such as LOOK.",
  tooLong: "That line is too long. The limit is {limit} characters.",
  unknownVerb: 'I don\'t know how to do that.{if suggestion} Did you mean "{suggestion}"?{/if}',
  noVerb: "Begin with a verb, to say what you want to do with that.",
  unknownThing: 'You see nothing like that here.{if suggestion} Did you mean "{suggestion}"?{/if}',
  unknownFar: 'You know of nothing like that.{if suggestion} Did you mean "{suggestion}"?{/if}',
  partial: 'I followed you as far as "{understood}", but no further.',
  notUnderstood: "I know that verb, but not that way of using it.",
  badValue: 'I can\'t read "{typed}" as {aKind}.{if suggestion} Did you mean "{suggestion}"?{/if}',
  unsuitable: "That isn't something you can do with {the thing}.",
  cannotAddress: "Only someone who can listen takes orders.",
  nestedOrder: "Give your orders to one listener at a time.",
  notAnOrder: "That is a command for the game, so nobody in it can obey.",
  several: "You can do that to only one thing at a time.",
  nothingSuitable: "There is nothing here that suits.",
  nothingInSource: "You see nothing to be had from {the source}.",
  nothingLeft: "That leaves nothing.",
  tooFew: "Only {words count} of those {if count = 1}is{else}are{/if} to be had.",
  notFromThere: "You see nothing like that in or on {the source}.",
  pronounUnset: 'I don\'t know yet what "{pronoun}" stands for.',
  pronounGone: '{if things}You can\'t see {the things} now.{else}What "{pronoun}" stood for is gone.{/if}',
  nothingToRepeat: "There is no command to repeat yet.",
  nothingToCorrect: "There is no misread word to correct.",
  noCorrection: "Follow that with the word that you meant.",
  mistake: "{reply}",
  which: "Which do you mean, {either options}?",
  whichAgain: "Choose by a word or a number: {either options}?",
  whatNoun: "{if isPerson}Who{else}What{/if} do you want {if other}{the other} {/if}to {command}?",
  whatValue: "What {kind} do you want {if other}{the other} {/if}to {command}?",
  enough: '{note}("{command}" is all that you need to type){/note}',
  question: "I can't answer that. Try a command, or HELP to see some.",
  dropped: "All right.",
  assumed: "{note}({if lead}{lead} {/if}{the thing}){/note}",
});

/** The error's message, after the game's `errorKind` and `parserError` rules have had a chance to change it. */
export function errorMessage(stock: Message, line: string, speaker: Entity): Message {
  const { id = "", slots } = responseIn(stock) ?? {};
  const kind = call("errorKind", id, line, speaker) ?? id;
  const other = Object.entries(parserSays).find(([key]) => `parser.${key}` === kind)?.[1];
  const message = kind === id || other === undefined ? stock : other(slots);
  const speech = call("parserError", kind, line, speaker, message) ?? message;
  return typeof speech === "string" ? text("{speech}", { speech }) : speech;
}

/** Why part of a command could not be read, and the place of the token at fault. */
export class Problem {
  constructor(
    readonly at: number,
    /** Made only if this turns out to be the nearest miss. */
    readonly explain: () => Message,
    /** Whether OOPS could mend it by replacing that token. */
    readonly isMisread = false,
  ) {}
}
