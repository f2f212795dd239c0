// Running an ink story, whose whole state is in the world between one step and the next.

import { aFunction, component, defineOptions, derived, type Entity, LoadError, random, tx } from "rulewright";
import { asPlainText, tell } from "rulewright/story";
import * as z from "zod";

/** What is used of inkjs's Story. Its own declarations do not resolve under Node's module rules. */
export interface InkStory {
  readonly canContinue: boolean;
  readonly currentTags: readonly string[] | null;
  readonly currentChoices: readonly { readonly text: string }[];
  readonly mainContentContainer: { readonly namedContent: ReadonlyMap<string, unknown> };
  readonly state: { storySeed: number; ToJson(): string; LoadJson(json: string): void };
  onError: ((message: string, type: never) => void) | null;
  readonly variablesState: { $(name: string): unknown; GlobalVariableExistsWithName(name: string): boolean };
  Continue(): string | null;
  ChooseChoiceIndex(index: number): void;
  ChoosePathString(path: string): void;
  ResetState(): void;
  ValidateExternalBindings(): void;
  BindExternalFunctionGeneral(name: string, run: (args: unknown[]) => unknown, isLookaheadSafe: boolean): void;
  UnbindExternalFunction(name: string): void;
}

/** It is given what ink passes, after the player and the speaker. */
// biome-ignore lint/suspicious/noExplicitAny: only the script knows what it passes
export type InkFunction = (actor: Entity, speaker: Entity, ...args: any[]) => unknown;

export interface InkScript {
  /** Makes a new Story each time. */
  readonly story: () => InkStory;
  /** By the id of a character, the knot at which talking to them begins. */
  readonly knots: Readonly<Record<string, string>>;
  /** EXTERNAL functions that only read the world. Ink may call them early, or more than once. */
  readonly queries?: Readonly<Record<string, InkFunction>>;
  /** EXTERNAL functions that change it. */
  readonly effects?: Readonly<Record<string, InkFunction>>;
}

declare module "rulewright" {
  interface RulesetOptions {
    /** Each under a name, which saves know it by. */
    readonly ink?: Readonly<Record<string, InkScript>>;
  }
}

defineOptions(() => {
  const functions = z.record(z.string(), aFunction()).optional();
  const knots = z.record(z.string(), z.string());
  return {
    ink: z.record(z.string(), z.strictObject({ story: aFunction(), knots, queries: functions, effects: functions })),
  };
}, "ink");

/** By script, what ink itself would save. Each player has their own. */
export const InkStates = component("inkStates", z.record(z.string(), z.string()));

export const inkScripts = derived((modules) => {
  const byName = new Map<string, InkScript>();
  const bySpeaker = new Map<string, string>();
  for (const [name, script] of modules.flatMap(({ definition }) => Object.entries(definition.ink ?? {}))) {
    if (byName.has(name)) throw new LoadError(`Two ink scripts are named "${name}".`);
    byName.set(name, script);
    for (const id of Object.keys(script.knots)) bySpeaker.set(id, name);
  }
  return { byName, bySpeaker };
});

/** By script, a Story that is not in use. It is only a cache, since each use loads its state from the world. */
const spare = new WeakMap<InkScript, InkStory>();

/** A Story is not used again after a throw, which may have left it in the middle of a line. */
export function withStory<Result>(
  script: InkScript,
  saved: string | undefined,
  work: (story: InkStory) => Result,
): Result {
  const story = spare.get(script) ?? script.story();
  spare.delete(script);
  story.ResetState();
  if (saved !== undefined) story.state.LoadJson(saved);
  const result = work(story);
  spare.set(script, story);
  return result;
}

/** Ink has lists of its own, which are maps. */
const isForInk = (value: unknown): boolean => typeof value !== "object" || value === null || value instanceof Map;

/** Does `start`, and runs the script as far as its next choices. It gives their labels, and the tags that it passed. */
export function runScript(name: string, actor: Entity, speaker: Entity, start: (story: InkStory) => void) {
  const script = inkScripts().byName.get(name) as InkScript;
  const { queries = {}, effects = {} } = script;
  const functions = Object.entries({ ...queries, ...effects });
  const saved = actor.maybe(InkStates)?.[name];
  return withStory(script, saved, (story) => {
    // Ink would take its seed from the clock.
    if (saved === undefined) story.state.storySeed = random.int(0, 2 ** 20);
    story.onError ??= (message) => {
      throw new Error(`The ink script "${name}" has a fault. ${message}`);
    };
    const keep = () => tx.set(actor, InkStates({ ...actor.maybe(InkStates), [name]: story.state.ToJson() }));
    for (const [key, run] of functions) {
      const isEffect = Object.hasOwn(effects, key);
      const runForInk = (args: unknown[]): unknown => {
        // An effect, or a rule that it sets off, may read a variable that the script has just changed.
        if (isEffect) keep();
        const value = run(actor, speaker, ...args);
        if (isForInk(value)) return value;
        throw new Error(
          `The function "${key}" of the ink script "${name}" returned an object. Return a number, a string, a boolean or nothing.`,
        );
      };
      story.BindExternalFunctionGeneral(key, runForInk, !isEffect);
    }
    const tags: string[] = [];
    start(story);
    while (story.canContinue) {
      const line = asPlainText(story.Continue()?.trim() ?? "");
      if (line !== "") tell(actor, line);
      tags.push(...(story.currentTags ?? []));
    }
    for (const [key] of functions) story.UnbindExternalFunction(key);
    keep();
    return { choices: story.currentChoices.map(({ text }) => asPlainText(text)), tags };
  });
}
