import type { ZodType } from "zod";
import { createEngine, type Engine, type Simulation, unknownAction } from "./commands/engine.ts";
import { actionSchema, type JsonAction, writeJson } from "./commands/json-actions.ts";
import { verbsFor } from "./parser/grammar.ts";
import { Lexicon } from "./parser/lexicon.ts";
import { call } from "./rules/ambient.ts";
import type { Module } from "./rules/module.ts";
import { withoutMarks } from "./text/marks.ts";
import type { Entity } from "./world/entity.ts";
import type { Fields } from "./world/json.ts";
import { type LegalAction, type LegalOptions, legalActions } from "./agents/legal.ts";
import { openTypes, payloads } from "./agents/payloads.ts";
import { Company, type Hosting, type PendingQuestion, type Stage } from "./session/seating/fixed.ts";
import { Course } from "./session/lifecycle.ts";
import { Dialogue, type Pause } from "./session/turn-loop.ts";
import { asLoading, buildEdition } from "./saves/loaded-game.ts";
import { forSession } from "./story/hook-isolation.ts";
import { Interpreters } from "./session/interpreters.ts";
import { Narrator } from "./session/turn-runner.ts";
import { setOptions } from "./story/game-options.ts";
import { Reply } from "./session/reply.ts";
import type { Playthrough } from "./saves/write-save.ts";
import { readGame, type SavedGame } from "./saves/saved-game.ts";
import type { Edition } from "./saves/read-save.ts";
import { type Status, Story } from "./story/turn-sequence.ts";
import { Crowd } from "./session/seating/shared.ts";
import { withSharing } from "./story/shared/module.ts";
import { paced } from "./story/shared/shared-time.ts";
import { MemoryStorage, type Storage } from "./session/storage.ts";
import { thePlayer } from "./story/story-info.ts";
import { elapsed } from "./story/time.ts";
export interface SessionOptions {
  readonly modules: readonly Module[];
  /** A fresh one by default. With the inputs, it decides all that happens. */
  readonly seed?: number | undefined;
  /** Given the game's id, and its title, which saves went by if it once had no id. The default keeps saves in memory. */
  readonly storage?: (game: string, title: string | undefined) => Storage;
  /** The default is 1,000 turns. */
  readonly undoLimit?: number;
  /** In a game with seats, fixes the one that this session plays. True means the first. */
  readonly seat?: string | true | undefined;
  /** Keeps the seed out of all text, since whoever knows it can work out what chance will bring. */
  readonly hideSeed?: boolean;
  /** Values for the modules' `options`. */
  readonly options?: Readonly<Fields>;
  /** @internal Given each game that has been played, once a restore or a restart has replaced it. */
  readonly onReplaced?: ((game: SavedGame) => void) | undefined;
  /** @internal */
  readonly hosting?: Hosting;
  /** @internal Its grammar and wording have been checked before, so they are read only as play needs them. */
  readonly isKnownToLoad?: boolean | undefined;
}

export function createSession(options: SessionOptions): Session {
  return new Session(options);
}

/** One player's game: lines in, replies out. */
export class Session {
  readonly engine: Engine;
  readonly seed: number;
  readonly opening = new Reply(null);
  /** @internal */
  readonly narrator: Narrator;
  /** @internal */
  readonly company: Company;
  /** @internal */
  readonly edition: Edition;
  private readonly interpreters = new Interpreters();
  private readonly course: Course;
  private readonly dialogue: Dialogue;

  /** @internal */
  constructor(given: SessionOptions) {
    const { seat, hideSeed = false, options = {}, hosting } = given;
    const isShared = hosting?.isShared;
    const seed = given.seed ?? (crypto.getRandomValues(new Uint32Array(1))[0] as number);
    const modules = [Story, ...(isShared ? withSharing(given.modules) : given.modules)];
    const undoLimit = isShared ? 0 : given.undoLimit;
    const engine = createEngine({ modules: forSession(modules, isShared ? paced : undefined), seed, undoLimit });
    const edition = buildEdition(engine, given.isKnownToLoad);
    const { seats } = edition;
    const bot =
      seats.length > 0 ? engine.modules.findLast(({ definition }) => definition.bots)?.definition.bots : undefined;
    this.seed = seed;
    this.edition = edition;
    this.engine = engine;
    this.narrator = new Narrator(engine, this.opening, seat === true || (bot && !seat) ? seats[0] : seat, {
      seatOf: (who) => this.company.seatOf(who),
      overhear: (turn) => this.company.overhear(turn),
      rule: (question, asked) => this.company.rule(question, asked),
      isUndoable: () => this.company.isLeading && !this.company.hasRivals,
    });
    const stage: Stage = {
      engine,
      narrator: this.narrator,
      interpreters: this.interpreters,
      move: (input) => (typeof input === "string" ? this.play(input) : this.act(input)),
      isInPlay: () => this.course.isInPlay,
    };
    this.company = isShared ? new Crowd(stage, hosting) : new Company(stage, seats, bot, hosting);
    const storage = given.storage?.(edition.id, edition.title) ?? new MemoryStorage();
    const beforeReplacing = (): ((save?: string) => void) | undefined => {
      const game = given.onReplaced && this.course.isPlayed ? this.savedGame() : undefined;
      return game && ((save) => save !== game.save && given.onReplaced?.(game));
    };
    this.course = new Course(stage, this.company, { edition, seed, hideSeed, storage, hosting, beforeReplacing });
    this.dialogue = new Dialogue(stage, this.company, this.course, hosting);
    this.course.sit();
    asLoading(() => engine.transact(() => setOptions(options)));
    this.course.open();
    this.company.playBots();
    this.opening.ended = this.ending;
  }

  /** @internal */
  get playthrough(): Playthrough {
    return this.course.playthrough;
  }

  get hasQuit(): boolean {
    return this.course.hasQuit;
  }

  set hasQuit(hasQuit: boolean) {
    this.course.hasQuit = hasQuit;
  }

  /** @internal Whether UNDO would take something back. */
  get canUndo(): boolean {
    return !this.company.hasRivals && this.engine.transactor.history.canUndo;
  }

  /** Plays typed lines in turn, or one JSON action written as text. */
  play(input: string): Reply {
    return this.dialogue.play(input);
  }

  /** Plays a JSON action, as a new command in place of any open question. A bad one costs no turn. */
  act(action: JsonAction): Reply {
    const line = writeJson(action);
    return typeof line === "string" ? this.dialogue.perform(action, line) : this.dialogue.perform(line, "");
  }

  /** @internal The rule's question that waits, and the seat that is to answer. */
  get pending(): PendingQuestion | undefined {
    return this.company.pending;
  }

  /** @internal Answers by index or label or, given nothing, by default. False if that is no answer. */
  choose(given?: number | string): boolean {
    return this.dialogue.choose(typeof given === "string" ? this.dialogue.cleaned(given) : given);
  }

  /** @internal As RESTART, in a game that may have no such verb. */
  startAgain(): void {
    this.course.startAgain();
  }

  /** @internal Runs a cheat. */
  intervene(work: (player: Entity) => unknown, input: string | null = null): Reply {
    const reply = this.begin(input);
    this.narrator.run((turn) => turn.intervene(work), this.course.afterTurn);
    this.company.playBots();
    reply.ended = this.ending;
    return reply;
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
    const { interpreters, course, narrator } = this;
    const { current } = interpreters;
    const { playthrough } = course;
    const { waiting } = narrator;
    interpreters.current = current.copy();
    try {
      return work();
    } finally {
      interpreters.current = current;
      course.playthrough = playthrough;
      narrator.waiting = waiting;
    }
  }

  /** @internal Whether there is such a JSON action, secret or not. */
  hasType(type: string): boolean {
    return this.engine.transact(payloads).has(type);
  }

  /** What the player can do now. A `type` that the game does not have is a RangeError. */
  legalActions(options: LegalOptions = {}): LegalAction[] {
    if (options.type !== undefined && !this.hasType(options.type))
      throw new RangeError(unknownAction(options.type, this.engine.transact(openTypes)).failure.message);
    return this.course.playthrough.hasBegun && !this.hasQuit ? legalActions(this.engine, options) : [];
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
    if (this.course.playthrough.hasBegun) this.narrator.run((turn) => turn.showSituation());
    this.dialogue.repeatQuestion();
    reply.ended = this.ending;
    return reply;
  }

  /** The whole game so far, as the text of a save file. */
  save(): string {
    return this.course.save();
  }

  /** Returns to a save, and shows where things stand. If it cannot, it throws a SaveError and changes nothing. */
  restore(contents: string): Reply {
    const game = readGame(contents);
    let reply = this.course.restore(game, true);
    if (!this.dialogue.restore(game.resume?.input)) {
      reply = this.course.restore(game, false);
      this.dialogue.restore(undefined);
    }
    reply.ended = this.ending;
    return reply;
  }

  /** @internal Whether the latest save to be restored had to be changed to fit the game. */
  get wasAltered(): boolean {
    return this.course.wasAltered;
  }

  /** @internal The game as an autosave holds it. */
  savedGame(): SavedGame {
    return { save: this.save(), ...this.beyondSave };
  }

  /** @internal What an autosave holds that a save does not. It costs only what has changed. */
  get beyondSave(): Required<Omit<SavedGame, "save">> {
    const { isPlayed, undoable } = this.course;
    const turn = this.narrator.consult(() => Number(call("turnNumber", thePlayer()) ?? elapsed().turns + 1)) || 0;
    const about = { place: withoutMarks(String(this.status.left)), turn, isPlayed, hasEnded: this.ending !== null };
    return { about, resume: { ...undoable, input: this.dialogue.save() } };
  }

  /** @internal Whether the latest input has stopped part of the way, as only a host can make it. */
  takePause(): Pause | undefined {
    return this.dialogue.takePause();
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

  /** @internal */
  protected get ending(): string | null {
    return this.course.ending;
  }

  /** @internal */
  protected begin(input: string | null): Reply {
    return this.narrator.begin(input);
  }
}

/** Plays the inputs from the start, and gives the opening and each reply. With the same seed, they are the same. */
export function replay(options: SessionOptions & { readonly seed: number }, inputs: Iterable<string>): Reply[] {
  const session = createSession(options);
  return [session.opening, ...Array.from(inputs, (input) => session.play(input))];
}
