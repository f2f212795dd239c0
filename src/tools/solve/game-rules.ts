// Separates the game's own rules from trusted library rules, and finds those that may apply to an action.
import type { Form } from "../../agents/action-forms.ts";
import { type Vouched, vouchedIn } from "../../agents/exact/vouched.ts";
import type { Engine } from "../../commands/engine.ts";
import type { Action } from "../../parser/command.ts";
import { examplesOf } from "../../parser/topics.ts";
import { PHASES } from "../../rules/dispatch.ts";
import type { ModuleDefinition } from "../../rules/module.ts";
import { originalOf } from "../../rules/origins.ts";
import { atoms, needsNamedValue, type Pattern, settle } from "../../rules/pattern.ts";
import { functionName } from "../../rules/rule-order.ts";
import { beforehandOf } from "../../rules/short-rules.ts";
import type { Rule } from "../../rules/table.ts";
import { Story } from "../../story/turn-sequence.ts";
import { getOrCreate } from "../../world/get-or-create.ts";
import { codeOf, isCode } from "../common/rule-source.ts";

/** The functions that every action goes through, with the place of the verb among their arguments. */
const VERB_POSITIONS = { act: 1, attempted: 1, timeTaken: 1, order: 2, obeys: 2 };
/** The parser's hooks that are given a line as it was typed. */
const LINE_READERS = { rewrite: 2, reread: 2, errorKind: 3, parserError: 4 };

/** Whether a rule's guards might hold of these, its first arguments. */
const mayTake = ({ patterns }: Rule, args: readonly unknown[]): boolean =>
  args.every((arg, at) => settle(patterns[at] as Pattern, arg) !== false);

export class GameRules {
  readonly rules: readonly Rule[];
  /** Of the game's own modules. */
  readonly definitions: readonly ModuleDefinition[];
  /** Whether the game redefines a predicate that library rules use, so that they run the game's code. */
  readonly rebindsNames: boolean;
  /** The names of the kinds of slot that the game has made. */
  readonly tokens: ReadonlySet<string>;
  /** What the trusted libraries speak for. */
  readonly vouched: Vouched;
  /** The ids of the rules that are nothing but words. */
  readonly onlyWords: ReadonlySet<string | null>;
  private readonly trustedModules = new Set<string>();
  /** The longest first, since one may begin with another and a slash. */
  private readonly names: readonly string[];
  private readonly byTable = new Map<string, Rule[]>();
  private readonly moduleByRule = new Map<string | null, string>();

  constructor(
    private readonly engine: Engine,
    isGamesCode: (body: object) => boolean,
  ) {
    for (const module of engine.modules.filter(({ definition }) => definition.solving)) {
      for (const { name, definition } of [module, ...module.required]) {
        if (this.trustedModules.has(name)) continue;
        // A module's `solving` promises cannot be checked, so only Rulewright's own libraries are trusted.
        const functions = (definition.rules ?? []).flatMap(({ body, guards, when = [] }) =>
          [originalOf(body), ...guards, when].flat(),
        );
        const isGames = (one: unknown): boolean => typeof one === "function" && isGamesCode(one);
        if (definition.story === undefined && !functions.some(isGames)) this.trustedModules.add(name);
      }
    }
    this.names = engine.modules.map(({ name }) => name).sort((one, other) => other.length - one.length);
    const [libraries, own] = [true, false].map((isVouched) =>
      engine.modules
        .filter(({ name }) => this.trustedModules.has(name) === isVouched)
        .map(({ definition }) => definition),
    ) as [ModuleDefinition[], ModuleDefinition[]];
    this.definitions = own;
    const taken = libraries.flatMap(({ predicates = {}, components = [] }) => [
      ...Object.keys(predicates),
      ...components.map(({ name }) => name),
    ]);
    this.rebindsNames = own.some(({ predicates = {} }) => taken.some((name) => Object.hasOwn(predicates, name)));
    this.tokens = new Set(own.flatMap(({ tokens = {} }) => Object.keys(tokens)));
    const { book } = engine.kernel;
    this.rules = this.ownIn(book.allTables());
    this.vouched = { ...vouchedIn(book), rules: new Set(book.rules.flatMap(([{ id }]) => (this.isOwn(id) ? [] : id))) };
    this.onlyWords = new Set(book.rules.flatMap(([{ id, definition }]) => (isCode(definition) ? [] : id)));
  }

  /** The turn sequence is not trusted, since it runs the game's own conditions for scenes. */
  isTrusted(ruleId: string | null): boolean {
    return this.moduleOf(ruleId) !== Story.name && !this.isOwn(ruleId);
  }

  isOwn(ruleId: string | null): boolean {
    const module = this.moduleOf(ruleId);
    return module !== Story.name && !this.trustedModules.has(module);
  }

  /** The game's rules that read the raw line. No search can try every line. */
  get lineReaders(): Rule[] {
    const { book } = this.engine.kernel;
    return this.ownIn(Object.entries(LINE_READERS).map(([name, arity]) => book.table(name, arity)));
  }

  /** Whether one of the game's rules might be judged on these arguments, and look at the text that is at `at`. */
  mayRead(name: string, args: readonly unknown[], at: number): boolean {
    return this.ownIn([this.engine.kernel.book.table(name, args.length)]).some(
      (rule) => this.readsText(rule, at) && mayTake(rule, args),
    );
  }

  /** The game's rules for a verb that might look at the text that follows these arguments. */
  readersOfText({ verb, fields }: Form, earlier: readonly unknown[]): Rule[] {
    return this.ownFor(verb, fields.length + 1).filter(
      (rule) => this.readsText(rule, earlier.length) && mayTake(rule, earlier),
    );
  }

  /** Whether the game has a rule for this verb, or else `inGeneral` one for all actions that names it. */
  singlesOut({ verb, fields }: Form, inGeneral: boolean): boolean {
    const isNamed = (): boolean => this.generalRules(() => true).some((rule) => this.namesVerb(rule, verb));
    return this.ownFor(verb, fields.length + 1).length > 0 || (inGeneral && isNamed());
  }

  hasCodeFor(hook: string): boolean {
    const { rules } = this.engine.kernel.book;
    return rules.some(
      ([{ id, definition }]) => functionName(definition) === hook && this.isOwn(id) && isCode(definition),
    );
  }

  namesVerb({ patterns }: Rule, verb: string): boolean {
    return patterns.flatMap(atoms).some((atom) => atom.op === "equals" && atom.value === verb);
  }

  /** Whether the game has a rule for actions in general that might take this verb. */
  hasGeneralRule(verb: string): boolean {
    return this.generalRules((pattern) => settle(pattern, verb) !== false).length > 0;
  }

  /** Whether some code of the game's is for this action's verb, and might take its nouns. */
  mayAnswer({ actor, verb, nouns }: Action): boolean {
    const args = [actor, ...nouns];
    return this.ownFor(verb, args.length).some((rule) => !this.onlyWords.has(rule.id) && mayTake(rule, args));
  }

  /** Whether the game carries out this very action, where others with the same effect may only be turned into it. */
  provides({ actor, verb, nouns }: Action): boolean {
    const args = [actor, ...nouns];
    return this.ownFor(verb, args.length).some(
      (rule) => PHASES[rule.phase] === "given" && mayTake(rule, args) && rule.patterns.slice(1).every(needsNamedValue),
    );
  }

  /** A rule for a topic, or for named values, is taken to do the same for all the words that fit. */
  private readsText({ id, patterns, conditions }: Rule, at: number): boolean {
    const guards = atoms(patterns[at] as Pattern);
    const tests = guards.flatMap((atom) => (atom.op === "test" ? [atom.test] : []));
    if (tests.some((test) => examplesOf(test).length === 0) || conditions.some(({ argument }) => argument === null))
      return true;
    const isNarrow = needsNamedValue(patterns[at] as Pattern) || (tests.length > 0 && patterns[at]?.op !== "none");
    return !isNarrow && !this.onlyWords.has(id);
  }

  /** The game's rules for actions in general, by their guard on the verb. */
  private generalRules(fits: (guard: Pattern) => boolean): Rule[] {
    return Object.entries(VERB_POSITIONS).flatMap(([name, at]) =>
      [...this.ownFor(name, 3), ...this.ownFor(name, 4)].filter(({ patterns }) => patterns[at] && fits(patterns[at])),
    );
  }

  moduleOf(ruleId: string | null): string {
    const find = (): string => this.names.find((name) => ruleId?.startsWith(`${name}/`)) ?? (Story.name as string);
    return this.moduleByRule.get(ruleId) ?? getOrCreate(this.moduleByRule, ruleId, find);
  }

  private ownFor(name: string, arity: number): Rule[] {
    const tables = [name, beforehandOf(name)].map((one) => this.engine.kernel.book.table(one, arity));
    return getOrCreate(this.byTable, `${name} ${arity}`, () => this.ownIn(tables));
  }

  private ownIn(tables: readonly ({ readonly rules: readonly Rule[] } | undefined)[]): Rule[] {
    return tables.flatMap((table) => table?.rules.filter(({ id }) => this.isOwn(id)) ?? []);
  }
}

export const isShortPhrase = (words: string): boolean => /^[\p{L}\d][\p{L}\d ]{0,29}$/u.test(words);

/** The short strings and the numbers that are written in these rules and their guards. */
export function literalsIn(rules: readonly Rule[]): string[] {
  const guardAtoms = rules.flatMap(({ conditions }) => conditions.flatMap(({ pattern }) => atoms(pattern)));
  const named = guardAtoms.flatMap((atom) => (atom.op === "equals" ? String(atom.value) : []));
  const source = [...rules.map(codeOf), ...guardAtoms.map((atom) => (atom.op === "test" ? atom.test : ""))].join();
  const quoted = Array.from(source.matchAll(/"((?:[^"\\\n]|\\.)*)"/g), ([, words]) => words as string);
  const all = [...named, ...quoted, ...(source.match(/\b\d+\b/g) ?? [])];
  return [...new Set(all.filter(isShortPhrase))];
}
