import type { Engine } from "../../commands/engine.ts";
import type { JsonAction } from "../../commands/json-actions.ts";
import type { Failure } from "../../rules/errors.ts";
import type { Question } from "../../rules/questions.ts";
import { withoutMarks } from "../../text/marks.ts";
import type { Entity } from "../../world/entity.ts";
import { BotPlayers } from "../../agents/bot-players.ts";
import type { Bot, Choice } from "../../agents/bots.ts";
import type { Interpreters } from "../interpreters.ts";
import type { Narrator, Ruling } from "../turn-runner.ts";
import { Inboxes, Notified } from "../../story/notifications.ts";
import { labelsOf } from "../../story/questions.ts";
import { Reply } from "../reply.ts";
import type { RequestKind } from "../../story/requests.ts";
import { SOLE_SEAT, takeSeat } from "../../story/seats.ts";
import { thePlayer } from "../../story/story-info.ts";
import type { Turn } from "../turn.ts";
import { Views } from "../views/views.ts";

const OPEN_TO_ALL: ReadonlySet<RequestKind> = new Set(["barUndo", "version", "pass"]);

/** What a host tells the session that it drives. */
export interface Hosting {
  /** Any number of players, each with a character of their own. */
  readonly isShared?: boolean | undefined;
  /** The seats that clients have taken, the leader's first. The host keeps it up to date. */
  readonly people: ReadonlySet<string>;
  /** Called when a turn has committed and its line has more. With true, the rest waits for the host to go on with it. */
  betweenTurns(): boolean;
  /** Called when a restore or a restart has replaced the world or, given a seat, its character. */
  onReplaced(isRestart: boolean, seat?: string): void;
  onFault(error: unknown): void;
}

/** What the company needs of its session. */
export interface Stage {
  readonly engine: Engine;
  readonly narrator: Narrator;
  readonly interpreters: Interpreters;
  move(input: string | JsonAction): Reply;
  isInPlay(): boolean;
}

/** A rule's question, and the seat that is to answer it. `key` tells one from the next. */
export interface PendingQuestion {
  readonly key: object;
  readonly seat: string;
  readonly choice: Choice;
}

/** Who sits where. It lends the session's one turn loop to each seat, and keeps apart what each is told. */
export class Company {
  readonly inboxes = new Inboxes();
  /** Kept only where someone looks at them: under a host, or for bots. */
  readonly views: Views | undefined;
  private readonly people: ReadonlySet<string>;
  protected replies = new Map<string, Reply>();
  private readonly bots: BotPlayers | undefined;

  constructor(
    protected readonly stage: Stage,
    private readonly seats: readonly string[],
    bot: Bot | undefined,
    protected readonly hosting: Hosting | undefined,
  ) {
    const { engine, narrator } = stage;
    this.people = hosting?.people ?? new Set(narrator.seat === undefined ? [] : [narrator.seat]);
    const viewers = seats.length > 0 || hosting?.isShared ? seats : [SOLE_SEAT];
    this.views = hosting || bot ? new Views(engine, viewers, (failure) => this.fault(failure)) : undefined;
    this.bots = bot && new BotPlayers(bot, stage, this);
    engine.on(Notified, ({ data }) => this.inboxes.add(data.seat, data.text));
  }

  /** Whether several people take turns, so that none may take back or walk away from what another has done. */
  get hasRivals(): boolean {
    return this.people.size > 1;
  }

  get isBotActing(): boolean {
    const { seat } = this.stage.narrator;
    return seat !== undefined && !this.people.has(seat);
  }

  /** Whether whoever is acting may undo, save, restore and restart. */
  get isLeading(): boolean {
    const { seat } = this.stage.narrator;
    return seat === undefined || seat === this.people.values().next().value;
  }

  get pending(): PendingQuestion | undefined {
    const { question, waiting } = this.stage.narrator;
    const seat = waiting?.asked ?? SOLE_SEAT;
    return question && { key: question, seat, choice: this.choiceOf(question, seat) };
  }

  /** Whether whoever is acting has the right. */
  mayAsk(kind: RequestKind): boolean {
    return this.isLeading || OPEN_TO_ALL.has(kind) || (kind === "quit" && !this.isBotActing);
  }

  seatOf(who: Entity): string | undefined {
    return this.seats.includes(who.id) ? who.id : undefined;
  }

  entityAt(seat: string): Entity | undefined {
    return this.stage.engine.entity(seat);
  }

  /** Runs `work` with any question for this seat as the one that waits. */
  whileAsked<Result>(_seat: string, work: () => Result): Result | undefined {
    return work();
  }

  /** Passes on what a turn has said to others. Seats hear only through notifications. */
  overhear(_turn: Turn): void {}

  /** Hands the session to a seat. In a game without seats there is nothing to do. */
  sit(seat: string | undefined): void {
    const { engine, narrator } = this.stage;
    const from = narrator.seat;
    if (from === undefined || seat === undefined || from === seat) return;
    engine.transact(() => takeSeat(seat));
    this.replies.set(from, narrator.reply);
    narrator.seat = seat;
    narrator.reply = this.replies.get(seat) ?? new Reply(null);
    this.replies.delete(seat);
    this.stage.interpreters.change(from, seat);
  }

  as<Result>(seat: string | undefined, work: () => Result): Result {
    const from = this.stage.narrator.seat;
    this.sit(seat);
    try {
      return work();
    } finally {
      this.sit(from);
    }
  }

  /** Gives what each seat has been told, and starts afresh. */
  takeReplies(): Map<string, Reply> {
    const { narrator } = this.stage;
    const replies = this.replies.set(narrator.seat ?? SOLE_SEAT, narrator.reply);
    this.replies = new Map();
    this.discardReply();
    return replies;
  }

  forgetOthersReplies(): void {
    this.replies.clear();
  }

  discardReply(): void {
    this.stage.narrator.reply = new Reply(null);
  }

  /** Runs `work` as each person but the one who is acting. */
  forOthers(work: () => void): void {
    const { seat } = this.stage.narrator;
    if (seat === undefined) return;
    for (const other of this.people) if (other !== seat && this.stage.engine.entity(other)) this.as(other, work);
  }

  /** What becomes of a question for this seat. */
  rule(question: Question, seat: string): Ruling {
    const { engine, narrator } = this.stage;
    const isSimulated = engine.transactor.held !== undefined;
    if (this.people.has(seat) && (seat === narrator.seat || !isSimulated)) {
      if (this.bots) this.bots.answers = 0;
      this.as(seat, () => narrator.put(question));
      return "put";
    }
    return this.bots === undefined || isSimulated ? "unanswerable" : this.bots.answer(question, seat);
  }

  choiceOf(question: Question, seat: string): Choice {
    const labels = this.stage.narrator.consult(() => labelsOf(question, this.entityAt(seat) ?? thePlayer()));
    const choices = question.choices?.map((_, at) => labels?.[at] ?? String(at + 1)) ?? null;
    return { prompt: withoutMarks(question.prompt), choices };
  }

  /** Brings the views up to a turn that is over and, with no host to do it, passes on the player's notifications. */
  afterTurn(): void {
    if (this.views === undefined && this.inboxes.isEmpty) return;
    const { engine, narrator } = this.stage;
    if (engine.transactor.held !== undefined) return;
    if (this.bots) this.bots.answers = 0;
    this.views?.advance();
    if (this.hosting) return;
    const [seat = this.seats.length > 0 ? engine.transact(thePlayer).id : SOLE_SEAT] = this.people;
    const reply = this.isBotActing ? this.replies.get(seat) : narrator.reply;
    for (const text of this.inboxes.take(seat)) reply?.addParagraph(text);
  }

  /** Goes on with the waiting turn as the seat whose turn it is, whoever has answered. */
  answer(choice: unknown): void {
    const { narrator } = this.stage;
    this.as(narrator.waiting?.actor, () => {
      narrator.answer(choice);
      if (this.isBotActing) this.bots?.resume();
    });
  }

  /** Plays on after a person has left, which may leave a question or a move to a bot. */
  reseat(): void {
    const { narrator } = this.stage;
    const { question, waiting } = narrator;
    if (question && waiting?.asked !== undefined && !this.people.has(waiting.asked)) {
      this.as(waiting.actor, () => narrator.raise(question, waiting.sequel));
    }
    this.playBots();
  }

  /** Lets the bots move until none wants to, or a person is asked something. */
  playBots(): void {
    const { engine, narrator } = this.stage;
    if (this.bots === undefined || this.isBotActing || engine.transactor.held !== undefined || narrator.question)
      return;
    this.bots.play(this.seats.filter((seat) => !this.people.has(seat)));
  }

  /** A fault in a view or a bot is in no one's turn, so it goes to the host, or else beside the player's reply. */
  fault(failure: Failure): void {
    const [seat = SOLE_SEAT] = this.people;
    const reply = this.replies.get(seat) ?? this.stage.narrator.reply;
    if (this.hosting) this.hosting.onFault(failure.kind === "engine" ? failure.error : failure);
    else reply.failure ??= failure;
  }
}
