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

/** Each kind of finding, as `rulewright doctor --help` describes it. */
export const FINDING_KINDS = {
  "covered-rule": "a rule that can never run, because another covers it",
  "shadowed-rule": "a check, before or after that silences another library's",
  "uncalled-rule": "a rule with a misspelt name, or guards that cannot match",
  "overruling-check": "a check whose true switches off the library's checks",
  "dropped-verdict": "a refuse(...), a stop(...) or a condition with no return",
  "get-as-test": "a thing.get(C) or a guard used as a condition: never false",
  "plain-template": "a template that is said as a plain string",
  "unknown-id": "an id that nothing has",
  "unknown-name": "a verb, hook, scene, direction or guard that there is not",
  unlisted: "a thing, globals or a class that no module lists",
  "outside-state": "a variable, Math.random or the date, which UNDO and SAVE miss",
  "failing-transcript": "a transcript that cannot be played, or in which a rule throws",
  "grammar-without-rule": "a command that is understood, and that no rule answers",
  "unreachable-room": "a room that no exit or rule leads to",
  "unreachable-topic": "a character's reply that can never come up",
  "unreachable-achievement": "an achievement that nothing can earn",
  "unreadable-line": "a move in a hint's solution that the parser cannot read",
  "unnameable-thing": "a thing that no player can refer to",
  "idle-component": "a component that does nothing without another",
  "unknown-noun": "a noun in a description that the parser does not know",
  "missing-alt": "a picture with no words to stand in for it",
};

export type FindingKind = keyof typeof FINDING_KINDS;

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
