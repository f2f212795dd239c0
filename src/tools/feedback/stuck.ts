// Where testers got nowhere, and where they stopped.
import { isComment } from "../../session/transcript-format.ts";
import { groupedBy } from "../../world/grouped-by.ts";
import { comparable, firstParagraph } from "./read.ts";
import type { Stretch, TesterTranscript, TesterTurn, TurnAt } from "./types.ts";

/** A tester is stuck if, in this many commands with no progress, no more than a few replies told them anything new. */
const WINDOW = 12;
const FEW = 3;

interface Step {
  readonly at: number;
  readonly turn: TesterTurn;
  /** It brought a new place, a higher score than ever, or an ending. */
  readonly isProgress: boolean;
  readonly isNews: boolean;
}

export const isCommand = ({ command }: TesterTurn): boolean => command !== null && !isComment(command);

function stepsIn(turns: readonly TesterTurn[]): Step[] {
  const [places, replies] = [new Set([turns[0]?.place]), new Set<string>()];
  const isFirst = <Item>(seen: Set<Item>, item: Item): boolean => seen.size < seen.add(item).size;
  let best = turns[0]?.score ?? 0;
  return turns.flatMap((turn, at) => {
    if (!isCommand(turn)) return [];
    // One who restores or starts again has old ground to go over, and is not stuck for doing so.
    if (turn.isFreshStart) {
      for (const seen of [places, replies]) seen.clear();
      best = turn.score ?? 0;
    }
    const { place, score = best, ending, text, problems } = turn;
    const isProgress = (place !== undefined && isFirst(places, place)) || score > best || ending !== undefined;
    best = Math.max(best, score);
    const isNews = isFirst(replies, comparable(firstParagraph(text))) && problems.length === 0;
    return { at, turn, isProgress, isNews };
  });
}

export function stretchesIn({ turns }: TesterTranscript, transcript: number): Stretch[] {
  const steps = stepsIn(turns);
  const runs: { from: number; to: number }[] = [];
  for (let to = WINDOW; to <= steps.length; to++) {
    const window = steps.slice(to - WINDOW, to);
    if (window.some(({ isProgress }) => isProgress) || window.filter(({ isNews }) => isNews).length > FEW) continue;
    const last = runs.at(-1);
    if (last && last.to >= to - WINDOW) last.to = to;
    else runs.push({ from: to - WINDOW, to });
  }
  const progress = steps.filter(({ isProgress }) => isProgress);
  return runs.map(({ from, to }) => {
    const run = steps.slice(from, to);
    const byPlace = [...groupedBy(run, ({ turn }) => turn.place)];
    return {
      transcript,
      turn: (run[0] as Step).at,
      end: (run.at(-1) as Step).at + 1,
      commands: run.length,
      place: byPlace.sort(([, one], [, other]) => other.length - one.length)[0]?.[0],
      mended: run.filter(({ turn }) => turn.problems.some(({ verdict }) => verdict === "mended")).length,
      wayOut: progress.find(({ at }) => at > (run[0] as Step).at)?.at,
    };
  });
}

/** The last turn of the last file of each tester who never won. */
export function stopsIn(transcripts: readonly TesterTranscript[]): TurnAt[] {
  return [...groupedBy(transcripts, ({ tester }) => tester).values()].flatMap((own) => {
    const last = own.at(-1) as TesterTranscript;
    if (own.some(({ turns }) => turns.some(({ ending }) => ending?.won))) return [];
    return { transcript: transcripts.indexOf(last), turn: last.turns.length - 1 };
  });
}
