import type { FileStorage } from "../node/file-storage.ts";
import type { Module } from "../rules/module.ts";
import { Autosave } from "../saves/autosave.ts";
import { type Keeper, type SavedGame, writeGame } from "../saves/autosave-format.ts";
import { SaveError } from "../saves/read-save.ts";
import type { Reply } from "../session/reply.ts";
import type { Session } from "../session.ts";
import { AutosaveFile } from "./autosave-file.ts";
import {
  observedStorage,
  type RecordedInput,
  type RecordingStart,
  record,
  type StorageResult,
  startRecording,
} from "./recording.ts";
import { openGame, type StartOptions } from "./stored-game.ts";

/** A game in the terminal. It resumes from the autosave, and stores each line before its reply is shown. */
export class AutosavedGame {
  readonly session: Session;
  /** The latest reply: at first, the opening or the situation that was resumed. */
  reply: Reply;
  private readonly storage: FileStorage;
  private readonly start: RecordingStart;
  /** Both are made as the session asks for its storage. */
  private file!: AutosaveFile;
  private autosave!: Autosave;
  /** The path of the recording, once there is one. It is null after a failure, since it would have a gap. */
  private recording: string | null | undefined = undefined;
  private readonly storageResults: StorageResult[] = [];

  /** A seed asks for a new game. */
  constructor(modules: readonly Module[], startOptions: StartOptions = {}) {
    const keep: Keeper = (game, why) => this.autosave.keep(game, why);
    const { id, session, storage } = openGame({ modules, ...startOptions, keep }, (disk) => {
      this.file = new AutosaveFile(disk);
      this.autosave = new Autosave(disk, this.file, () => this.session.saver.savedGame());
      return observedStorage(this.autosave.games, (answer) => this.storageResults.push(answer));
    });
    this.session = session;
    this.reply = session.opening;
    this.storage = storage;
    this.start = { game: id, seed: session.seed, seat: startOptions.seat };
    const saved = this.autosave.read();
    if (saved) this.resume(this.file.withLaterInput(saved, modules), startOptions.seed !== undefined);
  }

  /** Whether the next start will take up from here. */
  get willResume(): boolean {
    const { isPlayed, hasEnded } = this.session.saver.beyondSave(0).about;
    return isPlayed && !hasEnded && !this.autosave.isFailing && this.autosave.ownName === undefined;
  }

  /** What the player has yet to be told about their saves. */
  takeNotices(): string[] {
    return this.autosave.games.takeNotices();
  }

  play(input: string): Reply {
    this.reply = this.session.play(input);
    const disk = this.storageResults.splice(0);
    this.record(disk.length > 0 ? { input, disk } : { input });
    this.autosave.write();
    return this.reply;
  }

  private record(line: RecordedInput): void {
    if (this.recording === null) return;
    try {
      this.recording ??= startRecording(this.storage.folder, this.start);
      record(this.recording, line);
    } catch {
      // The autosave reports any trouble with the disk.
      this.recording = null;
    }
  }

  private resume(saved: SavedGame, wantsNewGame: boolean): void {
    const { games } = this.autosave;
    // A terminal has no earlier text to scroll back to, so a player who made no move gets the opening again.
    if (saved.about?.isPlayed === false) return;
    if (saved.about?.hasEnded) games.passOver(saved, "Your last game reached an ending, so this is a new one.");
    else if (wantsNewGame) games.passOver(saved, "A seed begins a new game.");
    else {
      try {
        const contents = writeGame(saved);
        this.reply = this.session.restore(contents);
        this.start.resumed = contents;
        games.tell("Resumed where you left off. RESTART begins afresh.");
      } catch (error) {
        if (!(error instanceof SaveError)) throw error;
        games.notResumed(saved, error.message);
      }
    }
  }
}
