import { show } from "../../rules/show.ts";
import { dispatchesOf, formatTrace, type RuleTrace, type TraceStep } from "../../rules/trace.ts";
import { withoutMarks } from "../../text/marks.ts";
import { isPlainObject, sameValue } from "../../world/json.ts";
import { clip, firstOf, indented, section } from "../common/wording.ts";
import type { Answer } from "./answer.ts";
import { type KnownRule, type RuleIndex, showRule } from "./rule-index.ts";
import { actionsIn, deciderOf, dispatchesIn, everyStep, isDecisive, parserErrorIn } from "./trace-steps.ts";

export const TRY_WHY_NOT = "To ask about a command, put WHY NOT before it.";

const MAX_ACTIONS = 6;
const MAX_OWN = 6;
const MAX_LIBRARY = 4;
const MAX_EFFECTS = 2;

const OUTCOMES = {
  done: "succeeded",
  refused: "refused",
  stopped: "stopped",
  unhandled: "no rule applied",
  asked: "asked a question",
  failed: "threw",
};

/** A rule that mattered to a turn. */
interface RuleSummary {
  readonly rule: KnownRule;
  times: number;
  /** Whether it did more than answer another rule's question. */
  hasActed: boolean;
  readonly effectLines: Set<string>;
  /** How it left the rest of its phase. */
  note?: string | undefined;
}

/** Each action and how it went, with the rule that blocked it. */
export function actionLines(steps: readonly TraceStep[], rules: RuleIndex, limit = MAX_ACTIONS): string[] {
  return firstOf(actionsIn(steps), limit, ({ call, verb, depth, dispatch }) => {
    const own = dispatchesIn(dispatch.steps).find(({ name }) => name === verb);
    if (own?.outcome === "unhandled") return `${"  ".repeat(depth)}${clip(call)}: no given rule for "${verb}" applies`;
    const decider = rules.get(deciderOf(dispatch)?.rule ?? "");
    const by = decider ? ` ${dispatch.outcome === "failed" ? "in" : "by"} ${showRule(decider)}` : "";
    return `${"  ".repeat(depth)}${clip(call)}: ${OUTCOMES[dispatch.outcome]}${by}`;
  });
}

/** Of a component that was there before, only the fields that differ. */
function showEffect(step: TraceStep): string {
  if (step.kind !== "write" || !isPlainObject(step.before) || !isPlainObject(step.after)) {
    return formatTrace([step]).split("\n")[0] as string;
  }
  const { entity, component, before, after } = step;
  const fields = Object.keys({ ...before, ...after }).filter((key) => !sameValue(before[key], after[key]));
  const changes = fields.map((key) => `${key} ${clip(show(before[key]), 30)} → ${clip(show(after[key]), 30)}`);
  return `set ${entity}.${component}: ${changes.join(", ") || "as it was"}`;
}

/** What a rule changed and said itself. The runtime's bookkeeping is left out, but for the score and the ending. */
function effectLinesOf(trace: RuleTrace): string[] {
  const effects = trace.steps.flatMap((step) => {
    if ("steps" in step || ("isUndone" in step && step.isUndone)) return [];
    if (step.kind === "say") return [`say "${withoutMarks(step.text)}"`];
    const line = showEffect(step);
    const isBookkeeping = line.includes("rulewright:") && !/rulewright:(score|ended|globals)/.test(line);
    return isBookkeeping ? [] : [line.replaceAll("rulewright:", "")];
  });
  const verdict = trace.outcome === "failed" ? `threw ${trace.result}` : trace.outcome;
  return isDecisive(trace) ? [verdict, ...effects] : effects;
}

/** How a rule kept the rest of its phase from running, where an author may not have meant it to. */
function cutsShort({ outcome, result, calledNext }: RuleTrace, rule: KnownRule, rules: RuleIndex): string | undefined {
  const { id, phase, arity, function: name } = rule;
  const peers = [...rules.values()].filter(
    (one) => one.function === name && one.arity === arity && one.phase === phase,
  );
  if (outcome !== "ran" || calledNext || peers.at(-1)?.id === id) return undefined;
  if (phase === "check") return result === "true" ? "so no other check was asked" : undefined;
  return phase === "before" || phase === "after" ? `no other ${phase} ran: it did not call next()` : undefined;
}

function summariesIn(steps: readonly TraceStep[], rules: RuleIndex): RuleSummary[] {
  const parts = new Map<string, RuleSummary>();
  for (const step of everyStep(steps)) {
    if (step.kind !== "rule" || step.outcome === "skipped" || step.outcome === "passed") continue;
    const rule = rules.get(step.rule);
    const effectLines = effectLinesOf(step);
    if (rule === undefined || (effectLines.length === 0 && !rule.isOwn)) continue;
    const part = parts.get(rule.id) ?? { rule, times: 0, hasActed: false, effectLines: new Set() };
    parts.set(rule.id, part);
    part.times++;
    part.hasActed ||= effectLines.length > 0;
    const hasHandedOn = step.phase === "check" && step.calledNext;
    const answers = step.result === undefined || hasHandedOn ? [] : [`gave ${step.result}`];
    for (const effectLine of effectLines.length > 0 ? effectLines : answers) part.effectLines.add(clip(effectLine));
    if (hasHandedOn && rule.isOwn && !isDecisive(step)) part.note ??= "handed on to the other checks";
    part.note ??= rule.isOwn ? cutsShort(step, rule, rules) : undefined;
  }
  return [...parts.values()].sort((left, right) => Number(right.hasActed) - Number(left.hasActed));
}

function showSummary({ rule, times, effectLines, note }: RuleSummary): string[] {
  return [
    `${showRule(rule)}${times > 1 ? `, ${times} times` : ""}`,
    ...indented(firstOf([...effectLines], MAX_EFFECTS)),
    ...indented(note ? [note] : []),
  ];
}

/** The game's rules whose guards all held during an action, and which only a `when` kept from running. */
function skippedByConditions(steps: readonly TraceStep[], rules: RuleIndex): string[] {
  const during = actionsIn(steps).flatMap(({ depth, dispatch }) => (depth === 0 ? everyStep(dispatch.steps) : []));
  const lines = during.flatMap((step) => {
    const rule = step.kind === "rule" && step.failed?.argument === null ? rules.get(step.rule) : undefined;
    return rule?.isOwn ? `${showRule(rule)}: ${(step as RuleTrace).failed?.guard} fails` : [];
  });
  return section("Passed over for a condition:", firstOf([...new Set(lines)], MAX_LIBRARY));
}

/** A turn in brief: its actions, then the rules that mattered, the game's own first. */
export function explain(steps: readonly TraceStep[], rules: RuleIndex): Answer {
  const parts = summariesIn(steps, rules);
  const own = parts.filter(({ rule }) => rule.isOwn);
  const others = parts.filter(({ rule }) => !rule.isOwn);
  const parserError = parserErrorIn(steps);
  const lines = [
    ...actionLines(steps, rules),
    ...(parserError ? [`The parser rejected it: ${parserError}. WHY NOT with the command says more.`] : []),
    ...section("The game's rules:", firstOf(own, MAX_OWN, showSummary)),
    ...skippedByConditions(steps, rules),
    ...section("The libraries' rules:", firstOf(others, MAX_LIBRARY, showSummary)),
  ];
  const data = {
    actions: actionsIn(steps).map(({ call, dispatch }) => ({ call, outcome: dispatch.outcome })),
    parserError,
    rules: [...own, ...others].map(({ rule: { id, site, isOwn }, times, effectLines }) => ({
      id,
      site,
      isOwn,
      times,
      did: [...effectLines],
    })),
  };
  return { text: lines.join("\n") || "No rule changed or said anything.", data };
}

/** The whole tree, or those parts of it that are dispatches of one function. */
export function explainFully(steps: readonly TraceStep[], only: string): Answer {
  const chosen = only === "" ? steps : dispatchesOf(only, steps);
  // The trace has escaped the marks of style along with the text.
  const text = formatTrace(chosen).replace(/\\u000e.*?\\u000f/g, "");
  return { text: text || `Nothing called "${only}" was dispatched in that turn. ${TRY_WHY_NOT}`, data: chosen };
}
