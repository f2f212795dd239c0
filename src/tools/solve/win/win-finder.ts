// Runs the search for a win, and turns what it meets on the way into findings.
import type { Findings } from "../findings.ts";
import type { Result, SearchedGame } from "../searched-game.ts";
import { type Effect, Effects } from "./effects.ts";
import { type IsGoal, linesOf, trimmed } from "./walkthrough.ts";
import { WinSearch } from "./win-search.ts";

interface Find {
  readonly moves: readonly Effect[];
  readonly isGoal: IsGoal;
  readonly report: (lines: readonly string[]) => void;
}

/** It counts as stalled after this many steps with no progress, and this many more for each step before. */
const STALL = { least: 300, each: 10 };

export class WinFinder {
  /** The trimmed way to a win, once there is one. */
  win: readonly Effect[] | undefined = undefined;
  isExhausted = false;
  readonly gaps = new Set<string>();
  readonly effects: Effects;
  private search: WinSearch | undefined = undefined;
  private hasText = false;
  private readonly finds = new Map<string, Find>();
  private winning: Find | undefined = undefined;

  constructor(
    private readonly game: SearchedGame,
    private readonly findings: Findings,
  ) {
    this.effects = new Effects(game);
  }

  get size(): number {
    return this.search?.size ?? 0;
  }

  /** A win or, failing that, the way that has got furthest. */
  get route(): readonly Effect[] {
    return this.win ?? this.search?.furthest ?? [];
  }

  /** Searches until it has won or has nothing left to try or, if `untilStalled`, has long made no progress. */
  run(untilStalled: boolean): void {
    const { game } = this;
    if (game.isThorough) game.renewMenu(false);
    while (!this.win && !this.isExhausted) {
      game.budget.check();
      game.hasText = this.hasText;
      this.search ??= new WinSearch(game, this.effects, (result, moves) => this.note(result, moves));
      const { size, stalledFor } = this.search;
      if (untilStalled && stalledFor > STALL.least + STALL.each * Math.max(0, size - stalledFor)) return;
      this.isExhausted = !this.search.step();
      if (this.winning) this.finishWin(this.winning);
    }
  }

  /** Reports the other endings, and the failures, that it has met. */
  reportOthers(): void {
    this.game.hasText = this.hasText;
    for (const { moves, isGoal, report } of this.finds.values()) {
      const lines = linesOf(this.game, this.effects, trimmed(this.game, this.effects, moves, isGoal), isGoal);
      if (lines) report(lines);
    }
  }

  private finishWin({ moves, isGoal, report }: Find): void {
    this.winning = undefined;
    const shorter = trimmed(this.game, this.effects, moves, isGoal);
    const lines = linesOf(this.game, this.effects, shorter, isGoal);
    if (lines) {
      this.win = shorter;
      report(lines);
    } else if (this.hasText) this.gaps.add("A way to a win did not play the same when typed.");
    // Describing a room may draw on chance, or change the world.
    else [this.hasText, this.search, this.isExhausted] = [true, undefined, false];
  }

  private note({ ending, failures }: Result, moves: () => Effect[]): void {
    const { findings, finds } = this;
    for (const failure of failures) {
      const isGoal: IsGoal = (result) => result.failures.some(({ rule }) => rule === failure.rule);
      const key = `fault ${failure.rule}`;
      if (!finds.has(key))
        finds.set(key, { moves: moves(), isGoal, report: (lines) => findings.addFault(failure, lines) });
    }
    const key = JSON.stringify(ending);
    if (ending === undefined || finds.has(key)) return;
    const isGoal: IsGoal = (result) => JSON.stringify(result.ending) === key;
    const find = { moves: moves(), isGoal, report: (lines: readonly string[]) => findings.addEnding(ending, lines) };
    if (findings.isWin(ending)) this.winning = find;
    else finds.set(key, find);
  }
}
