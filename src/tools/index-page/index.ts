export type { PuzzleChart, PuzzleStep } from "../solve/puzzles/puzzle-chart.ts";
export { type GameIndex, type IndexedAction, type IndexedModule, type IndexOptions, indexGame } from "./game-index.ts";
export { indexPage } from "./page.tsx";
