import { refuse, say, stop } from "../rules/ambient.ts";
import type { RulePhase, Speak } from "../rules/hooks.ts";
import type { Message, Wording } from "../rules/speech.ts";
import { currentReader, responseIn, text, textFor } from "../text/prose.ts";
import { narrate, report } from "./actions.ts";

type Use = (message: Message) => unknown;

const BY_PHASE: Partial<Record<RulePhase, Use>> = {
  beforehand: say,
  instead: stop,
  check: refuse,
  before: report,
  after: report,
};

const written: Use = (message) => textFor(currentReader(), message);

/** For a hook's given, by the kind of its result. */
const BY_RESULT: ReadonlyMap<string, Use> = new Map([
  ["void", say],
  ["Speech", (message) => message],
  ["string", written],
  ["Words", written],
]);

/** What a rule does whose body is a template. */
export const speak: Speak = (wording, phase, { isVerb, result }) => {
  // `text(...)` is not needed here, but means the same.
  const made =
    typeof wording === "string" ? { template: wording, slots: {} } : responseIn(wording as unknown as Message);
  if (phase === "given" && result === "Template") return () => (made ?? (wording as Wording)).template;
  const use = BY_PHASE[phase] ?? (isVerb ? narrate : BY_RESULT.get(result));
  if (use === undefined) return undefined;
  if (made === undefined) return (slots) => use((wording as Wording)(slots));
  return (slots) => use(text(made.template, Object.assign(slots, made.slots)));
};
