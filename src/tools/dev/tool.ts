import type { Click } from "../../parser/clicks.ts";
import type { Module } from "../../rules/module.ts";
import type { TraceStep } from "../../rules/trace.ts";
import type { Reply } from "../../session/reply.ts";
import type { Session } from "../../session.ts";
import type { Snapshot } from "../../world/snapshot.ts";
import type { Answer } from "./answer.ts";
import type { RuleIndex } from "./rule-index.ts";

/** A command that only an author has. */
export interface Tool {
  /** Each way to type it, and what that does. */
  readonly help: Readonly<Record<string, string>>;
  /** `rest` is what was typed after its name. */
  run(session: ToolSession, rest: string): Answer | Intervention;
}

/** A tool's change to the world: a function for the game's libraries to answer. It is replayed like a command. */
export interface Intervention {
  readonly hook: string;
  readonly target: string;
}

/** The session as a tool sees it. */
export interface ToolSession extends Session {
  /** From the opening on. */
  readonly turns: readonly Turn[];
  /** The last turn's. */
  readonly trace: readonly TraceStep[] | undefined;
  readonly rules: RuleIndex;
  readonly reloader: Reloader;
  /** As they were given to it. */
  readonly modules: readonly Module[];
  /** The state after each of `turns`, or nothing where a rule's question was open. */
  pastStates(): (Snapshot | undefined)[];
}

/** What a session's tools need of the workbench, which outlasts a reload. */
export interface Reloader {
  /** Whether each turn is followed by a list of its rules, or of its actions. */
  readonly commentary: { rules: boolean; actions: boolean };
  reload(): Promise<unknown>;
  reset(): Promise<unknown>;
}

/** The opening, or a command and what came of it. */
export interface Turn {
  readonly reply: Reply;
  /** The reply's text and spans, before any commentary was added. */
  readonly shown: Pick<Reply, "text" | "spans">;
  /** As it was given, with any blank line before it. The opening has none. */
  readonly input?: string;
  readonly click?: Click | undefined;
  readonly intervention?: Intervention | undefined;
}
