import { LoadError } from "../../rules/errors.ts";
import { loadOrder } from "../../rules/load-order.ts";
import type { Module, ModuleDefinition } from "../../rules/module.ts";
import { rule } from "../../rules/rule.ts";
import { pass } from "../../rules/verdict.ts";
import { stockResponses } from "../../text/prose.ts";
import { Story } from "../turn-sequence.ts";
import { Prologue } from "./characters.ts";
import { LastDeclared, Original } from "./copies.ts";
import { Character, isShared } from "./players.ts";
import { LastTurn, passSharedTime } from "./shared-time.ts";
import { sharedSays } from "./wording.ts";
import { Outcome } from "./world-events.ts";

declare module "../../rules/module.ts" {
  interface RulesetOptions {
    /** Loaded only where players share the world, and ahead of the game's own modules. */
    readonly whenShared?: readonly Module[];
  }
}

const Shared: ModuleDefinition = {
  name: "rulewright:shared",
  requires: [Story],
  isFallback: true,
  components: [Character, Original, LastTurn, Prologue, Outcome, LastDeclared],
  idsIn: {
    [Character.name]: "none",
    [LastTurn.name]: "none",
    [Prologue.name]: "none",
    [Outcome.name]: "none",
    [LastDeclared.name]: "none",
  },
  responses: [sharedSays],
  reword: {
    "session.options": "You can RESTART, to begin again, or QUIT.",
    "session.over": "Your story is over. You can RESTART, to begin again, or QUIT.",
    "session.notLeader": "That can't be done in a world that others share. It keeps itself as you play.",
    "session.otherSeat": "That needs an answer from someone who can't give one just now, so it was not done.",
  },
  rules: [
    rule.given("passTime: at the pace of the busiest player", { when: isShared }, passSharedTime),
    // A game's rewording is addressed to the one who acts.
    rule.given("onlookerResponse: the stock wording", {}, (id) => stockResponses().get(id) ?? pass),
  ],
};

const definitionsOf = (modules: readonly Module[]): ModuleDefinition[] =>
  loadOrder(modules).map(({ definition }) => definition);

/** Whether the game says `story: { shared: true }`. Where modules differ, the later one decides. */
export function isDeclaredShared(modules: readonly Module[]): boolean {
  return definitionsOf(modules).reduce((isSo, { story }) => story?.shared ?? isSo, false);
}

/** A game's modules, after those that sharing it calls for. */
export function withSharing(modules: readonly Module[]): Module[] {
  const definitions = definitionsOf(modules);
  if (definitions.some(({ story }) => story?.seats?.length)) {
    throw new LoadError("This game has seats of its own, so it cannot be shared. Give each player a private world.");
  }
  return [Shared, ...definitions.flatMap(({ whenShared = [] }) => whenShared), ...modules];
}
