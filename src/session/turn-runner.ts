import type { Engine } from "../commands/engine.ts";
import { EngineError, type Failure } from "../rules/errors.ts";
import type { Question } from "../rules/questions.ts";
import type { Speech } from "../rules/speech.ts";
import { faultSays } from "../story/hook-isolation.ts";
import type { Inboxes } from "../story/notifications.ts";
import { queryAsPlayer } from "../story/query-as-player.ts";
import { type Choice, labelsOf, wordingOf } from "../story/questions.ts";
import { sharedSays } from "../story/shared/wording.ts";
import { thePlayer } from "../story/story-info.ts";
import { sessionSays } from "../story/wording.ts";
import { asPlainText, withMarks, withoutMarks } from "../text/marks.ts";
import { textFor } from "../text/prose.ts";
import { Reply } from "./reply.ts";
import { type AfterTurn, asSeat, type OpenQuestion, type Seating } from "./seating/seating.ts";
import { Turn } from "./turn.ts";

/** Whatever plays the seats that no person has taken. */
export interface Bots {
  /** Lets them move until none wants to, or a person is asked something. */
  play(): void;
  /** Nothing, if they have answered too many questions in a row. */
  answer(question: Question, seat: string): { readonly answer: unknown } | undefined;
  /** A turn has ended, or a person has been asked something. */
  noteProgress(): void;
  /** A person has answered a question from the acting bot's move. */
  noteAnswer(): void;
}

/** Runs each turn as a transaction, and puts what comes of it into the reply: its text, its question or its fault. */
export class TurnRunner {
  bots: Bots | undefined = undefined;

  constructor(
    private readonly engine: Engine,
    private readonly seating: Seating,
    private readonly inboxes: Inboxes,
  ) {}

  get reply(): Reply {
    return this.seating.seat.reply;
  }

  /** Starts the reply to an input. */
  begin(input: string | null): Reply {
    const { seat } = this.seating;
    seat.reply = new Reply(input);
    return seat.reply;
  }

  run(work: (turn: Turn) => void, afterTurn?: AfterTurn): void {
    const { seat, leader, hasRivals } = this.seating;
    let result: Turn | Failure | undefined;
    this.noteNotifications();
    try {
      // What a bot or a rival does is undone along with the leader's turn before it.
      result = withMarks(() =>
        this.engine.transact(() => new Turn(seat === leader && !hasRivals, seat.wantsNotes).run(work)),
      );
    } catch (error) {
      if (!(error instanceof EngineError)) throw error;
      result = error.failure;
    }
    this.report(result, afterTurn);
  }

  say(speech: Speech): void {
    this.reply.addParagraph(this.render(() => speech) ?? "");
  }

  /** Asks the rules something on the session's own account. A fault there must not end the game, so it gives nothing. */
  consult<Result>(work: () => Result): Result | undefined {
    try {
      return queryAsPlayer(this.engine, work);
    } catch (error) {
      if (error instanceof EngineError) return undefined;
      throw error;
    }
  }

  /** The question that the acting seat has to answer or to wait for. The engine drops it on an undo or a restore. */
  get open(): OpenQuestion | undefined {
    const open = this.seating.question;
    return open && this.engine.question(open.question.who) === open.question ? open : undefined;
  }

  get question(): Question | undefined {
    return this.open?.question;
  }

  /** The same, unless it is another seat's, which must be neither shown nor answered here. */
  get ownQuestion(): Question | undefined {
    return this.questionFor(this.seating.seat.id);
  }

  questionFor(seat: string): Question | undefined {
    const open = this.seating.handedTo(seat) ?? this.open;
    return open?.asked === seat ? open.question : undefined;
  }

  /** A question as a seat reads it. */
  choiceOf(question: Question, seat: string): Choice {
    const labels = this.consult(() => labelsOf(question, this.seating.entityAt(seat) ?? thePlayer()));
    const choices = question.choices?.map((_, at) => labels?.[at] ?? String(at + 1)) ?? null;
    return { prompt: withoutMarks(question.prompt), choices };
  }

  showQuestion(): void {
    const question = this.ownQuestion;
    if (question === undefined) return;
    this.noteNotifications();
    this.reply.addParagraph(this.render(() => wordingOf(question)) ?? question.prompt);
    this.reply.question = withoutMarks(question.prompt);
  }

  dropQuestion(): void {
    this.engine.dismiss(this.seating.question?.question.who);
    this.seating.question = undefined;
  }

  /** Gives a person's answer. The turn goes on as the seat whose turn it is. */
  answer(choice: unknown): void {
    const { seating } = this;
    const open = seating.question as OpenQuestion;
    const isStillHere = seating.asAsker(open, () => {
      this.goOn(open, choice);
      if (!seating.isPerson(seating.seat.id)) this.bots?.noteAnswer();
    });
    if (!isStillHere) this.say(sessionSays.otherSeat());
  }

  /** After a person has left, their question goes to a bot. */
  askAgain(): void {
    const { open, seating } = this;
    if (open && !seating.isPerson(open.asked))
      asSeat(seating, open.actor, () => this.ask(open.question, open.afterTurn));
  }

  private noteNotifications(): void {
    const count = this.inboxes.read(this.seating.seat.id).length;
    if (count > 0) this.reply.noteNotifications(count);
  }

  private goOn({ question, afterTurn }: OpenQuestion, choice: unknown): void {
    const outcome = withMarks(() => this.engine.answer(choice, question.who));
    this.report(outcome.ok ? (outcome.value as Turn) : outcome.failure, afterTurn);
  }

  private report(result: Turn | Failure | undefined, afterTurn: AfterTurn | undefined): void {
    const { reply } = this;
    if (result instanceof Turn) {
      reply.addParagraph(result.text);
      if (result.notes) for (const note of result.notes) this.seating.seat.note(note);
      for (const { part, error } of result.faults) {
        this.reportError(error, (reason) => faultSays.alone({ part: asPlainText(part), reason }));
      }
      this.seating.deliver(result);
      reply.rejection ??= result.rejection;
      if (result.effects.length > 0) reply.effects = [...reply.effects, ...result.effects];
      afterTurn?.(result);
    } else if (result?.kind === "engine") {
      reply.undoneBy ??= result.error;
      this.reportError(result.error, (reason) => sessionSays.failed({ reason }));
      afterTurn?.(undefined);
    } else this.ask(this.engine.question() as Question, afterTurn);
  }

  private reportError(error: EngineError, word: (reason: string) => Speech): void {
    const reason = asPlainText(error.message);
    this.reply.addError(error);
    this.reply.addParagraph(this.render(() => word(reason)) ?? reason);
  }

  /** Puts a question to the person or the bot who is to answer. If nobody can, the turn is dropped. */
  private ask(question: Question, afterTurn: AfterTurn | undefined): void {
    const { seating, bots } = this;
    const { isTentative } = this.engine.kernel;
    const actor = seating.seat.id;
    const asked = seating.seatOf(question.who) ?? actor;
    const open = { question, actor, asked, afterTurn };
    seating.question = open;
    if (seating.isPerson(asked) && (asked === actor || (!isTentative && seating.handOver(open)))) {
      bots?.noteProgress();
      if (seating.handedTo(asked) === open) this.say(sharedSays.waiting({ other: question.who }));
      asSeat(seating, asked, () => this.showQuestion());
      return;
    }
    const given = isTentative ? undefined : bots?.answer(question, asked);
    if (given) {
      this.goOn(open, given.answer);
      return;
    }
    this.dropQuestion();
    this.say(sessionSays.otherSeat());
    this.reply.rejection ??= { kind: "domain", code: "ASKED", message: "It asks another seat.", rule: null };
    afterTurn?.(undefined);
  }

  private render(compose: () => Speech): string | undefined {
    return withMarks(() => this.consult(() => textFor(thePlayer(), compose())));
  }
}
