import { tx } from "../rules/ambient.ts";
import { Chosen, setOptions } from "../story/game-options.ts";
import { playersSeat, takeNextSeat } from "../story/seats.ts";
import { STORY_ID, storyState } from "../story/story-info.ts";
import { Barred, barsIn } from "../story/undo-barrier.ts";
import { sessionSays as says } from "../story/wording.ts";
import { Dice } from "../world/random.ts";
import type { Snapshot } from "../world/snapshot.ts";
import type { TurnLoop } from "./turn-loop.ts";

/** What a save holds besides the state. */
export interface Playthrough {
  /** The seed that it began with. */
  readonly seed: number;
  /** False while the opening waits for an answer. */
  readonly hasBegun: boolean;
}

/** A playthrough's opening, and all that takes it back or starts it again. */
export class Lifecycle {
  /** Called before the game is replaced. What it gives is called once it has been, with any save that came in. */
  beforeReplacing: (() => ((save?: string) => void) | undefined) | undefined = undefined;
  private seed: number;
  /** The step at which the opening ended. Cleared once the game is known to have been played. */
  private unplayedAt: number | "opening" | undefined = "opening";
  /** For each seed, the most undo barriers that its playthrough had passed when a restore replaced it. */
  private readonly barsBySeed = new Map<number, number>();

  constructor(
    private readonly loop: TurnLoop,
    /** The state just after `build`. */
    private readonly declared: Snapshot,
    private firstSeed: number,
    private readonly hidesSeed: boolean,
  ) {
    this.seed = firstSeed;
    loop.opening = this.open;
  }

  get playthrough(): Playthrough {
    return { seed: this.seed, hasBegun: !this.loop.opening };
  }

  /** Whether there is anything in this game that starting it again would lose. */
  get isPlayed(): boolean {
    return this.unplayedAt !== "opening" && this.unplayedAt !== this.loop.engine.step;
  }

  markPlayed(): void {
    this.unplayedAt = undefined;
  }

  /** Plays the opening, or returns to the question that it has got to. */
  readonly open = (): void => {
    const { loop } = this;
    const { runner, engine } = loop;
    if (runner.question) {
      runner.showQuestion();
      return;
    }
    runner.run(
      (turn) => turn.open(this.shownSeed),
      (turn) => {
        loop.opening = undefined;
        // Views must forget what they saw before the opening.
        loop.views?.rewind();
        loop.afterTurn(turn);
        if (turn === undefined) runner.run((next) => next.showSituation());
        loop.showCompanions((next) => next.showSituation());
        if (this.unplayedAt === "opening") this.unplayedAt = engine.step;
      },
    );
  };

  showBanner(): void {
    this.loop.runner.run((turn) => turn.showBanner(this.shownSeed));
  }

  undo(): boolean {
    const { engine, seating, views } = this.loop;
    if (seating.hasRivals || !engine.undo()) return false;
    if (views) seating.reseat(false);
    views?.rewind();
    return true;
  }

  get isUndoBarred(): boolean {
    return this.bars > 0;
  }

  restart(): void {
    const { engine } = this.loop;
    const { declared, firstSeed } = this;
    const bars = Math.max(this.bars, this.barsBySeed.get(firstSeed) ?? 0);
    const chosen = engine.require(STORY_ID).maybe(Chosen);
    this.beforeReplacing?.()?.();
    // With the same random numbers, starting again would deal what has just been seen.
    const random = bars === 0 ? new Dice(engine.kernel.journal, firstSeed).state : engine.snapshot().random;
    engine.restore({ ...declared, random });
    if (bars > 0) engine.transact(() => tx.set(storyState(), Barred(bars)));
    const given = this.loop.host?.options;
    if (given) engine.transact(() => setOptions(given));
    else if (chosen) engine.transact(() => tx.set(storyState(), Chosen(chosen)));
    this.replaced({ seed: bars === 0 ? firstSeed : this.seed, hasBegun: false }, false, true);
    this.open();
  }

  /** Goes on as if the session had been made with this seed. */
  reseed(seed: number): void {
    this.firstSeed = seed;
    this.barsBySeed.clear();
  }

  /** Whether it knows of undo barriers that are not in the world as it is now. */
  get hasFormerBarriers(): boolean {
    return [...this.barsBySeed].some(([seed, bars]) => bars > (seed === this.seed ? this.bars : 0));
  }

  /** Notes how far this playthrough has got, and says whether the save is from before an undo barrier in it. */
  isBeforeBarrier(snapshot: Snapshot, { seed }: Playthrough): boolean {
    this.barsBySeed.set(this.seed, Math.max(this.bars, this.barsBySeed.get(this.seed) ?? 0));
    return barsIn(snapshot) < (this.barsBySeed.get(seed) ?? 0);
  }

  /** Call it once the whole world has been replaced. */
  replaced({ seed, hasBegun }: Playthrough, isPlayed: boolean, isRestart = false): void {
    const { loop } = this;
    this.seed = seed;
    loop.opening = hasBegun ? undefined : this.open;
    loop.host?.onReplaced(isRestart);
    this.followPlayer();
    loop.seating.reseat(true);
    loop.inboxes.clear();
    loop.views?.rewind();
    this.unplayedAt = isPlayed ? undefined : hasBegun ? loop.engine.step : "opening";
  }

  /** Hands the one keyboard to the next seat. */
  pass(): boolean {
    const { loop } = this;
    const { engine, runner, seating } = loop;
    if (seating.entityAt(seating.seat.id) && !this.seatMover) {
      runner.say(says.ownSeat());
      return false;
    }
    engine.transact(takeNextSeat);
    engine.forgetCheckpoints();
    seating.seat.forgetInput();
    this.followPlayer();
    runner.run((turn) => turn.showSituation());
    loop.updateViews();
    return true;
  }

  private get seatMover(): ((seat: string) => void) | undefined {
    return this.loop.runner.bots ? undefined : this.loop.host?.seatMover();
  }

  /** Moves a keyboard that is shared, with its reply so far and its transcript, to the seat of whoever is now the player. */
  private followPlayer(): void {
    const { engine, seating } = this.loop;
    const move = this.seatMover;
    if (move === undefined) return;
    const [seat, reply] = [engine.transact(playersSeat), seating.seat.takeReply()];
    const { keepsTranscript, standing } = seating.seat;
    move(seat);
    seating.sit(seat);
    Object.assign(seating.seat, { reply, keepsTranscript, standing });
  }

  private get shownSeed(): number | undefined {
    return this.hidesSeed ? undefined : this.seed;
  }

  private get bars(): number {
    return this.loop.engine.require(STORY_ID).maybe(Barred) ?? 0;
  }
}
