// Plays any number of episodes on one session, so that all share what the list of actions has learnt.
import { ExactList, type Listing } from "../agents/exact/exact-list.ts";
import { vouchedIn } from "../agents/exact/vouched.ts";
import { isJson } from "../commands/json-actions.ts";
import { Rejection } from "../commands/params.ts";
import { grammar } from "../parser/grammar.ts";
import type { Interpreter, Step as Reading } from "../parser/interpreter.ts";
import { EngineError } from "../rules/errors.ts";
import type { Module } from "../rules/module.ts";
import type { Question } from "../rules/questions.ts";
import type { Reply } from "../session/reply.ts";
import { MemoryStorage } from "../session/storage.ts";
import { isInWorld } from "../session/turn.ts";
import { createSession, type Session } from "../session.ts";
import { readResponse } from "../story/questions.ts";
import { Ended, Score } from "../story/score.ts";
import { STORY_ID } from "../story/story-info.ts";
import { withoutMarks } from "../text/marks.ts";
import { isOnlyText, textFor } from "../text/prose.ts";
import { Changes } from "../world/changes.ts";
import type { Entity } from "../world/entity.ts";
import { ImmutableState, type WorldState } from "../world/immutable-state.ts";
import { Dice } from "../world/random.ts";
import { didYouMean } from "../world/suggest.ts";
import { EpisodeError } from "./episode-error.ts";
import { hashOf } from "./state-hash.ts";

export interface EnvironmentOptions {
  readonly modules: readonly Module[];
  /** With false no text is written, and every step's is "". The episode is the same. */
  readonly text?: boolean | undefined;
  /** The out-of-world verbs that an agent may use, such as "undo". There are none by default. */
  readonly allow?: readonly string[] | undefined;
}

/** A state and the lines played since. An open question is no part of a state, so it is reached by playing them. */
export interface Episode {
  readonly seed: number;
  /** Nothing stands for the start, before the opening. */
  from: { readonly state: WorldState; readonly interpreter: Interpreter } | undefined;
  lines: string[];
}

const MAX_LINES = 1000;
const NO_TIMES: ReadonlySet<string> = new Set();

const gameFault = (cause: { readonly message: string }): EpisodeError =>
  new EpisodeError("GAME_FAULT", cause.message, { cause });

export class EpisodeRunner {
  private readonly session: Session;
  private readonly storage = new MemoryStorage();
  private readonly mirror: ImmutableState;
  private readonly declared: WorldState;
  /** Since the mirror was last brought up to date. */
  private readonly changes = new Changes();
  private readonly exact: ExactList;
  private readonly libraryFacts: ReadonlySet<string>;
  private readonly allowed: ReadonlySet<string>;
  private episode: Episode | undefined = undefined;
  private listed: Listing | undefined = undefined;
  private problem: EpisodeError | undefined = undefined;

  constructor(private readonly options: EnvironmentOptions) {
    this.session = createSession({ modules: options.modules, seed: 0, storage: () => this.storage });
    const { engine, loop, game } = this.session;
    const { kernel } = engine;
    const { outOfWorld } = engine.transact(grammar);
    this.allowed = new Set(options.allow);
    for (const verb of this.allowed) {
      if (outOfWorld.has(verb)) continue;
      const hint = didYouMean(verb, outOfWorld) || ` The game has: ${[...outOfWorld].sort().join(", ") || "none"}.`;
      throw new RangeError(`"${verb}" cannot be allowed: it is no out-of-world verb.${hint}`);
    }
    loop.runner.dropQuestion();
    engine.restore(game.declared);
    this.mirror = new ImmutableState(kernel.state);
    this.declared = this.mirror.current;
    kernel.store.changes.push(this.changes);
    this.libraryFacts = vouchedIn(kernel.book).facts;
    this.exact = new ExactList(engine);
    if (options.text === false) kernel.isSilenced = isOnlyText;
    loop.admits = (reading, player) => {
      if (!loop.isPersonActing) return true;
      this.problem = this.problemWith(reading, player);
      return this.problem === undefined;
    };
    // A game's own rule may ask for these too, and they would reach into other episodes.
    for (const kind of ["undo", "save", "restore", "listSaves", "startTranscript"] as const)
      if (this.allowed.size === 0) loop.handlers[kind] = () => false;
  }

  /** Undo and saves belong to a session, so an episode that may use them has one to itself. */
  forFork(): EpisodeRunner {
    return this.allowed.size === 0 ? this : new EpisodeRunner(this.options);
  }

  begin(seed: number): [Episode, string] {
    const episode = { seed, from: undefined, lines: [] };
    this.leave();
    const opening = this.load(episode) as Reply;
    this.episode = episode;
    const cause = opening.undoneBy ?? this.faultInListing();
    if (cause) throw gameFault(cause);
    return [episode, this.textOf(opening)];
  }

  enter(episode: Episode): void {
    if (episode === this.episode) return;
    this.leave();
    this.load(episode);
    for (const line of episode.lines) this.session.play(line);
    this.episode = episode;
  }

  copyEpisode(): Episode {
    this.startFromHere();
    const episode = this.episode as Episode;
    return { ...episode, lines: [...episode.lines] };
  }

  play(typed: string): string {
    const { session } = this;
    const { runner, seating } = session.loop;
    const line = typed.trim();
    if (this.isDone) throw new EpisodeError("OVER", "The episode is over. Reset to start another.");
    if (/[\r\n]/.test(line)) throw new EpisodeError("NOT_UNDERSTOOD", "A step is one line.");
    if (session.loop.isComment(line))
      throw new EpisodeError("NOT_UNDERSTOOD", "That line is a comment, not a command.");
    if (runner.question) this.checkAnswer(runner.question, line);
    const interpreter = seating.seat.interpreter.copy();
    const episode = this.episode as Episode;
    this.problem = undefined as EpisodeError | undefined;
    const reply = session.play(line);
    if (this.problem) {
      seating.seat.interpreter = interpreter;
      throw this.problem;
    }
    const cause = reply.undoneBy ?? this.faultInListing();
    if (cause) {
      this.replay(episode);
      throw gameFault(cause);
    }
    if (episode.lines.push(line) >= MAX_LINES) this.startFromHere();
    return this.textOf(reply);
  }

  get score(): number {
    return this.story.get(Score).points;
  }

  get isDone(): boolean {
    return this.story.has(Ended) || this.session.hasQuit;
  }

  get isWon(): boolean {
    return this.story.maybe(Ended)?.won === true;
  }

  listing(): Listing {
    const answers = this.isDone ? [] : this.answers();
    this.listed ??= answers ? { lines: answers, timesRead: NO_TIMES } : this.exact.list();
    return this.listed;
  }

  suggestions(): readonly string[] {
    return (this.isDone ? [] : this.answers()) ?? this.session.legalActions().map(({ line }) => line);
  }

  hash(): string {
    const { kernel } = this.session.engine;
    const { question } = this.session.loop.runner;
    const asking = question && [question.prompt, this.answers(), kernel.answersSoFar(question.who), this.askedBy()];
    const { entities, facts } = this.capture();
    const gamesOwn = facts.filter(({ type }) => !this.libraryFacts.has(type));
    return hashOf({ entities, facts: gamesOwn }, this.listing().timesRead, asking);
  }

  /** Makes the list for the state that has just been reached, which runs the game's rules. */
  private faultInListing(): EngineError | undefined {
    this.listed = undefined;
    try {
      this.listing();
      return undefined;
    } catch (error) {
      if (error instanceof EngineError) return error;
      throw error;
    }
  }

  /** The command that has led to the open question. */
  private askedBy(): unknown {
    return this.session.loop.seating.seat.interpreter.save().last?.tokens;
  }

  private get story(): Entity {
    return this.session.engine.require(STORY_ID);
  }

  /** A choice goes by its number where its label would not do, as with two things of one name. */
  private answers(): readonly string[] | undefined {
    const { runner, seating } = this.session.loop;
    const { question } = runner;
    if (question === undefined) return undefined;
    const labels = runner.choiceOf(question, seating.seat.id).choices ?? [];
    return labels.map((label, at) =>
      this.answerIn(question, label)?.answer === question.choices?.[at] ? label : String(at + 1),
    );
  }

  private answerIn(question: Question, line: string): { readonly answer: unknown } | undefined {
    const { loop } = this.session;
    const response = !isJson(line) && !loop.isComment(line) && loop.runner.consult(() => readResponse(question, line));
    return typeof response === "object" ? response : undefined;
  }

  private checkAnswer(question: Question, line: string): void {
    if (this.answerIn(question, line)) return;
    const wanted = question.choices ? `one of: ${this.answers()?.join(", ")}` : "some text";
    throw new EpisodeError("NOT_AN_ANSWER", `The game has asked "${withoutMarks(question.prompt)}" Give ${wanted}.`);
  }

  private problemWith(reading: Reading | Rejection, player: Entity): EpisodeError | undefined {
    if (reading instanceof Rejection) return new EpisodeError("NOT_UNDERSTOOD", reading.failure.message);
    if ("message" in reading) {
      const reason = withoutMarks(textFor(player, reading.message));
      const fault = reading.isQuestion ? "is not a whole command" : "was not understood";
      return new EpisodeError("NOT_UNDERSTOOD", `That line ${fault}. ${reason}`.trim());
    }
    if (this.session.loop.seating.seat.interpreter.hasMore)
      return new EpisodeError("NOT_UNDERSTOOD", "A step is one command, and that line has more.");
    const barred = reading.actions.find((action) => !isInWorld(action) && !this.allowed.has(action.verb));
    return (
      barred &&
      new EpisodeError(
        "NOT_ALLOWED",
        `That command is outside the game's world, and its verb, "${barred.verb}", is not in allow.`,
      )
    );
  }

  private textOf(reply: Reply): string {
    return this.options.text === false ? "" : reply.text;
  }

  private replay(episode: Episode): void {
    this.episode = undefined;
    this.enter(episode);
  }

  private leave(): void {
    this.startFromHere();
    this.episode = undefined;
  }

  /** Has the episode start from the present state, if that is all there is to it. */
  private startFromHere(): void {
    const { episode } = this;
    const { loop } = this.session;
    if (episode === undefined || loop.runner.question || loop.hasQuit || this.allowed.size > 0) return;
    episode.from = { state: this.capture(), interpreter: loop.seating.seat.interpreter.copy() };
    episode.lines = [];
  }

  private capture(): WorldState {
    return this.mirror.follow(this.changes.take(), true);
  }

  /** Gives the opening, if it had to be played. */
  private load({ seed, from }: Episode): Reply | undefined {
    const { session, mirror } = this;
    const { loop, engine } = session;
    this.capture();
    loop.runner.dropQuestion();
    mirror.loadOwn(from?.state ?? { ...this.declared, random: new Dice(engine.kernel.journal, seed).state });
    this.changes.take();
    engine.forgetCheckpoints();
    this.storage.saves.clear();
    this.listed = undefined;
    const opening = session.takeUp({ seed, hasBegun: from !== undefined });
    if (from) loop.seating.seat.interpreter = from.interpreter.copy();
    return opening;
  }
}
