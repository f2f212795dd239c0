import { responses } from "../../text/prose.ts";

export const sharedSays = responses("shared", {
  waiting: "{note}[[That waits for {the other} to answer.]]{/note}",
  ended: "{note}[[The story is over for {the actor}.]]{/note}",
  spared: "{note}[[Alone, your story would end here: {ending}. In a shared world you can play on.]]{/note}",
  underWay:
    "{note}[[This world has been played for {turns} turns, and what was done in it stays done.{if ending} It has already come to an ending: {ending}. You can play on in what that left.{/if}]]{/note}",
});
