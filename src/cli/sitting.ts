import type { Module } from "../rules/module.ts";
import type { Reply } from "../session/reply.ts";
import { Request } from "../session/requests.ts";
import { SaveError } from "../session/saves.ts";
import type { Session } from "../session/session.ts";
import type { FileStorage } from "../tools/file-storage.ts";
import { reasonFor } from "../world/fault.ts";
import { Autosave } from "./autosave.ts";
import { type DiskAnswer, noting, readRecording, record, type Start, startRecording } from "./recording.ts";
import { type Opening, openGame } from "./stored-game.ts";

/** The autosave is written while the player reads, not while they wait. */
const SAVE_DELAY_MS = 200;

/** A person's time at a game: it takes up where they left off, and keeps each line before they see its reply. */
export class Sitting {
  readonly session: Session;
  /** The latest reply: at first, the opening or the situation that was resumed. */
  reply: Reply;
  private readonly storage: FileStorage;
  private readonly autosave: Autosave;
  private readonly start: Start;
  private recording: string | undefined = undefined;
  private linesRecorded = 0;
  /** How many of them the autosave holds. Until it holds some, it is an earlier sitting's. */
  private linesSaved = 0;
  /** The save that this game is kept as, once another terminal has the autosave. */
  private ownSave: string | undefined = undefined;
  private hasProgress = false;
  private canWrite = true;
  private timer: NodeJS.Timeout | undefined = undefined;
  private readonly notices: string[] = [];
  private readonly diskAnswers: DiskAnswer[] = [];
  /** The game that the current line asked to replace, with RESTART or RESTORE. */
  private replaced: { readonly save: string; readonly isRestart: boolean } | undefined = undefined;

  /** A seed asks for a new game. */
  constructor(modules: readonly Module[], opening: Opening = {}) {
    const { seed, seat } = opening;
    const { id, session, storage } = openGame({ modules, ...opening }, (disk) =>
      noting(disk, (answer) => this.diskAnswers.push(answer)),
    );
    this.session = session;
    this.reply = session.opening;
    this.storage = storage;
    this.autosave = new Autosave(modules, storage);
    this.start = { game: id, seed: session.seed, seat };
    this.onDisk(() => this.resume(seed !== undefined));
    session.engine.on(Request, ({ data: { kind } }) => {
      if (kind !== "restart" && kind !== "restore") return;
      this.replaced ??= { save: session.save(), isRestart: kind === "restart" };
    });
  }

  /** Whether the next start will take up from here. */
  get willResume(): boolean {
    return this.canWrite && this.hasProgress && this.ownSave === undefined && this.reply.ended === null;
  }

  /** What the player has yet to be told about their saves. */
  takeNotices(): string[] {
    return this.notices.splice(0);
  }

  play(input: string): Reply {
    const hadEnded = this.reply.ended !== null;
    this.reply = this.session.play(input);
    const { replaced } = this;
    this.replaced = undefined;
    const disk = this.diskAnswers.splice(0);
    this.onDisk(() => {
      if (replaced && this.hasProgress) this.keepReplaced(replaced.save, hadEnded);
      if (this.reply.actions.length > 0 && !this.session.hasQuit) this.hasProgress = !replaced?.isRestart;
      this.recording ??= startRecording(this.storage.folder, this.start);
      record(this.recording, disk.length > 0 ? { input, disk } : { input });
      this.linesRecorded++;
      this.scheduleSave();
    });
    return this.reply;
  }

  /** Brings the autosave up to date. */
  flush(): void {
    clearTimeout(this.timer);
    const { recording, linesRecorded: lines } = this;
    if (recording === undefined || lines === this.linesSaved || !this.isWorthSaving) return;
    this.onDisk(() => {
      const hasEnded = this.reply.ended !== null;
      if (this.ownSave !== undefined || this.autosave.isTaken)
        this.keepApart(this.playable(this.session.save(), hasEnded));
      else this.autosave.write(this.session.save(), { recording, lines, hasEnded });
      this.linesSaved = lines;
    });
  }

  private keepApart(save: string): void {
    if (this.ownSave !== undefined) {
      this.storage.write(this.ownSave, save);
      return;
    }
    this.ownSave = this.autosave.setAside(save, "autosave");
    this.notices.push(
      `Another terminal is playing this game and has the autosave. RESTORE ${this.ownSave} will return to this one.`,
    );
  }

  /** Of a story that has ended, the save from just before. */
  private playable(save: string, hasEnded: boolean): string {
    return hasEnded && this.recording ? this.autosave.endOf(readRecording(this.recording)).save : save;
  }

  /** One who has only glanced at a game gets its opening again. */
  private get isWorthSaving(): boolean {
    return this.hasProgress || this.linesSaved > 0 || this.start.resumed !== undefined;
  }

  private scheduleSave(): void {
    clearTimeout(this.timer);
    // The first cannot wait: it is what leads the next start to this recording.
    if (this.linesSaved === 0) this.flush();
    else this.timer = setTimeout(() => this.flush(), SAVE_DELAY_MS).unref();
  }

  private resume(wantsNewGame: boolean): void {
    const left = this.autosave.read();
    if (left === undefined) return;
    if (left.hasEnded) this.startAnew(left.save, "autosave", "Your last game reached an ending, so this is a new one.");
    else if (wantsNewGame) this.startAnew(left.save, "autosave", "A seed begins a new game.");
    else {
      try {
        this.reply = this.session.restore(left.save);
        this.start.resumed = left.save;
        this.hasProgress = true;
        this.notices.push("Resumed where you left off. RESTART begins afresh.");
      } catch (error) {
        if (!(error instanceof SaveError)) throw error;
        this.startAnew(left.save, "unrestored", `Your last game could not be resumed. ${error.message}`);
      }
    }
  }

  private startAnew(old: string, kind: "autosave" | "unrestored", why: string): void {
    const name = this.autosave.setAside(old, kind);
    this.autosave.remove();
    const where = kind === "autosave" ? `RESTORE ${name} returns to the old one.` : `It is kept as the save "${name}".`;
    this.notices.push(`${why} ${where}`);
  }

  private keepReplaced(save: string, hadEnded: boolean): void {
    // A RESTORE that failed has replaced nothing.
    if (save === this.session.save()) return;
    const kept = this.playable(save, hadEnded);
    this.notices.push(`RESTORE ${this.autosave.setAside(kept, "autosave")} returns to the game that you just left.`);
  }

  /** After one failure nothing more is written: the recording would have a gap, and an older game might be lost. */
  private onDisk(work: () => void): void {
    if (!this.canWrite) return;
    try {
      work();
    } catch (error) {
      this.canWrite = false;
      this.notices.push(`Autosave is off from here on, but you can play on, and try SAVE. ${reasonFor(error)}`);
    }
  }
}
