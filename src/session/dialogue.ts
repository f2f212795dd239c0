import type { Engine } from "../commands/engine.ts";
import { isJson, type JsonAction, parseJson, readAnswer } from "../commands/json-actions.ts";
import { Rejection } from "../commands/params.ts";
import type { Command } from "../parser/command.ts";
import { MAX_LINE, type Step } from "../parser/interpreter.ts";
import { call } from "../rules/ambient.ts";
import type { Question } from "../rules/questions.ts";
import { asPlainText, disarmed, withoutMarks } from "../text/marks.ts";
import { tell, textFor } from "../text/prose.ts";
import type { Entity } from "../world/entity.ts";
import { readAction } from "./agents/read-action.ts";
import { splitLines, withoutBlankLine } from "./blank-lines.ts";
import { answerFor, defaultAnswer } from "./bots.ts";
import type { Company, Hosting, Stage } from "./company.ts";
import type { Course } from "./course.ts";
import type { Interpreters } from "./interpreters.ts";
import type { Narrator } from "./narrator.ts";
import { readResponse } from "./questions.ts";
import type { Reply } from "./reply.ts";
import { hasEnded } from "./score.ts";
import { Crowd } from "./shared/crowd.ts";
import { thePlayer } from "./story.ts";
import { isInWorld, type Turn } from "./turn.ts";
import { sessionSays as says } from "./wording.ts";

/** Anything longer is taken as one line, and refused as such. */
const MAX_PASTE = 100_000;

/** Turns what a player gives, whether a line, a JSON action or an answer, into turns. */
export class Dialogue {
  private readonly engine: Engine;
  private readonly narrator: Narrator;
  private readonly interpreters: Interpreters;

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
      return this.finish(this.type(input, reply), reply);
    const read: string[] = [];
    for (const line of splitLines(input)) {
      if (read.length > 0) this.hosting?.betweenTurns();
      if (line.trim() === "") this.passBlankLine();
      else read.push(this.type(line, reply));
    }
    return this.finish(read.join("\n"), reply);
  }

  perform(action: JsonAction | Rejection, input: string): Reply {
    const { narrator } = this;
    const reply = this.narrator.begin(input);
    const read = (player: Entity): Command | Rejection =>
      action instanceof Rejection ? action : readAction(action, player);
    // It is read ahead, so that a bad one leaves any question open.
    const early = this.isAsking ? narrator.consult(() => read(thePlayer())) : undefined;
    if (this.course.hasQuit) narrator.say(says.closed());
    else if (early instanceof Rejection) this.reject(early);
    else {
      if (this.course.playthrough.hasBegun) narrator.dropQuestion();
      this.interpreters.current.dropQuestion();
      narrator.run((turn) => {
        const command = read(turn.player);
        if (command instanceof Rejection) turn.reject(command);
        else this.take(command, turn);
      }, this.course.afterTurn);
      if (!reply.rejection) this.answerAll((action as JsonAction).answers ?? []);
      this.company.playBots();
    }
    this.course.pursueOpening(reply);
    return this.finish(input, reply);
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
    this.company.answer(read.answer);
    this.carryOn(reply);
    this.finish(label ?? "", reply);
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
    this.carryOn(reply);
    return line;
  }

  /** Lets the bots move, and plays what is left of the line. */
  private carryOn(reply: Reply): void {
    this.company.playBots();
    while (this.interpreters.current.hasMore && reply.question === null && !this.narrator.question) {
      this.hosting?.betweenTurns();
      this.step(undefined);
      this.company.playBots();
    }
    this.course.pursueOpening(reply);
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
      else this.company.answer(answer.choice);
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
    else if (response !== "command") this.company.answer(response.answer);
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
    this.narrator.run((turn) => {
      // An answer runs this again, when the interpreter has already moved on.
      step ??= line === undefined ? interpreter.next(turn.player) : interpreter.first(line, turn.player);
      this.take(step, turn);
    }, this.course.afterTurn);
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
    if (this.engine.transactor.held === undefined && this.company.isLeading)
      this.course.services.transcribe(line, reply);
    return reply;
  }
}
