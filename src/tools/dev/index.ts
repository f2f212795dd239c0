export type { Change, Piece, Report } from "../../host/dev-messages.ts";
export type { Answer as DevAnswer } from "./answer.ts";
export type { DevSession } from "./dev-session.ts";
export { formatReport } from "./reload-report.ts";
export type { Turn as DevTurn } from "./tool.ts";
export { openWorkbench, type Workbench, type WorkbenchOptions } from "./workbench.ts";
