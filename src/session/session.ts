import { answerChoice } from "../parser/answers.ts";
import { verbsFor } from "../parser/grammar.ts";
import { Interpreter, MAX_LINE, type Step } from "../parser/interpreter.ts";
import { Lexicon } from "../parser/lexicon.ts";
import { beginsCommand } from "../parser/match.ts";
import { tokenize } from "../parser/words.ts";
import { actingAs, call } from "../rules/ambient.ts";
import { createEngine, type Engine } from "../rules/engine.ts";
import { EngineError, type Failure } from "../rules/errors.ts";
import type { Module } from "../rules/module.ts";
import type { Question } from "../rules/questions.ts";
import type { Speech } from "../rules/speech.ts";
import { pass } from "../rules/verdict.ts";
import { asPlainText, withMarks, withoutMarks } from "../text/marks.ts";
import { tell, text, textFor } from "../text/prose.ts";
import { isEntity } from "../world/entity.ts";
import { outOfWorld } from "./actions.ts";
import { buildEdition, restoreSave } from "./edition.ts";
import { Reply } from "./reply.ts";
import { Request, type RequestKind } from "./requests.ts";
import { type Edition, writeSave } from "./saves.ts";
import { Ended, storyEnding } from "./score.ts";
import { type Status, Story, sessionSays as says } from "./sequence.ts";
import { type Served, Services } from "./services.ts";
import { MemoryStorage, type Storage } from "./storage.ts";
import { STORY_ID, thePlayer } from "./story.ts";
import { type ActionRecord, Turn } from "./turn.ts";

export interface SessionOptions {
  readonly modules: readonly Module[];
  /** A fresh one by default. With the inputs, it decides all that happens. */
  readonly seed?: number | undefined;
  /** Given the game's id. The default keeps saves in memory. */
  readonly storage?: (game: string) => Storage;
  /** The default is 1,000 turns. */
  readonly undoLimit?: number;
}

/** What one committed transaction gave the player. */
interface Told {
  readonly text: string;
  readonly actions: readonly ActionRecord[];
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
  private readonly services: Services;
  private interpreter = new Interpreter();
  private readonly requests: { readonly kind: RequestKind; readonly name?: string | undefined }[] = [];
  /** Whether the latest checkpoint is for a turn that has not yet committed. */
  private isMidTurn = false;
  private reply = this.opening;

  /** @internal */
  constructor({ modules, seed, storage, undoLimit = 1000 }: SessionOptions) {
    this.seed = seed ?? (crypto.getRandomValues(new Uint32Array(1))[0] as number);
    this.modules = [Story, ...modules];
    // The spare checkpoint is for a turn that fails, which would otherwise cost the oldest one.
    this.engine = createEngine({ modules: this.modules, seed: this.seed, undoLimit: undoLimit + 1 });
    this.engine.on(Request, ({ data }) => this.requests.push(data));
    this.edition = buildEdition(this.engine);
    this.services = new Services(this.asServed(), storage?.(this.edition.id) ?? new MemoryStorage());
    this.run((turn) => turn.open(this.seed));
    const { failure } = this.opening;
    if (failure?.kind === "engine") throw failure.error;
    this.opening.ended = this.ending;
  }

  play(input: string): Reply {
    const reply = new Reply(input);
    this.reply = reply;
    const line = input.length > MAX_LINE ? input : asPlainText(input).trim();
    if (this.hasQuit) this.say(says.closed());
    else if (!this.answer(line)) this.step((turn) => this.interpreter.first(line, turn.player));
    while (this.interpreter.hasMore && reply.question === null) this.step((turn) => this.interpreter.next(turn.player));
    reply.ended = this.ending;
    this.services.transcribe(() => `> ${asPlainText(line.slice(0, MAX_LINE + 1))}\n${reply.text}\n\n`);
    return reply;
  }

  /** The whole game so far, as the text of a save file. */
  save(): string {
    return writeSave(this.edition, this.engine.snapshot(), this.seed);
  }

  /** Returns to a save, and shows where things stand. If it cannot, it throws a SaveError and changes nothing. */
  restore(contents: string): Reply {
    this.load(contents);
    this.reply = new Reply(null);
    this.interpreter = new Interpreter();
    this.run((turn) => turn.orient());
    this.reply.ended = this.ending;
    return this.reply;
  }

  /** For a status line. */
  get status(): Status {
    return this.consult(() => call("status", thePlayer())) ?? { left: "", right: "" };
  }

  get prompt(): string {
    return this.consult(() => call("prompt", thePlayer())) ?? "> ";
  }

  /** The words that a shell may offer to complete: the verbs, and the names of what the player can name. */
  get vocabulary(): { readonly verbs: string[]; readonly nouns: string[] } {
    const words = this.consult(() => {
      const player = thePlayer();
      return { verbs: verbsFor(player).sort(), nouns: [...new Lexicon(player).words()].sort() };
    });
    return words ?? { verbs: [], nouns: [] };
  }

  private get ending(): string | null {
    return this.engine.entity(STORY_ID)?.maybe(Ended)?.text ?? null;
  }

  /** Reads the next command and carries it out. */
  private step(read: (turn: Turn) => Step): void {
    let step: Step | undefined;
    let takesTime = false;
    this.run((turn) => {
      step = read(turn);
      takesTime = "actions" in step && !step.actions.every(({ verb }) => outOfWorld().has(verb));
      if (storyEnding() !== undefined && (takesTime || "message" in step)) {
        this.interpreter = new Interpreter();
        step = { message: says.over(), isQuestion: false };
      }
      if (!("message" in step)) return;
      const words = textFor(turn.player, step.message);
      tell(turn.player, words);
      if (step.isQuestion) this.reply.question = withoutMarks(words);
    });
    const command = step;
    if (command === undefined || "message" in command || this.reply.failure) return;
    this.isMidTurn = takesTime;
    if (takesTime) this.engine.checkpoint();
    this.run((turn) => turn.play(command, takesTime));
  }

  /** Takes a line as the answer to a rule's question. False if there is none, or the line drops it for a command. */
  private answer(line: string): boolean {
    const question = this.engine.question();
    if (question === undefined) return false;
    const { choices } = question;
    const place = line.length > MAX_LINE || !choices ? undefined : this.consult(() => answerChoice(choices, line));
    if (choices ? place !== undefined : line !== "" && line.length <= MAX_LINE) {
      const outcome = withMarks(() => this.engine.answer(choices ? choices[place as number] : line));
      if (outcome.ok) this.committed(outcome.value as Told);
      else this.interrupted(outcome.failure);
      return true;
    }
    const word = tokenize(line.slice(0, MAX_LINE))[0]?.word ?? "";
    if (!this.isMidTurn || !this.consult(() => beginsCommand(word, question.who))) {
      this.put(question);
      return true;
    }
    this.abandonTurn();
    return false;
  }

  /** Runs one transaction for the player, and adds what came of it to the reply. */
  private run(work: (turn: Turn) => void): void {
    let told: Told | undefined;
    try {
      told = withMarks(() =>
        this.engine.transact(() => {
          const turn = new Turn();
          actingAs(turn.player, () => work(turn));
          return { text: turn.finish(), actions: turn.actions };
        }),
      );
    } catch (error) {
      if (!(error instanceof EngineError)) throw error;
      this.interrupted(error.failure);
      return;
    }
    if (told) this.committed(told);
    else this.interrupted(undefined);
  }

  private committed({ text, actions }: Told): void {
    const { reply } = this;
    if (this.isMidTurn && this.ending !== null) this.interpreter.dropRest();
    this.isMidTurn = false;
    reply.addParagraph(text);
    const isGranted =
      this.requests.length === 0 || this.requests.splice(0).every(({ kind, name }) => this.services.grant(kind, name));
    if (!isGranted) this.interpreter.dropRest();
    for (const action of actions) {
      if (action.name !== "undo") reply.actions.push(isGranted ? action : { ...action, ok: false });
    }
  }

  /** The transaction was undone, by an engine failure or else by a question. */
  private interrupted(failure: Failure | undefined): void {
    if (failure?.kind !== "engine") {
      this.put(this.engine.question() as Question);
      return;
    }
    this.abandonTurn();
    this.reply.failure = failure;
    const reason = asPlainText(failure.message);
    this.reply.addParagraph(this.render(says.failed({ reason })) ?? reason);
  }

  private abandonTurn(): void {
    this.engine.dismiss();
    if (this.isMidTurn) this.engine.undo();
    this.isMidTurn = false;
    this.interpreter.dropRest();
  }

  private put({ prompt, choices }: Question): void {
    const names = choices?.map((choice) =>
      isEntity(choice) ? this.render(text("{the choice}", { choice })) : String(choice),
    );
    this.reply.addParagraph((names && this.render(says.choices({ prompt, choices: names }))) ?? prompt);
    this.reply.question = withoutMarks(prompt);
  }

  private say(speech: Speech): void {
    this.reply.addParagraph(this.render(speech) ?? "");
  }

  private render(speech: Speech): string | undefined {
    return withMarks(() => this.consult(() => textFor(thePlayer(), speech)));
  }

  /** Asks the rules something on the session's own account. A fault there must not end the game, so it gives nothing. */
  private consult<Result>(work: () => Result): Result | undefined {
    let result: Result | undefined;
    try {
      this.engine.transact(() => {
        result = actingAs(thePlayer(), work);
        return pass;
      });
    } catch (error) {
      if (!(error instanceof EngineError)) throw error;
    }
    return result;
  }

  private load(contents: string): void {
    restoreSave(this.engine, this.modules, this.edition, contents);
    this.isMidTurn = false;
  }

  private asServed(): Served {
    return {
      say: (speech) => this.say(speech),
      undo: () => this.engine.undo(),
      save: () => this.save(),
      load: (contents) => this.load(contents),
      show: (part) => this.run((turn) => (part === "banner" ? turn.banner(this.seed) : turn.orient())),
      restart: () => {
        this.engine.restore(this.edition.declared);
        this.run((turn) => turn.open(this.seed));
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
