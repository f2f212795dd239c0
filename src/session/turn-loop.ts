import type { Engine } from "../commands/engine.ts";
import { isJson, type JsonAction, parseJson, readAnswer } from "../commands/json-actions.ts";
import { Rejection } from "../commands/params.ts";
import { currentClick, withClick } from "../parser/clicks.ts";
import type { Command } from "../parser/command.ts";
import { MAX_LINE, type Step } from "../parser/interpreter.ts";
import { call } from "../rules/ambient.ts";
import type { Question } from "../rules/questions.ts";
import { asPlainText, disarmed, withoutMarks } from "../text/marks.ts";
import { tell, textFor } from "../text/prose.ts";
import type { Entity } from "../world/entity.ts";
import { readAction } from "../agents/read-action.ts";
import { splitLines, withoutBlankLine } from "./blank-lines.ts";
import { answerFor, defaultAnswer } from "../agents/bots.ts";
import type { Company, Hosting, Stage } from "./seating/fixed.ts";
import type { Course } from "./lifecycle.ts";
import type { Interpreters } from "./interpreters.ts";
import type { Narrator } from "./turn-runner.ts";
import { readResponse } from "../story/questions.ts";
import type { Reply } from "./reply.ts";
import { hasEnded } from "../story/score.ts";
import { Crowd } from "./seating/shared.ts";
import { thePlayer } from "../story/story-info.ts";
import { isInWorld, type Turn } from "./turn.ts";
import { type Given, type SavedInput, saveAnswer, takeAnswer, type Unfinished, withCommand } from "./unfinished.ts";
import { sessionSays as says } from "../story/wording.ts";

/** Anything longer is taken as one line, and refused as such. */
const MAX_PASTE = 100_000;

/** One input while it is being played. */
interface Input {
  readonly reply: Reply;
  /** The lines that are still to come, the next last. */
  readonly lines: string[];
  /** Those so far, as they were read. */
  readonly read: string[];
}

/** An input that has stopped between two turns. The host calls `resume` with the same seat acting. */
export interface Pause {
  /** With none, it may go on at any time. */
  readonly until: Promise<unknown> | undefined;
  resume(): void;
}

/** Turns what a player gives, whether a line, a JSON action or an answer, into turns. */
export class Dialogue {
  private readonly engine: Engine;
  private readonly narrator: Narrator;
  private readonly interpreters: Interpreters;
  private unfinished: Unfinished | undefined = undefined;
  private pause: Pause | undefined = undefined;

  constructor(
    stage: Stage,
    private readonly company: Company,
    private readonly course: Course,
    private readonly hosting: Hosting | undefined,
  ) {
    this.engine = stage.engine;
    this.narrator = stage.narrator;
    this.interpreters = stage.interpreters;
  }

  play(input: string): Reply {
    if (isJson(input)) return this.perform(parseJson(input), withoutBlankLine(input));
    const reply = this.narrator.begin(withoutBlankLine(input));
    const isBlank = input.trim() === "";
    if (isBlank) this.passBlankLine();
    if (isBlank || input.length > MAX_PASTE || !/[\r\n]/.test(input))
      return this.carryOn({ reply, lines: [], read: [this.type(input, reply)] });
    return this.carryOn({ reply, lines: splitLines(input).reverse(), read: [] });
  }

  perform(action: JsonAction | Rejection, input: string): Reply {
    const { narrator } = this;
    const reply = this.narrator.begin(input);
    // It is read ahead, so that a bad one leaves any question open.
    const early = this.isAsking ? narrator.consult(() => commandFor(action, thePlayer())) : undefined;
    if (this.course.hasQuit) narrator.say(says.closed());
    else if (early instanceof Rejection) this.reject(early);
    else {
      if (this.course.playthrough.hasBegun) narrator.dropQuestion();
      this.act(action);
      if (!reply.rejection) this.answerAll((action as JsonAction).answers ?? []);
      this.company.playBots();
    }
    this.course.pursueOpening(reply);
    return this.carryOn({ reply, lines: [], read: [input] });
  }

  choose(given?: number | string): boolean {
    const { narrator } = this;
    const { pending } = this.company;
    const { question } = narrator;
    if (!pending || !question) return false;
    const read = given === undefined ? { answer: defaultAnswer(question) } : answerFor(question, pending.choice, given);
    if (read === undefined) return false;
    const label = typeof given === "number" ? pending.choice.choices?.[given] : given;
    const reply = this.narrator.begin(label ?? null);
    this.answer(read.answer);
    this.afterCommand(reply);
    this.carryOn({ reply, lines: [], read: [label ?? ""] });
    return true;
  }

  takePause(): Pause | undefined {
    const { pause } = this;
    this.pause = undefined;
    return pause;
  }

  /** Says again the question that is open, if there is one. */
  repeatQuestion(): void {
    const { narrator } = this;
    const message = this.interpreters.current.question;
    if (narrator.question) narrator.put(narrator.question);
    else if (message) {
      narrator.say(message);
      narrator.reply.question = withoutMarks(narrator.consult(() => textFor(thePlayer(), message)) ?? "");
    }
  }

  save(): SavedInput | undefined {
    if (!this.company.isLeading) return undefined;
    const { question } = this.narrator;
    const unfinished = this.isAsking && this.course.playthrough.hasBegun ? this.unfinished : undefined;
    const interpreter = (unfinished?.before ?? this.interpreters.current).save();
    const answers = question && this.engine.transactor.waitingOn(question.who)?.asking.answers.map(saveAnswer);
    return {
      interpreter: this.isAsking ? interpreter : { ...interpreter, rest: [] },
      commands: unfinished?.commands ?? [],
      answers: answers ?? [],
    };
  }

  /** Goes on from a restore. False if the game has changed, so that the input played a turn and asked nothing. */
  restore(saved: SavedInput | undefined): boolean {
    const { narrator, company, course } = this;
    const { reply } = narrator;
    const { commands = [], answers: [...answers] = [] } = saved ?? {};
    const { store } = this.engine.transactor.runtime;
    if (saved) this.interpreters.current.restore(saved.interpreter, (id) => store.handleFor(id));
    this.unfinished = undefined;
    // The questions on the way have been seen before.
    if (commands.length + answers.length > 0) narrator.begin(null);
    course.pursueOpening(narrator.reply);
    for (const given of commands) {
      if ("action" in given) this.act(given.action);
      else withClick(given.click, () => this.step(given.line));
      if (!this.isAsking) return false;
    }
    company.playBots();
    while (narrator.question) {
      const answer = takeAnswer(answers, narrator.question);
      if (answer === undefined) break;
      company.answer(answer.choice);
      if (narrator.question === undefined) return false;
    }
    if (narrator.reply === reply) return true;
    narrator.reply = reply;
    this.repeatQuestion();
    return true;
  }

  /** A player's words, made safe for any text that a game may put them in. */
  cleaned(words: string): string {
    return this.company instanceof Crowd ? disarmed(asPlainText(words)) : asPlainText(words);
  }

  private passBlankLine(): void {
    if (this.course.isInPlay && !this.isAsking) this.narrator.run((turn) => call("blankLine", turn.player));
  }

  /** Gives the line as it was read. */
  private type(input: string, reply: Reply): string {
    const line = input.length > MAX_LINE ? input : this.cleaned(input).trim();
    const { question } = this.narrator;
    reply.question = null;
    if (this.course.hasQuit) this.narrator.say(says.closed());
    else if (question && question !== this.narrator.ownQuestion) return line;
    else if (question) this.respond(question, line);
    else this.step(line);
    this.afterCommand(reply);
    return line;
  }

  private afterCommand(reply: Reply): void {
    this.company.playBots();
    this.course.pursueOpening(reply);
  }

  /** Plays what is left of an input, unless the host has it wait. */
  private carryOn(input: Input, hasWaited = false): Reply {
    const { reply, lines, read } = input;
    for (let isDue = hasWaited || read.length === 0; ; isDue = false) {
      if (this.course.awaited) return this.wait(input);
      const hasMore = this.interpreters.current.hasMore && reply.question === null && !this.narrator.question;
      const isInLine = hasMore && read.length > 0;
      if (!isInLine && lines.length === 0) return this.finish(read.join("\n"), reply);
      if (!isDue && this.hosting?.betweenTurns() && !this.company.isBotActing) return this.wait(input);
      const line = isInLine ? undefined : (lines.pop() as string);
      if (line === undefined) {
        this.step(undefined);
        this.afterCommand(reply);
      } else if (line.trim() === "") this.passBlankLine();
      else read.push(this.type(line, reply));
    }
  }

  private wait(input: Input): Reply {
    let finishWrite = (): boolean => true;
    const until = this.course.awaited?.then((finish) => {
      finishWrite = finish;
    });
    this.course.awaited = undefined;
    const resume = (): void => {
      this.narrator.reply = input.reply;
      if (!finishWrite()) this.interpreters.current.dropRest();
      this.carryOn(input, true);
    };
    this.pause = { until, resume };
    return input.reply;
  }

  private answerAll(answers: readonly unknown[]): void {
    const { narrator } = this;
    for (let at = 0; at < answers.length && narrator.ownQuestion && !narrator.reply.rejection; at++) {
      const given = answers[at];
      const answer = readAnswer(
        narrator.ownQuestion,
        narrator.ownQuestion.choices || typeof given !== "string" ? given : this.cleaned(given),
        at,
      );
      narrator.reply.question = null;
      if (answer instanceof Rejection) this.reject(answer);
      else this.answer(answer.choice);
    }
  }

  private reject(rejection: Rejection): void {
    const { narrator } = this;
    narrator.run((turn) => turn.reject(rejection));
    if (narrator.question) narrator.put(narrator.question);
  }

  private respond(question: Question, line: string): void {
    const response = this.narrator.consult(() => readResponse(question, line));
    // Among several people, walking away from a question would take back what the others had answered.
    if (response === undefined || (response === "command" && this.company.hasRivals)) this.narrator.put(question);
    else if (response !== "command") this.answer(response.answer);
    else {
      // Play cannot go on without the opening, so its question outlasts a command.
      if (this.course.playthrough.hasBegun) this.narrator.dropQuestion();
      this.step(line);
    }
  }

  /** Reads a command, the first of a new line or else the next of the last, and carries it out. */
  private step(line: string | undefined): void {
    const interpreter = this.interpreters.current;
    let step: Step | undefined;
    this.note({ line, click: currentClick() });
    this.narrator.run((turn) => {
      // An answer runs this again, when the interpreter has already moved on.
      step ??= line === undefined ? interpreter.next(turn.player) : interpreter.first(line, turn.player);
      this.take(step, turn);
    }, this.course.afterTurn);
  }

  private act(action: JsonAction | Rejection): void {
    this.interpreters.current.dropQuestion();
    this.interpreters.current.dropRest();
    if (!(action instanceof Rejection)) this.note({ action: { type: action.type, payload: action.payload } });
    this.narrator.run((turn) => {
      const command = commandFor(action, turn.player);
      if (command instanceof Rejection) turn.reject(command);
      else this.take(command, turn);
    }, this.course.afterTurn);
  }

  private answer(choice: unknown): void {
    if (this.engine.transactor.held === undefined) this.course.markPlayed();
    this.company.answer(choice);
  }

  /** A bot's move needs no note, since the bot will make it again. */
  private note(given: Given): void {
    if (this.engine.transactor.held !== undefined) return;
    const { unfinished, interpreters } = this;
    this.unfinished = this.company.isLeading ? withCommand(unfinished, interpreters.current, given) : undefined;
  }

  private take(step: Step, turn: Turn): void {
    const isInPlay = this.course.playthrough.hasBegun && !hasEnded();
    if ("actions" in step && (isInPlay || !step.actions.some(isInWorld))) turn.play(step);
    else if ("message" in step && isInPlay) {
      const words = textFor(turn.player, step.message);
      tell(turn.player, words);
      if (step.isQuestion) this.narrator.reply.question = withoutMarks(words);
    } else {
      this.interpreters.forgetCurrent();
      if (hasEnded()) tell(turn.player, says.over());
    }
  }

  private get isAsking(): boolean {
    return this.narrator.question !== undefined || this.interpreters.current.hasQuestion;
  }

  private finish(line: string, reply: Reply): Reply {
    reply.ended = this.course.ending;
    if (this.engine.transactor.held !== undefined || !this.company.isLeading) return reply;
    if (reply.question !== null && this.course.playthrough.hasBegun) this.course.markPlayed();
    this.course.services.transcribe(line, reply);
    return reply;
  }
}

const commandFor = (action: JsonAction | Rejection, player: Entity): Command | Rejection =>
  action instanceof Rejection ? action : readAction(action, player);
