import type { Engine } from "../commands/engine.ts";
import { tx } from "../rules/ambient.ts";
import { asPlainText } from "../text/marks.ts";
import { takeSnapshot } from "../world/snapshot.ts";
import { Barred, barsIn } from "./bar.ts";
import type { Company, Hosting, Stage } from "./company.ts";
import { asLoading, restoreSave } from "./edition.ts";
import type { Interpreters } from "./interpreters.ts";
import { mendLinks } from "./mending.ts";
import type { Narrator, Sequel } from "./narrator.ts";
import { Chosen } from "./options.ts";
import type { Reply } from "./reply.ts";
import { Request, type RequestKind } from "./requests.ts";
import { type Playthrough, writeSave } from "./save-text.ts";
import { type Edition, imprintOf, type Loaded, SaveError } from "./saves.ts";
import { Ended } from "./score.ts";
import { takeNextSeat, takeSeat } from "./seats.ts";
import { type Served, Services } from "./services.ts";
import { Crowd } from "./shared/crowd.ts";
import type { Storage } from "./storage.ts";
import { STORY_ID, storyState } from "./story.ts";
import { sessionSays as says } from "./wording.ts";

/** What stays the same for as long as a session lasts. */
export interface Setting {
  readonly edition: Edition;
  readonly seed: number;
  readonly hideSeed: boolean;
  readonly storage: Storage;
  readonly hosting: Hosting | undefined;
}

/** The course of a playthrough: its opening, what follows each turn, and all that takes it back or replaces it. */
export class Course {
  hasQuit = false;
  playthrough: Playthrough;
  readonly services: Services;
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

  restore(contents: string): Reply {
    const loaded = this.load(contents);
    this.services.isAtOpening = false;
    const reply = this.narrator.begin(null);
    this.interpreters.forgetCurrent();
    this.resume(loaded);
    this.company.playBots();
    reply.ended = this.ending;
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
    } else this.open();
  }

  private orientOthers(): void {
    this.company.forOthers(() => this.narrator.run((turn) => turn.showSituation()));
  }

  private load(contents: string): Loaded {
    const { seed } = this.playthrough;
    this.barsLeft.set(seed, Math.max(this.bars, this.barsLeft.get(seed) ?? 0));
    const loaded = restoreSave(this.engine, this.setting.edition, contents, ({ snapshot, playthrough }) => {
      if (barsIn(snapshot) < (this.barsLeft.get(playthrough.seed) ?? 0)) {
        throw new SaveError("It is from before something that has since been revealed.");
      }
    });
    this.settleIn(false);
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
    const chosen = engine.require(STORY_ID).maybe(Chosen);
    // With the same random numbers, starting again would deal what has just been seen.
    engine.restore(bars === 0 ? edition.declared : { ...edition.declared, random: engine.snapshot().random });
    if (bars > 0) engine.transact(() => tx.set(storyState(), Barred(bars)));
    if (chosen) engine.transact(() => tx.set(storyState(), Chosen(chosen)));
    this.settleIn(true);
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
      load: (contents) => this.load(contents),
      showBanner: () => this.narrator.run((turn) => turn.showBanner(this.shownSeed)),
      origin: () => (this.setting.hideSeed ? undefined : { seed: this.setting.seed, seat: this.narrator.seat }),
      resume: (loaded) => this.resume(loaded),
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
