import type { Engine } from "../commands/engine.ts";
import { actingAs } from "../rules/ambient.ts";
import { EngineError, type Failure } from "../rules/errors.ts";
import type { Question } from "../rules/questions.ts";
import type { Speech } from "../rules/speech.ts";
import { pass } from "../rules/verdict.ts";
import { asPlainText, withMarks, withoutMarks } from "../text/marks.ts";
import { textFor } from "../text/prose.ts";
import type { Entity } from "../world/entity.ts";
import { faultSays } from "../story/hook-isolation.ts";
import { wordingOf } from "../story/questions.ts";
import { Reply } from "./reply.ts";
import { thePlayer } from "../story/story-info.ts";
import { Turn } from "./turn.ts";
import { sessionSays } from "../story/wording.ts";

/** What to do once a transaction is over, which may be several answers later. It is given no turn if that failed. */
export type Sequel = (turn: Turn | undefined) => void;

/** A question has been put to a person, or cannot be, or has had its answer from a bot. */
export type Ruling = "put" | "unanswerable" | { readonly answer: unknown };

/** What the narrator needs to know of the seats. */
export interface Referee {
  seatOf(who: Entity): string | undefined;
  overhear(turn: Turn): void;
  rule(question: Question, seat: string): Ruling;
  isUndoable(): boolean;
}

export interface Waiting {
  readonly question: Question;
  readonly sequel: Sequel | undefined;
  /** Where seats are fixed, the one whose turn it is and the one that is to answer. */
  readonly actor: string | undefined;
  readonly asked: string | undefined;
}

/** Runs transactions for the player, and puts what comes of each into the reply: its text, question or failure. */
export class Narrator {
  waiting: Waiting | undefined = undefined;

  constructor(
    private readonly engine: Engine,
    public reply: Reply,
    /** The seat that is acting, where seats are fixed. */
    public seat: string | undefined,
    private readonly referee: Referee,
  ) {}

  /** The rule's question that awaits an answer. The engine drops it on an undo or a restore. */
  get question(): Question | undefined {
    const question = this.waiting?.question;
    return question && this.engine.question(question.who) === question ? question : undefined;
  }

  /** The same, unless it is another seat's, which must be neither shown nor answered here. */
  get ownQuestion(): Question | undefined {
    return this.waiting?.asked === this.seat ? this.question : undefined;
  }

  /** Starts the reply to an input. */
  begin(input: string | null): Reply {
    this.reply = new Reply(input);
    return this.reply;
  }

  run(work: (turn: Turn) => void, sequel?: Sequel): void {
    const transaction = (): Turn => new Turn(this.seat === undefined || this.referee.isUndoable()).run(work);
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
    if (question !== this.ownQuestion) return;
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
      for (const { part, error } of result.faults) {
        this.reportError(error, (reason) => faultSays.alone({ part: asPlainText(part), reason }));
      }
      this.referee.overhear(result);
      this.reply.rejection ??= result.rejection;
      if (result.effects.length > 0) this.reply.effects = [...this.reply.effects, ...result.effects];
      sequel?.(result);
    } else if (result?.kind === "engine") {
      this.reply.undoneBy ??= result.error;
      this.reportError(result.error, (reason) => sessionSays.failed({ reason }));
      sequel?.(undefined);
    } else this.raise(this.engine.question() as Question, sequel);
  }

  private reportError(error: EngineError, word: (reason: string) => Speech): void {
    const reason = asPlainText(error.message);
    this.reply.addError(error);
    this.reply.addParagraph(this.render(() => word(reason)) ?? reason);
  }

  /** Finds who is to answer. */
  raise(question: Question, sequel: Sequel | undefined): void {
    const { seat, referee } = this;
    const asked = seat && (referee.seatOf(question.who) ?? seat);
    this.waiting = { question, sequel, actor: seat, asked };
    const ruling = asked === undefined ? undefined : referee.rule(question, asked);
    if (ruling === undefined) this.put(question);
    else if (ruling === "unanswerable") {
      this.dropQuestion();
      this.say(sessionSays.otherSeat());
      this.reply.rejection ??= { kind: "domain", code: "ASKED", message: "It asks another seat.", rule: null };
      sequel?.(undefined);
    } else if (ruling !== "put") this.answer(ruling.answer);
  }

  private render(compose: () => Speech): string | undefined {
    return withMarks(() => this.consult(() => textFor(thePlayer(), compose())));
  }
}
