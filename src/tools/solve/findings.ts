// The endings and the failures that the searches turn up, each with the shortest way that they have found.
import type { Engine } from "../../commands/engine.ts";
import { authorsFrames } from "../../node/faults.ts";
import type { Failure } from "../../rules/errors.ts";
import { Ended } from "../../story/score.ts";
import { STORY_ID } from "../../story/story-info.ts";
import type { Claim } from "./confirm-findings.ts";
import type { Outcome } from "./searched-game.ts";
import type { Ending, Fault } from "./types.ts";

const MAX_FAULTS = 20;

export class Findings {
  /** The endings of which neither the game nor the `win` option says whether they are wins. */
  readonly undeclared = new Set<string>();
  hasWon = false;
  private readonly byText = new Map<string, Claim<Ending>>();
  private readonly byRule = new Map<string | null, Claim<Fault>>();

  /** `opening` has the lines that come before all others. */
  constructor(
    private readonly opening: readonly string[],
    private readonly win: string | undefined,
  ) {}

  /** Wins first, then the shortest. */
  get endings(): Claim<Ending>[] {
    const all = [...this.byText.values()];
    return all.sort(
      ({ finding: one }, { finding: other }) =>
        Number(other.won) - Number(one.won) || one.commands.length - other.commands.length,
    );
  }

  get faults(): Claim<Fault>[] {
    return [...this.byRule.values()];
  }

  isWin({ text, won }: Outcome): boolean {
    if (this.win !== undefined) return text.toLowerCase().includes(this.win.toLowerCase());
    if (won === undefined) this.undeclared.add(text);
    return won === true;
  }

  addEnding(outcome: Outcome, lines: readonly string[]): void {
    const [{ text }, won, commands] = [outcome, this.isWin(outcome), [...this.opening, ...lines]];
    const key = `${won} ${text}`;
    if ((this.byText.get(key)?.finding.commands.length ?? Infinity) < commands.length) return;
    const holds = (engine: Engine): boolean => {
      const ended = engine.require(STORY_ID).maybe(Ended);
      return ended?.text === text && ended.won === outcome.won;
    };
    this.byText.set(key, { finding: { text, won, commands }, outcome: `"${text}"`, holds });
    this.hasWon ||= won;
  }

  addFault(failure: Failure, lines: readonly string[]): void {
    const { rule, message } = failure;
    const commands = [...this.opening, ...lines];
    const longest = this.byRule.get(rule)?.finding.commands.length ?? (this.byRule.size < MAX_FAULTS ? Infinity : -1);
    if (commands.length > longest) return;
    const stack = failure.kind === "engine" ? authorsFrames(failure.error).map((frame) => frame.trim()) : [];
    this.byRule.set(rule, {
      finding: { message, stack, commands },
      outcome: `a failure (${message})`,
      holds: (_, replies) => replies.some(({ errors }) => errors.some((error) => error.failure.rule === rule)),
    });
  }
}
