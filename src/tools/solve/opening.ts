// The opening of a game, which can ask questions and roll dice before the first command.
import type { Engine } from "../../commands/engine.ts";
import { UsageError } from "../../node/faults.ts";
import { EngineError } from "../../rules/errors.ts";
import { Turn } from "../../session/turn.ts";
import type { Session } from "../../session.ts";
import { labelsOf } from "../../story/questions.ts";
import { thePlayer } from "../../story/story-info.ts";
import { withMarks } from "../../text/marks.ts";
import { Choices } from "./choices.ts";
import { worldOf } from "./confirm-findings.ts";

const MAX_QUESTIONS = 50;

/** Gives each question its first choice. */
export function answerOpening(session: Session): string[] {
  const { engine } = session;
  const lines: string[] = [];
  for (let question = engine.question(); question; question = engine.question()) {
    if (lines.length === MAX_QUESTIONS) throw new UsageError(`The solver cannot get past "${question.prompt}".`);
    const asked = question;
    const line = engine.transact(() => labelsOf(asked, thePlayer()))?.[0] ?? "Alex";
    lines.push(line);
    session.play(line);
  }
  return lines;
}

/** Whether play starts from the same world however the dice fall. The session is of no use afterwards. */
export function opensAlike({ engine, game }: Session): boolean {
  engine.restore(game.declared);
  const choices = new Choices(engine.kernel);
  return new Set(choices.each(true, () => opened(engine))).size === 1 && !choices.isPartial;
}

function opened(engine: Engine): string {
  const open = (): string => {
    try {
      withMarks(() => engine.transact(() => new Turn(false).run((turn) => turn.open(undefined))));
    } catch (error) {
      if (error instanceof EngineError) return error.message;
      throw error;
    }
    return JSON.stringify([worldOf(engine), engine.question()?.prompt]);
  };
  return engine.kernel.tentatively(open, () => false);
}
