// Plays a game's transcripts, and records which rules ran and which things the player met.

import { basename } from "node:path";
import { UsageError } from "../../node/faults.ts";
import type { Site } from "../../node/sites.ts";
import { actingAs, call, kernel } from "../../rules/ambient.ts";
import { PHASES } from "../../rules/dispatch.ts";
import type { Module } from "../../rules/module.ts";
import { holds, settle } from "../../rules/pattern.ts";
import { type Probe, probing } from "../../rules/probe.ts";
import type { Rule } from "../../rules/table.ts";
import { Verdict } from "../../rules/verdict.ts";
import { thePlayer } from "../../story/story-info.ts";
import type { Entity } from "../../world/entity.ts";
import type { LoadedRule } from "../common/catalogue.ts";
import { holdersOf } from "../common/queries.ts";
import { DEFAULT_SEED } from "../common/seed.ts";
import { readScript } from "../transcripts/format.ts";
import { playScript } from "../transcripts/play.ts";
import type { Finding } from "./finding.ts";
import { byRank, pairOf, silenceableBy } from "./rule-pairs.ts";

export interface PlayCoverage {
  /** The ids of the rules that ran. */
  readonly ran: ReadonlySet<string | null>;
  /** The ids of the places that the player was in, and of the things that they could name. */
  readonly seenIds: ReadonlySet<string>;
  /** By `pairOf` their ids, where one rule first kept another from running. */
  readonly shadowings: ReadonlyMap<string, Site>;
  /** For each transcript that cannot be played, or in which a rule threw, the first fault. */
  readonly failures: readonly Finding[];
}

export function playCoverage(
  modules: readonly Module[],
  rules: readonly LoadedRule[],
  files: readonly string[],
): PlayCoverage {
  const [ran, seenIds, shadowings] = [new Set<string | null>(), new Set<string>(), new Map<string, Site>()];
  const ranked = byRank(rules);
  const compiled: Rule[] = [];
  const unplaced = new Set<string>();

  const probe: Probe = (rule) => {
    const loaded = ranked[rule.rank] as LoadedRule;
    let rivals: LoadedRule[] | undefined;
    compiled[rule.rank] = rule;
    return (...args) => {
      ran.add(rule.id);
      const result = rule.body(...args);
      const isSilent = PHASES[rule.phase] === "check" ? result === true : !(result instanceof Verdict);
      if (!isSilent || kernel("A rule").dispatch?.wasHandedOnBy(rule)) return result;
      rivals ??= silenceableBy(loaded, ranked);
      for (const rival of rivals.filter((one) => !shadowings.has(pairOf(loaded, one)))) {
        if (applies(compiled[rival.compiled.rank] as Rule, args)) unplaced.add(pairOf(loaded, rival));
      }
      return result;
    };
  };

  function play(file: string): Pick<Finding, "line" | "message" | "remedy"> | undefined {
    const script = readScript(file);
    const played = probing(probe, () =>
      playScript(modules, script, script.seed ?? DEFAULT_SEED, ({ line }, { engine }) => {
        for (const { id } of engine.transact(nearbyEntities)) seenIds.add(id);
        for (const pair of unplaced) shadowings.set(pair, { file, line });
        unplaced.clear();
      }),
    );
    const { line = 1, command, failure } = played.find((one) => one.failure) ?? {};
    if (failure === undefined) return undefined;
    const message = `A rule throws ${command ? `at "${command}"` : "as play begins"}.\n  ${failure.replaceAll("\n", "\n  ")}`;
    return { line, message, remedy: "Mend the rule that is named there." };
  }

  const failures = files.flatMap((file): Finding[] => {
    const about = { kind: "failing-transcript", subject: basename(file), file } as const;
    try {
      const failure = play(file);
      return failure ? [{ ...about, ...failure }] : [];
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      return [{ ...about, line: 1, message: error.message, remedy: "Mend the transcript, or record it again." }];
    }
  });
  return { ran, seenIds, shadowings, failures };
}

/** What the player can name, and all that they are inside. */
function nearbyEntities(): Entity[] {
  const player = thePlayer();
  return [player, ...holdersOf(player), ...(actingAs(player, () => call("scope", player)) ?? [])];
}

function applies({ conditions }: Rule, args: readonly unknown[]): boolean {
  return conditions.every(({ argument, pattern }) => {
    const test = settle(pattern, args[argument ?? 0]);
    return typeof test === "boolean" ? test : holds(argument === null ? test(...args) : test(args[argument]));
  });
}
