import pluralize from "pluralize";
import type { Solution } from "./terms.ts";

const MAX_LISTED = 10;

const STOPS = {
  time: "the time ran out (--time)",
  memory: "the memory ran out (--memory)",
  "first win": "it found a win (--quick)",
};

const count = (number: number, noun: string): string => `${number.toLocaleString("en")} ${pluralize(noun, number)}`;
const route = (commands: readonly string[]): string => commands.join(" > ");

function section(title: string, items: readonly string[], limit = MAX_LISTED): string[] {
  const more = items.length > limit ? [`and ${items.length - limit} more, which --json lists`] : [];
  return items.length === 0 ? [] : [[title, ...items.slice(0, limit), ...more].join("\n  ")];
}

/** A solution in words, all but its walkthrough. */
export function describeSolution(solution: Solution): string {
  const { verdict, walkthrough, seed, endings, deadEnds, isExhaustive, stoppedBy, gaps, faults } = solution;
  const headline = {
    winnable: `Won in ${count(walkthrough?.length ?? 0, "command")}, with --seed ${seed}.`,
    unwinnable: `${endings.length > 0 ? "The game cannot be won" : "No ending can be reached"} with --seed ${seed}, given the assumptions below.`,
    unknown: "No win was found. That does not show that there is none.",
  }[verdict];
  const effort = `${count(solution.states, "state")} in ${solution.seconds.toFixed(1)} s`;
  const extent = isExhaustive
    ? `The search was exhaustive, given the assumptions below: ${effort}.`
    : `The search was not exhaustive: ${stoppedBy ? `cut short when ${STOPS[stoppedBy]}` : "it has gaps"}, after ${effort}. There may be other endings and dead ends.`;
  const noDeadEnds = isExhaustive ? "There are no dead ends." : "No dead end was found.";
  return [
    headline,
    ...section(
      "Endings:",
      endings.map(({ text, won, commands }) => `${text} (${won ? "a win" : "not a win"}): ${route(commands)}`),
    ),
    ...section(
      `Dead ends, after which the game goes on but cannot be won${isExhaustive ? "" : " (it may be lost sooner)"}:`,
      deadEnds.map(({ commands }) => route(commands)),
    ),
    ...(deadEnds.length === 0 && verdict !== "unwinnable" ? [noDeadEnds] : []),
    ...section(
      "Rules that failed:",
      faults.map(({ message, stack, commands }) => [`${route(commands)}: ${message}`, ...stack].join("\n    ")),
    ),
    extent,
    ...section("Gaps:", gaps),
    ...section("Assumptions:", solution.assumptions, Infinity),
  ].join("\n\n");
}
