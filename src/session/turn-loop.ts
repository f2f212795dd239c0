// The one turn loop. `play` splits an input into lines, `playLine` finds what a line is, and `takeTurn` plays each of
// its commands: read it, act, let time pass, reply.

import type { Engine } from "../commands/engine.ts";
import { isJson, type JsonAction, parseJson, readAnswer, writeJson } from "../commands/json-actions.ts";
import { Rejection } from "../commands/params.ts";
import { currentClick } from "../parser/clicks.ts";
import type { Command } from "../parser/command.ts";
import { MAX_LINE, type Step } from "../parser/interpreter.ts";
import { call, delegate } from "../rules/ambient.ts";
import type { Failure } from "../rules/errors.ts";
import { pass, Verdict } from "../rules/verdict.ts";
import { Inboxes, Notified } from "../story/notifications.ts";
import { answerFor, defaultAnswer, readResponse } from "../story/questions.ts";
import { Request, type RequestKind } from "../story/requests.ts";
import { Ended, hasEnded } from "../story/score.ts";
import { playersSeat } from "../story/seats.ts";
import { sharingOf } from "../story/shared/players.ts";
import { STORY_ID, thePlayer } from "../story/story-info.ts";
import { sessionSays as says } from "../story/wording.ts";
import { asPlainText, escapeTemplate, withoutMarks, withoutMarkup } from "../text/marks.ts";
import { tell, textFor } from "../text/prose.ts";
import type { Entity } from "../world/entity.ts";
import type { Fields } from "../world/json.ts";
import { splitLines, withoutBlankLine } from "./blank-lines.ts";
import { standing } from "./notes.ts";
import type { Reply } from "./reply.ts";
import { OPEN_TO_ALL } from "./seating/fixed.ts";
import { type AfterTurn, asSeat, type Seating } from "./seating/seating.ts";
import { isComment } from "./transcript-format.ts";
import { isInWorld, type Turn } from "./turn.ts";
import { TurnRunner } from "./turn-runner.ts";
import { type CommandInput, withCommand } from "./unfinished-command.ts";
import { Views } from "./views/views.ts";

/** Anything longer is taken as one line, and refused as such. */
const MAX_PASTE = 100_000;

/** What a host asks to be told. */
export interface HostHooks {
  /** A turn has committed and its input has more. With true, the rest waits until the host goes on with it. */
  betweenTurns(): boolean;
  /** A restore or a restart has replaced the world or, given a seat, its character. */
  onReplaced(isRestart: boolean, seat?: string): void;
  onFault(error: unknown): void;
  /** Whether the host brings each view up to date as it has time. */
  readonly pacesViews?: boolean | undefined;
  /** Whether the person who is typing at a seat has only a guest's rights. */
  readonly isGuest?: ((seat: string) => boolean) | undefined;
  readonly leaderName?: (() => string | undefined) | undefined;
  /** The game's options, if it is for the host to say them at each restart. */
  readonly options?: Readonly<Fields> | undefined;
  /** If the people share one keyboard, a function that moves its client to another seat. */
  seatMover(): ((seat: string) => void) | undefined;
}

/** Does what a rule has requested, tells the player how it went, and says whether it could be done. */
export type RequestHandler = (name: string | undefined) => boolean;

interface TurnLoopOptions {
  readonly host: HostHooks | undefined;
  /** The seats whose views are kept from the start. With none, no view is ever kept. */
  readonly viewers: readonly string[] | undefined;
  readonly readAction: (action: JsonAction, player: Entity) => Command | Rejection;
}

/** One input while it is being played. */
interface Input {
  readonly reply: Reply;
  /** The lines that are still to come, the next last. */
  readonly lines: string[];
  /** Those so far, as they were read. */
  readonly read: string[];
}

/** An input that has stopped between two turns. The host calls `resume` with the same seat acting. */
interface Pause {
  /** With none, it may go on at any time. */
  readonly until: Promise<unknown> | undefined;
  resume(): void;
}

export class TurnLoop {
  readonly runner: TurnRunner;
  readonly host: HostHooks | undefined;
  readonly views: Views | undefined;
  readonly inboxes = new Inboxes();
  readonly handlers: Partial<Record<RequestKind, RequestHandler>> = {};
  /** Set while the opening has yet to be played. It plays it, or shows the question that it has got to. */
  opening: (() => void) | undefined = undefined;
  hasQuit = false;
  /** Told of each input once it is over, unless that was a simulation. */
  afterInput: ((line: string, reply: Reply, hadQuestion: boolean) => void) | undefined = undefined;
  /** A save that a host is still writing. It resolves to a function that tells the player, and returns whether it worked. */
  awaited: Promise<() => boolean> | undefined = undefined;
  /** May turn down a command once it has been read. Then nothing is done or said. */
  admits: ((step: Step | Rejection, player: Entity) => boolean) | undefined = undefined;
  private pause: Pause | undefined = undefined;
  private hasAnswered = false;
  private readonly requests: { readonly kind: RequestKind; readonly name?: string | undefined }[] = [];

  constructor(
    readonly engine: Engine,
    readonly seating: Seating,
    private readonly options: TurnLoopOptions,
  ) {
    this.host = options.host;
    this.runner = new TurnRunner(engine, seating, this.inboxes);
    this.views = options.viewers && new Views(engine, options.viewers, (failure) => this.reportFault(failure));
    engine.on(Request, ({ data }) => this.requests.push(data));
    engine.on(Notified, ({ data }) => this.inboxes.add(data.seat, data.text));
  }

  /** Plays typed lines in turn, or one JSON action written as text. */
  play(input: string): Reply {
    if (isJson(input)) return this.perform(parseJson(input), withoutBlankLine(input));
    const reply = this.runner.begin(withoutBlankLine(input));
    const isBlank = input.trim() === "";
    if (isBlank) this.passBlankLine();
    const isPaste = !isBlank && input.length <= MAX_PASTE && /[\r\n]/.test(input);
    if (isPaste) return this.playRest({ reply, lines: splitLines(input).reverse(), read: [] }, true);
    return this.playRest({ reply, lines: [], read: [this.playLine(input)] });
  }

  /** A line is a command, unless a rule's question is open. Gives it as it was read. */
  private playLine(input: string): string {
    const { runner, seating } = this;
    const line = input.length > MAX_LINE ? input : this.cleaned(input).trim();
    const { question } = runner;
    runner.reply.question = null;
    if (!this.hasQuit && this.isComment(line)) {
      runner.say(says.noted());
      this.repeatQuestion();
      return line;
    }
    if (this.hasQuit) runner.say(says.closed());
    else if (question === undefined) this.takeTurn({ line, click: currentClick() });
    else if (question !== runner.ownQuestion) return line;
    else {
      const response = runner.consult(() => readResponse(question, line));
      // Among several people, walking away from a question would take back what the others had answered.
      if (response === undefined || (response === "command" && seating.hasRivals)) runner.showQuestion();
      else if (response !== "command") this.answer(response.answer);
      else {
        // Play cannot go on without the opening, so its question outlasts a command.
        if (!this.opening) runner.dropQuestion();
        this.takeTurn({ line, click: currentClick() });
      }
    }
    this.afterCommand();
    return line;
  }

  /** A game that makes something else of such lines, by a `rewrite` rule, keeps them. */
  isComment(line: string): boolean {
    if (!isComment(line)) return false;
    if (this.runner.question || line.length > MAX_LINE) return true;
    const rewritten = this.runner.consult(() => ({ as: delegate("rewrite", thePlayer(), line) }))?.as;
    return typeof rewritten === "string" ? isComment(rewritten) : rewritten === pass || !(rewritten instanceof Verdict);
  }

  /** Plays one command: the first of a line, the next of the last, or a JSON action. */
  takeTurn(input: CommandInput): void {
    const { seat } = this.seating;
    const { interpreter } = seat;
    if (!this.engine.kernel.isTentative) seat.unfinished = withCommand(seat.unfinished, interpreter, input);
    let typed: Step | undefined;
    this.runner.run((turn) => {
      const { player } = turn;
      // An answer runs this again, when the interpreter has already moved on.
      if ("line" in input)
        typed ??= input.line === null ? interpreter.next(player) : interpreter.first(input.line, player);
      const step = typed ?? this.options.readAction((input as { action: JsonAction }).action, player);
      const isInPlay = !this.opening && !hasEnded();
      if (this.admits?.(step, player) === false) {
        interpreter.dropRest();
        turn.discard();
      } else if (step instanceof Rejection) turn.reject(step);
      else if ("actions" in step && (isInPlay || !step.actions.some(isInWorld))) {
        turn.act(step);
        turn.passTime();
      } else if ("message" in step && isInPlay) {
        const words = textFor(player, step.message);
        tell(player, words);
        if (step.problem) turn.notes?.push(`unread ${step.problem}`);
        if (step.isQuestion) seat.reply.question = withoutMarks(words);
      } else {
        seat.forgetInput();
        if (hasEnded()) tell(player, says.over());
      }
    }, this.afterTurn);
  }

  /** Finishes the reply to a turn, and does what its rules have requested. */
  readonly afterTurn: AfterTurn = (turn) => {
    const { reply } = this.runner;
    this.updateViews();
    if (turn?.hasEndedStory) this.showCompanions((next) => next.showEnding());
    const isGranted =
      this.requests.length === 0 || this.requests.splice(0).every((one) => this.grant(one.kind, one.name));
    if (turn === undefined || turn.hasEndedStory || !isGranted) this.seating.seat.interpreter.dropRest();
    for (const action of turn?.actions ?? []) {
      if (action.name !== "undo") reply.actions.push(isGranted ? action : { ...action, ok: false });
    }
  };

  /** Lets the bots move, and goes back to the opening if that is still to come. */
  afterCommand(): void {
    this.runner.bots?.play();
    if (this.runner.reply.question === null && !this.hasQuit) this.opening?.();
  }

  /** Plays the other commands and lines of an input, unless the host has it wait. */
  private playRest(input: Input, isDue = false): Reply {
    const { reply, lines, read } = input;
    for (; ; isDue = false) {
      if (this.awaited) return this.wait(input);
      const hasMore = read.length > 0 && this.seating.seat.interpreter.hasMore;
      const isInLine = hasMore && reply.question === null && !this.runner.question;
      if (!isInLine && lines.length === 0) return this.finish(input);
      if (!isDue && this.host?.betweenTurns() && this.isPersonActing) return this.wait(input);
      const line = isInLine ? null : (lines.pop() as string);
      if (line === null) {
        this.takeTurn({ line, click: currentClick() });
        this.afterCommand();
      } else if (line.trim() === "") this.passBlankLine();
      else read.push(this.playLine(line));
    }
  }

  private finish({ reply, read }: Input): Reply {
    const hadQuestion = this.hasAnswered || (reply.question !== null && !this.opening);
    this.hasAnswered = false;
    reply.ended = this.ending;
    if (this.seating.seat.wantsNotes) this.noteStanding();
    if (!this.engine.kernel.isTentative) this.afterInput?.(read.join("\n"), reply, hadQuestion);
    return reply;
  }

  /** Only what has changed is noted. */
  private noteStanding(): void {
    const { seat } = this.seating;
    const notes = this.runner.consult(standing) ?? [];
    if (seat.reply.failure?.kind === "engine") seat.note("fault");
    for (const note of notes) if (!seat.standing.includes(note)) seat.note(note);
    if (!this.engine.kernel.isTentative) seat.standing = notes;
  }

  /** Plays a JSON action, as a new command in place of any open question. */
  act(action: JsonAction): Reply {
    const line = writeJson(action);
    return typeof line === "string" ? this.perform(action, line) : this.perform(line, "");
  }

  private perform(action: JsonAction | Rejection, input: string): Reply {
    const { runner, seating, options } = this;
    const reply = runner.begin(input);
    // It is read ahead, so that a bad one leaves any question open.
    const early =
      action instanceof Rejection
        ? action
        : this.isAsking && runner.consult(() => options.readAction(action, thePlayer()));
    if (this.hasQuit) runner.say(says.closed());
    else if (early instanceof Rejection) this.reject(early);
    else {
      if (!this.opening) runner.dropQuestion();
      seating.seat.interpreter.dropQuestion();
      seating.seat.interpreter.dropRest();
      this.takeTurn({ action: action as JsonAction });
      const answers = reply.rejection ? [] : ((action as JsonAction).answers ?? []);
      for (let at = 0; at < answers.length && runner.ownQuestion && !reply.rejection; at++) {
        const given = answers[at];
        const isText = typeof given === "string" && !runner.ownQuestion.choices;
        const answer = readAnswer(runner.ownQuestion, isText ? this.cleaned(given) : given, at);
        reply.question = null;
        if (answer instanceof Rejection) this.reject(answer);
        else this.answer(answer.choice);
      }
    }
    this.afterCommand();
    return this.playRest({ reply, lines: [], read: [input] });
  }

  /** Answers the open question by index or label or, given nothing, by default. False if that is no answer. */
  choose(given?: number | string): boolean {
    const { runner } = this;
    const { open } = runner;
    if (open === undefined) return false;
    const choice = runner.choiceOf(open.question, open.asked);
    const words = typeof given === "string" ? this.cleaned(given) : given;
    const read =
      words === undefined ? { answer: defaultAnswer(open.question) } : answerFor(open.question, choice, words);
    if (read === undefined) return false;
    const label = typeof words === "number" ? choice.choices?.[words] : words;
    const reply = runner.begin(label ?? null);
    this.answer(read.answer);
    this.afterCommand();
    this.playRest({ reply, lines: [], read: [label ?? ""] });
    return true;
  }

  get ending(): string | null {
    const holder = sharingOf(this.engine.kernel)?.player ?? this.engine.entity(STORY_ID);
    return holder?.maybe(Ended)?.text ?? null;
  }

  get isInPlay(): boolean {
    return !this.opening && !this.hasQuit && this.ending === null;
  }

  get isAsking(): boolean {
    return this.runner.question !== undefined || this.seating.seat.interpreter.hasQuestion;
  }

  get isPersonActing(): boolean {
    return this.seating.isPerson(this.seating.seat.id);
  }

  /** Says again the question that is open, the rules' or the parser's, if there is one. */
  repeatQuestion(): void {
    const { runner } = this;
    const message = this.seating.seat.interpreter.question;
    if (runner.question) runner.showQuestion();
    else if (message) {
      runner.say(message);
      runner.reply.question = withoutMarks(runner.consult(() => textFor(thePlayer(), message)) ?? "");
    }
  }

  showCompanions(show: (turn: Turn) => void): void {
    for (const other of this.seating.companions()) asSeat(this.seating, other, () => this.runner.run(show));
  }

  /** Brings the views up to a turn that is over and, with no host to do it, passes on the player's notifications. */
  updateViews(): void {
    const { engine, views, inboxes, seating } = this;
    if ((views === undefined && inboxes.isEmpty) || engine.kernel.isTentative) return;
    const { leader } = seating;
    this.runner.bots?.noteProgress();
    if (!this.host?.pacesViews) views?.advance();
    if (this.host || leader === undefined) return;
    const reader = seating.entityAt(leader.id) ? leader.id : engine.transact(playersSeat);
    for (const text of inboxes.take(reader)) leader.reply.addParagraph(text);
  }

  /** A fault in a view or a bot is in no one's turn, so it goes to the host, or else beside the player's reply. */
  reportFault(failure: Failure): void {
    const { leader, seat } = this.seating;
    if (this.host) this.host.onFault(failure.kind === "engine" ? failure.error : failure);
    else (leader ?? seat).reply.failure ??= failure;
  }

  takePause(): Pause | undefined {
    const { pause } = this;
    this.pause = undefined;
    return pause;
  }

  private wait(input: Input): Reply {
    let finishWrite = (): boolean => true;
    const until = this.awaited?.then((finish) => {
      finishWrite = finish;
    });
    this.awaited = undefined;
    const resume = (): void => {
      const { seat } = this.seating;
      seat.reply = input.reply;
      if (!finishWrite()) seat.interpreter.dropRest();
      this.playRest(input, true);
    };
    this.pause = { until, resume };
    return input.reply;
  }

  private grant(kind: RequestKind, name: string | undefined): boolean {
    const { seating } = this;
    const hasRight =
      seating.mayRequest(kind) && (OPEN_TO_ALL.has(kind) || kind === "quit" || !this.host?.isGuest?.(seating.seat.id));
    const isAllowed = hasRight || (seating.seat.keepsTranscript && kind.endsWith("Transcript"));
    if (!isAllowed) this.runner.say(says.notLeader({ leader: this.host?.leaderName?.() }));
    const isDone = isAllowed && (this.handlers[kind] as RequestHandler)(name);
    // A player is not told that undoing has been barred until they try.
    if (isDone && kind !== "barUndo") seating.seat.note(`did ${kind}`);
    return isDone;
  }

  private answer(choice: unknown): void {
    this.hasAnswered = true;
    this.runner.answer(choice);
  }

  private reject(rejection: Rejection): void {
    this.runner.run((turn) => turn.reject(rejection));
    this.runner.showQuestion();
  }

  private passBlankLine(): void {
    if (this.isInPlay && !this.isAsking) this.runner.run((turn) => call("blankLine", turn.player));
  }

  /** A player's words, made safe for any text that a game may put them in. */
  private cleaned(words: string): string {
    return sharingOf(this.engine.kernel) ? escapeTemplate(asPlainText(words)) : withoutMarkup(asPlainText(words));
  }
}
