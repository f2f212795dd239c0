import { UsageError } from "../../node/faults.ts";
import { loadGameWithSites } from "../../node/load.ts";
import { bySite } from "../../node/sites.ts";
import type { LoadError } from "../../rules/errors.ts";
import type { LoadedModule } from "../../rules/module.ts";
import { stillWorking } from "../../rules/stopping.ts";
import { createSession } from "../../session.ts";
import { FINDING_KINDS } from "../../story/doctor-hooks.ts";
import { didYouMean } from "../../world/suggest.ts";
import { loadedRules } from "../common/catalogue.ts";
import { DEFAULT_SEED } from "../common/seed.ts";
import { transcriptsOf } from "../transcripts/find.ts";
import { conditionsWithNoAnswer, guardsAsTests } from "./constant-conditions.ts";
import { type DoctorContext, withContext } from "./context.ts";
import { coveredRules } from "./covered-rules.ts";
import type { Diagnosis, DoctorOptions, Finding } from "./finding.ts";
import { GameSource } from "./game-source.ts";
import { getsAsTests } from "./get-as-test.ts";
import { grammarWithoutRules } from "./grammar-without-rules.ts";
import { libraryFindings } from "./library-findings.ts";
import { droppedVerdicts, plainTemplates, returnedTexts } from "./lost-results.ts";
import { missingAlt } from "./missing-alt.ts";
import { outsideState } from "./outside-state.ts";
import { type PlayCoverage, playCoverage } from "./play-coverage.ts";
import { shadowedRules } from "./shadowed-rules.ts";
import { unknownNouns } from "./unknown-nouns.ts";
import { unlisted, unloadedLibraries } from "./unlisted.ts";
import { unnameableThings, unreachableRooms } from "./unreachable.ts";
import { uncalledRules, wrongNames } from "./wrong-names.ts";

export async function runDoctor(game: string, { paths, thorough = false }: DoctorOptions): Promise<Diagnosis> {
  const modules = await loadGameWithSites(game);
  const source = await GameSource.read(game);
  const transcripts = transcriptsOf(game, paths);
  let isPlayable = true;
  // What would stop the game from loading is reported with the rest.
  const onSlips = (sure: readonly LoadError[]): void => {
    isPlayable = sure.length === 0;
  };
  const { engine, opening } = createSession({ modules, seed: DEFAULT_SEED, onSlips });
  if (opening.failure?.kind === "engine" && isPlayable) throw opening.failure.error;
  const isIntended = intentionsOf(engine.modules);
  const rules = loadedRules(engine);
  const coverage = playCoverage(modules, rules, isPlayable ? transcripts : []);
  const checks: readonly ((context: DoctorContext, coverage: PlayCoverage) => readonly Finding[])[] = [
    coveredRules,
    ({ entities }) =>
      shadowedRules(rules, entities, coverage.shadowings).filter(
        (one) => one.kind === "shadowed-rule" || source.owns(one),
      ),
    wrongNames,
    uncalledRules,
    droppedVerdicts,
    returnedTexts,
    getsAsTests,
    guardsAsTests,
    conditionsWithNoAnswer,
    plainTemplates,
    outsideState,
    unlisted,
    unloadedLibraries,
    grammarWithoutRules,
    unreachableRooms,
    unnameableThings,
    libraryFindings,
    missingAlt,
    (context) => unknownNouns(context, thorough),
  ];
  const found = withContext(engine, { source, rules }, (context) =>
    checks.flatMap((check) => {
      stillWorking();
      return check(context, coverage);
    }),
  ).concat(coverage.failures);
  // A rule with several records is still one rule.
  const distinct = new Map(found.map((one) => [`${one.kind} ${one.subject} ${one.file}:${one.line}`, one]));
  const all = [...distinct.values()].sort((left, right) => bySite({ site: left }, { site: right }));
  const findings = all.filter((finding) => !isIntended(finding));
  return {
    ok: findings.length === 0,
    findings,
    intended: all.filter(isIntended),
    transcripts: isPlayable ? transcripts : [],
  };
}

function intentionsOf(modules: readonly LoadedModule[]): (finding: Finding) => boolean {
  const kinds = Object.keys(FINDING_KINDS);
  const meant = modules.flatMap(({ name, definition }) =>
    Object.entries(definition.intended ?? {}).flatMap(([kind, subjects]) => {
      if (kinds.includes(kind)) return [subjects].flat().map((subject) => `${kind} ${subject}`);
      const hint = didYouMean(kind, kinds) || ` The kinds are: ${kinds.join(", ")}.`;
      throw new UsageError(`Module "${name}" intends "${kind}", which is no kind of finding.${hint}`);
    }),
  );
  return ({ kind, subject }) => meant.includes(`${kind} ${subject}`);
}
