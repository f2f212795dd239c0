import { createEngine, type Engine } from "../commands/engine.ts";
import { verbsFor } from "../parser/grammar.ts";
import { Interpreter, MAX_LINE, type Step } from "../parser/interpreter.ts";
import { Lexicon } from "../parser/lexicon.ts";
import { call } from "../rules/ambient.ts";
import type { Module } from "../rules/module.ts";
import type { Question } from "../rules/questions.ts";
import { asPlainText, withoutMarks } from "../text/marks.ts";
import { tell, textFor } from "../text/prose.ts";
import { buildEdition, restoreSave } from "./edition.ts";
import { withIndependentHooks } from "./independence.ts";
import { Narrator, type Sequel } from "./narrator.ts";
import { readResponse } from "./questions.ts";
import { Reply } from "./reply.ts";
import { Request, type RequestKind } from "./requests.ts";
import { type Edition, type Loaded, type Playthrough, writeSave } from "./saves.ts";
import { Ended, hasEnded } from "./score.ts";
import { type Status, Story } from "./sequence.ts";
import { type Served, Services } from "./services.ts";
import { MemoryStorage, type Storage } from "./storage.ts";
import { STORY_ID, thePlayer } from "./story.ts";
import { isInWorld, type Turn } from "./turn.ts";
import { sessionSays as says } from "./wording.ts";

export interface SessionOptions {
  readonly modules: readonly Module[];
  /** A fresh one by default. With the inputs, it decides all that happens. */
  readonly seed?: number | undefined;
  /** Given the game's id. The default keeps saves in memory. */
  readonly storage?: (game: string) => Storage;
  /** The default is 1,000 turns. */
  readonly undoLimit?: number;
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
  private readonly edition: Edition;
  private readonly narrator: Narrator;
  private readonly services: Services;
  private readonly requests: { readonly kind: RequestKind; readonly name?: string | undefined }[] = [];
  private interpreter = new Interpreter();
  private playthrough: Playthrough;

  /** @internal */
  constructor({ modules, seed, storage, undoLimit }: SessionOptions) {
    this.seed = seed ?? (crypto.getRandomValues(new Uint32Array(1))[0] as number);
    this.playthrough = { seed: this.seed, hasBegun: false };
    this.modules = [Story, ...modules];
    this.engine = createEngine({ modules: withIndependentHooks(this.modules), seed: this.seed, undoLimit });
    this.engine.on(Request, ({ data }) => this.requests.push(data));
    this.edition = buildEdition(this.engine);
    this.narrator = new Narrator(this.engine, this.opening);
    this.services = new Services(this.asServed(), storage?.(this.edition.id) ?? new MemoryStorage());
    this.open();
    this.opening.ended = this.ending;
  }

  play(input: string): Reply {
    const reply = new Reply(input);
    this.narrator.reply = reply;
    const line = input.length > MAX_LINE ? input : asPlainText(input).trim();
    const { question } = this.narrator;
    if (this.hasQuit) this.narrator.say(says.closed());
    else if (question) this.respond(question, line);
    else this.step(line);
    while (this.interpreter.hasMore && reply.question === null) this.step(undefined);
    if (!this.playthrough.hasBegun && reply.question === null && !this.hasQuit) this.open();
    reply.ended = this.ending;
    this.services.transcribe(line, reply);
    return reply;
  }

  /** The whole game so far, as the text of a save file. */
  save(): string {
    return writeSave(this.edition, this.engine.snapshot(), this.playthrough);
  }

  /** Returns to a save, and shows where things stand. If it cannot, it throws a SaveError and changes nothing. */
  restore(contents: string): Reply {
    const loaded = this.load(contents);
    const reply = new Reply(null);
    this.narrator.reply = reply;
    this.interpreter = new Interpreter();
    this.resume(loaded);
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

  private get ending(): string | null {
    return this.engine.entity(STORY_ID)?.maybe(Ended)?.text ?? null;
  }

  /** Runs the opening, or returns to the question that it has got to. */
  private open(): void {
    const { narrator } = this;
    if (narrator.question) {
      narrator.put(narrator.question);
      return;
    }
    narrator.run(
      (turn) => turn.open(this.playthrough.seed),
      (turn) => {
        this.playthrough = { ...this.playthrough, hasBegun: true };
        this.afterTurn(turn);
        if (turn === undefined) narrator.run((next) => next.showSituation());
      },
    );
  }

  private resume({ playthrough, lost }: Loaded): void {
    this.playthrough = playthrough;
    if (lost.length > 0) this.narrator.say(says.lost({ names: lost.map((name) => `"${asPlainText(name)}"`) }));
    if (playthrough.hasBegun) this.narrator.run((turn) => turn.showSituation());
    else this.open();
  }

  private respond(question: Question, line: string): void {
    const response = this.narrator.consult(() => readResponse(question, line));
    if (response === undefined) this.narrator.put(question);
    else if (response !== "command") this.narrator.answer(response.answer);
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
    const isGranted =
      this.requests.length === 0 || this.requests.splice(0).every(({ kind, name }) => this.services.grant(kind, name));
    if (turn === undefined || turn.hasEndedStory || !isGranted) this.interpreter.dropRest();
    for (const action of turn?.actions ?? []) {
      if (action.name !== "undo") reply.actions.push(isGranted ? action : { ...action, ok: false });
    }
  };

  private load(contents: string): Loaded {
    return restoreSave(this.engine, this.modules, this.edition, contents);
  }

  private asServed(): Served {
    return {
      say: (speech) => this.narrator.say(speech),
      undo: () => this.engine.undo(),
      save: () => this.save(),
      load: (contents) => this.load(contents),
      showBanner: () => this.narrator.run((turn) => turn.showBanner(this.playthrough.seed)),
      resume: (loaded) => this.resume(loaded),
      restart: () => {
        this.engine.restore(this.edition.declared);
        this.playthrough = { seed: this.seed, hasBegun: false };
        this.open();
      },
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
