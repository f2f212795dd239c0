import { sep } from "node:path";
import { ownFolder } from "../../node/folders.ts";
import { showSite } from "../../node/sites.ts";
import type { RuleEngine } from "../../rules/engine.ts";
import { type CataloguedRule, catalogue } from "../common/catalogue.ts";

const LIBRARIES = [...ownFolder("lib"), `${sep}node_modules${sep}`];
const BUNDLED_GAMES = ownFolder("game");

export interface KnownRule extends CataloguedRule {
  /** It is the game's, and not a library's. */
  readonly isOwn: boolean;
}

export type RuleIndex = ReadonlyMap<string, KnownRule>;

/** By id, in running order. */
export function indexRules(engine: RuleEngine): RuleIndex {
  const isOwnFile = (file: string): boolean =>
    BUNDLED_GAMES.some((folder) => file.startsWith(folder)) || !LIBRARIES.some((folder) => file.includes(folder));
  const rules = catalogue(engine);
  // By module, since a library's helper may have written the rule for the game.
  const own = new Set(rules.flatMap(({ site, module }) => (site && isOwnFile(site.file) ? [module] : [])));
  own.add(engine.modules.at(-1)?.name ?? "");
  return new Map(rules.map((rule) => [rule.id, { ...rule, isOwn: own.has(rule.module) }]));
}

/** A library's file is named from its own folder, since the way there can be longer than a line. */
export function showRule({ id, module, phase, site, isOwn }: KnownRule): string {
  const file = site && showSite(site);
  const place = (isOwn ? file : file?.replace(/^\.\.[\\/].*[\\/](?=lib[\\/])/, "rulewright/")) ?? `module ${module}`;
  return `${phase} "${id.slice(module.length + 1)}" (${place})`;
}
