import type { Engine } from "../commands/engine.ts";
import { actingAs } from "../rules/ambient.ts";
import { EngineError, type Failure } from "../rules/errors.ts";
import type { Question } from "../rules/questions.ts";
import type { Speech } from "../rules/speech.ts";
import { pass } from "../rules/verdict.ts";
import { asPlainText, withMarks, withoutMarks } from "../text/marks.ts";
import { textFor } from "../text/prose.ts";
import { wordingOf } from "./questions.ts";
import type { Reply } from "./reply.ts";
import { thePlayer } from "./story.ts";
import { Turn } from "./turn.ts";
import { sessionSays } from "./wording.ts";

/** What to do once a transaction is over, which may be several answers later. It is given no turn if that failed. */
export type Sequel = (turn: Turn | undefined) => void;

/** Runs transactions for the player, and puts what comes of each into the reply: its text, question or failure. */
export class Narrator {
  waiting: { readonly question: Question; readonly sequel: Sequel | undefined } | undefined = undefined;

  constructor(
    private readonly engine: Engine,
    public reply: Reply,
    /** The seats that nobody here plays, whose questions must be neither shown nor answered. */
    private readonly otherSeats: readonly string[],
  ) {}

  /** The rule's question that awaits an answer. The engine drops it on an undo or a restore. */
  get question(): Question | undefined {
    const question = this.waiting?.question;
    return question && this.engine.question(question.who) === question ? question : undefined;
  }

  run(work: (turn: Turn) => void, sequel?: Sequel): void {
    const transaction = (): Turn => new Turn().run(work);
    let result: Turn | Failure | undefined;
    try {
      result = withMarks(() => this.engine.transact(transaction));
    } catch (error) {
      if (!(error instanceof EngineError)) throw error;
      result = error.failure;
    }
    this.report(result, sequel);
  }

  answer(choice: unknown): void {
    const { waiting } = this;
    const outcome = withMarks(() => this.engine.answer(choice, waiting?.question.who));
    this.report(outcome.ok ? (outcome.value as Turn) : outcome.failure, waiting?.sequel);
  }

  put(question: Question): void {
    this.reply.addParagraph(this.render(() => wordingOf(question)) ?? question.prompt);
    this.reply.question = withoutMarks(question.prompt);
  }

  dropQuestion(): void {
    this.engine.dismiss(this.waiting?.question.who);
    this.waiting = undefined;
  }

  say(speech: Speech): void {
    this.reply.addParagraph(this.render(() => speech) ?? "");
  }

  /** Asks the rules something on the session's own account. A fault there must not end the game, so it gives nothing. */
  consult<Result>(work: () => Result): Result | undefined {
    let result: Result | undefined;
    try {
      this.engine.transact(() => {
        result = actingAs(thePlayer(), work);
        return pass;
      });
    } catch (error) {
      if (!(error instanceof EngineError)) throw error;
    }
    return result;
  }

  private report(result: Turn | Failure | undefined, sequel: Sequel | undefined): void {
    if (result instanceof Turn) {
      this.reply.addParagraph(result.text);
      this.reply.rejection ??= result.rejection;
      if (result.effects.length > 0) this.reply.effects = [...this.reply.effects, ...result.effects];
      sequel?.(result);
    } else if (result?.kind === "engine") {
      const reason = asPlainText(result.message);
      this.reply.failure ??= result;
      this.reply.addParagraph(this.render(() => sessionSays.failed({ reason })) ?? reason);
      sequel?.(undefined);
    } else this.raise(this.engine.question() as Question, sequel);
  }

  private raise(question: Question, sequel: Sequel | undefined): void {
    this.waiting = { question, sequel };
    if (this.otherSeats.includes(question.who.id)) {
      this.dropQuestion();
      this.say(sessionSays.otherSeat());
      this.reply.rejection ??= { kind: "domain", code: "ASKED", message: "It asks another seat.", rule: null };
      sequel?.(undefined);
    } else this.put(question);
  }

  private render(compose: () => Speech): string | undefined {
    return withMarks(() => this.consult(() => textFor(thePlayer(), compose())));
  }
}
