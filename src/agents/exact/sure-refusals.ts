// Tells from the rule index, and from what play has never changed, that an action can only be refused.
import type { Action } from "../../parser/command.ts";
import { actingAs } from "../../rules/ambient.ts";
import { PHASES } from "../../rules/dispatch.ts";
import { EngineError } from "../../rules/errors.ts";
import type { Kernel } from "../../rules/kernel.ts";
import { atoms, holds, matches, settle } from "../../rules/pattern.ts";
import { isWording, type RuleDefinition } from "../../rules/rule.ts";
import { runAlone } from "../../rules/run-alone.ts";
import { beforehandOf } from "../../rules/short-rules.ts";
import type { Condition, Rule } from "../../rules/table.ts";
import { Verdict } from "../../rules/verdict.ts";
import { isCounted } from "../../story/action-counts.ts";
import { Acting } from "../../story/action-rules.ts";
import { commands } from "../../story/command-grammar.ts";
import type { Entity } from "../../world/entity.ts";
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
}

/** The reads of one guard or rule. */
class ConstantReads implements Reads {
  readonly parts: Part[] = [];
  isConstant = true;
  hasClock = false;

  constructor(private readonly constants: Constants) {}

  add(part: Part): void {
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
  private readonly steps = new Map<string, Map<string, Step[]>[]>();
  private hasReadClock = false;
  /** The constants that the answers so far rest on. The caller empties it. */
  readonly relied = new Set<Part>();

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
      this.stepsOf(name, args.length, verb, verbAt).some((step) => this.applies(step, args) !== false);
    this.hasReadClock = false;
    const refuses = (): boolean => {
      if (mayAnswer("timeTaken", [...general, false], 1)) return false;
      if (actor !== player) {
        const order = this.follow("order", [player, ...general], verb, 2);
        if (order !== undefined) return order === "refused";
        if (!mayAnswer("obeys", [actor, player, verb, nouns], 2)) return true;
        if (this.stepsOf("excuse", 3, verb, -1).length > 0) return false;
      }
      const own = [actor, ...nouns];
      const isOpen =
        this.stepsOf("attempted", 4, verb, 1).length > 0 ||
        mayAnswer(beforehandOf("act"), general, 1) ||
        mayAnswer(beforehandOf(verb), own);
      return !isOpen && (this.follow("act", general, verb, 1) ?? this.follow(verb, own, verb, -1)) === "refused";
    };
    // One that turns on the time must be tried, so that the list knows that the time matters.
    return actingAs(actor, refuses) && !this.hasReadClock;
  }

  private follow(name: string, args: readonly unknown[], verb: string, verbAt: number): Finding {
    for (const step of this.stepsOf(name, args.length, verb, verbAt)) {
      const { rule, role } = step;
      if (PHASES[rule.phase] === "after") break;
      const applies = this.applies(step, args);
      if (applies === false) continue;
      if (role === "refusal") {
        if (applies) return "refused";
        continue;
      }
      const alone = this.constant(() => runAlone(rule, args));
      if (alone === "refuses" && applies) return "refused";
      if (alone !== undefined) continue;
      if (role === "anything") return "open";
    }
    return undefined;
  }

  /** Nothing, if it depends on what changes. */
  private applies({ conditions }: Step, args: readonly unknown[]): boolean | undefined {
    let applies: true | undefined = true;
    for (const { argument, pattern } of conditions) {
      const fits = this.constant(() =>
        argument === null && pattern.op === "test"
          ? holds(pattern.test(...args))
          : matches(pattern, args[argument ?? 0]),
      );
      if (fits === false) return false;
      applies &&= fits;
    }
    return applies;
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

  /** The rules of a table that can matter to this verb, in running order. */
  private stepsOf(name: string, arity: number, verb: string, verbAt: number): Step[] {
    const byArity = getOrCreate(this.steps, verb, () => []);
    byArity[arity] ??= new Map();
    return getOrCreate(byArity[arity], name, () =>
      (this.kernel.book.table(name, arity)?.rules ?? []).flatMap((rule): Step[] => {
        const guard = rule.patterns[verbAt];
        if (this.relays.has(rule) || (guard && settle(guard, verb) === false)) return [];
        const role = this.roleOf(rule);
        // A library's checks on every action say nothing sure of any one.
        if (verbAt >= 0 && role !== "anything" && this.vouched.rules.has(rule.id)) return [];
        const isOpen = ({ argument, pattern }: Condition): boolean =>
          argument !== verbAt || atoms(pattern).some(({ op }) => op === "test");
        return [{ rule, role, conditions: rule.conditions.filter(isOpen) }];
      }),
    );
  }

  private roleOf(rule: Rule): Role {
    const { written, phase } = this.definitions.get(rule)?.record ?? {};
    const isText = typeof written === "string" || isWording(written);
    if ((isText && phase === "check") || (written instanceof Verdict && written.code === "REFUSED")) return "refusal";
    return PHASES[rule.phase] === "check" && this.vouched.rules.has(rule.id) ? "check" : "anything";
  }
}
