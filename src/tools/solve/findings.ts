// What the searches turn up. An ending is kept only once a session has played its lines and come to it.
import type { Engine } from "../../commands/engine.ts";
import { authorsFrames } from "../../node/faults.ts";
import type { Failure } from "../../rules/errors.ts";
import type { Session } from "../../session.ts";
import { Ended } from "../../story/score.ts";
import { STORY_ID } from "../../story/story-info.ts";
import type { Claim } from "./confirm-findings.ts";
import type { Move } from "./moves.ts";
import type { Ending, Fault } from "./types.ts";

interface Outcome {
  readonly text: string;
  readonly won: boolean | undefined;
}

const LONGEST_CUT = 8;
const MAX_FAULTS = 20;
const SHORTENING_MS = 2000;

export const linesOf = (moves: readonly Move[]): string[] => moves.flatMap(({ lines }) => lines);

/** A command on several things counts for a little more than the same done one by one, which is plainer. */
const lengthOf = (moves: readonly Move[]): number =>
  moves.reduce((sum, { lines, actions }) => sum + lines.length + (actions.length - 1) * 1.001, 0);

export class Findings {
  /** The endings of which neither the game nor the `win` option says whether they are wins. */
  readonly undeclared = new Set<string>();
  readonly gaps = new Set<string>();
  hasWon = false;
  private readonly byText = new Map<string, Claim<Ending> & { readonly length: number }>();
  private readonly byRule = new Map<string | null, Claim<Fault>>();

  /** `replaySession` is separate from the searched session, and has played only `opening`. */
  constructor(
    private readonly replaySession: Session,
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

  addEnding(outcome: Outcome, moves: readonly Move[]): void {
    const [{ text }, won] = [outcome, this.isWin(outcome)];
    const key = `${won} ${text}`;
    if ((this.byText.get(key)?.length ?? Infinity) <= lengthOf(moves)) return;
    const holds = (engine: Engine): boolean => {
      const ended = engine.require(STORY_ID).maybe(Ended);
      return ended?.text === text && ended.won === outcome.won;
    };
    const arrives = (some: readonly Move[]): boolean => this.holdsAfter(some, holds);
    if (!arrives(moves)) {
      this.gaps.add(`A way to "${text}" did not play the same when typed.`);
      return;
    }
    const shortest = shorten(moves, arrives);
    const commands = [...this.opening, ...linesOf(shortest)];
    this.byText.set(key, { finding: { text, won, commands }, outcome: `"${text}"`, holds, length: lengthOf(shortest) });
    this.hasWon ||= won;
  }

  addFault(failure: Failure, moves: () => Move[]): void {
    const { rule, message } = failure;
    if (this.byRule.has(rule) || this.byRule.size >= MAX_FAULTS) return;
    const stack = failure.kind === "engine" ? authorsFrames(failure.error).map((frame) => frame.trim()) : [];
    this.byRule.set(rule, {
      finding: { message, stack, commands: [...this.opening, ...linesOf(moves())] },
      outcome: `a failure (${message})`,
      holds: (_, replies) => replies.some(({ errors }) => errors.some((error) => error.failure.rule === rule)),
    });
  }

  /** Types the moves, looks, and takes them back. False if a line is not understood. */
  private holdsAfter(moves: readonly Move[], holds: (engine: Engine) => boolean): boolean {
    const { replaySession } = this;
    const isTaken = ({ lines }: Move): boolean =>
      lines.map((line) => replaySession.play(line)).at(-1)?.actions.length !== 0;
    return replaySession.tentatively(() => moves.every(isTaken) && holds(replaySession.engine));
  }
}

/** Cuts out runs of moves for as long as what is left still arrives. */
function shorten(moves: readonly Move[], arrives: (moves: readonly Move[]) => boolean): readonly Move[] {
  const deadline = performance.now() + SHORTENING_MS;
  let best = moves;
  for (let before = Infinity; best.length < before; ) {
    before = best.length;
    for (let size = 1; size <= LONGEST_CUT; size++) {
      for (let at = best.length - size; at >= 0 && performance.now() < deadline; at--) {
        const shorter = best.toSpliced(at, size);
        if (shorter.length < best.length && arrives(shorter)) best = shorter;
      }
    }
  }
  return best;
}
