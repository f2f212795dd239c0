// Finds the rules that can never run, and the names in rules and options that name nothing.

import { grammar } from "../parser/grammar.ts";
import { arityOf, type CompiledLine, isThingSlot } from "../parser/grammar-lines.ts";
import { kernel } from "../rules/ambient.ts";
import { inBoth, kindsOf } from "../rules/dead-guards.ts";
import { casesOf } from "../rules/derived.ts";
import { Blend, isHandle, namesUsedBy, whensIn } from "../rules/guards.ts";
import type { Form, Param } from "../rules/hooks.ts";
import type { LoadedModule } from "../rules/module.ts";
import { moduleThatReads } from "../rules/module-options.ts";
import type { Pattern } from "../rules/pattern.ts";
import { areStrangers, preferences } from "../rules/rivals.ts";
import { functionName, type NamedRule } from "../rules/rule-order.ts";
import type { Rulebook } from "../rules/rulebook.ts";
import { beforehandOf } from "../rules/short-rules.ts";
import { checkName, noteSlip, type SlipSite } from "../rules/slips.ts";
import type { Rule } from "../rules/table.ts";
import { memoize } from "../text/memoize.ts";
import { proofreadTemplate } from "../text/proofread.ts";
import { rewordingsIn, stockResponses, templatesIn } from "../text/prose.ts";
import { flatMap } from "../world/flat-map.ts";
import type { Kind } from "../world/shape.ts";
import { didYouMean } from "../world/suggest.ts";
import { commands } from "./command-grammar.ts";

/** Options in which each key must be one module's alone. */
const CLAIMS = ["scenes", "tokens", "options", "cheats"] as const;

export function proofreadModules(): void {
  const { book } = kernel("proofread");
  const reader = new RuleReader(book);
  for (const [named, rule] of book.rules) reader.read(named, rule);
  for (const module of book.modules) proofreadOptions(module, book);
  for (const option of CLAIMS) refuseSharedKeys(option, book.modules);
  for (const key of preferences().keys()) {
    const claimable = [...grammar().byFirstWord.keys(), ...stockResponses().keys()];
    const problem = `names "${key}", which is no verb's word and no response.${didYouMean(key, claimable)}`;
    if (!claimable.includes(key)) noteSlip("unknown-name", key, problem, { about: "The game's prefer" });
  }
}

/** A library may have rules for another that is not loaded, but the game itself has no reason to. */
const isGames = (module: LoadedModule, { modules }: Rulebook): boolean =>
  module.definition.story !== undefined || module === modules.at(-1);

const showForm = (form: Form): string => `(${form.map(({ name }) => name).join(", ")})`;

class RuleReader {
  private readonly byLowerCase: ReadonlyMap<string, string>;
  private readonly kindsFor = memoize((kind): readonly Kind[] =>
    kindsOf(this.book.vocabulary.compile(this.book.signatures.kind(kind).guard, { place: `The kind "${kind}"` })),
  );

  constructor(private readonly book: Rulebook) {
    this.byLowerCase = new Map(Array.from(book.signatures.names, (name) => [name.toLowerCase(), name]));
  }

  read({ id, module, definition }: NamedRule, { patterns }: Rule): void {
    const { record, guards, when, phase } = definition;
    const isSure = record?.isNamed || isGames(module, this.book);
    const site = { about: `The rule "${id}"`, declaration: definition, isSure };
    const name = functionName(definition).replace(beforehandOf(""), "");
    if (name !== functionName(definition)) this.checkBeforehand(id, name, site);
    const forms =
      phase === "on" || commands().has(name) ? [] : this.formsFor(id, name, patterns, site, record?.isNamed);
    guards.forEach((guard, at) => {
      const kind = forms[0]?.[at]?.kind;
      checkNamesIn(guard, forms.every((form) => form[at]?.kind === kind) ? kind : undefined, site);
    });
    for (const test of whensIn(when)) checkNamesIn(test, undefined, site);
    if (record?.wording === undefined) return;
    const { template, sure, maybe } = record.wording;
    proofreadTemplate(template, { slots: sure, optionalSlots: maybe, module, ...site, isSure: true });
  }

  /** Only what goes through `act` has a beforehand. An undeclared function may be an action with no grammar. */
  private checkBeforehand(id: string, name: string, site: SlipSite): void {
    const signatures = this.book.signatures.all(name);
    const isHook = name !== "act" && signatures.length > 0 && !signatures.some(({ isVerb }) => isVerb);
    const what = isHook && !commands().has(name) ? "a hook" : grammar().outOfWorld.has(name) && "out of world";
    if (!what) return;
    const problem = `can never run: @beforehand is for actions in the world, and "${name}" is ${what}. Write @before.`;
    noteSlip("uncalled-rule", id, problem, { ...site, isSure: true });
  }

  /** The forms that the rule might run for. If its function is declared and there are none, it says why. */
  private formsFor(id: string, name: string, patterns: readonly Pattern[], site: SlipSite, isNamed = false): Form[] {
    const signatures = this.book.signatures.all(name);
    const dead = (why: string, isSure = true): Form[] => {
      noteSlip("uncalled-rule", id, `can never run: ${why}`, { ...site, isSure });
      return [];
    };
    const kinds = patterns.map(kindsOf);
    const impossible = patterns.find((_, at) => kinds[at]?.length === 0);
    // Guards may be made from a list that happens to be empty.
    if (impossible?.op === "all")
      return dead(`nothing meets all of ${impossible.label}. For a choice, write any(...).`);
    if (signatures.length === 0) {
      const meant = this.byLowerCase.get(name.toLowerCase());
      return meant ? dead(`nothing is called "${name}". Did you mean "${meant}"?`) : [];
    }
    // A game may do one of its verbs with other nouns than the grammar's, or have a timer of the same name.
    const isSure = !signatures.some(({ isVerb }) => isVerb) || isNamed;
    const all = flatMap(signatures, ({ forms }) => forms);
    const forms = all.filter(({ length }) => length === patterns.length);
    if (forms.length === 0) {
      const takes = [...new Set(all.map(showForm))].join(" or ");
      const count = `${patterns.length} guard${patterns.length === 1 ? "" : "s"}`;
      return dead(`it has ${count}, but "${name}" takes ${takes}. Name its guards, or write ({}) for none.`, isSure);
    }
    const misfit = (form: Form): number =>
      form.findIndex((param, at) => !this.canMatch(kinds[at] as readonly Kind[], param));
    const fitting = forms.filter((form) => misfit(form) < 0);
    if (fitting.length > 0 || impossible) return fitting;
    const at = misfit(forms[0] as Form);
    const { name: param, kind } = (forms[0] as Form)[at] as Param;
    return dead(`its guard ${patterns[at]?.label} is on "${param}", whose kind is ${kind}.`, isSure);
  }

  private canMatch(kinds: readonly Kind[], { kind }: Param): boolean {
    return inBoth(kinds, this.kindsFor(kind)).length > 0 || (kind.endsWith("?") && kinds.includes("undefined"));
  }
}

function checkNamesIn(guard: unknown, kind: string | undefined, site: SlipSite): void {
  if (isHandle(guard)) checkName("entity", guard, site);
  else if (typeof guard === "function") {
    const used = namesUsedBy(guard);
    for (const name of used?.names ?? []) checkName(used?.kind as string, name, site);
  } else if (guard instanceof Blend) {
    const { operator, operands } = guard;
    const [first] = operands;
    if (typeof first === "string" && operator === "is") checkName("entity", first, site);
    else if (operator !== "equals")
      for (const one of operands) checkNamesIn(one, operator === "item" ? undefined : kind, site);
    else if (typeof first === "string" && kind !== undefined && !kind.startsWith("entity"))
      checkName(kind, first, site);
  }
}

function proofreadOptions(module: LoadedModule, book: Rulebook): void {
  const { name, definition } = module;
  const { story, predicates = {}, mistakes = [], responses = [], verbs = {} } = definition;
  const isSure = isGames(module, book);
  const about = (what: string): string => `The ${what} of module "${name}"`;
  const siteFor = (what: string): SlipSite => ({ about: about(what), isSure });
  for (const option of isSure ? Object.keys(definition) : []) {
    const reader = moduleThatReads(option);
    const problem = "does nothing, since the library that reads it is not loaded. Add that to requires.";
    if (reader && !book.modules.some((one) => one.name === reader))
      noteSlip("unknown-name", option, problem, siteFor(`option "${option}"`));
  }
  for (const option of ["outOfWorld", "counted"] as const)
    for (const verb of definition[option] ?? []) checkName("verb", verb, siteFor(option));
  for (const [key, guard] of Object.entries(predicates)) checkNamesIn(guard, undefined, siteFor(`predicate "${key}"`));
  for (const { when } of definition.disable ?? []) checkNamesIn(when, undefined, siteFor("disable"));
  for (const [key, scene] of Object.entries(definition.scenes ?? {}))
    for (const test of Object.values(scene)) checkNamesIn(test, undefined, siteFor(`scene "${key}"`));
  proofreadTemplate(story?.intro ?? "", { ...siteFor("intro"), slots: [] });
  for (const { line, reply } of mistakes)
    if (typeof reply === "string")
      proofreadTemplate(reply, { ...siteFor(`mistake "${line}"`), slots: ["thing", "other"] });
  for (const [id, template] of [...flatMap(responses, (group) => [...templatesIn(group)]), ...rewordingsIn(definition)])
    proofreadTemplate(template, { about: about(`response "${id}"`), isSure, module });
  for (const [key, verb] of Object.entries(verbs)) {
    const templates = [verb.reply, verb.refusal, verb.doing].filter((template) => template !== undefined);
    if (templates.length === 0) continue;
    const forms = flatMap(book.signatures.all(key), (signature) => signature.forms);
    const names = flatMap(forms, (form) => form.map((param) => param.name));
    const own = definition.hooks?.[key]?.forms ?? [];
    const short = shortLineOf(key, own, module, book);
    const given = own.map((form) => (short ? form.slice(0, arityOf(short)) : form));
    const slots = names.filter((one) => given.every((form) => form.some((param) => param.name === one)));
    const remedy =
      short &&
      `have the parser ask for it. The line "${short.line}" of module "${short.module}" gives none, so add retire: { actions: ["${key}"] }`;
    const site = {
      about: about(`verb "${key}"`),
      isSure,
      declaration: verb,
      slots,
      optionalSlots: names,
      remedy,
      module,
    };
    for (const template of templates) proofreadTemplate(template, site);
  }
  for (const { line, elements } of grammar().byModule.get(name) ?? []) {
    for (const { range } of elements.filter(isThingSlot)) {
      if (range === undefined) continue;
      const ranges = casesOf("range", 2).flatMap(({ values }) => values ?? [null]);
      if (ranges.includes(range) || ranges.includes(null)) continue;
      const problem = `names the range "${range}", which no rule gives.${didYouMean(range, ranges.map(String))}`;
      noteSlip("unknown-name", range, problem, siteFor(`grammar line "${line}"`));
    }
  }
}

/** A line that a verb keeps from an earlier module, which has fewer nouns than any of its own and gets its stock reply. */
function shortLineOf(
  verb: string,
  own: readonly Form[],
  module: LoadedModule,
  book: Rulebook,
): CompiledLine | undefined {
  const { byVerb, byFirstWord, spares, unanchored } = grammar();
  const lines = byVerb.get(verb) ?? [];
  const firstOwn = lines.findIndex((line) => line.module === module.name);
  const isRetired = (line: CompiledLine): boolean =>
    ![...byFirstWord.values(), ...spares.values(), unanchored].some((kept) => kept.includes(line));
  const isAnswered = (line: CompiledLine): boolean =>
    book.rules.some(
      ([{ module: owner, definition }, , table]) =>
        table === book.table(verb, arityOf(line)) &&
        ["given", "instead"].includes(definition.phase) &&
        definition.name !== `${verb}: stock` &&
        book.modules.indexOf(owner) >= book.modules.indexOf(module),
    );
  return lines
    .filter((line, at) => at < firstOwn && own.every(({ length }) => length > arityOf(line)))
    .sort((one, other) => arityOf(one) - arityOf(other))
    .find((line) => !isRetired(line) && !isAnswered(line));
}

function refuseSharedKeys(option: (typeof CLAIMS)[number], modules: readonly LoadedModule[]): void {
  const claims = new Map<string, readonly [LoadedModule, unknown]>();
  for (const module of modules) {
    for (const [key, value] of Object.entries(module.definition[option] ?? {})) {
      const [rival, theirs] = claims.get(key) ?? [];
      if (rival && theirs !== value && areStrangers(rival, module)) {
        const about = `The unrelated modules "${rival.name}" and "${module.name}"`;
        noteSlip("unknown-name", key, `both have "${key}" among their ${option}. Rename one.`, { about });
      }
      claims.set(key, [module, value]);
    }
  }
}
