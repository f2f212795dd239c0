import { counted } from "../../node/counted.ts";
import type { Solution } from "./types.ts";

const MAX_LISTED = 10;

const STOPS = {
  time: "the time ran out (--time)",
  memory: "the memory ran out (--memory)",
  "first win": "it found a win (--quick)",
};

const route = (commands: readonly string[]): string => commands.join(" > ");

function section(title: string, items: readonly string[], limit = MAX_LISTED): string[] {
  const more = items.length > limit ? [`and ${items.length - limit} more, which --json lists`] : [];
  return items.length === 0 ? [] : [[title, ...items.slice(0, limit), ...more].join("\n  ")];
}

/** A solution in words, all but its walkthrough. */
export function describeSolution(solution: Solution): string {
  const { verdict, walkthrough, seed, endings, deadEnds, isExhaustive, stoppedBy, gaps, caps, faults } = solution;
  const headline = {
    winnable: `Won in ${counted(walkthrough?.length ?? 0, "command")}, with --seed ${seed}.`,
    unwinnable: `${endings.length > 0 ? "The game cannot be won" : "No ending can be reached"} with --seed ${seed}, given the assumptions below.`,
    unknown: "No win was found. That does not show that there is none.",
  }[verdict];
  const effort = `${counted(solution.states, "state")} in ${solution.seconds.toFixed(1)} s`;
  const shortfall = stoppedBy
    ? `cut short when ${STOPS[stoppedBy]}`
    : gaps.length > 0
      ? "it has gaps"
      : "it visited every state only by capping counters";
  const waysIn = (isProved: boolean): string[] =>
    deadEnds.filter((one) => one.isProved === isProved).map(({ commands }) => route(commands));
  const extent = isExhaustive
    ? `The search was exhaustive, given the assumptions below: ${effort}.`
    : `The search was not exhaustive: ${shortfall}, after ${effort}. There may be other endings and dead ends.`;
  const noDeadEnds = isExhaustive ? "There are no dead ends." : "No dead end was found.";
  return [
    headline,
    ...section(
      "Endings:",
      endings.map(({ text, won, commands }) => `${text} (${won ? "a win" : "not a win"}): ${route(commands)}`),
    ),
    ...section(
      `Dead ends, after which the game goes on but cannot be won${isExhaustive ? "" : " (it may be lost sooner)"}:`,
      waysIn(true),
    ),
    ...section("Likely dead ends, which are not proved, since they rest on the caps below:", waysIn(false)),
    ...(deadEnds.length === 0 && verdict !== "unwinnable" ? [noDeadEnds] : []),
    ...section(
      "Rules that failed:",
      faults.map(({ message, stack, commands }) => [`${route(commands)}: ${message}`, ...stack].join("\n    ")),
    ),
    extent,
    ...section("Gaps:", gaps),
    ...section("Caps:", caps),
    ...section("Assumptions:", solution.assumptions, Infinity),
  ].join("\n\n");
}
