// What `rulewright doctor` asks of a world model, and what an author may tell it.
import type { Entity } from "../world/entity.ts";

/** A place or a thing, as play begins. */
export interface Inspected {
  readonly entity: Entity;
  /** What was passed to `declared` when the author wrote it. None, if a rule made it. */
  readonly declaration: object | undefined;
  readonly isPlace: boolean;
  /** The places that one may go to from it. */
  readonly leadsTo: readonly Entity[];
  /** The places where it is, however well hidden. None, if it is off-stage. */
  readonly foundIn: readonly Entity[];
  /** All that it is inside. */
  readonly holders: readonly Entity[];
  /** Whether it may turn up elsewhere in the ordinary course of play. */
  readonly isMobile: boolean;
  /** The data of the author's own components on it, by which rules may find it, or find others. */
  readonly ownData: readonly unknown[];
  /** Templates: what a player reads of it on looking round, and on looking closely. */
  readonly atAGlance: readonly string[];
  readonly closeUp: readonly string[];
}

export type FindingKind =
  | "covered-rule"
  | "shadowed-rule"
  | "uncalled-rule"
  | "overruling-check"
  | "dropped-verdict"
  | "get-as-test"
  | "plain-template"
  | "unknown-id"
  | "unknown-name"
  | "unlisted"
  | "failing-transcript"
  | "outside-state"
  | "grammar-without-rule"
  | "unreachable-room"
  | "unreachable-topic"
  | "unreadable-line"
  | "unnameable-thing"
  | "idle-component"
  | "unknown-noun"
  | "missing-alt";

/** What a library's `audit` rule may ask about the game's source, and the lines in it. */
export interface SourceReader {
  /** Whether some call of this function of Rulewright's may have the id, or its handle, as its last argument. */
  mayPass(name: string, id: string): boolean;
  /** How many string literals are just this. */
  timesWritten(text: string): number;
  /** The first word of a line that the parser could not read, even with every thing in scope. */
  misreadWord(line: string): string | undefined;
}

/** A finding of a library's own. */
export interface Concern {
  readonly kind: FindingKind;
  readonly subject: string;
  /** What was passed to `declared`, for its file and line. The default is where the subject is first a string or a key. */
  readonly declaration?: object | undefined;
  readonly message: string;
  readonly remedy: string;
}

declare module "../rules/module.ts" {
  interface RulesetOptions {
    /** By kind, the subjects of findings that `rulewright doctor` need not report. */
    readonly intended?: Readonly<Partial<Record<FindingKind, readonly string[]>>>;
  }
}
