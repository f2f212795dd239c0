// The session that programs use. It joins the turn loop to its saves, bots and JSON actions.

import type { ZodType } from "zod";
import { BotPlayers } from "./agents/bot-players.ts";
import { type LegalAction, type LegalOptions, legalActions } from "./agents/legal-actions.ts";
import { payloads, publicTypes } from "./agents/payload-schemas.ts";
import { readAction } from "./agents/read-action.ts";
import { type Engine, type Simulation, unknownAction } from "./commands/engine.ts";
import { actionSchema, type JsonAction } from "./commands/json-actions.ts";
import { readOptions } from "./commands/read-options.ts";
import { verbsFor } from "./parser/grammar.ts";
import { Lexicon } from "./parser/lexicon.ts";
import { call } from "./rules/ambient.ts";
import { asLoading } from "./rules/errors.ts";
import type { Module } from "./rules/module.ts";
import type { Keeper } from "./saves/autosave-format.ts";
import { type LoadedGame, loadGame, type OnSlips } from "./saves/loaded-game.ts";
import { handleSaveRequests } from "./saves/save-requests.ts";
import { Saver } from "./saves/saver.ts";
import { Lifecycle, type Playthrough } from "./session/lifecycle.ts";
import type { Reply } from "./session/reply.ts";
import { handleRequests } from "./session/requests.ts";
import { FixedSeating } from "./session/seating/fixed.ts";
import type { Seating } from "./session/seating/seating.ts";
import { SharedSeating } from "./session/seating/shared.ts";
import { SoloSeating } from "./session/seating/solo.ts";
import { SharedWorld } from "./session/shared-world.ts";
import { MemoryStorage, type Storage } from "./session/storage.ts";
import { Transcriber } from "./session/transcriber.ts";
import { type HostHooks, TurnLoop } from "./session/turn-loop.ts";
import { setOptions } from "./story/game-options.ts";
import { SOLE_SEAT } from "./story/seats.ts";
import { thePlayer } from "./story/story-info.ts";
import type { Status } from "./story/view.ts";
import type { Entity } from "./world/entity.ts";
import type { Fields } from "./world/json.ts";

/** What a host tells the session that it drives. */
export interface Hosting extends HostHooks {
  /** Any number of players, each with a character of their own. */
  readonly isShared?: boolean | undefined;
  /** The seats that clients have taken, the leader's first. The host keeps it up to date. */
  readonly people: ReadonlySet<string>;
}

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
  /** @internal */
  readonly keep?: Keeper | undefined;
  /** @internal */
  readonly hosting?: Hosting;
  /** @internal */
  readonly onSlips?: OnSlips;
  /** @internal */
  readonly loadsAfresh?: boolean;
}

export function createSession(options: SessionOptions): Session {
  if (typeof IS_PAGE === "undefined") {
    const known = ["modules", "seed", "storage", "undoLimit", "seat", "hideSeed", "options"] as const;
    readOptions(options, "createSession", known, "modules: [...]", ["keep", "hosting", "onSlips", "loadsAfresh"]);
  }
  return new Session(options);
}

/** One player's game: lines in, replies out. */
export class Session {
  readonly engine: Engine;
  readonly seed: number;
  readonly opening: Reply;
  /** @internal */
  readonly game: LoadedGame;
  /** @internal */
  readonly loop: TurnLoop;
  /** @internal */
  readonly saver: Saver;
  /** @internal */
  readonly sharedWorld: SharedWorld | undefined;
  private readonly restart: () => void;
  private readonly lifecycle: Lifecycle;
  private readonly transcriber: Transcriber;

  /** @internal */
  constructor(given: SessionOptions) {
    const { hideSeed = false, options = {}, hosting } = given;
    const seed = given.seed ?? (crypto.getRandomValues(new Uint32Array(1))[0] as number);
    const { engine, game } = loadGame({ ...given, seed, isShared: hosting?.isShared });
    const { seats } = game;
    const bot =
      seats.length > 0 ? game.modules.findLast(({ definition }) => definition.bots)?.definition.bots : undefined;
    const seat = given.seat === true || (bot && !given.seat) ? seats[0] : given.seat;
    const seating = seatingFor(engine, seats, seat, hosting);
    const viewers = seats.length > 0 || hosting?.isShared ? seats : [SOLE_SEAT];
    const loop = new TurnLoop(engine, seating, {
      host: hosting,
      viewers: hosting || bot ? viewers : undefined,
      readAction,
    });
    const lifecycle = new Lifecycle(loop, game.declared, seed, hideSeed);
    const storage = given.storage?.(game.id, game.title) ?? new MemoryStorage();
    const sharedWorld =
      typeof IS_PAGE === "undefined" && seating instanceof SharedSeating ? new SharedWorld(loop, seating) : undefined;
    this.engine = engine;
    this.seed = seed;
    this.game = game;
    this.loop = loop;
    this.lifecycle = lifecycle;
    this.sharedWorld = sharedWorld;
    this.opening = seating.seat.reply;
    this.saver = new Saver(loop, lifecycle, game, given.keep);
    this.transcriber = new Transcriber(loop, storage, hideSeed ? undefined : { seed, seat, save: () => this.save() });
    this.restart = () => (sharedWorld ?? lifecycle).restart();
    handleRequests(loop, lifecycle, this.restart);
    handleSaveRequests(this.saver, lifecycle, storage);
    loop.runner.bots = bot && new BotPlayers(bot, loop, seats);
    loop.afterInput = (line, reply, hadQuestion) => {
      if (hadQuestion) lifecycle.markPlayed();
      if (seating.seat === seating.leader) this.transcriber.add(line, reply);
    };
    asLoading(() => engine.transact(() => setOptions(options)));
    lifecycle.open();
    this.finished(this.opening);
  }

  get hasQuit(): boolean {
    return this.loop.hasQuit;
  }

  set hasQuit(hasQuit: boolean) {
    this.loop.hasQuit = hasQuit;
  }

  /** Plays typed lines in turn, or one JSON action written as text. */
  play(input: string): Reply {
    return this.loop.play(input);
  }

  /** Plays a JSON action, as a new command in place of any open question. A bad one costs no turn. */
  act(action: JsonAction): Reply {
    return this.loop.act(action);
  }

  /** @internal Answers by index or label or, given nothing, by default. False if that is no answer. */
  choose(given?: number | string): boolean {
    return this.loop.choose(given);
  }

  /** @internal As RESTART, in a game that may have no such verb. */
  startAgain(): void {
    const reply = this.loop.runner.begin(null);
    this.loop.seating.seat.forgetInput();
    this.restart();
    this.finished(reply);
  }

  /** @internal Goes on from a state that has been put into the engine. If that has not begun, it gives the opening. */
  takeUp(playthrough: Playthrough): Reply {
    const reply = this.loop.runner.begin(null);
    this.loop.hasQuit = false;
    this.loop.seating.seat.forgetInput();
    this.lifecycle.reseed(playthrough.seed);
    this.lifecycle.replaced(playthrough, true);
    if (playthrough.hasBegun) return reply;
    this.lifecycle.open();
    return this.finished(reply);
  }

  /** @internal Runs a cheat. */
  intervene(work: (player: Entity) => unknown, input: string | null = null): Reply {
    const { runner, afterTurn, seating } = this.loop;
    const reply = runner.begin(input);
    seating.seat.unfinished = undefined;
    runner.run((turn) => turn.intervene(work), afterTurn);
    return this.finished(reply);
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
    return this.keepingPlace(() => this.engine.kernel.tentatively(work, () => false));
  }

  /** @internal Whether there is such a JSON action, secret or not. */
  hasType(type: string): boolean {
    return this.engine.transact(payloads).has(type);
  }

  /** What the player can do now. A `type` that the game does not have is a RangeError. */
  legalActions(options: LegalOptions = {}): LegalAction[] {
    if (typeof IS_PAGE === "undefined")
      readOptions(options, "legalActions", ["as", "type", "about", "all", "limit", "byName"], "all: true");
    if (options.type !== undefined && !this.hasType(options.type))
      throw new RangeError(unknownAction(options.type, this.engine.transact(publicTypes)).failure.message);
    return this.loop.opening || this.hasQuit ? [] : legalActions(this.engine, options);
  }

  /** A zod discriminated union of the JSON actions, less any that are secret. */
  get actionSchema(): ZodType<JsonAction> {
    return actionSchema(
      this.engine.transact(() => new Map(publicTypes().map((type) => [type, payloads().get(type) as ZodType]))),
    );
  }

  /** Where things stand, at no cost of time. */
  observe(): Reply {
    const { loop } = this;
    const reply = loop.runner.begin(null);
    if (!loop.opening) loop.runner.run((turn) => turn.showSituation());
    loop.repeatQuestion();
    reply.ended = loop.ending;
    return reply;
  }

  /** The whole game so far, as the text of a save file. */
  save(): string {
    return this.saver.save();
  }

  /** Returns to a save, and shows where things stand. If it cannot, it throws a SaveError and changes nothing. */
  restore(contents: string): Reply {
    const reply = this.saver.resume(contents);
    this.transcriber.isAtOpening = false;
    return reply;
  }

  /** @internal Whether an autosave would hold all that its players could notice. */
  get isWhollySaveable(): boolean {
    const { runner, seating, inboxes } = this.loop;
    if (this.sharedWorld || runner.question || seating.seat.isTranscribed) return false;
    return inboxes.isEmpty && !this.lifecycle.hasFormerBarriers;
  }

  /** For a status line. */
  get status(): Status {
    return this.loop.runner.consult(() => call("status", thePlayer())) ?? { left: "", right: "" };
  }

  get prompt(): string {
    return this.loop.runner.consult(() => call("prompt", thePlayer())) ?? "> ";
  }

  /** The words that a shell may offer to complete: the verbs, and the names of what the player can name. */
  get vocabulary(): { readonly verbs: string[]; readonly nouns: string[] } {
    const words = this.loop.runner.consult(() => {
      const player = thePlayer();
      return { verbs: verbsFor(player).sort(), nouns: [...new Lexicon(player).words()].sort() };
    });
    return words ?? { verbs: [], nouns: [] };
  }

  private finished(reply: Reply): Reply {
    this.loop.runner.bots?.play();
    reply.ended = this.loop.ending;
    return reply;
  }

  private keepingPlace<Value>(work: () => Value): Value {
    const { loop } = this;
    const { opening, seating } = loop;
    const { seat, question } = seating;
    const { interpreter, unfinished } = seat;
    seat.interpreter = interpreter.copy();
    try {
      return work();
    } finally {
      Object.assign(seat, { interpreter, unfinished });
      loop.opening = opening;
      seating.question = question;
    }
  }
}

function seatingFor(engine: Engine, seats: readonly string[], seat: string | undefined, hosting?: Hosting): Seating {
  if (typeof IS_PAGE === "undefined" && hosting?.isShared) return new SharedSeating(engine);
  return seat === undefined
    ? new SoloSeating()
    : new FixedSeating(engine, seats, seat, hosting?.people ?? new Set([seat]));
}

/** Plays the inputs from the start, and gives the opening and each reply. With the same seed, they are the same. */
export function replay(options: SessionOptions & { readonly seed: number }, inputs: Iterable<string>): Reply[] {
  const session = createSession(options);
  return [session.opening, ...Array.from(inputs, (input) => session.play(input))];
}
