// The page's sections on grammar, rules and modules.

import { relative } from "node:path";
import type { ComponentChildren } from "preact";
import { counted } from "../../node/counted.ts";
import { ownFolder } from "../../node/folders.ts";
import { type Site, showSite } from "../../node/sites.ts";
import type { CataloguedRule } from "../common/catalogue.ts";
import type { GameIndex } from "./game-index.ts";
import { anchor, Section, tags } from "./markup.tsx";

const ownModules = ({ modules }: GameIndex): Set<string> =>
  new Set(modules.flatMap(({ name, isOwn }) => (isOwn ? name : [])));
const ownerClass = (isOwn: boolean): string => (isOwn ? "own" : "library");

function grouped(
  rules: readonly CataloguedRule[],
  keyOf: (rule: CataloguedRule) => string,
): [string, CataloguedRule[]][] {
  const groups = new Map(rules.map((rule): [string, CataloguedRule[]] => [keyOf(rule), []]));
  for (const rule of rules) groups.get(keyOf(rule))?.push(rule);
  return [...groups];
}

/** The game's own come first, and otherwise the order stands. */
const ownFirst = (entries: readonly { isOwn: boolean; markup: ComponentChildren }[]): ComponentChildren =>
  entries.toSorted((one, other) => Number(other.isOwn) - Number(one.isOwn)).map(({ markup }) => markup);

export function grammarSection(index: GameIndex): ComponentChildren {
  const own = ownModules(index);
  const functions = new Set(index.rules.flatMap((rule) => (rule.phase === "on" ? [] : rule.function)));
  const entries = index.grammar.map(({ action, lines }) => {
    const isOwn = lines.some(({ module }) => own.has(module));
    const name = functions.has(action) ? (
      <a href={`#${anchor("function", action)}`}>{action}</a>
    ) : (
      action || "Only a reply"
    );
    const items = lines.map(({ line, module, isConditional }) => (
      <li class={ownerClass(own.has(module))}>
        <code>{line.split(/(\[[^[\]]*\])/).map((piece, at) => (at % 2 ? <var>{piece}</var> : piece))}</code>
        {isConditional && tags(["sometimes"])}
        <small>{module}</small>
      </li>
    ));
    const markup = (
      <article class={`entry ${ownerClass(isOwn)}`}>
        <h3>{name}</h3>
        <ul class="lines">{items}</ul>
      </article>
    );
    return { isOwn, markup };
  });
  const lead = `What can be typed, by action, the game's own first. A slash separates choices, and a word in round brackets may be left out.`;
  return (
    <Section title="Grammar" lead={lead}>
      <div class="cards">{ownFirst(entries)}</div>
    </Section>
  );
}

function placeOf(site: Site): string {
  const folder = ownFolder("lib").find((one) => site.file.startsWith(one));
  return folder ? `rulewright/lib/${relative(folder, site.file)}:${site.line}` : showSite(site);
}

function row(
  { id, module, phase, guards, conditions, priority, site }: CataloguedRule,
  isOwn: boolean,
): ComponentChildren {
  const label = id.slice(module.length + 1).replace(/^.*?: /, "");
  const tests = [...(phase === "on" ? [] : [`(${guards.join(", ")})`]), ...conditions].join(" ");
  return (
    <tr class={ownerClass(isOwn)}>
      <td>
        <span class={`phase ${phase}`}>{phase}</span>
      </td>
      <td>
        {label}
        {priority !== 0 && tags([`priority ${priority}`])}
      </td>
      <td>
        <code>{tests}</code>
      </td>
      <td>
        {module}
        {site && <small>{placeOf(site)}</small>}
      </td>
    </tr>
  );
}

export function rulesSection(index: GameIndex): ComponentChildren {
  const own = ownModules(index);
  const entries = grouped(index.rules, (rule) => (rule.phase === "on" ? `on ${rule.function}` : rule.function)).map(
    ([name, rules]) => {
      const mine = rules.filter(({ module }) => own.has(module)).length;
      const arities = grouped(rules, ({ arity }) => counted(arity, "argument"));
      const bodies = arities.map(([arity, some]) => (
        <tbody>
          {arities.length > 1 && (
            <tr>
              <th colspan={4} scope="rowgroup">
                With {arity}
              </th>
            </tr>
          )}
          {some.map((rule) => row(rule, own.has(rule.module)))}
        </tbody>
      ));
      const tally = `${counted(rules.length, "rule")}${mine > 0 ? `, ${mine} the game's` : ""}`;
      const markup = (
        <article class={`entry ${ownerClass(mine > 0)}`} id={anchor("function", name)}>
          <h3>
            {name} <small>{tally}</small>
          </h3>
          <table>
            <thead>
              <tr>
                <th>Phase</th>
                <th>Rule</th>
                <th>Guards</th>
                <th>Module</th>
              </tr>
            </thead>
            {bodies}
          </table>
        </article>
      );
      return { isOwn: mine > 0, markup };
    },
  );
  const lead = (
    <>
      Each function's rules in the order that they are tried. <mark>The game's own</mark> are marked, and the functions
      that have any come first.
    </>
  );
  return (
    <Section title="Rules" lead={lead}>
      {ownFirst(entries)}
    </Section>
  );
}

export function modulesSection({ modules, rules }: GameIndex): ComponentChildren {
  const counts = new Map(grouped(rules, ({ module }) => module));
  const items = modules.map(({ name, isOwn }) => (
    <li class={`entry ${ownerClass(isOwn)}`}>
      {name} <small>{counted(counts.get(name)?.length ?? 0, "rule")}</small>
    </li>
  ));
  return (
    <Section title="Modules" lead="In load order. At the same priority, a later module's rules are tried first.">
      <ol>{items}</ol>
    </Section>
  );
}
