// Separates the game's own rules from trusted library rules, and finds those that may apply to an action.
import type { Engine } from "../../commands/engine.ts";
import type { Action } from "../../parser/command.ts";
import { PHASES } from "../../rules/dispatch.ts";
import type { ModuleDefinition } from "../../rules/module.ts";
import { originalOf } from "../../rules/origins.ts";
import { atoms, needsNamedValue, type Pattern, settle } from "../../rules/pattern.ts";
import { beforehandOf } from "../../rules/short-rules.ts";
import type { Rule } from "../../rules/table.ts";
import { Story } from "../../story/turn-sequence.ts";
import type { Entity } from "../../world/entity.ts";
import { getOrCreate } from "../../world/get-or-create.ts";
import { codeOf } from "../common/rule-source.ts";

/** The functions that every action goes through, with the place of the verb among their arguments. */
const VERB_POSITIONS = { act: 1, attempted: 1, timeTaken: 1, order: 2, obeys: 2 };
/** The parser's hooks that are given a line as it was typed. */
const LINE_READERS = { rewrite: 2, errorKind: 3, parserError: 4 };

export class GameRules {
  readonly rules: readonly Rule[];
  /** Of the game's own modules. */
  readonly definitions: readonly ModuleDefinition[];
  /** Whether the game redefines a predicate that library rules use, so that they run the game's code. */
  readonly rebindsNames: boolean;
  /** The names of the kinds of slot that the game has made. */
  readonly tokens: ReadonlySet<string>;
  private readonly trustedModules = new Set<string>();
  /** The longest first, since one may begin with another and a slash. */
  private readonly names: readonly string[];
  private readonly moduleByRule = new Map<string, string | undefined>();
  private readonly byVerb = new Map<string, Rule[]>();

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
    this.rules = this.ownIn(engine.kernel.book.allTables());
  }

  /** The turn sequence is not trusted, since it runs the game's own conditions for scenes. */
  isTrusted(ruleId: string | null): boolean {
    return ruleId !== null && this.moduleOf(ruleId) !== Story.name && !this.isOwn(ruleId);
  }

  isOwn(ruleId: string | null): boolean {
    const module = ruleId === null ? Story.name : this.moduleOf(ruleId);
    return module !== Story.name && !this.trustedModules.has(module as string);
  }

  /** The game's rules that read the raw line. No search can try every line. */
  get lineReaders(): Rule[] {
    const { book } = this.engine.kernel;
    return this.ownIn(Object.entries(LINE_READERS).map(([name, arity]) => book.table(name, arity)));
  }

  /** Whether one of the game's rules might be judged on these arguments. */
  mayTake(name: string, args: readonly unknown[]): boolean {
    return this.ownIn([this.engine.kernel.book.table(name, args.length)]).some(({ patterns }) =>
      patterns.every((pattern, at) => settle(pattern, args[at]) !== false),
    );
  }

  /** Whether the game has a rule for actions in general that might take this verb. */
  hasGeneralRule(verb: string): boolean {
    return this.generalRules((pattern) => settle(pattern, verb) !== false).length > 0;
  }

  /** The game's rules that might take this action, whatever the rest of its nouns are. */
  rulesFor(verb: string, count: number, actor?: Entity, earlier: readonly unknown[] = []): Rule[] {
    const known = actor ? [actor, ...earlier] : [];
    const direct = this.ownFor(verb, count + 1).filter(({ patterns }) =>
      known.every((value, at) => patterns[at] && settle(patterns[at], value) !== false),
    );
    return [...direct, ...this.generalRulesNaming(verb)];
  }

  /** Whether the game carries out this very action, where others with the same effect may only be turned into it. */
  provides({ actor, verb, nouns }: Action): boolean {
    const args = [actor, ...nouns];
    return this.ownIn([this.engine.kernel.book.table(verb, args.length)]).some(
      ({ phase, patterns }) =>
        PHASES[phase] === "given" &&
        patterns.every((pattern, at) => settle(pattern, args[at]) !== false && (at === 0 || needsNamedValue(pattern))),
    );
  }

  private generalRulesNaming(verb: string): Rule[] {
    return getOrCreate(this.byVerb, verb, () =>
      this.generalRules((pattern) => atoms(pattern).some((one) => one.op === "equals" && one.value === verb)),
    );
  }

  /** The game's rules for actions in general, by their guard on the verb. */
  private generalRules(fits: (guard: Pattern) => boolean): Rule[] {
    return Object.entries(VERB_POSITIONS).flatMap(([name, at]) =>
      [...this.ownFor(name, 3), ...this.ownFor(name, 4)].filter(({ patterns }) => patterns[at] && fits(patterns[at])),
    );
  }

  private moduleOf(ruleId: string): string | undefined {
    return getOrCreate(this.moduleByRule, ruleId, () => this.names.find((name) => ruleId.startsWith(`${name}/`)));
  }

  private ownFor(name: string, arity: number): Rule[] {
    return this.ownIn([name, beforehandOf(name)].map((one) => this.engine.kernel.book.table(one, arity)));
  }

  private ownIn(tables: readonly ({ readonly rules: readonly Rule[] } | undefined)[]): Rule[] {
    return tables.flatMap((table) => table?.rules.filter(({ id }) => this.isOwn(id)) ?? []);
  }
}

/** The short strings and the numbers that are written in these rules and their guards. */
export function literalsIn(rules: readonly Rule[]): string[] {
  const guardAtoms = rules.flatMap(({ conditions }) => conditions.flatMap(({ pattern }) => atoms(pattern)));
  const named = guardAtoms.flatMap((atom) => (atom.op === "equals" ? String(atom.value) : []));
  const source = [...rules.map(codeOf), ...guardAtoms.map((atom) => (atom.op === "test" ? atom.test : ""))].join();
  const quoted = Array.from(source.matchAll(/"((?:[^"\\\n]|\\.)*)"/g), ([, words]) => words as string);
  const all = [...named, ...quoted, ...(source.match(/\b\d+\b/g) ?? [])];
  return [...new Set(all.filter((words) => /^[\p{L}\d][\p{L}\d ]{0,29}$/u.test(words)))];
}
