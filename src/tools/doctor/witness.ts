// What is seen by playing a game's transcripts.
import { PHASES } from "../../rules/dispatch.ts";
import type { Module } from "../../rules/module.ts";
import { holds, settle } from "../../rules/pattern.ts";
import { type Probe, probing } from "../../rules/probe.ts";
import type { Rule } from "../../rules/table.ts";
import { current } from "../../rules/transactor.ts";
import { Verdict } from "../../rules/verdict.ts";
import { Entity } from "../../world/entity.ts";
import type { LoadedRule } from "../catalogue.ts";
import type { Site } from "../sites.ts";
import { readScript } from "../transcripts/format.ts";
import { DEFAULT_SEED, playScript } from "../transcripts/play.ts";
import { pairOf, rivalsOf } from "./shadows.ts";

export interface Testimony {
  /** The ids of the rules that ran. */
  readonly ran: ReadonlySet<string | null>;
  /** The ids of the places that the player was in, and of the things that they could name. */
  readonly met: ReadonlySet<string>;
  /** By `pairOf` their ids, where one rule first kept another from running. */
  readonly shadowings: ReadonlyMap<string, Site>;
}

export function witness(modules: readonly Module[], rules: readonly LoadedRule[], files: readonly string[]): Testimony {
  const [ran, met, shadowings] = [new Set<string | null>(), new Set<string>(), new Map<string, Site>()];
  const byId = new Map<string | null, LoadedRule>(rules.map((rule) => [rule.entry.id, rule]));
  const compiled = new Map<string | null, Rule>();
  let now: Site = { file: "", line: 0 };

  const probe: Probe = (rule) => {
    const loaded = byId.get(rule.id) as LoadedRule;
    const rivals = rivalsOf(loaded, rules);
    compiled.set(rule.id, rule);
    return (...args) => {
      ran.add(rule.id);
      const result = rule.body(...args);
      if (loaded.entry.function === "scope" && Array.isArray(result)) {
        for (const thing of result) if (thing instanceof Entity) met.add(thing.id);
      }
      const isSilent = PHASES[rule.phase] === "check" ? result === true : !(result instanceof Verdict);
      if (rivals.length === 0 || !isSilent || current("A rule").runtime.frame?.wasHandedOnBy(rule)) return result;
      for (const rival of rivals.filter((one) => !shadowings.has(pairOf(loaded, one)))) {
        if (applies(compiled.get(rival.entry.id) as Rule, args)) shadowings.set(pairOf(loaded, rival), now);
      }
      return result;
    };
  };

  for (const file of files) {
    const script = readScript(file);
    now = { file, line: 1 };
    probing(probe, () =>
      playScript(modules, script, script.seed ?? DEFAULT_SEED, ({ line }) => {
        now = { file, line };
      }),
    );
  }
  return { ran, met, shadowings };
}

function applies({ conditions }: Rule, args: readonly unknown[]): boolean {
  return conditions.every(({ argument, pattern }) => {
    const test = settle(pattern, args[argument ?? 0]);
    return typeof test === "boolean" ? test : holds(argument === null ? test(...args) : test(args[argument]));
  });
}
