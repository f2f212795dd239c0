import { type HostMessage, VERSION } from "../../host/protocol.ts";

// What passes between a player's process and their world's room. Requests and the host's messages go as JSON text.
export const SEAT = "seat";
export const UNSEAT = "unseat";
export const REQUEST = "request";
export const MESSAGE = "message";

/** The code of a refusal to join that another try would only repeat. */
export const WILL_NOT_OPEN = 4300;

export const closing = (message: string): HostMessage => ({
  v: VERSION,
  type: "error",
  id: null,
  code: "CLOSED",
  message,
});
