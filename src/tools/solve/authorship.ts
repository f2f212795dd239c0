// Tells the game's own rules from those that a library vouches for, and reads what it can off them.
import type { Engine } from "../../commands/engine.ts";
import type { Action } from "../../parser/command.ts";
import { PHASES } from "../../rules/dispatch.ts";
import { atoms, needsNamedValue, settle } from "../../rules/pattern.ts";
import type { Rule } from "../../rules/table.ts";
import { Story } from "../../session/sequence.ts";
import type { Promises } from "../../session/story.ts";
import type { Entity } from "../../world/entity.ts";
import { codeOf } from "../bodies.ts";

const moduleOf = (ruleId: string): string => ruleId.slice(0, ruleId.indexOf("/"));

/** The functions that every action goes through, with the place of the verb among their arguments. */
const GENERAL = { act: 1, attempted: 1, timeTaken: 1, order: 2, obeys: 2 };

export class Authorship {
  readonly rules: readonly Rule[];
  private readonly vouched = new Set<string>();
  private readonly byVerb = new Map<string, Rule[]>();

  constructor(private readonly engine: Engine) {
    for (const module of engine.modules.filter(({ definition }) => definition.solving)) {
      for (const { name } of [module, ...module.required]) this.vouched.add(name);
    }
    this.rules = this.ownIn(engine.transactor.runtime.book.allTables());
  }

  promised(kind: keyof Promises): string[] {
    return this.engine.modules.flatMap(({ definition }) => definition.solving?.[kind] ?? []);
  }

  /** The turn sequence is not trusted, since it runs the game's own conditions for scenes. */
  isTrusted(ruleId: string | null): boolean {
    return ruleId !== null && moduleOf(ruleId) !== Story.name && this.vouched.has(moduleOf(ruleId));
  }

  /** The game's rules that might take this action, whatever the rest of its nouns are. */
  rulesFor(verb: string, count: number, actor?: Entity, earlier: readonly unknown[] = []): Rule[] {
    const known = actor ? [actor, ...earlier] : [];
    const direct = this.ownIn([this.engine.transactor.runtime.book.table(verb, count + 1)]).filter(({ patterns }) =>
      known.every((value, at) => patterns[at] && settle(patterns[at], value) !== false),
    );
    return [...direct, ...this.naming(verb)];
  }

  /** Whether the game carries out this very action, where others with the same effect may only be turned into it. */
  provides({ actor, verb, nouns }: Action): boolean {
    const args = [actor, ...nouns];
    return this.ownIn([this.engine.transactor.runtime.book.table(verb, args.length)]).some(
      ({ phase, patterns }) =>
        PHASES[phase] === "given" &&
        patterns.every((pattern, at) => settle(pattern, args[at]) !== false && (at === 0 || needsNamedValue(pattern))),
    );
  }

  private naming(verb: string): Rule[] {
    const { book } = this.engine.transactor.runtime;
    const rules =
      this.byVerb.get(verb) ??
      Object.entries(GENERAL).flatMap(([name, at]) =>
        this.ownIn([book.table(name, 3), book.table(name, 4)]).filter(
          ({ patterns }) =>
            patterns[at] && atoms(patterns[at]).some((one) => one.op === "equals" && one.value === verb),
        ),
      );
    this.byVerb.set(verb, rules);
    return rules;
  }

  private ownIn(tables: readonly ({ readonly rules: readonly Rule[] } | undefined)[]): Rule[] {
    const isOwn = ({ id }: Rule): boolean => id !== null && moduleOf(id) !== Story.name && !this.isTrusted(id);
    return tables.flatMap((table) => table?.rules.filter(isOwn) ?? []);
  }
}

/** The short strings and the numbers that are written in these rules and their guards. */
export function literalsIn(rules: readonly Rule[]): string[] {
  const tips = rules.flatMap(({ conditions }) => conditions.flatMap(({ pattern }) => atoms(pattern)));
  const named = tips.flatMap((tip) => (tip.op === "equals" ? String(tip.value) : []));
  const source = [...rules.map(codeOf), ...tips.map((tip) => (tip.op === "test" ? tip.test : ""))].join();
  const quoted = Array.from(source.matchAll(/"((?:[^"\\\n]|\\.)*)"/g), ([, words]) => words as string);
  const all = [...named, ...quoted, ...(source.match(/\b\d+\b/g) ?? [])];
  return [...new Set(all.filter((words) => /^[\p{L}\d][\p{L}\d ]{0,29}$/u.test(words)))];
}
