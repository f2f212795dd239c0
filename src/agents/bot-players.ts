import type { JsonAction } from "../commands/json-actions.ts";
import { EngineError } from "../rules/errors.ts";
import type { Question } from "../rules/questions.ts";
import { asSeat } from "../session/seating/seating.ts";
import type { TurnLoop } from "../session/turn-loop.ts";
import type { Bots } from "../session/turn-runner.ts";
import type { Views } from "../session/views/views.ts";
import { answerFor, defaultAnswer } from "../story/questions.ts";
import { getOrCreate } from "../world/get-or-create.ts";
import { sameValue } from "../world/json.ts";
import type { Bot, Seen } from "./bots.ts";

const MAX_MOVES = 1000;
/** Two bots could otherwise question each other for ever. */
const MAX_ANSWERS = 200;

/** What one bot has heard and done since a person's last command. */
interface Round {
  readonly notifications: string[];
  readonly moves: Seen["moves"][number][];
  last: { readonly input: string | JsonAction; readonly view: Seen["view"] } | undefined;
  isOver: boolean;
}

/** Plays the seats that no person has taken. */
export class BotPlayers implements Bots {
  /** How many questions they have answered since a turn ended or a person was asked one. */
  private answers = 0;
  private readonly rounds = new Map<string, Round>();
  /** Whether a bot's move has asked a question that has not been answered. */
  private isInterrupted = false;

  constructor(
    private readonly bot: Bot,
    private readonly loop: TurnLoop,
    private readonly seats: readonly string[],
  ) {}

  play(): void {
    const { engine, runner, seating, isPersonActing } = this.loop;
    if (!isPersonActing || engine.kernel.isTentative || runner.question) return;
    const seats = this.seats.filter((seat) => !seating.isPerson(seat));
    // A question that was dropped took its move with it, so the bots begin again as they would from a save.
    if (this.isInterrupted) this.rounds.clear();
    asSeat(seating, seating.seat.id, () => {
      while (seats.filter((seat) => this.playSeat(seat)).length > 0);
    });
    this.isInterrupted = runner.question !== undefined;
    if (!this.isInterrupted) this.rounds.clear();
  }

  answer(question: Question, seat: string): { readonly answer: unknown } | undefined {
    if (++this.answers > MAX_ANSWERS) return undefined;
    const choice = this.loop.runner.choiceOf(question, seat);
    const given = this.reportingFaults(() => this.bot.choose?.(choice, this.seenBy(seat)));
    return answerFor(question, choice, given) ?? { answer: defaultAnswer(question) };
  }

  noteProgress(): void {
    this.answers = 0;
  }

  noteAnswer(): void {
    const { runner, seating } = this.loop;
    const moves = this.rounds.get(seating.seat.id)?.moves;
    const move = moves?.pop();
    if (move === undefined) return;
    moves?.push({ ...move, text: runner.reply.text });
    this.isInterrupted = runner.question !== undefined;
  }

  /** Tells whether it moved. */
  private playSeat(seat: string): boolean {
    const { loop } = this;
    const round = this.roundOf(seat);
    const before = round.moves.length;
    while (!round.isOver && loop.isInPlay && !loop.runner.question && loop.engine.entity(seat)) {
      const seen = this.seenBy(seat);
      const input = this.reportingFaults(() => this.bot.act(seen));
      if (input === undefined) break;
      const attempt = { input, view: seen.view };
      round.isOver = round.moves.length >= MAX_MOVES || sameValue(round.last, attempt);
      if (round.isOver) break;
      round.last = attempt;
      loop.seating.sit(seat);
      loop.seating.seat.forgetInput();
      const { text, failure } = typeof input === "string" ? loop.play(input) : loop.act(input);
      if (failure) loop.reportFault(failure);
      round.moves.push({ input, text });
    }
    return round.moves.length > before;
  }

  private roundOf(seat: string): Round {
    return getOrCreate(this.rounds, seat, () => ({ notifications: [], moves: [], last: undefined, isOver: false }));
  }

  private seenBy(seat: string): Seen {
    const { inboxes, views } = this.loop;
    const { notifications, moves } = this.roundOf(seat);
    notifications.push(...inboxes.take(seat));
    return { view: (views as Views).whole(seat), notifications: [...notifications], moves: [...moves] };
  }

  private reportingFaults<Result>(work: () => Result): Result | undefined {
    try {
      return this.loop.engine.kernel.watched(work);
    } catch (error) {
      this.loop.reportFault((error instanceof EngineError ? error : new EngineError(error, null)).failure);
      return undefined;
    }
  }
}
