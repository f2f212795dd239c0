// What the searches turn up. An ending is kept only once a session has played its lines and come to it.
import type { Failure } from "../../rules/errors.ts";
import { Ended } from "../../session/score.ts";
import type { Session } from "../../session/session.ts";
import { STORY_ID } from "../../session/story.ts";
import { authorsFrames } from "../faults.ts";
import type { Move } from "./moves.ts";
import type { Ending, Fault } from "./terms.ts";

interface Outcome {
  readonly text: string;
  readonly won: boolean | undefined;
}

/** For an ending that does not say whether it is a win. */
const SOUNDS_LOST =
  /\bgame over\b|\byou(?:'ve|'re| have| are| were)?(?: been)? (?:lost|lose|died?|dead|failed|killed|eaten|drown(?:ed)?)\b/i;
const LONGEST_CUT = 8;
const MAX_FAULTS = 20;
const SHORTENING_MS = 2000;

export const linesOf = (moves: readonly Move[]): string[] => moves.flatMap(({ lines }) => lines);

export class Findings {
  /** Endings that were judged by their words. */
  readonly guessed = new Set<string>();
  readonly gaps = new Set<string>();
  hasWon = false;
  private readonly byText = new Map<string, Ending>();
  private readonly byRule = new Map<string | null, Fault>();

  /** `witness` has played `opening` and nothing else, and is not the session that is searched. */
  constructor(
    private readonly witness: Session,
    private readonly opening: readonly string[],
    private readonly win: string | undefined,
  ) {}

  /** Wins first, then the shortest. */
  get endings(): Ending[] {
    const all = [...this.byText.values()];
    return all.sort((one, other) => Number(other.won) - Number(one.won) || one.commands.length - other.commands.length);
  }

  get faults(): Fault[] {
    return [...this.byRule.values()];
  }

  isWin({ text, won }: Outcome): boolean {
    if (this.win !== undefined) return text.toLowerCase().includes(this.win.toLowerCase());
    if (won === undefined) this.guessed.add(text);
    return won ?? !SOUNDS_LOST.test(text);
  }

  addEnding(outcome: Outcome, moves: readonly Move[]): void {
    const [{ text }, won] = [outcome, this.isWin(outcome)];
    const key = `${won} ${text}`;
    if ((this.byText.get(key)?.commands.length ?? Infinity) <= this.opening.length + linesOf(moves).length) return;
    const arrives = (some: readonly Move[]): boolean =>
      this.after(some, ({ engine }) => {
        const ended = engine.require(STORY_ID).maybe(Ended);
        return ended?.text === text && ended.won === outcome.won;
      }) === true;
    if (!arrives(moves)) {
      this.gaps.add(`A way to "${text}" did not play the same when typed. Do the rules keep state outside the world?`);
      return;
    }
    this.byText.set(key, { text, won, commands: [...this.opening, ...linesOf(shorten(moves, arrives))] });
    this.hasWon ||= won;
  }

  addFault(failure: Failure, moves: () => Move[]): void {
    const { rule, message } = failure;
    if (this.byRule.has(rule) || this.byRule.size >= MAX_FAULTS) return;
    const stack = failure.kind === "engine" ? authorsFrames(failure.error).map((frame) => frame.trim()) : [];
    this.byRule.set(rule, { message, stack, commands: [...this.opening, ...linesOf(moves())] });
  }

  /** Types the moves, looks, and takes them back. It gives nothing if a line is not understood. */
  after<Value>(moves: readonly Move[], look: (session: Session) => Value): Value | undefined {
    const { witness } = this;
    return witness.tentatively(() => {
      const isTaken = ({ lines }: Move): boolean =>
        lines.map((line) => witness.play(line)).at(-1)?.actions.length !== 0;
      return moves.every(isTaken) ? look(witness) : undefined;
    });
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
