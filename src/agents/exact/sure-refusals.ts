// Tells from the rule index, and from what play has never changed, that an action can only be refused.
import type { Action } from "../../parser/command.ts";
import { actingAs } from "../../rules/ambient.ts";
import { PHASES } from "../../rules/dispatch.ts";
import { EngineError } from "../../rules/errors.ts";
import { idOf, labelOf, namesUsedBy } from "../../rules/guards.ts";
import type { Kernel } from "../../rules/kernel.ts";
import { atoms, holds, matches, needsNamedValue, type Pattern, settle } from "../../rules/pattern.ts";
import { isWording, type RuleDefinition } from "../../rules/rule.ts";
import { runAlone } from "../../rules/run-alone.ts";
import { alwaysRefuses } from "../../rules/searching.ts";
import { beforehandOf } from "../../rules/short-rules.ts";
import type { Condition, Rule } from "../../rules/table.ts";
import { isCounted } from "../../story/action-counts.ts";
import { Acting } from "../../story/action-rules.ts";
import { commands } from "../../story/command-grammar.ts";
import { type Entity, isEntity } from "../../world/entity.ts";
import { getOrCreate } from "../../world/get-or-create.ts";
import { CLOCK, type Part, type Reads, SCENE_AGE } from "../../world/parts.ts";
import type { Constants } from "./constants.ts";
import type { Vouched } from "./vouched.ts";

/** What a rule can do to an action. A "check" can only refuse it, or take a step that a refusal undoes. */
type Role = "refusal" | "check" | "anything";

interface Step {
  readonly rule: Rule;
  readonly role: Role;
  readonly conditions: readonly Condition[];
  undecidedRuns: number;
  /** It stays true if the rule has to be stopped as endless, so that it is not run here again. */
  isRunning: boolean;
}

/** A table's steps, with those that need one entity as their first noun, or their second, filed under its id. */
interface Steps {
  readonly all: readonly Step[];
  readonly general: Step[];
  readonly named: Map<string, Step[]>;
}

/** As a noun, stands for any thing that no `involving` guard for the verb names. */
export const ANY_THING = Symbol("any thing");
/** As a noun, stands for any text or value. */
export const ANY_VALUE = Symbol("any value");
const isAny = (arg: unknown): boolean => arg === ANY_THING || arg === ANY_VALUE;
const isVague = (arg: unknown): boolean => isAny(arg) || (Array.isArray(arg) && arg.some(isAny));

/** Whether a guard holds of every entity or of none, if either. */
function holdsOfAnyThing(pattern: Pattern): boolean | undefined {
  if (pattern.op === "kind") return pattern.kinds.includes("entity");
  return pattern.op === "equals" ? false : undefined;
}

/** The ids that a guard on an action's nouns was made to look for. */
function involvedBy(atom: Pattern): string[] {
  const isInvolving = atom.op === "test" && labelOf(atom.test)?.startsWith("involving(");
  return isInvolving ? (namesUsedBy(atom.test)?.names.map(idOf) ?? []) : [];
}

function indexedByNoun(steps: readonly Step[]): Steps {
  const [general, named] = [[] as Step[], new Map<string, Step[]>()];
  for (const step of steps) {
    const ids = step.rule.patterns
      .slice(1)
      .filter(needsNamedValue)
      .map((pattern) => atoms(pattern).flatMap((atom) => (atom.op === "is" ? atom.id : atom.op === "equals" ? "" : [])))
      .find((ids) => !ids.includes(""));
    if (ids === undefined) general.push(step);
    for (const id of ids ?? []) getOrCreate(named, id, () => []).push(step);
  }
  return { all: steps, general, named };
}

/** The functions that every action goes through, with their arities and the place of the verb. */
const GENERAL: Readonly<Record<string, readonly [number, number]>> = {
  act: [3, 1],
  [beforehandOf("act")]: [3, 1],
  timeTaken: [4, 1],
  order: [4, 2],
  obeys: [4, 2],
};

/** A library's check that has gone by what changes this many times running is not run again: it could only refuse. */
const MAX_UNDECIDED_RUNS = 20;

const MAX_READS = 100_000;

/** The reads of one guard or rule. */
class ConstantReads implements Reads {
  readonly parts: Part[] = [];
  isConstant = true;
  hasClock = false;
  private count = 0;

  constructor(private readonly constants: Constants) {}

  add(part: Part): void {
    // It may be a loop that never ends, which a trial will show.
    if (++this.count > MAX_READS) throw new RangeError("It reads too much to be judged.");
    this.hasClock ||= part === CLOCK || part === SCENE_AGE;
    this.isConstant &&= this.constants.has(part);
    if (this.isConstant) this.parts.push(part);
  }
}

/** "open" means that some rule may do more than refuse. With nothing, the action goes on. */
type Finding = "refused" | "open" | undefined;

export class SureRefusals {
  private readonly definitions: ReadonlyMap<Rule, RuleDefinition>;
  /** Those that pass an action on, which `isSure` does in their place. */
  private readonly relays: ReadonlySet<Rule>;
  /** By verb, and then by table. */
  private readonly steps = new Map<string, Map<string, Steps>[]>();
  private hasReadClock = false;
  /** The constants that the answers so far rest on. The caller empties it. */
  readonly relied = new Set<Part>();
  /** The rules of fixed words that may be the ones to refuse, and so may run in play though never in a trial. */
  readonly refusers = new Set<string | null>();

  constructor(
    private readonly kernel: Kernel,
    private readonly constants: Constants,
    private readonly vouched: Vouched,
  ) {
    const { rules } = kernel.book;
    this.definitions = new Map(rules.map(([{ definition }, rule]) => [rule, definition]));
    this.relays = new Set(rules.flatMap(([{ module }, rule]) => (module.name === Acting.name ? [rule] : [])));
  }

  isSure({ actor, verb, nouns }: Action, player: Entity): boolean {
    if (commands().has(verb) || isCounted(verb)) return false;
    const general = [actor, verb, nouns];
    const mayAnswer = (name: string, args: readonly unknown[], verbAt = -1): boolean =>
      this.stepsFor(name, args, verb, verbAt).some((step) => this.applies(step, args) !== false);
    this.hasReadClock = false;
    const refuses = (): boolean => {
      if (mayAnswer("timeTaken", [...general, false], 1)) return false;
      if (actor !== player) {
        const order = this.follow("order", [player, ...general], verb, 2);
        if (order !== undefined) return order === "refused";
        if (!mayAnswer("obeys", [actor, player, verb, nouns], 2)) return true;
        if (this.stepsOf("excuse", 3, verb, -1).all.length > 0) return false;
      }
      const own = [actor, ...nouns];
      const isOpen =
        this.stepsOf("attempted", 4, verb, 1).all.length > 0 ||
        mayAnswer(beforehandOf("act"), general, 1) ||
        mayAnswer(beforehandOf(verb), own);
      return !isOpen && (this.follow("act", general, verb, 1) ?? this.follow(verb, own, verb, -1)) === "refused";
    };
    // One that turns on the time must be tried, so that the list knows that the time matters.
    return actingAs(actor, refuses) && !this.hasReadClock;
  }

  /** The ids of the things that ANY_THING does not stand for. */
  involvedIn(verb: string): ReadonlySet<string> {
    const steps = Object.entries(GENERAL).flatMap(
      ([name, [arity, verbAt]]) => this.stepsOf(name, arity, verb, verbAt).all,
    );
    return new Set(steps.flatMap(({ rule }) => rule.patterns.flatMap(atoms).flatMap(involvedBy)));
  }

  private follow(name: string, args: readonly unknown[], verb: string, verbAt: number): Finding {
    for (const step of this.stepsFor(name, args, verb, verbAt)) {
      const { rule, role } = step;
      if (PHASES[rule.phase] === "after") break;
      const applies = this.applies(step, args);
      if (applies === false) continue;
      if (role === "refusal") {
        this.refusers.add(rule.id);
        if (applies) return "refused";
        continue;
      }
      if (role === "check" && (!applies || step.undecidedRuns === MAX_UNDECIDED_RUNS)) continue;
      const alone = args.some(isVague) || step.isRunning ? undefined : this.outcomeOf(step, args);
      if (!args.some(isVague)) step.undecidedRuns = alone === undefined ? step.undecidedRuns + 1 : 0;
      if (alone === "refuses" && applies) return "refused";
      if (alone !== undefined) continue;
      if (role === "anything") return "open";
    }
    return undefined;
  }

  private outcomeOf(step: Step, args: readonly unknown[]): ReturnType<typeof runAlone> | undefined {
    step.isRunning = true;
    const outcome = this.constant(() => runAlone(step.rule, args));
    step.isRunning = false;
    return outcome;
  }

  /** Nothing, if it depends on what changes. */
  private applies({ conditions, rule }: Step, args: readonly unknown[]): boolean | undefined {
    let applies: true | undefined = true;
    for (const { argument, pattern } of conditions) {
      // A library's own grammar gives its rules the kind of value that they take.
      if (args[argument ?? -1] === ANY_VALUE && pattern.op === "kind" && this.vouched.rules.has(rule.id)) continue;
      const fits = this.fits(pattern, argument, args);
      if (fits === false) return false;
      applies &&= fits;
    }
    return applies;
  }

  private fits(pattern: Pattern, argument: number | null, args: readonly unknown[]): boolean | undefined {
    if (argument === null && pattern.op === "test")
      return args.some(isVague) ? undefined : this.constant(() => holds(pattern.test(...args)));
    const arg = args[argument ?? 0];
    if (isAny(arg)) return arg === ANY_THING ? holdsOfAnyThing(pattern) : undefined;
    const isBeyond = (atom: Pattern): boolean => atom.op === "test" && involvedBy(atom).length === 0;
    return isVague(arg) && atoms(pattern).some(isBeyond) ? undefined : this.constant(() => matches(pattern, arg));
  }

  /** What `test` gives, if it reads only constants. */
  private constant<Answer>(test: () => Answer): Answer | undefined {
    const { store, journal } = this.kernel;
    const [outer, reads, savepoint] = [store.reads, new ConstantReads(this.constants), journal.head];
    store.reads = reads;
    try {
      const answer = test();
      if (!reads.isConstant) return undefined;
      for (const part of reads.parts) this.relied.add(part);
      return answer;
    } catch (error) {
      // It may rely on an earlier rule to keep such nouns from it.
      if (error instanceof EngineError && error.code === "ENDLESS_RULE") throw error;
      journal.fatalError = undefined;
      return undefined;
    } finally {
      this.hasReadClock ||= reads.hasClock;
      store.reads = outer;
      journal.rollBack(savepoint);
    }
  }

  /** The steps that these arguments' ids do not rule out, in running order. */
  private stepsFor(name: string, args: readonly unknown[], verb: string, verbAt: number): readonly Step[] {
    const { all, general, named } = this.stepsOf(name, args.length, verb, verbAt);
    if (named.size === 0 || args.some(isAny)) return all;
    const own = args.flatMap((arg) => (isEntity(arg) && named.get(arg.declaredId)) || []);
    return own.length === 0 ? general : [...own, ...general].sort((one, other) => one.rule.rank - other.rule.rank);
  }

  /** The rules of a table that can matter to this verb. */
  private stepsOf(name: string, arity: number, verb: string, verbAt: number): Steps {
    const known = this.steps.get(verb)?.[arity]?.get(name);
    if (known) return known;
    const byArity = getOrCreate(this.steps, verb, () => []);
    byArity[arity] ??= new Map();
    return getOrCreate(byArity[arity], name, () => {
      const all = (this.kernel.book.table(name, arity)?.rules ?? []).flatMap((rule): Step[] => {
        const guard = rule.patterns[verbAt];
        if (this.relays.has(rule) || (guard && settle(guard, verb) === false)) return [];
        const role = this.roleOf(rule);
        // A library's checks on every action say nothing sure of any one.
        if (verbAt >= 0 && role !== "anything" && this.vouched.rules.has(rule.id)) return [];
        const isOpen = ({ argument, pattern }: Condition): boolean =>
          argument !== verbAt || atoms(pattern).some(({ op }) => op === "test");
        return [{ rule, role, conditions: rule.conditions.filter(isOpen), undecidedRuns: 0, isRunning: false }];
      });
      return indexedByNoun(all);
    });
  }

  private roleOf(rule: Rule): Role {
    const { written, phase } = this.definitions.get(rule)?.record ?? {};
    const isText = typeof written === "string" || isWording(written);
    if ((isText && phase === "check") || alwaysRefuses(written)) return "refusal";
    return PHASES[rule.phase] === "check" && this.vouched.rules.has(rule.id) ? "check" : "anything";
  }
}
