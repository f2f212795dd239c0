// Finds the turn that lost a game, by searching from earlier states.
import type { Snapshot } from "../../world/snapshot.ts";
import { type Outlook, outlookFrom } from "../solve/outlook.ts";
import type { ToolSession } from "./tool.ts";

/** Of the time, the share for each state while they are being narrowed down. A win is soon found, and a proof is not. */
const SHORT_SHARE = 1 / 8;

interface PastState {
  /** The turn that led to it, or 0 for the opening. */
  readonly turn: number;
  /** Where that turn began, if it went on through questions. */
  readonly firstTurn: number;
  readonly state: Snapshot;
  readonly key: string;
  outlook?: Outlook;
}

export interface Loss {
  /** The turns of a command and its answers, before which a win was found. With none, it was found nowhere. */
  readonly turns: readonly number[];
  /** That of the state after them or, with none, of the start. */
  readonly verdict: Outlook["verdict"];
}

const keyOf = ({ entities, facts }: Snapshot): string => JSON.stringify([entities, facts]);

/** The states that led to the present. One that comes again, as after UNDO or RESTORE, cuts out those in between. */
function statesLeadingHere(session: ToolSession): PastState[] {
  const states: PastState[] = [];
  let firstTurn = 0;
  for (const [turn, state] of session.pastStates().entries()) {
    if (state === undefined) continue;
    const key = keyOf(state);
    const earlier = states.findIndex((past) => past.key === key);
    if (earlier < 0) states.push({ turn, firstTurn, state, key });
    else states.length = earlier + 1;
    firstTurn = turn + 1;
  }
  return states;
}

/** `present` is the outlook now, which has no win. Nothing, if the turns do not play the same again. */
export function findLoss(session: ToolSession, present: Outlook, seconds: number): Loss | undefined {
  const deadline = performance.now() + seconds * 1000;
  const states = statesLeadingHere(session);
  const past = (at: number): PastState => states[at] as PastState;
  let after = states.length - 1;
  if (states[after]?.key !== keyOf(session.engine.snapshot())) return undefined;
  past(after).outlook = present;

  const verdictAt = (at: number, most: number): Outlook["verdict"] => {
    const one = past(at);
    const left = Math.min(most, (deadline - performance.now()) / 1000);
    const isOpen = one.outlook === undefined || (one.outlook.verdict === "unknown" && one.outlook.stoppedBy === "time");
    if (isOpen && left > 0) one.outlook = outlookFrom(session.modules, session.seed, one.state, left);
    return one.outlook?.verdict ?? "unknown";
  };
  /** A GOTO or a PURLOIN can save a lost game, so only between those is all that follows a lost state lost too. */
  const stretchBefore = (end: number): number =>
    states.findLastIndex(({ turn }, at) => at < end && (at === 0 || session.turns[turn]?.intervention));

  for (;;) {
    let before = stretchBefore(after);
    while (before >= 0 && verdictAt(before, seconds * SHORT_SHARE) !== "winnable")
      [after, before] = [before, stretchBefore(before)];
    while (after - before > 1) {
      const middle = (before + after) >> 1;
      if (verdictAt(middle, seconds * SHORT_SHARE) === "winnable") before = middle;
      else after = middle;
    }
    const verdict = verdictAt(after, seconds);
    const { turn, firstTurn } = past(after);
    const turns = before < 0 ? [] : Array.from({ length: turn - firstTurn + 1 }, (_, at) => firstTurn + at);
    if (verdict !== "winnable") return { turns, verdict };
    // That search was too short to find that win, so the loss came later.
    states.splice(0, after);
    after = states.length - 1;
  }
}
