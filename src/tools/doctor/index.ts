import { readOptions } from "../../commands/read-options.ts";
import type { Diagnosis, DoctorOptions } from "./finding.ts";

export type { Diagnosis, DoctorOptions, Finding } from "./finding.ts";
export { showDiagnosis } from "./show.ts";

/** Looks for likely mistakes in a bundled game, or in the one at a path. */
export async function diagnose(game: string, options: DoctorOptions = {}): Promise<Diagnosis> {
  readOptions(options, "diagnose", ["paths", "thorough"], "thorough: true");
  // The part-of-speech tagger is slow to load, and no other tool needs it.
  const { runDoctor } = await import("./run.ts");
  return runDoctor(game, options);
}
