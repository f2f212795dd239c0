export { describeSolution } from "./report.ts";
export { solve, solveGame } from "./solve.ts";
export type { DeadEnd, Ending, Progress, SearchOptions, Solution, SolveOptions, Unreached } from "./types.ts";
