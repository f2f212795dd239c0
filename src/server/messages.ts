// What the server sends beside the host's own messages. The page imports this, so it may not use Node.

export const SHORTEST_PASSWORD = 6;

/** Where a login has got to. At every step but "in", the next line is the answer. */
export interface LoginStep {
  readonly step: "name" | "newPassword" | "password" | "in";
  /** As its account spells it. */
  readonly name: string | null;
  /** The question or, once in, the welcome. */
  readonly text: string;
  /** What was wrong with the last line. */
  readonly problem: string | null;
}

export interface LoginMessage extends LoginStep {
  readonly v: number;
  readonly type: "login";
  readonly isShared: boolean;
}

/** The last message of a connection that the server ends. */
export interface ClosedMessage {
  readonly v: number;
  readonly type: "closed";
  readonly reason: string;
}
