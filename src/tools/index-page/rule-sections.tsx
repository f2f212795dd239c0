// The page's sections on grammar, rules and modules.

import { relative } from "node:path";
import type { ComponentChildren } from "preact";
import { counted } from "../../node/counted.ts";
import { ownFolder } from "../../node/folders.ts";
import { type Site, showSite } from "../../node/sites.ts";
import { groupedBy } from "../../world/grouped-by.ts";
import type { CataloguedRule } from "../common/catalogue.ts";
import type { GameIndex } from "./game-index.ts";
import { anchor, Section, tags } from "./markup.tsx";

const ownModules = ({ modules }: GameIndex): Set<string> =>
  new Set(modules.flatMap(({ name, isOwn }) => (isOwn ? name : [])));
const ownerClass = (isOwn: boolean): string => (isOwn ? "own" : "library");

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

const labelOf = ({ id, module }: Pick<CataloguedRule, "id" | "module">): string =>
  id.slice(module.length + 1).replace(/^.*?: /, "");

/** The rules, with each run of like phase that `isStock` gathered into a list. */
function runsOf(
  rules: readonly CataloguedRule[],
  isStock: (rule: CataloguedRule) => boolean,
): (CataloguedRule | CataloguedRule[])[] {
  const runs: (CataloguedRule | CataloguedRule[])[] = [];
  for (const rule of rules) {
    const last = runs.at(-1);
    if (isStock(rule) && Array.isArray(last) && last[0]?.phase === rule.phase) last.push(rule);
    else runs.push(isStock(rule) ? [rule] : rule);
  }
  return runs;
}

/** The library's rules for every action share a row, since each action repeats them. */
const stockRow = (rules: readonly CataloguedRule[]): ComponentChildren => (
  <tr class="library general">
    <td class={`phase ${rules[0]?.phase}`}>{rules[0]?.phase}</td>
    <td colspan={3}>For every action: {rules.map(labelOf).join("; ")}</td>
  </tr>
);

function row(
  { id, module, phase, guards, conditions, priority, site }: CataloguedRule,
  isOwn: boolean,
  isGeneral: boolean,
): ComponentChildren {
  const tests = [...(phase === "on" ? [] : [`(${guards.join(", ")})`]), ...conditions].join(" ");
  return (
    <tr class={`${ownerClass(isOwn)}${isGeneral ? " general" : ""}`}>
      <td>
        <span class={`phase ${phase}`}>{phase}</span>
      </td>
      <td>
        {labelOf({ id, module })}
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

/** It stands, among the rules on `act`, for all of an action's own. */
const HANDING_ON = "acting/act: by the verb's own rules";

type RuleGroup = [heading: string, rules: readonly CataloguedRule[]];

/** An action's own rules, between those on `act` that run before and after them. */
function groupsOf(rules: readonly CataloguedRule[], onAct: readonly CataloguedRule[]): RuleGroup[] {
  const arities = groupedBy(rules, ({ arity }) => counted(arity, "argument"));
  const handingOn = onAct.findIndex(({ id }) => id === HANDING_ON);
  const groups: RuleGroup[] = [
    ["First, on act", handingOn < 0 ? onAct.filter(({ phase }) => phase !== "after") : onAct.slice(0, handingOn)],
    ...Array.from(arities, ([arity, some]): RuleGroup => [`With ${arity}`, some]),
    ["Last, on act", onAct.filter(({ phase }) => phase === "after")],
  ];
  return groups.filter(([, some]) => some.length > 0);
}

export function rulesSection(index: GameIndex): ComponentChildren {
  const own = ownModules(index);
  const actions = new Map(
    index.grammar.filter(({ actRules }) => actRules.length > 0).map(({ action, actRules }) => [action, actRules]),
  );
  const functions = groupedBy(index.rules, (rule) => (rule.phase === "on" ? `on ${rule.function}` : rule.function));
  const onAct = functions.get("act") ?? [];
  const forEveryAction = new Set(onAct.filter(({ id }) => [...actions.values()].every((ids) => ids.includes(id))));
  const entries = [...new Set([...functions.keys(), ...actions.keys()])].map((name) => {
    const groups = groupsOf(
      functions.get(name) ?? [],
      onAct.filter(({ id }) => actions.get(name)?.includes(id)),
    );
    const isGeneral = (rule: CataloguedRule): boolean => name !== "act" && forEveryAction.has(rule);
    const rules = groups.flatMap(([, some]) => some);
    const mine = rules.filter(({ module }) => own.has(module));
    const isOwn = !mine.every(isGeneral);
    const bodies = groups.map(([heading, some]) => (
      <tbody>
        {groups.length > 1 && (
          <tr class="general">
            <th colspan={4} scope="rowgroup">
              {heading}
            </th>
          </tr>
        )}
        {runsOf(some, (rule) => isGeneral(rule) && !own.has(rule.module)).map((run) =>
          Array.isArray(run) ? stockRow(run) : row(run, own.has(run.module), isGeneral(run)),
        )}
      </tbody>
    ));
    const tally = `${counted(rules.length, "rule")}${mine.length > 0 ? `, ${mine.length} the game's` : ""}`;
    const markup = (
      <article class={`entry ${ownerClass(isOwn)}`} id={anchor("function", name)}>
        <h3>
          {name} <small>{tally}</small>
        </h3>
        <table>
          <thead>
            <tr class="general">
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
    return { isOwn, markup };
  });
  const lead = (
    <>
      Each function's rules in the order that they are tried. An action also has those on <code>act</code> that can
      catch it. <mark>The game's own</mark> are marked, and the functions that have any come first.
    </>
  );
  return (
    <Section title="Rules" lead={lead}>
      <div>{ownFirst(entries)}</div>
    </Section>
  );
}

export function modulesSection({ modules, rules }: GameIndex): ComponentChildren {
  const counts = groupedBy(rules, ({ module }) => module);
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
