export type { Change, Piece, Report } from "../../host/dev-messages.ts";
export { formatReport } from "./changes.ts";
export type { DevSession, Turn as DevTurn } from "./dev-session.ts";
export type { Answer as DevAnswer } from "./tool.ts";
export { openWorkbench, type Workbench, type WorkbenchOptions } from "./workbench.ts";
