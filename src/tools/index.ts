// The entry point "rulewright/tools": the author's tools as functions. They need Node.

export * from "./atlas/index.ts";
export type { CataloguedRule } from "./catalogue.ts";
export * from "./dev/index.ts";
export * from "./doctor/index.ts";
export { loadGameWithSites as loadGame, loadSharedGame } from "./load.ts";
export type { Site } from "./sites.ts";
export * from "./solve/index.ts";
export { createStarter, type Starter, type StarterOptions } from "./starter/index.ts";
export * from "./transcripts/index.ts";
export { type WatchOptions, watchRules } from "./watchdog/index.ts";
