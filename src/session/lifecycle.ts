import type { Engine } from "../commands/engine.ts";
import { tx } from "../rules/ambient.ts";
import { asPlainText } from "../text/marks.ts";
import { hash } from "../world/hash.ts";
import { late } from "../world/late.ts";
import { takeSnapshot } from "../world/snapshot.ts";
import { Barred, barsIn } from "../story/undo-barrier.ts";
import type { Company, Hosting, Stage } from "./seating/fixed.ts";
import { asLoading, restoreSave } from "../saves/loaded-game.ts";
import type { Interpreters } from "./interpreters.ts";
import { mendLinks } from "../saves/changed-links.ts";
import type { Narrator, Sequel } from "./turn-runner.ts";
import { Chosen } from "../story/game-options.ts";
import type { Reply } from "./reply.ts";
import { Request, type RequestKind } from "../story/requests.ts";
import { type Playthrough, writeSave } from "../saves/write-save.ts";
import { type Resume, readGame, type SavedGame, UNDO_STEPS } from "../saves/saved-game.ts";
import { type Edition, imprintOf, type Loaded, SaveError } from "../saves/read-save.ts";
import { Ended } from "../story/score.ts";
import { takeNextSeat, takeSeat } from "../story/seats.ts";
import { type Served, Services } from "./requests.ts";
import { Crowd } from "./seating/shared.ts";
import type { Storage } from "./storage.ts";
import { STORY_ID, storyState } from "../story/story-info.ts";
import { sessionSays as says } from "../story/wording.ts";

/** What stays the same for as long as a session lasts. */
export interface Setting {
  readonly edition: Edition;
  readonly seed: number;
  readonly hideSeed: boolean;
  readonly storage: Storage;
  readonly hosting: Hosting | undefined;
  /** Called before a restore or a restart. What it gives is called once that has worked, with the save that came in. */
  readonly beforeReplacing: () => ((save?: string) => void) | undefined;
}

/** The course of a playthrough: its opening, what follows each turn, and all that takes it back or replaces it. */
export class Course {
  hasQuit = false;
  playthrough: Playthrough;
  /** Whether the latest save to be restored had to be changed to fit the game. */
  wasAltered = false;
  /** A write that the reply waits for. It gives what is to be done then, which tells whether it worked. */
  awaited: Promise<() => boolean> | undefined = undefined;
  readonly services: Services;
  /** The step at which the opening ended, for as long as nothing else says that the player has begun to play. */
  private unplayedAt: number | "opening" | undefined = "opening";
  private readonly editionHash = late(() => hash(JSON.stringify(imprintOf(this.setting.edition))));
  private readonly engine: Engine;
  private readonly narrator: Narrator;
  private readonly interpreters: Interpreters;
  private readonly requests: { readonly kind: RequestKind; readonly name?: string | undefined }[] = [];
  /** By seed, the most times that undo has been barred in a playthrough that was left for a save. */
  private readonly barsLeft = new Map<number, number>();

  constructor(
    stage: Stage,
    private readonly company: Company,
    private readonly setting: Setting,
  ) {
    this.engine = stage.engine;
    this.narrator = stage.narrator;
    this.interpreters = stage.interpreters;
    this.playthrough = { seed: setting.seed, hasBegun: false };
    this.services = new Services(this.asServed(), setting.storage);
    this.engine.on(Request, ({ data }) => this.requests.push(data));
  }

  get ending(): string | null {
    const holder = this.engine.transactor.runtime.sharing?.player ?? this.engine.entity(STORY_ID);
    return holder?.maybe(Ended)?.text ?? null;
  }

  get isInPlay(): boolean {
    return this.playthrough.hasBegun && !this.hasQuit && this.ending === null;
  }

  /** Whether there is anything in this game that starting it again would lose. */
  get isPlayed(): boolean {
    return this.unplayedAt !== "opening" && this.unplayedAt !== this.engine.step;
  }

  markPlayed(): void {
    this.unplayedAt = undefined;
  }

  /** The latest turns that can be undone, in a form that outlasts the process. */
  get undoable(): Resume {
    return { edition: this.editionHash(), undo: this.engine.transactor.history.export(UNDO_STEPS) };
  }

  /** Runs the opening, or returns to the question that it has got to. */
  open(): void {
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
        if (this.unplayedAt === "opening") this.unplayedAt = this.engine.step;
      },
    );
  }

  pursueOpening(reply: Reply): void {
    if (!this.playthrough.hasBegun && reply.question === null && !this.hasQuit) this.open();
  }

  readonly afterTurn: Sequel = (turn) => {
    const { reply } = this.narrator;
    this.company.afterTurn();
    if (turn?.hasEndedStory) this.company.forOthers(() => this.narrator.run((next) => next.showEnding()));
    const isGranted =
      this.requests.length === 0 || this.requests.splice(0).every(({ kind, name }) => this.services.grant(kind, name));
    if (turn === undefined || turn.hasEndedStory || !isGranted) this.interpreters.current.dropRest();
    for (const action of turn?.actions ?? []) {
      if (action.name !== "undo") reply.actions.push(isGranted ? action : { ...action, ok: false });
    }
  };

  save(): string {
    const imprint = imprintOf(this.setting.edition);
    const { state } = this.engine.transactor.runtime;
    return writeSave(imprint, takeSnapshot(state, imprint.declared), this.playthrough, state.written.byId());
  }

  /** The caller sees to what comes next: the opening, an open question and the bots. */
  restore(game: SavedGame, isNews: boolean): Reply {
    const loaded = this.load(game, isNews);
    this.services.isAtOpening = false;
    const reply = this.narrator.begin(null);
    this.interpreters.forgetCurrent();
    this.resume(loaded);
    return reply;
  }

  startAgain(): void {
    this.narrator.begin(null);
    this.interpreters.forgetCurrent();
    this.restart();
    this.company.playBots();
  }

  private resume({ playthrough, lost, changedLinks }: Loaded): void {
    this.playthrough = playthrough;
    if (lost.length > 0) this.narrator.say(says.lost({ names: lost.map((name) => `"${asPlainText(name)}"`) }));
    if (changedLinks.length > 0) this.narrator.run(() => mendLinks(changedLinks));
    if (playthrough.hasBegun) {
      this.narrator.run((turn) => turn.showSituation());
      this.orientOthers();
    }
  }

  private orientOthers(): void {
    this.company.forOthers(() => this.narrator.run((turn) => turn.showSituation()));
  }

  private load({ save, about, resume }: SavedGame, isNews: boolean): Loaded {
    const { seed } = this.playthrough;
    const onReplaced = isNews ? this.setting.beforeReplacing() : undefined;
    this.barsLeft.set(seed, Math.max(this.bars, this.barsLeft.get(seed) ?? 0));
    const loaded = restoreSave(this.engine, this.setting.edition, save, ({ snapshot, playthrough }) => {
      if (barsIn(snapshot) < (this.barsLeft.get(playthrough.seed) ?? 0)) {
        throw new SaveError("It is from before something that has since been revealed.");
      }
    });
    onReplaced?.(save);
    this.settleIn(false);
    this.wasAltered = loaded.isAltered;
    if (about?.isPlayed === false) this.unplayedAt = loaded.playthrough.hasBegun ? this.engine.step : "opening";
    else this.markPlayed();
    if (resume?.edition === this.editionHash() && !loaded.isAltered && !this.company.hasRivals)
      this.engine.transactor.history.import(resume.undo);
    return loaded;
  }

  /** After the whole world has been replaced. */
  private settleIn(isRestart: boolean): void {
    this.setting.hosting?.onReplaced(isRestart);
    this.sit();
    this.interpreters.forgetOthers();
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
    const { engine, company } = this;
    const { edition } = this.setting;
    if (company instanceof Crowd) {
      company.beginAgain();
      return;
    }
    const bars = Math.max(this.bars, this.barsLeft.get(this.setting.seed) ?? 0);
    this.setting.beforeReplacing()?.();
    const chosen = engine.require(STORY_ID).maybe(Chosen);
    // With the same random numbers, starting again would deal what has just been seen.
    engine.restore(bars === 0 ? edition.declared : { ...edition.declared, random: engine.snapshot().random });
    if (bars > 0) engine.transact(() => tx.set(storyState(), Barred(bars)));
    if (chosen) engine.transact(() => tx.set(storyState(), Chosen(chosen)));
    this.settleIn(true);
    this.unplayedAt = "opening";
    this.playthrough = { seed: bars === 0 ? this.setting.seed : this.playthrough.seed, hasBegun: false };
    this.open();
  }

  private pass(): boolean {
    if (this.narrator.seat !== undefined) return false;
    this.engine.transact(takeNextSeat);
    this.engine.forgetCheckpoints();
    this.interpreters.forgetCurrent();
    this.narrator.run((turn) => turn.showSituation());
    this.company.afterTurn();
    return true;
  }

  sit(): void {
    const { seat } = this.narrator;
    if (seat !== undefined) asLoading(() => this.engine.transact(() => takeSeat(seat)));
  }

  private get shownSeed(): number | undefined {
    return this.setting.hideSeed ? undefined : this.playthrough.seed;
  }

  private get bars(): number {
    return this.engine.require(STORY_ID).maybe(Barred) ?? 0;
  }

  private asServed(): Served {
    return {
      say: (speech) => this.narrator.say(speech),
      undo: () => this.undo(),
      mayAsk: (kind) => this.company.mayAsk(kind),
      save: () => this.save(),
      load: (contents) => this.load(readGame(contents), true),
      showBanner: () => this.narrator.run((turn) => turn.showBanner(this.shownSeed)),
      origin: () => (this.setting.hideSeed ? undefined : { seed: this.setting.seed, seat: this.narrator.seat }),
      resume: (loaded) => {
        if (this.ending !== null) this.undo();
        this.resume(loaded);
        if (!loaded.playthrough.hasBegun) this.open();
      },
      waitFor: (outcome) => {
        if (this.setting.hosting) this.awaited = outcome;
        return this.awaited !== undefined;
      },
      restart: () => this.restart(),
      barUndo: () => this.engine.forgetCheckpoints(),
      isUndoBarred: () => this.bars > 0 || this.company.hasRivals,
      pass: () => this.pass(),
      quit: () => {
        this.hasQuit = true;
        this.interpreters.current.dropRest();
      },
    };
  }
}
