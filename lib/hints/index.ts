import {
  act,
  after,
  ask,
  call,
  check,
  component,
  type Entity,
  encloses,
  given,
  hook,
  type Message,
  next,
  Places,
  refuse,
  responses,
  ruleset,
  System,
  storyEnding,
  tell,
  text,
  textFor,
  tx,
  type Verdict,
  verb,
  wordsIn,
} from "rulewright/lib/standard";
import * as z from "zod";
import { openPuzzles, proofreadPuzzles, puzzleNamed, unreadableMoves } from "./puzzles.ts";
import { nextLines } from "./solution.ts";

export type { Clue, Move, Puzzle } from "./puzzles.ts";
export { openPuzzles };

/** On a player: by puzzle, the places in its list of the clues that they have read. */
const CluesRead = component("cluesRead", z.record(z.string(), z.array(z.int())));
const HintsOff = component("hintsOff");
/** On a player who wants nudges: the puzzles that were open last turn, and the turns until a nudge. */
const Nudging = component("nudging", z.object({ open: z.array(z.string()), left: z.int() }));

const says = responses("hint", {
  help: "If you are stuck, HINT gives one clue at a time, and HINTS goes over those that you have had.",
  none: "There is nothing to give a hint about just now. Look around, and examine what you find.",
  which: "{puzzles}\nWhich would you like a hint about?",
  unknown: "There is no hint about that just now. HINTS lists what there is.",
  question: "{b}{question}{/b}",
  clue: "{clue}{if hasMore} {note}(HINT {if number}{number}{else}again{/if} for more.){/note}{/if}",
  solution: "{if room}When you can get to {the room}, type{else}Type{/if}: {lines}",
  spent: "There is no more to be said about that for now.",
  listed: "{if question}{b}{number}. {question}{/b}{/if}",
  read: "- {clue}",
  footer: "{note}{if isOneOfMany}Type HINT and a number{else}Type HINT{/if} for a clue.{/note}",
  off: "Hints are off. HINTS ON brings them back.",
  on: "Hints are on.",
  nudgesOn: "If you seem to be stuck, you will be given a clue. NUDGES OFF stops that.",
  nudgesOff: "You will get a clue only if you ask.",
  nudge: "{note}[[{clue}]]{/note}",
});

const questionOf = (player: Entity, name: string): string => textFor(player, text(puzzleNamed(name).question ?? ""));
const readOf = (player: Entity, name: string): readonly number[] => player.maybe(CluesRead)?.[name] ?? [];

/** The clues that apply now, each with its place in the puzzle's list. */
function cluesOf(player: Entity, name: string): { at: number; clue: Message }[] {
  return puzzleNamed(name).clues.flatMap((one, at) => {
    if (typeof one === "string") return { at, clue: text(one) };
    return one.when(player) ? { at, clue: text(one.text) } : [];
  });
}

const unreadOf = (player: Entity, name: string) =>
  cluesOf(player, name).filter(({ at }) => !readOf(player, name).includes(at));

function markRead(player: Entity, name: string, at: number): void {
  tx.set(player, CluesRead({ ...player.maybe(CluesRead), [name]: [...readOf(player, name), at] }));
}

function nextHint(player: Entity, name: string, number: number | undefined): Message {
  const [first, second] = unreadOf(player, name);
  const last = nextLines(player, puzzleNamed(name).solution ?? []);
  if (first) {
    markRead(player, name, first.at);
    return says.clue({ clue: first.clue, hasMore: Boolean(second ?? last), number });
  }
  if (last) return says.solution({ lines: last.lines.join(". ").toUpperCase(), room: last.room });
  return cluesOf(player, name).at(-1)?.clue ?? says.spent();
}

function giveHint(player: Entity, open: readonly string[], name: string): void {
  if (open.length > 1) tell(player, says.question({ question: questionOf(player, name) }));
  tell(player, nextHint(player, name, open.length > 1 ? open.indexOf(name) + 1 : undefined));
}

/** Has the player pick one of `names`, by its number among the open puzzles. */
function choose(player: Entity, open: readonly string[], names: readonly string[]): string {
  if (names.length === 1) return names[0] as string;
  const numbers = names.map((name) => open.indexOf(name) + 1);
  const lines = names.map((name, at) => says.listed({ number: numbers[at], question: questionOf(player, name) }));
  const prompt = says.which({ puzzles: lines.map((line) => textFor(player, line)).join("\n") });
  return open[ask(player, textFor(player, prompt), numbers) - 1] as string;
}

const FILLERS = ["the", "a", "an", "me", "please", "again"];

/** The open puzzles that have the most of these words. */
function matching(player: Entity, open: readonly string[], typed: string): string[] {
  if (/^\d+$/.test(typed)) return open.slice(Number(typed) - 1, Number(typed));
  const wanted = wordsIn(typed).filter((word) => !FILLERS.includes(word));
  if (wanted.length === 0) return [...open];
  const counts = open.map((name) => {
    const words = wordsIn([name, questionOf(player, name), ...(puzzleNamed(name).aka ?? [])].join(" "));
    return wanted.filter((word) => words.includes(word)).length;
  });
  return open.filter((_, at) => counts[at] === Math.max(1, ...counts));
}

const OUT = { outOfWorld: true } as const;
const ASKING = ["hint", "hintAbout", "listHints"];

@ruleset({
  name: "hinting",
  requires: [Places, System],
  components: [CluesRead, HintsOff, Nudging],
  idsIn: { cluesRead: "none", nudging: "none" },
  responses: [says],
  solving: {
    notes: ["cluesRead", "hintsOff", "nudging"],
    shortcuts: [...ASKING, "hintsOn", "hintsOff", "nudgesOn", "nudgesOff"],
  },
})
export class Hints {
  hint = verb(["hint/clue/stuck", "what now/next", "give me a/another hint/clue"], OUT);
  hintAbout = verb("hint/hints/clue (about/on/for/with) [text]", OUT);
  listHints = verb("hints/clues", OUT);
  hintsOn = verb("hint/hints on", OUT);
  hintsOff = verb("hint/hints off", OUT);
  nudgesOn = verb("nudges (on)", OUT);
  nudgesOff = verb("nudges off", OUT);
  /** Whether a solution can take it that the player has a thing, and need not send them for it. */
  isToHand = hook("thing: entity, player: entity -> boolean");
  /** The turns that may pass with no puzzle opened or solved before a player who wants nudges gets one. */
  nudgeAfter = hook("player: entity -> number");

  @given({}) "proofread: the puzzles" = proofreadPuzzles;
  @given({}) "audit: moves that cannot be read" = unreadableMoves;
  @given({}) "isToHand: what the player has" = (thing: Entity, player: Entity) => encloses(player, thing);
  @given({}) "nudgeAfter: a fair try" = 15;

  @check({}) "hint, hintAbout, listHints: needs an open puzzle"(player: Entity): Verdict | undefined {
    if (player.has(HintsOff)) return refuse(says.off());
    return openPuzzles(player).length === 0 ? refuse(says.none()) : undefined;
  }

  @given({}) "hint: a little more each time"(player: Entity): void {
    const open = openPuzzles(player);
    giveHint(player, open, choose(player, open, open));
  }

  @given({}) "hintAbout: by number or by words"(player: Entity, typed: string): Verdict | undefined {
    const open = openPuzzles(player);
    const meant = matching(player, open, typed);
    if (meant.length === 0) return refuse(says.unknown());
    giveHint(player, open, choose(player, open, meant));
    return undefined;
  }

  @given({}) "listHints: the open puzzles, with the clues already read"(player: Entity): Verdict | undefined {
    const open = openPuzzles(player);
    const isBlank = (name: string): boolean => !questionOf(player, name) && readOf(player, name).length === 0;
    if (open.every(isBlank)) return act(player, "hint");
    for (const [index, name] of open.entries()) {
      tell(player, says.listed({ number: index + 1, question: questionOf(player, name) }));
      for (const { at, clue } of cluesOf(player, name))
        if (readOf(player, name).includes(at)) tell(player, says.read({ clue }));
    }
    tell(player, says.footer({ isOneOfMany: open.length > 1 }));
    return undefined;
  }

  @given({}) "hintsOn: allow them" = (player: Entity) => tx.remove(player, HintsOff);
  @after({}) "hintsOn: report" = says.on;
  @given({}) "hintsOff: refuse them" = (player: Entity) => tx.set(player, HintsOff());
  @after({}) "hintsOff: report" = says.off;
  @given({}) "nudgesOn: start counting" = (player: Entity) => tx.set(player, Nudging({ open: [], left: 0 }));
  @after({}) "nudgesOn: report" = says.nudgesOn;
  @given({}) "nudgesOff: stop counting" = (player: Entity) => tx.remove(player, Nudging);
  @after({}) "nudgesOff: report" = says.nudgesOff;

  @given({ player: Nudging }) "everyTurn: nudge one who is getting nowhere"(player: Entity): void {
    const [before, open] = [player.get(Nudging), openPuzzles(player)];
    const turns = call("nudgeAfter", player) as number;
    const left = (open.join() === before.open.join() && before.left > 0 ? before.left : turns) - 1;
    tx.set(player, Nudging({ open, left }));
    if (left > 0 || player.has(HintsOff) || storyEnding() !== undefined) return;
    // Only a puzzle's gentlest clue is ever given unasked.
    const name = open.find((one) => readOf(player, one).length === 0 && cluesOf(player, one).length > 0);
    const [first] = name === undefined ? [] : cluesOf(player, name);
    if (name === undefined || first === undefined) return;
    markRead(player, name, first.at);
    tell(player, "");
    tell(player, says.nudge({ clue: first.clue }));
  }

  @after({}) "help: mention hints"(player: Entity): Verdict {
    tell(player, says.help());
    return next();
  }
}

declare module "rulewright" {
  interface Declarations {
    "rulewright/lib/hints": Hints;
  }
}
