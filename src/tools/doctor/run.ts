import { UsageError } from "../../node/faults.ts";
import { loadGameWithSites } from "../../node/load.ts";
import { bySite } from "../../node/sites.ts";
import type { LoadedModule } from "../../rules/module.ts";
import { createSession } from "../../session.ts";
import { didYouMean } from "../../world/suggest.ts";
import { loadedRules } from "../common/catalogue.ts";
import { DEFAULT_SEED } from "../common/seed.ts";
import { findTranscripts, transcriptsOf } from "../transcripts/find.ts";
import { coveredRules } from "./covered.ts";
import { type Diagnosis, type DoctorOptions, type Finding, KINDS } from "./finding.ts";
import { Manuscript } from "./manuscript.ts";
import { unknownNouns } from "./nouns.ts";
import { outsideState } from "./outside.ts";
import { examine } from "./patient.ts";
import { unnameableThings, unreachableRooms } from "./reach.ts";
import { shadowedRules } from "./shadows.ts";
import { misspeltRules, unknownIds } from "./typos.ts";
import { grammarWithoutRules } from "./verbs.ts";
import { witness } from "./witness.ts";

export async function runDoctor(game: string, { paths = [], thorough = false }: DoctorOptions): Promise<Diagnosis> {
  const modules = await loadGameWithSites(game);
  const manuscript = await Manuscript.read(game);
  const transcripts = paths.length > 0 ? findTranscripts(...paths) : transcriptsOf(game);
  const { engine, opening } = createSession({ modules, seed: DEFAULT_SEED });
  if (opening.failure?.kind === "engine") throw opening.failure.error;
  const isIntended = intentionsOf(engine.modules);
  const rules = loadedRules(engine);
  const testimony = witness(modules, rules, transcripts);
  const all = examine(engine, { manuscript, rules }, (patient) => [
    ...coveredRules(patient, testimony),
    ...shadowedRules(patient, testimony),
    ...misspeltRules(patient, testimony),
    ...unknownIds(patient, testimony),
    ...outsideState(patient),
    ...grammarWithoutRules(patient),
    ...unreachableRooms(patient, testimony),
    ...unnameableThings(patient, testimony),
    ...unknownNouns(patient, thorough),
  ]).sort((left, right) => bySite({ site: left }, { site: right }));
  const findings = all.filter((finding) => !isIntended(finding));
  return { ok: findings.length === 0, findings, intended: all.filter(isIntended), transcripts };
}

function intentionsOf(modules: readonly LoadedModule[]): (finding: Finding) => boolean {
  const meant = modules.flatMap(({ name, definition }) =>
    Object.entries(definition.intended ?? {}).flatMap(([kind, subjects]) => {
      if (KINDS.some((known) => known === kind)) return [subjects].flat().map((subject) => `${kind} ${subject}`);
      const hint = didYouMean(kind, KINDS) || ` The kinds are: ${KINDS.join(", ")}.`;
      throw new UsageError(`Module "${name}" intends "${kind}", which is no kind of finding.${hint}`);
    }),
  );
  return ({ kind, subject }) => meant.includes(`${kind} ${subject}`);
}
