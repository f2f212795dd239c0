import type { ZodType } from "zod";
import { createEngine, type Engine, type Simulation } from "../commands/engine.ts";
import { actionSchema, isJson, type JsonAction, parseJson, readAnswer } from "../commands/json-actions.ts";
import { Rejection } from "../commands/params.ts";
import type { Command } from "../parser/command.ts";
import { verbsFor } from "../parser/grammar.ts";
import { Interpreter, MAX_LINE, type Step } from "../parser/interpreter.ts";
import { Lexicon } from "../parser/lexicon.ts";
import { call, tx } from "../rules/ambient.ts";
import type { Module } from "../rules/module.ts";
import type { Question } from "../rules/questions.ts";
import { asPlainText, disarmed, withoutMarks } from "../text/marks.ts";
import { tell, textFor } from "../text/prose.ts";
import type { Entity } from "../world/entity.ts";
import type { Fields } from "../world/json.ts";
import { type LegalAction, type LegalOptions, legalActions } from "./agents/legal.ts";
import { openTypes, payloads } from "./agents/payloads.ts";
import { readAction } from "./agents/read-action.ts";
import { Barred, barsIn } from "./bar.ts";
import type { Choice } from "./bots.ts";
import { answerFor, defaultAnswer } from "./bots.ts";
import { Company, type Hosting, type Stage } from "./company.ts";
import { asLoading, buildEdition, restoreSave } from "./edition.ts";
import { forSession } from "./independence.ts";
import { Narrator, type Sequel } from "./narrator.ts";
import { Chosen, setOptions } from "./options.ts";
import { readResponse } from "./questions.ts";
import { Reply } from "./reply.ts";
import { Request, type RequestKind } from "./requests.ts";
import { type Edition, imprintOf, type Loaded, type Playthrough, SaveError, writeSave } from "./saves.ts";
import { Ended, hasEnded } from "./score.ts";
import { SOLE_SEAT, takeNextSeat, takeSeat } from "./seats.ts";
import { type Status, Story } from "./sequence.ts";
import { type Served, Services } from "./services.ts";
import { Crowd } from "./shared/crowd.ts";
import { withSharing } from "./shared/module.ts";
import { paced } from "./shared/pace.ts";
import { MemoryStorage, type Storage } from "./storage.ts";
import { STORY_ID, storyState, thePlayer } from "./story.ts";
import { isInWorld, type Turn } from "./turn.ts";
import { sessionSays as says } from "./wording.ts";

/** Anything longer is taken as one line, and refused as such. */
const MAX_PASTE = 100_000;

export interface SessionOptions {
  readonly modules: readonly Module[];
  /** A fresh one by default. With the inputs, it decides all that happens. */
  readonly seed?: number | undefined;
  /** Given the game's id. The default keeps saves in memory. */
  readonly storage?: (game: string) => Storage;
  /** The default is 1,000 turns. */
  readonly undoLimit?: number;
  /** In a game with seats, fixes the one that this session plays. True means the first. */
  readonly seat?: string | true | undefined;
  /** Keeps the seed out of all text, since whoever knows it can work out what chance will bring. */
  readonly hideSeed?: boolean;
  /** Values for the modules' `options`. */
  readonly options?: Readonly<Fields>;
  /** @internal */
  readonly hosting?: Hosting;
}

export function createSession(options: SessionOptions): Session {
  return new Session(options);
}

/** One player's game: lines in, replies out. */
export class Session {
  readonly engine: Engine;
  readonly seed: number;
  readonly opening = new Reply(null);
  hasQuit = false;
  private readonly modules: readonly Module[];
  /** @internal */
  readonly edition: Edition;
  /** @internal */
  readonly narrator: Narrator;
  private readonly services: Services;
  private readonly requests: { readonly kind: RequestKind; readonly name?: string | undefined }[] = [];
  /** @internal */
  readonly company: Company;
  private readonly hosting: Hosting | undefined;
  /** Those of the people who are not acting. */
  private readonly interpreters = new Map<string, Interpreter>();
  private readonly hideSeed: boolean;
  /** By seed, the most times that undo has been barred in a playthrough that was left for a save. */
  private readonly barsLeft = new Map<number, number>();
  private interpreter = new Interpreter();
  /** @internal */
  playthrough: Playthrough;

  /** @internal */
  constructor({ modules, seed, storage, undoLimit, seat, hideSeed = false, options = {}, hosting }: SessionOptions) {
    this.seed = seed ?? (crypto.getRandomValues(new Uint32Array(1))[0] as number);
    this.playthrough = { seed: this.seed, hasBegun: false };
    const isShared = hosting?.isShared;
    this.modules = [Story, ...(isShared ? withSharing(modules) : modules)];
    this.engine = createEngine({
      modules: forSession(this.modules, isShared ? paced : undefined),
      seed: this.seed,
      undoLimit: isShared ? 0 : undoLimit,
    });
    this.engine.on(Request, ({ data }) => this.requests.push(data));
    this.edition = buildEdition(this.engine);
    const { seats } = this.edition;
    const bot =
      seats.length > 0 ? this.engine.modules.findLast(({ definition }) => definition.bots)?.definition.bots : undefined;
    this.hideSeed = hideSeed;
    this.hosting = hosting;
    this.narrator = new Narrator(this.engine, this.opening, seat === true || (bot && !seat) ? seats[0] : seat, {
      seatOf: (who) => this.company.seatOf(who),
      overhear: (turn) => this.company.overhear(turn),
      rule: (question, asked) => this.company.rule(question, asked),
      isUndoable: () => this.company.isLeading && !this.company.hasRivals,
    });
    this.sit();
    asLoading(() => this.engine.transact(() => setOptions(options)));
    this.company = isShared ? new Crowd(this.asStage(), hosting) : new Company(this.asStage(), seats, bot, hosting);
    this.services = new Services(this.asServed(), storage?.(this.edition.id) ?? new MemoryStorage());
    this.open();
    this.company.playBots();
    this.opening.ended = this.ending;
  }

  /** Plays typed lines in turn, or one JSON action written as text. */
  play(input: string): Reply {
    if (isJson(input)) return this.perform(parseJson(input), input);
    const reply = this.begin(input);
    if (input.length > MAX_PASTE || !/[\r\n]/.test(input)) return this.finish(this.type(input, reply), reply);
    const lines = input.trim().split(/\r\n?|\n/);
    const read = lines.map((line, at) => {
      if (at > 0) this.hosting?.betweenTurns();
      return this.type(line, reply);
    });
    return this.finish(read.join("\n"), reply);
  }

  /** Gives the line as it was read. */
  private type(input: string, reply: Reply): string {
    const line = input.length > MAX_LINE ? input : this.cleaned(input).trim();
    const { question } = this.narrator;
    reply.question = null;
    if (this.hasQuit) this.narrator.say(says.closed());
    else if (question && question !== this.narrator.ownQuestion) return line;
    else if (question) this.respond(question, line);
    else this.step(line);
    this.carryOn(reply);
    return line;
  }

  /** @internal A player's words, made safe for any text that a game may put them in. */
  cleaned(words: string): string {
    return this.company instanceof Crowd ? disarmed(asPlainText(words)) : asPlainText(words);
  }

  /** Lets the bots move, and plays what is left of the line. */
  private carryOn(reply: Reply): void {
    this.company.playBots();
    while (this.interpreter.hasMore && reply.question === null && !this.narrator.question) {
      this.hosting?.betweenTurns();
      this.step(undefined);
      this.company.playBots();
    }
    this.pursueOpening(reply);
  }

  /** Plays a JSON action, as a new command in place of any open question. A bad one costs no turn. */
  act(action: JsonAction): Reply {
    return this.perform(action, JSON.stringify(action) ?? "");
  }

  private perform(action: JsonAction | Rejection, input: string): Reply {
    const { narrator } = this;
    const reply = this.begin(input);
    const read = (player: Entity): Command | Rejection =>
      action instanceof Rejection ? action : readAction(action, player);
    // It is read ahead, so that a bad one leaves any question open.
    const early = this.isAsking ? narrator.consult(() => read(thePlayer())) : undefined;
    if (this.hasQuit) narrator.say(says.closed());
    else if (early instanceof Rejection) this.reject(early);
    else {
      if (this.playthrough.hasBegun) narrator.dropQuestion();
      this.interpreter.dropQuestion();
      narrator.run((turn) => {
        const command = read(turn.player);
        if (command instanceof Rejection) turn.reject(command);
        else this.take(command, turn);
      }, this.afterTurn);
      if (!reply.rejection) this.answerAll((action as JsonAction).answers ?? []);
      this.company.playBots();
    }
    this.pursueOpening(reply);
    return this.finish(input, reply);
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

  /** @internal The rule's question that waits, and the seat that is to answer. `key` tells one from the next. */
  get pending(): { readonly key: object; readonly seat: string; readonly choice: Choice } | undefined {
    const { question, waiting } = this.narrator;
    const seat = waiting?.asked ?? SOLE_SEAT;
    return question && { key: question, seat, choice: this.company.choiceOf(question, seat) };
  }

  /** @internal Answers by index or label or, given nothing, by default. False if that is no answer. */
  choose(given?: number | string): boolean {
    const { pending, narrator } = this;
    const { question } = narrator;
    if (!pending || !question) return false;
    const read = given === undefined ? { answer: defaultAnswer(question) } : answerFor(question, pending.choice, given);
    if (read === undefined) return false;
    const label = typeof given === "number" ? pending.choice.choices?.[given] : given;
    const reply = this.begin(label ?? null);
    this.company.answer(read.answer);
    this.carryOn(reply);
    this.finish(label ?? "", reply);
    return true;
  }

  /** @internal Plays on after a person has left, which may leave a question or a move to a bot. */
  reseat(): void {
    const { narrator, company } = this;
    const { question, waiting } = narrator;
    if (question && waiting?.asked !== undefined && !this.hosting?.people.has(waiting.asked)) {
      company.as(waiting.actor, () => narrator.raise(question, waiting.sequel));
    }
    company.playBots();
  }

  /** @internal Runs a cheat. */
  intervene(work: (player: Entity) => unknown, input: string | null = null): Reply {
    const reply = this.begin(input);
    this.narrator.run((turn) => turn.intervene(work), this.afterTurn);
    this.company.playBots();
    reply.ended = this.ending;
    return reply;
  }

  /** @internal As RESTART, in a game that may have no such verb. */
  startAgain(): void {
    this.begin(null);
    this.interpreter = new Interpreter();
    this.restart();
    this.company.playBots();
  }

  private reject(rejection: Rejection): void {
    const { narrator } = this;
    narrator.run((turn) => turn.reject(rejection));
    if (narrator.question) narrator.put(narrator.question);
  }

  /** What would come of a line or a JSON action. Nothing changes, and nothing is saved, undone or heard. */
  simulate(input: string | JsonAction): Simulation<Reply> {
    const { result, diff } = this.keepingPlace(() =>
      this.engine.simulate(() => (typeof input === "string" ? this.play(input) : this.act(input))),
    );
    // The clock ticks every turn, and is nothing that the author declared.
    const declared = (ids: string[]): string[] => ids.filter((id) => !id.startsWith("rulewright:"));
    const { created, mutated, deleted } = diff;
    return {
      result,
      diff: { created: declared(created), mutated: declared(mutated), deleted: declared(deleted) },
      effects: result.effects,
    };
  }

  /** @internal Runs work that may play any number of turns, and takes them all back. */
  tentatively<Value>(work: () => Value): Value {
    return this.keepingPlace(() => this.engine.transactor.tentatively(work, () => false));
  }

  private keepingPlace<Value>(work: () => Value): Value {
    const { interpreter, playthrough, narrator } = this;
    const { waiting } = narrator;
    this.interpreter = interpreter.copy();
    try {
      return work();
    } finally {
      this.interpreter = interpreter;
      this.playthrough = playthrough;
      narrator.waiting = waiting;
    }
  }

  /** What the player can do now. */
  legalActions(options: LegalOptions = {}): LegalAction[] {
    return this.playthrough.hasBegun && !this.hasQuit ? legalActions(this.engine, options) : [];
  }

  /** A zod discriminated union of the JSON actions, less any that are secret. */
  get actionSchema(): ZodType<JsonAction> {
    return actionSchema(
      this.engine.transact(() => new Map(openTypes().map((type) => [type, payloads().get(type) as ZodType]))),
    );
  }

  /** Where things stand, at no cost of time. */
  observe(): Reply {
    const reply = this.begin(null);
    const { question } = this.narrator;
    if (this.playthrough.hasBegun) this.narrator.run((turn) => turn.showSituation());
    if (question) this.narrator.put(question);
    reply.ended = this.ending;
    return reply;
  }

  /** The whole game so far, as the text of a save file. */
  save(): string {
    return writeSave(imprintOf(this.edition), this.engine.snapshot(), this.playthrough);
  }

  /** Returns to a save, and shows where things stand. If it cannot, it throws a SaveError and changes nothing. */
  restore(contents: string): Reply {
    const loaded = this.load(contents);
    this.services.isAtOpening = false;
    const reply = this.begin(null);
    this.interpreter = new Interpreter();
    this.resume(loaded);
    this.company.playBots();
    reply.ended = this.ending;
    return reply;
  }

  /** For a status line. */
  get status(): Status {
    return this.narrator.consult(() => call("status", thePlayer())) ?? { left: "", right: "" };
  }

  get prompt(): string {
    return this.narrator.consult(() => call("prompt", thePlayer())) ?? "> ";
  }

  /** The words that a shell may offer to complete: the verbs, and the names of what the player can name. */
  get vocabulary(): { readonly verbs: string[]; readonly nouns: string[] } {
    const words = this.narrator.consult(() => {
      const player = thePlayer();
      return { verbs: verbsFor(player).sort(), nouns: [...new Lexicon(player).words()].sort() };
    });
    return words ?? { verbs: [], nouns: [] };
  }

  private get isAsking(): boolean {
    return this.narrator.question !== undefined || this.interpreter.hasQuestion;
  }

  /** @internal */
  protected get ending(): string | null {
    const holder = this.engine.transactor.runtime.sharing?.player ?? this.engine.entity(STORY_ID);
    return holder?.maybe(Ended)?.text ?? null;
  }

  /** @internal */
  protected begin(input: string | null): Reply {
    this.narrator.reply = new Reply(input);
    return this.narrator.reply;
  }

  private pursueOpening(reply: Reply): void {
    if (!this.playthrough.hasBegun && reply.question === null && !this.hasQuit) this.open();
  }

  private finish(line: string, reply: Reply): Reply {
    reply.ended = this.ending;
    if (this.engine.transactor.held === undefined && this.company.isLeading) this.services.transcribe(line, reply);
    return reply;
  }

  private get shownSeed(): number | undefined {
    return this.hideSeed ? undefined : this.playthrough.seed;
  }

  private get bars(): number {
    return this.engine.require(STORY_ID).maybe(Barred) ?? 0;
  }

  private sit(): void {
    const { seat } = this.narrator;
    if (seat !== undefined) asLoading(() => this.engine.transact(() => takeSeat(seat)));
  }

  /** Runs the opening, or returns to the question that it has got to. */
  private open(): void {
    const { narrator } = this;
    if (narrator.question) {
      narrator.put(narrator.question);
      return;
    }
    narrator.run(
      (turn) => turn.open(this.shownSeed),
      (turn) => {
        this.playthrough = { ...this.playthrough, hasBegun: true };
        // The world as it was before the opening is nobody's to remember.
        this.company.views?.rewind();
        this.afterTurn(turn);
        if (turn === undefined) narrator.run((next) => next.showSituation());
        this.orientOthers();
      },
    );
  }

  private resume({ playthrough, lost }: Loaded): void {
    this.playthrough = playthrough;
    if (lost.length > 0) this.narrator.say(says.lost({ names: lost.map((name) => `"${asPlainText(name)}"`) }));
    if (playthrough.hasBegun) {
      this.narrator.run((turn) => turn.showSituation());
      this.orientOthers();
    } else this.open();
  }

  private orientOthers(): void {
    this.company.forOthers(() => this.narrator.run((turn) => turn.showSituation()));
  }

  private respond(question: Question, line: string): void {
    const response = this.narrator.consult(() => readResponse(question, line));
    // Among several people, walking away from a question would take back what the others had answered.
    if (response === undefined || (response === "command" && this.company.hasRivals)) this.narrator.put(question);
    else if (response !== "command") this.company.answer(response.answer);
    else {
      // Play cannot go on without the opening, so its question outlasts a command.
      if (this.playthrough.hasBegun) this.narrator.dropQuestion();
      this.step(line);
    }
  }

  /** Reads a command, the first of a new line or else the next of the last, and carries it out. */
  private step(line: string | undefined): void {
    const { interpreter } = this;
    let step: Step | undefined;
    this.narrator.run((turn) => {
      // An answer runs this again, when the interpreter has already moved on.
      step ??= line === undefined ? interpreter.next(turn.player) : interpreter.first(line, turn.player);
      this.take(step, turn);
    }, this.afterTurn);
  }

  private take(step: Step, turn: Turn): void {
    const isInPlay = this.playthrough.hasBegun && !hasEnded();
    if ("actions" in step && (isInPlay || !step.actions.some(isInWorld))) turn.play(step);
    else if ("message" in step && isInPlay) {
      const words = textFor(turn.player, step.message);
      tell(turn.player, words);
      if (step.isQuestion) this.narrator.reply.question = withoutMarks(words);
    } else {
      this.interpreter = new Interpreter();
      if (hasEnded()) tell(turn.player, says.over());
    }
  }

  private readonly afterTurn: Sequel = (turn) => {
    const { reply } = this.narrator;
    this.company.afterTurn();
    if (turn?.hasEndedStory) this.company.forOthers(() => this.narrator.run((next) => next.showEnding()));
    const isGranted =
      this.requests.length === 0 || this.requests.splice(0).every(({ kind, name }) => this.services.grant(kind, name));
    if (turn === undefined || turn.hasEndedStory || !isGranted) this.interpreter.dropRest();
    for (const action of turn?.actions ?? []) {
      if (action.name !== "undo") reply.actions.push(isGranted ? action : { ...action, ok: false });
    }
  };

  private load(contents: string): Loaded {
    const { seed } = this.playthrough;
    this.barsLeft.set(seed, Math.max(this.bars, this.barsLeft.get(seed) ?? 0));
    const loaded = restoreSave(this.engine, this.modules, this.edition, contents, ({ snapshot, playthrough }) => {
      if (barsIn(snapshot) < (this.barsLeft.get(playthrough.seed) ?? 0)) {
        throw new SaveError("It is from before something that has since been revealed.");
      }
    });
    this.settleIn(false);
    return loaded;
  }

  /** After the whole world has been replaced. */
  private settleIn(isRestart: boolean): void {
    this.hosting?.onReplaced(isRestart);
    this.sit();
    this.interpreters.clear();
    this.company.inboxes.clear();
    this.company.forgetOthersReplies();
    this.company.views?.reset();
  }

  private undo(): boolean {
    if (this.company.hasRivals || !this.engine.undo()) return false;
    if (this.company.views) this.sit();
    this.company.views?.rewind();
    return true;
  }

  private restart(): void {
    const { engine, edition, company } = this;
    if (company instanceof Crowd) {
      company.beginAgain();
      return;
    }
    const bars = Math.max(this.bars, this.barsLeft.get(this.seed) ?? 0);
    const chosen = engine.require(STORY_ID).maybe(Chosen);
    // With the same random numbers, starting again would deal what has just been seen.
    engine.restore(bars === 0 ? edition.declared : { ...edition.declared, random: engine.snapshot().random });
    if (bars > 0) engine.transact(() => tx.set(storyState(), Barred(bars)));
    if (chosen) engine.transact(() => tx.set(storyState(), Chosen(chosen)));
    this.settleIn(true);
    this.playthrough = { seed: bars === 0 ? this.seed : this.playthrough.seed, hasBegun: false };
    this.open();
  }

  private pass(): boolean {
    if (this.narrator.seat !== undefined) return false;
    this.engine.transact(takeNextSeat);
    this.engine.forgetCheckpoints();
    this.interpreter = new Interpreter();
    this.narrator.run((turn) => turn.showSituation());
    this.company.afterTurn();
    return true;
  }

  private asStage(): Stage {
    return {
      engine: this.engine,
      narrator: this.narrator,
      changeInterpreter: (from, to) => {
        if (from !== undefined) this.interpreters.set(from, this.interpreter);
        this.interpreter = this.interpreters.get(to) ?? new Interpreter();
      },
      forgetInterpreter: (seat) => {
        this.interpreters.delete(seat);
        this.interpreter = new Interpreter();
      },
      move: (input) => {
        this.interpreter = new Interpreter();
        return typeof input === "string" ? this.play(input) : this.act(input);
      },
      isInPlay: () => this.playthrough.hasBegun && !this.hasQuit && this.ending === null,
    };
  }

  private asServed(): Served {
    return {
      say: (speech) => this.narrator.say(speech),
      undo: () => this.undo(),
      mayAsk: (kind) => this.company.mayAsk(kind),
      save: () => this.save(),
      load: (contents) => this.load(contents),
      showBanner: () => this.narrator.run((turn) => turn.showBanner(this.shownSeed)),
      origin: () => (this.hideSeed ? undefined : { seed: this.seed, seat: this.narrator.seat }),
      resume: (loaded) => this.resume(loaded),
      restart: () => this.restart(),
      barUndo: () => this.engine.forgetCheckpoints(),
      isUndoBarred: () => this.bars > 0 || this.company.hasRivals,
      pass: () => this.pass(),
      quit: () => {
        this.hasQuit = true;
        this.interpreter.dropRest();
      },
    };
  }
}

/** Plays the inputs from the start, and gives the opening and each reply. With the same seed, they are the same. */
export function replay(options: SessionOptions & { readonly seed: number }, inputs: Iterable<string>): Reply[] {
  const session = createSession(options);
  return [session.opening, ...Array.from(inputs, (input) => session.play(input))];
}
