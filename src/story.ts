// The entry point "rulewright/story": text, the parser and sessions. It is apart from "rulewright" so that a
// program that only dispatches neither loads it nor takes on its function signatures.
export type * from "./host/shown.ts";
export * from "./parser/index.ts";
export * from "./session/index.ts";
export * from "./text/index.ts";
