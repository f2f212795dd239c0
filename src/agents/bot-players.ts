import type { JsonAction } from "../commands/json-actions.ts";
import { EngineError } from "../rules/errors.ts";
import type { Question } from "../rules/questions.ts";
import { watchdog } from "../rules/stopping.ts";
import { sameValue } from "../world/json.ts";
import { answerFor, type Bot, defaultAnswer, type Seen } from "./bots.ts";
import type { Company, Stage } from "../session/seating/fixed.ts";
import type { Ruling } from "../session/turn-runner.ts";
import type { Views } from "../session/views/views.ts";

const MAX_MOVES = 1000;
/** Two bots could haggle for ever. */
const MAX_ANSWERS = 200;

/** What one bot has heard and done since a person's last command. */
interface Round {
  readonly notifications: string[];
  readonly moves: Seen["moves"][number][];
  last: { readonly input: string | JsonAction; readonly view: Seen["view"] } | undefined;
  isOver: boolean;
}

/** Plays the seats that no person has taken. */
export class BotPlayers {
  /** How many questions they have answered since a turn ended or a person was asked one. */
  answers = 0;
  private readonly rounds = new Map<string, Round>();
  /** Whether a bot's move has asked a question that has not been answered. */
  private isInterrupted = false;

  constructor(
    private readonly bot: Bot,
    private readonly stage: Stage,
    private readonly company: Company,
  ) {}

  /** Lets these seats move until none wants to, or a person is asked something. */
  play(seats: readonly string[]): void {
    const { narrator } = this.stage;
    // A question that was dropped took its move with it, so the bots begin again as they would from a save.
    if (this.isInterrupted) this.rounds.clear();
    this.company.as(narrator.seat, () => {
      while (seats.filter((seat) => this.playSeat(seat)).length > 0);
    });
    this.isInterrupted = narrator.question !== undefined;
    if (!this.isInterrupted) this.rounds.clear();
  }

  answer(question: Question, seat: string): Ruling {
    if (++this.answers > MAX_ANSWERS) return "unanswerable";
    const choice = this.company.choiceOf(question, seat);
    const given = this.guarded(() => this.bot.choose?.(choice, this.seenBy(seat)));
    return answerFor(question, choice, given) ?? { answer: defaultAnswer(question) };
  }

  /** Notes what came of the acting bot's move, now that its question has been answered. */
  resume(): void {
    const { seat, reply, question } = this.stage.narrator;
    const moves = this.rounds.get(seat as string)?.moves;
    const move = moves?.pop();
    if (move === undefined) return;
    moves?.push({ ...move, text: reply.text });
    this.isInterrupted = question !== undefined;
  }

  /** Tells whether it moved. */
  private playSeat(seat: string): boolean {
    const { stage, company } = this;
    const round = this.roundOf(seat);
    const before = round.moves.length;
    while (!round.isOver && stage.isInPlay() && !stage.narrator.question && stage.engine.entity(seat)) {
      const seen = this.seenBy(seat);
      const input = this.guarded(() => this.bot.act(seen));
      if (input === undefined) break;
      const attempt = { input, view: seen.view };
      round.isOver = round.moves.length >= MAX_MOVES || sameValue(round.last, attempt);
      if (round.isOver) break;
      round.last = attempt;
      company.sit(seat);
      stage.interpreters.forgetCurrent();
      const { text, failure } = stage.move(input);
      if (failure) company.fault(failure);
      round.moves.push({ input, text });
    }
    return round.moves.length > before;
  }

  private roundOf(seat: string): Round {
    const round = this.rounds.get(seat) ?? { notifications: [], moves: [], last: undefined, isOver: false };
    this.rounds.set(seat, round);
    return round;
  }

  private seenBy(seat: string): Seen {
    const { inboxes, views } = this.company;
    const { notifications, moves } = this.roundOf(seat);
    notifications.push(...inboxes.take(seat));
    return { view: (views as Views).whole(seat), notifications: [...notifications], moves: [...moves] };
  }

  private guarded<Result>(work: () => Result): Result | undefined {
    const { transactor } = this.stage.engine;
    try {
      return watchdog ? watchdog.run(transactor, work) : work();
    } catch (error) {
      // No transaction is open, to clear what stopping a bot leaves.
      transactor.runtime.journal.doom = undefined;
      this.company.fault((error instanceof EngineError ? error : new EngineError(error, null)).failure);
      return undefined;
    }
  }
}
