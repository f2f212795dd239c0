// The entry point "rulewright/host": for shells that serve a game or play one that is served.
export type { Appearance, View } from "../story/view.ts";
export { Client, type ClientEvents, type Result, type ShownReply } from "./client.ts";
export type * from "./drawable-types.ts";
export { Host, type HostOptions, type SeatOptions } from "./host.ts";
export type {
  ClientMessage,
  ErrorCode,
  HostError,
  HostMessage,
  Operation,
  OptionInfo,
  PendingChoice,
} from "./protocol.ts";
export { type Socket, socketTransport } from "./socket.ts";
export { type Restored, Supervisor, type SupervisorOptions } from "./supervisor.ts";
export { type Port, portTransport, type Transport, transportPair } from "./transport.ts";
export { serveInWorker, type WorkerOptions } from "./worker.ts";
