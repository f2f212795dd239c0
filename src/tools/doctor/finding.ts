import type { Site } from "../../node/sites.ts";
import type { FindingKind } from "../../story/doctor-hooks.ts";

export interface Finding extends Site {
  readonly kind: FindingKind;
  /** The rule, action, id or word that it is about. A module's `intended` names this. */
  readonly subject: string;
  readonly message: string;
  readonly remedy: string;
}

export interface DoctorOptions {
  /** The transcripts to watch, as files and folders. The default is the game's `transcripts` folder. */
  readonly paths?: readonly string[] | undefined;
  /** Looks for nouns in the descriptions of things too. */
  readonly thorough?: boolean | undefined;
}

export interface Diagnosis {
  readonly ok: boolean;
  /** By file and line. */
  readonly findings: readonly Finding[];
  /** Those that a module's `intended` has excused. */
  readonly intended: readonly Finding[];
  /** The files that were played. */
  readonly transcripts: readonly string[];
}
