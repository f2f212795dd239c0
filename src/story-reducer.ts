import { payloads } from "./agents/payload-schemas.ts";
import { readAction } from "./agents/read-action.ts";
import { actionSchema } from "./commands/json-actions.ts";
import { Rejection } from "./commands/params.ts";
import { readOptions } from "./commands/read-options.ts";
import { Reducer } from "./commands/reducer.ts";
import { actingAs } from "./rules/ambient.ts";
import { currentActor } from "./rules/derived.ts";
import { EngineError, type Failure, LoadError } from "./rules/errors.ts";
import type { Module } from "./rules/module.ts";
import type { ActionRecord } from "./session/reply.ts";
import { Turn } from "./session/turn.ts";
import { createSession } from "./session.ts";
import { hasEnded, storyEnding } from "./story/score.ts";
import { takeSeat } from "./story/seats.ts";
import { thePlayer } from "./story/story-info.ts";
import { withMarks, withoutMarks } from "./text/marks.ts";
import type { Json } from "./world/json.ts";

/** A turn that was taken. It is `ok` if its action succeeded. */
export interface TurnResult {
  readonly ok: boolean;
  readonly text: string;
  readonly actions: readonly ActionRecord[];
  readonly effects: readonly Json[];
  readonly ended: string | null;
  /** Why the action did not succeed. */
  readonly failure?: Failure;
  /** Those of any timers, scenes and every-turn rules that failed alone. */
  readonly faults?: readonly Failure[];
}

type Result = TurnResult | { readonly ok: false; readonly failure: Failure };

/** A reducer over a story's verbs and commands. Its first state follows the opening, and each action is a whole turn. */
export function createStoryReducer(options: {
  readonly modules: readonly Module[];
  readonly seed?: number;
}): Reducer<Result> {
  readOptions(options, "createStoryReducer", ["modules", "seed"], "modules: [...]");
  const { modules, seed = 0 } = options;
  const { engine, opening } = createSession({ modules, seed, undoLimit: 0 });
  if (opening.undoneBy) throw opening.undoneBy;
  if (opening.question !== null)
    throw new LoadError("A reducer cannot answer the question that this story opens with.");

  const takeTurn = (action: unknown): Result | Rejection => {
    const seat = currentActor();
    if (hasEnded()) return new Rejection("INVALID_ACTION", "The story is over.");
    if (seat !== undefined && seat !== thePlayer()) takeSeat(seat.id);
    const player = thePlayer();
    const read = actingAs(player, () => readAction(action, player));
    if (read instanceof Rejection) return read;
    const turn = new Turn().run((turn) => [turn.act(read), turn.passTime()]);
    const { actions, effects, failure, faults } = turn;
    return {
      ok: failure === undefined,
      ...(faults.length > 0 && { faults: faults.map(({ error }) => error.failure) }),
      text: withoutMarks(turn.text),
      actions,
      effects,
      ended: storyEnding() ?? null,
      ...(failure && { failure }),
    };
  };

  return new Reducer<Result>({
    engine,
    schema: () => actionSchema(engine.transact(payloads)),
    perform(action) {
      try {
        return withMarks(() => engine.transact(() => takeTurn(action)));
      } catch (error) {
        if (error instanceof EngineError) return { ok: false, failure: error.failure };
        throw error;
      }
    },
  });
}
