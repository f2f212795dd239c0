export { type GameIndex, type IndexedAction, type IndexedModule, type IndexOptions, indexGame } from "./gather.ts";
export { indexPage } from "./page.ts";
