export { describeSolution } from "./report.ts";
export { solve } from "./solve.ts";
export type { DeadEnd, Ending, Progress, Solution, SolveOptions } from "./terms.ts";
