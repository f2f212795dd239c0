import { tx, world } from "../../rules/ambient.ts";
import type { Question } from "../../rules/questions.ts";
import { Observer } from "../../rules/speech.ts";
import type { Pending } from "../../rules/transactor.ts";
import { characterId, type Entity } from "../../world/entity.ts";
import { Company, type Hosting, type Stage } from "./fixed.ts";
import { asLoading } from "../../saves/loaded-game.ts";
import type { Ruling, Waiting } from "../turn-runner.ts";
import { Notified } from "../../story/notifications.ts";
import { Reply } from "../reply.ts";
import type { RequestKind } from "../../story/requests.ts";
import type { Turn } from "../turn.ts";
import { Memory } from "../../story/view.ts";
import { sessionSays } from "../../story/wording.ts";
import { arrive, clearStage, leave, makeCharacter, remakeCharacter } from "../../story/shared/characters.ts";
import { Hearing } from "../../story/shared/hearing.ts";
import { faultInName, keyOfName } from "../../story/shared/names.ts";
import { Character } from "../../story/shared/players.ts";
import { sharedSays } from "../../story/shared/wording.ts";

const ONE_PLAYERS_OWN: ReadonlySet<RequestKind> = new Set(["barUndo", "version", "quit", "restart"]);

/** A question, out of the engine's hands until it is the turn of whoever is to answer. */
interface Held {
  readonly waiting: Waiting;
  readonly pending: Pending;
}

interface Place {
  readonly character: Entity;
  question: Held | undefined;
}

/** The company of a shared world: any number of seats, each named for its character, and no leader. */
export class Crowd extends Company {
  private readonly places = new Map<string, Place>();
  private prologue: string | undefined = undefined;
  /** Both are set once the world is open. */
  private mould!: Entity;
  private hearing!: Hearing;

  constructor(
    stage: Stage,
    protected override readonly hosting: Hosting,
  ) {
    super(stage, [], undefined, hosting);
    stage.engine.on(Notified, ({ data }) => this.replyTo(data.seat));
  }

  override get isLeading(): boolean {
    return false;
  }

  override get hasRivals(): boolean {
    return false;
  }

  override mayAsk(kind: RequestKind): boolean {
    return ONE_PLAYERS_OWN.has(kind);
  }

  /** Opens the world to players, once it has begun or been restored. */
  open(): void {
    const { engine } = this.stage;
    const { runtime } = engine.transactor;
    this.mould = asLoading(() => engine.transact(() => clearStage(this.prologue)));
    runtime.sharing = this.hearing = new Hearing(runtime, this.mould);
    this.discardReply();
  }

  /** The seat for a name, however it is spelt. Throws a RangeError, fit for the player, if nobody may have it. */
  seatFor(name: string): string {
    const known = this.characterOf(name).maybe(Character)?.name;
    const fault = known === undefined ? this.stage.engine.transact(() => faultInName(name, this.mould)) : undefined;
    if (fault !== undefined) throw new RangeError(fault);
    return known ?? name.normalize("NFKC");
  }

  join(seat: string, hasView: boolean): void {
    const character = this.characterOf(seat);
    const isNew = !character.exists;
    if (isNew) this.stage.engine.transact(() => makeCharacter(this.mould, character, seat));
    this.places.set(seat, { character, question: undefined });
    this.sit(seat);
    this.intervene(() => arrive(character, isNew));
    if (hasView) this.views?.add(seat, character);
  }

  leave(seat: string): void {
    this.sit(seat);
    const asker = this.takeQuestion()?.waiting.actor;
    this.intervene(leave);
    // A rule that fails or asks as they go must not leave them playing.
    this.takeQuestion();
    this.stage.engine.transact(() => tx.remove(this.hearing.player, Observer));
    if (asker !== seat && this.places.has(asker ?? "")) {
      this.as(asker, () => this.stage.narrator.say(sessionSays.otherSeat()));
    }
    this.places.delete(seat);
    this.views?.remove(seat);
    this.inboxes.take(seat);
    this.stage.interpreters.forgetCurrent();
    this.discardReply();
    this.stage.narrator.seat = undefined;
  }

  /** Makes the character anew, and leaves the world as it is. */
  beginAgain(): void {
    const seat = this.stage.narrator.seat as string;
    const hadView = this.views?.remove(seat);
    this.takeQuestion();
    this.stage.interpreters.forgetCurrent();
    this.hosting.onReplaced(true, seat);
    this.intervene((character) => {
      for (const memory of world.query(Memory)) if (memory.get(Memory).seat === seat) tx.destroy(memory);
      remakeCharacter(this.mould, character);
      arrive(character, true);
    });
    if (hadView) this.views?.add(seat, this.hearing.player);
  }

  override sit(seat: string | undefined): void {
    const { narrator } = this.stage;
    const from = narrator.seat;
    const place = this.places.get(seat ?? "");
    if (seat === undefined || place === undefined || seat === from) return;
    if (from !== undefined) {
      (this.places.get(from) as Place).question = this.takeQuestion();
      if (!narrator.reply.isEmpty) this.replies.set(from, narrator.reply);
    }
    narrator.seat = seat;
    narrator.reply = this.replies.get(seat) ?? new Reply(null);
    this.replies.delete(seat);
    this.hearing.player = place.character;
    this.putQuestion(place.question);
    place.question = undefined;
    this.stage.interpreters.change(from, seat);
  }

  override seatOf(who: Entity): string | undefined {
    return who.maybe(Character)?.name;
  }

  override entityAt(seat: string): Entity | undefined {
    return this.places.get(seat)?.character;
  }

  override whileAsked<Result>(seat: string, work: () => Result): Result | undefined {
    return seat === this.stage.narrator.seat || this.places.get(seat)?.question ? this.as(seat, work) : undefined;
  }

  /** A question for another goes to their place, so that whoever asked can play on. */
  override rule(question: Question, seat: string): Ruling {
    const { engine, narrator } = this.stage;
    const place = this.places.get(seat);
    if (seat !== narrator.seat) {
      if (place === undefined || place.question || engine.transactor.held) return "unanswerable";
      place.question = this.takeQuestion();
      this.stage.interpreters.forgetCurrent();
      narrator.say(sharedSays.waiting({ other: place.character }));
    }
    this.as(seat, () => narrator.put(question));
    return "put";
  }

  override answer(choice: unknown): void {
    const { narrator } = this.stage;
    const { actor } = narrator.waiting as Waiting;
    const answered = this.takeQuestion();
    if (actor !== undefined && !this.places.has(actor)) {
      narrator.say(sessionSays.otherSeat());
      return;
    }
    this.as(actor, () => {
      const own = this.takeQuestion();
      this.putQuestion(answered);
      narrator.answer(choice);
      if (narrator.question === undefined) this.putQuestion(own);
    });
  }

  override overhear({ others, prologue }: Turn): void {
    this.prologue ??= prologue;
    for (const [other, text] of others ?? []) this.replyTo(other.get(Character).name).addParagraph(text);
  }

  /** An ending is one player's alone. */
  override forOthers(): void {}

  override afterTurn(): void {
    const { engine, narrator } = this.stage;
    if (engine.transactor.held === undefined && narrator.seat !== undefined) this.views?.advance([narrator.seat]);
  }

  private characterOf(name: string): Entity {
    return this.mould.store.handleFor(characterId(this.mould, keyOfName(name)));
  }

  private replyTo(seat: string): Reply {
    const { narrator } = this.stage;
    const reply = seat === narrator.seat ? narrator.reply : (this.replies.get(seat) ?? new Reply(null));
    if (seat !== narrator.seat) this.replies.set(seat, reply);
    return reply;
  }

  private intervene(work: (character: Entity) => void): void {
    this.stage.narrator.run((turn) => turn.intervene(work));
  }

  private takeQuestion(): Held | undefined {
    const { engine, narrator } = this.stage;
    const { waiting, question } = narrator;
    const pending = question && engine.transactor.pending.get(question.who);
    if (waiting !== undefined) narrator.dropQuestion();
    return waiting && pending && { waiting, pending };
  }

  private putQuestion(held: Held | undefined): void {
    if (held === undefined) return;
    this.stage.narrator.waiting = held.waiting;
    this.stage.engine.transactor.pending.set(held.waiting.question.who, held.pending);
  }
}
