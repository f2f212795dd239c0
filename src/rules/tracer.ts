import { isEntity } from "../world/entity.ts";
import { Recorded } from "../world/facts.ts";
import type { Entry } from "../world/journal.ts";
import { Destroyed, Emitted, Spawned, Wrote } from "../world/journal-entries.ts";
import { Dispatch, type Mode, PHASES } from "./dispatch.ts";
import { settle } from "./pattern.ts";
import { UnansweredQuestion } from "./questions.ts";
import { rulesByEntity } from "./rules-by-entity.ts";
import type { Runtime } from "./runtime.ts";
import { show } from "./show.ts";
import { Said } from "./speech.ts";
import { Candidate, type Rule, type Table } from "./table.ts";
import { type DispatchTrace, type EffectTrace, formatTrace, type RuleTrace, type TraceStep } from "./trace.ts";
import { Verdict } from "./verdict.ts";

const OUTCOMES = { REFUSED: "refused", STOPPED: "stopped", UNHANDLED: "unhandled", ASKED: "asked" } as const;

/** Builds the trace of whatever runs while it is the runtime's tracer. */
export class Tracer {
  readonly root: TraceStep[] = [];
  /** Where the next step goes. It is swapped in line, since callbacks would use up the stack sooner than plain play. */
  steps = this.root;
  /** The traced dispatches under way. */
  frames: readonly Dispatch[] = [];
  readonly #effects = new Map<Entry, EffectTrace>();

  /** A brief trace leaves out the rules that are for other entities than the arguments. */
  constructor(readonly isBrief: boolean) {}

  added(entry: Entry): void {
    const effect = effectOf(entry);
    if (effect === undefined) return;
    this.steps.push(effect);
    this.#effects.set(entry, effect);
  }

  undone(entry: Entry): void {
    const effect = this.#effects.get(entry);
    if (effect) effect.isUndone = true;
  }

  dispatch(runtime: Runtime, mode: Mode, name: string, table: Table, args: readonly unknown[]): unknown {
    const shown = args.map((argument) => show(argument));
    const trace: DispatchTrace = { kind: "dispatch", mode, name, args: shown, outcome: "done", steps: [] };
    this.steps.push(trace);
    const { steps: outer, frames } = this;
    const frame = new TracedDispatch(runtime, table, args, this);
    this.steps = trace.steps;
    this.frames = [...frames, frame];
    try {
      const result = runtime.run(frame, mode);
      if (mode === "react") return result;
      if (result instanceof Verdict) trace.outcome = OUTCOMES[result.code];
      else if (result !== undefined) trace.result = show(result);
      return result;
    } catch (error) {
      throw noteThrow(trace, error);
    } finally {
      this.steps = outer;
      this.frames = frames;
    }
  }
}

/** Considers every rule, where a plain dispatch sees only the index's candidates, but runs the very same guards. */
class TracedDispatch extends Dispatch {
  #selected: RuleTrace | undefined;
  readonly #rules: readonly Rule[];

  constructor(
    runtime: Runtime,
    table: Table,
    args: readonly unknown[],
    private readonly tracer: Tracer,
  ) {
    super(runtime);
    this.begin(table, args, undefined);
    this.#rules = tracer.isBrief ? rulesByEntity(table.rules).about(idsAmong(args)) : table.rules;
  }

  protected override select(lastPhase: number): Candidate | undefined {
    const { args, tracer } = this;
    for (const rule of this.#rules) {
      if (rule.phase < this.phase || rule.phase > lastPhase || rule.rank <= this.rank) continue;
      const trace: RuleTrace = {
        kind: "rule",
        rule: String(rule.id),
        phase: PHASES[rule.phase] ?? "on",
        outcome: "skipped",
        steps: [],
      };
      const outer = tracer.steps;
      outer.push(trace);
      let failed = rule.conditions.find(({ pattern, argument }) => settle(pattern, args[argument ?? 0]) === false);
      if (failed === undefined) {
        const candidate = new Candidate(rule, args, undefined);
        tracer.steps = trace.steps;
        try {
          failed = this.failing(candidate)?.condition;
        } catch (error) {
          throw noteThrow(trace, error);
        } finally {
          tracer.steps = outer;
        }
        this.#selected = trace;
        if (failed === undefined) return candidate;
      }
      trace.failed = { guard: failed.pattern.label, argument: failed.argument };
    }
    return undefined;
  }

  protected override fire(rule: Candidate): unknown {
    const trace = this.#selected as RuleTrace;
    const outer = this.tracer.steps;
    this.tracer.steps = trace.steps;
    try {
      const result = super.fire(rule);
      if (this.wasHandedOnBy(rule)) trace.calledNext = true;
      return noteResult(trace, result);
    } catch (error) {
      throw noteThrow(trace, error);
    } finally {
      this.tracer.steps = outer;
    }
  }
}

function idsAmong(args: readonly unknown[]): string[] {
  const ids: string[] = [];
  for (const argument of args) if (isEntity(argument)) ids.push(argument.id, argument.declaredId);
  return ids;
}

function noteResult(trace: RuleTrace, result: unknown): unknown {
  const isVeto = trace.phase === "check" && result === false;
  const outcome = result instanceof Verdict ? OUTCOMES[result.code] : isVeto ? "refused" : "ran";
  trace.outcome = outcome === "unhandled" ? "passed" : outcome;
  if (outcome === "ran" && result !== undefined) trace.result = show(result);
  return result;
}

function noteThrow(trace: DispatchTrace | RuleTrace, error: unknown): unknown {
  trace.outcome = error instanceof UnansweredQuestion ? "asked" : "failed";
  if (error instanceof Error) trace.result = show(error.message);
  return error;
}

function effectOf(entry: Entry): EffectTrace | undefined {
  const isUndone = false;
  if (entry instanceof Wrote) {
    const { entity, slot, before, after } = entry;
    const data = { ...(before !== undefined && { before }), ...(after !== undefined && { after }) };
    return { kind: "write", entity: entity.id, component: slot.name, ...data, isUndone };
  }
  if (entry instanceof Spawned) return { kind: "spawn", entity: entry.entity.id, isUndone };
  if (entry instanceof Destroyed) return { kind: "destroy", entity: entry.entity.id, isUndone };
  if (entry instanceof Recorded) return { kind: "fact", type: entry.fact.type, data: entry.fact.data, isUndone };
  if (entry instanceof Emitted) return { kind: "event", ...entry.event, isUndone };
  if (entry instanceof Said && entry.line.text !== "") {
    return { kind: "say", text: entry.line.text, to: entry.line.to?.id ?? null, isUndone };
  }
  return undefined;
}

export interface Traced<Value> {
  readonly value: Value;
  readonly steps: readonly TraceStep[];
  readonly text: string;
}

export function traced<Value>(runtime: Runtime, work: () => Value, isBrief: boolean): Traced<Value> {
  const outer = runtime.tracer;
  const tracer = new Tracer(isBrief);
  runtime.tracer = runtime.journal.watcher = tracer;
  try {
    return {
      value: work(),
      steps: tracer.root,
      // The trace of an endless rule takes seconds to write out.
      get text() {
        return formatTrace(tracer.root);
      },
    };
  } finally {
    runtime.tracer = runtime.journal.watcher = outer;
  }
}
