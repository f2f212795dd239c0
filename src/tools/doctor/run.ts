import { UsageError } from "../../node/faults.ts";
import { loadGameWithSites } from "../../node/load.ts";
import { bySite } from "../../node/sites.ts";
import type { LoadedModule } from "../../rules/module.ts";
import { createSession } from "../../session.ts";
import { didYouMean } from "../../world/suggest.ts";
import { loadedRules } from "../common/catalogue.ts";
import { DEFAULT_SEED } from "../common/seed.ts";
import { findTranscripts, transcriptsOf } from "../transcripts/find.ts";
import { withContext } from "./context.ts";
import { coveredRules } from "./covered-rules.ts";
import { type Diagnosis, type DoctorOptions, type Finding, KINDS } from "./finding.ts";
import { GameSource } from "./game-source.ts";
import { grammarWithoutRules } from "./grammar-without-rules.ts";
import { misspeltRules, unknownIds } from "./misspelt-names.ts";
import { outsideState } from "./outside-state.ts";
import { playCoverage } from "./play-coverage.ts";
import { shadowedRules } from "./shadowed-rules.ts";
import { unknownNouns } from "./unknown-nouns.ts";
import { unnameableThings, unreachableRooms } from "./unreachable.ts";

export async function runDoctor(game: string, { paths = [], thorough = false }: DoctorOptions): Promise<Diagnosis> {
  const modules = await loadGameWithSites(game);
  const source = await GameSource.read(game);
  const transcripts = paths.length > 0 ? findTranscripts(...paths) : transcriptsOf(game);
  const { engine, opening } = createSession({ modules, seed: DEFAULT_SEED });
  if (opening.failure?.kind === "engine") throw opening.failure.error;
  const isIntended = intentionsOf(engine.modules);
  const rules = loadedRules(engine);
  const coverage = playCoverage(modules, rules, transcripts);
  const all = withContext(engine, { source, rules }, (context) => [
    ...coveredRules(context, coverage),
    ...shadowedRules(context, coverage),
    ...misspeltRules(context, coverage),
    ...unknownIds(context, coverage),
    ...outsideState(context),
    ...grammarWithoutRules(context),
    ...unreachableRooms(context, coverage),
    ...unnameableThings(context, coverage),
    ...unknownNouns(context, thorough),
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
