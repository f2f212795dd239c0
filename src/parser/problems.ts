import type { Message } from "../rules/speech.ts";
import { responses } from "../text/prose.ts";

/** All that the parser says. An error never depends on what is out of scope, so it cannot give that away. */
export const parserSays = responses("parser", {
  empty: "Type a command, such as LOOK.",
  tooLong: "That line is too long. The limit is {limit} characters.",
  unknownVerb: 'I don\'t know how to do that.{if suggestion} Did you mean "{suggestion}"?{/if}',
  unknownThing: 'You see nothing like that here.{if suggestion} Did you mean "{suggestion}"?{/if}',
  unknownFar: 'You know of nothing like that.{if suggestion} Did you mean "{suggestion}"?{/if}',
  partial: 'I followed you as far as "{understood}", but no further.',
  notUnderstood: "I know that verb, but not that way of using it.",
  badValue: "I expected a {kind} there.",
  unsuitable: "That isn't something you can do with {the thing}.",
  cannotAddress: "Only someone who can listen takes orders.",
  nestedOrder: "Give your orders to one listener at a time.",
  several: "You can do that to only one thing at a time.",
  nothingSuitable: "There is nothing here that suits.",
  nothingInSource: "You see nothing to be had from {the source}.",
  nothingLeft: "That leaves nothing.",
  tooFew: "Only {words count} of those {if isOne}is{else}are{/if} to be had.",
  notFromThere: "You see nothing like that in or on {the source}.",
  pronounUnset: 'I don\'t know yet what "{pronoun}" stands for.',
  pronounGone: '{if things}You can\'t see {the things} now.{else}What "{pronoun}" stood for is gone.{/if}',
  nothingToRepeat: "There is no command to repeat yet.",
  nothingToCorrect: "There is no misread word to correct.",
  noCorrection: "Follow that with the word that you meant.",
  which: "Which do you mean, {either options}?",
  whichAgain: "Choose by a word or a number: {either options}?",
  whatNoun: "{if isPerson}Who{else}What{/if} do you want {if other}{the other} {/if}to {command}?",
  whatValue: "{Command}: which {kind}?",
  dropped: "All right.",
  assumed: "{note}({if lead}{lead} {/if}{the thing}){/note}",
});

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
