export { type GameIndex, type IndexedAction, type IndexedModule, indexGame } from "./gather.ts";
export { indexPage } from "./page.ts";
