import { counted } from "../../node/counted.ts";
import { firstFew } from "../common/wording.ts";
import type { DeadEnd, Solution, Unreached } from "./types.ts";

const MAX_LISTED = 10;
const MAX_OTHERS = 5;

const STOPS = {
  time: "the time ran out (--time)",
  memory: "the memory ran out (--memory)",
  "first win": "it found a win (--quick)",
};

const route = (commands: readonly string[]): string => commands.join(" > ");
const quoted = (name: string): string => JSON.stringify(name);
/** Past 2^53 a count is not exact, so it is given as a power of ten. */
export const figureFor = (count: number): string =>
  Number.isSafeInteger(count) ? count.toLocaleString("en") : `about ${count.toExponential(2).replace("e+", " x 10^")}`;
const many = (count: number, noun: string): string => counted(count, noun).replace(/^\S+/, figureFor(count));

function section(title: string, items: readonly string[], limit = MAX_LISTED): string[] {
  const more = items.length > limit ? [`and ${items.length - limit} more, which --json lists`] : [];
  return items.length === 0 ? [] : [[title, ...items.slice(0, limit), ...more].join("\n  ")];
}

function describeDeadEnd({ cause, isTimed, commands, others, lost, isMeant }: DeadEnd): string {
  return [
    isTimed ? `Being too slow: time runs out (${cause}).` : `The command "${cause}".`,
    `Shortest way: ${route(commands)}`,
    ...(lost.length > 0 ? [`Out of reach after it: ${lost.join("; ")}.`] : []),
    ...(others.length > 0 ? [`Others that do the same: ${firstFew(others.map(quoted), MAX_OTHERS)}.`] : []),
    ...(isMeant ? [] : [`If you mean it, add ${quoted(cause)} to meantDeadEnds.`]),
  ].join("\n    ");
}

function describeNoDeadEnds({ hasLookedForDeadEnds, isExhaustive, chapters }: Solution): string {
  if (isExhaustive) return "There are no dead ends.";
  if (!hasLookedForDeadEnds) return "Whether the game has dead ends is not known.";
  return `No dead end was found${chapters.length > 0 ? ` up to the end of "${chapters.at(-1)}"` : ""}.`;
}

function describeDeadEnds(solution: Solution): string[] {
  const { deadEnds, chapters, verdict } = solution;
  const aim = chapters.length > 0 ? `"${chapters.at(-1)}" cannot be finished` : "cannot be won";
  const listed = (isWanted: (one: DeadEnd) => boolean): string[] => deadEnds.filter(isWanted).map(describeDeadEnd);
  return [
    ...section(
      `Dead ends, after which the game goes on but ${aim}:`,
      listed((one) => one.isProved && !one.isMeant),
    ),
    ...section(
      "Likely dead ends, which are not proved, since a gap or a cap below may get out of them:",
      listed((one) => !one.isProved && !one.isMeant),
    ),
    ...section(
      "Dead ends that you mean:",
      listed((one) => one.isMeant),
    ),
    ...(deadEnds.length === 0 && verdict !== "unwinnable" ? [describeNoDeadEnds(solution)] : []),
  ];
}

function describeUnreached({ rules, places, deeds, bestScore, maxScore }: Unreached): string[] {
  const isWrong = maxScore !== null && bestScore !== maxScore;
  return [
    ...section("Rules that can never run:", rules),
    ...section("Rooms that cannot be reached:", places),
    ...section("Points that cannot be scored:", [
      ...deeds,
      ...(isWrong ? [`The best score is ${bestScore}, but maxScore is ${maxScore}.`] : []),
    ]),
  ];
}

function describeExtent(solution: Solution): string {
  const { isExhaustive, stoppedBy, gaps, chapters, states, deadStates, checkedTurns } = solution;
  const effort = `${many(states, "state")} in ${solution.seconds.toFixed(1)} s`;
  if (isExhaustive) {
    const dead = deadStates ? ` The game cannot be won from ${figureFor(deadStates)} of them.` : "";
    return `The search was exhaustive, given the assumptions below: ${effort}.${dead} It was checked against ${many(checkedTurns, "turn")} of random play.`;
  }
  const cause =
    gaps.length > 0 ? "it has gaps" : chapters.length > 0 ? "it stopped at a chapter's end" : "a counter never stops";
  const whole = `The search was not exhaustive: ${stoppedBy ? `cut short when ${STOPS[stoppedBy]}` : cause}, after ${effort}. There may be other endings and dead ends.`;
  if (chapters.length === 0) return whole;
  return `${whole}

It did find every state up to the end of ${chapters.map(quoted).join(", ")}, starting each chapter from all the states in which the one before can end. That shows that "${chapters.at(-1)}" can be finished from each of them, but for any dead ends and gaps that are listed. It does not show that the game can then be won: a thing that is lost early may be needed only later.`;
}

/** A solution in words, all but its walkthrough. */
export function describeSolution(solution: Solution): string {
  const { verdict, walkthrough, seed, endings, gaps, caps, faults, unreached, strayMarks } = solution;
  const headline = {
    winnable: `Won in ${counted(walkthrough?.length ?? 0, "command")}, with --seed ${seed}.`,
    unwinnable: `${endings.length > 0 ? "The game cannot be won" : "No ending can be reached"} with --seed ${seed}, given the assumptions below.`,
    unknown: "No win was found. That does not show that there is none.",
  }[verdict];
  return [
    headline,
    ...section(
      "Endings:",
      endings.map(({ text, won, commands }) => `${text} (${won ? "a win" : "not a win"}): ${route(commands)}`),
    ),
    ...describeDeadEnds(solution),
    ...section("In meantDeadEnds, but the cause of none:", strayMarks),
    ...section(
      "Rules that failed:",
      faults.map(({ message, stack, commands }) => [`${route(commands)}: ${message}`, ...stack].join("\n    ")),
    ),
    ...(unreached ? describeUnreached(unreached) : []),
    describeExtent(solution),
    ...section("Why it did not finish:", solution.growth),
    ...section("Gaps:", gaps),
    ...section("Caps:", caps),
    ...section("Assumptions:", solution.assumptions, Infinity),
  ].join("\n\n");
}
