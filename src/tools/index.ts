// The entry point "rulewright/tools": the author's tools as functions. They need Node.
export { loadGameWithSites as loadGame } from "./load.ts";
export type { Site } from "./sites.ts";
