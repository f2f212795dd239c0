// The entry point "rulewright/story": text, the parser and sessions. It is apart from "rulewright" so that a
// program that only dispatches neither loads it nor takes on its function signatures.
export * from "./parser/index.ts";
export {
  type ActionFailure,
  type ActionResult,
  act,
  actionVariables,
  currentAction,
  describeAction,
  doing,
  ensure,
  first,
  implicitly,
  involving,
  narrate,
  quietly,
  recallAction,
  report,
  StoredAction,
  storeAction,
  timesDone,
  timesTried,
  tryAloud,
  tryTo,
} from "./session/actions.ts";
export * from "./session/index.ts";
export * from "./text/index.ts";
