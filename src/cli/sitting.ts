import type { FileStorage } from "../node/file-storage.ts";
import type { Module } from "../rules/module.ts";
import { Autosave } from "../saves/autosave.ts";
import { SaveError } from "../saves/read-save.ts";
import { type Keeper, type SavedGame, writeGame } from "../saves/saved-game.ts";
import type { Reply } from "../session/reply.ts";
import type { Session } from "../session.ts";
import { AutosaveFile } from "./autosave-file.ts";
import { type DiskAnswer, type Line, noting, record, type Start, startRecording } from "./recording.ts";
import { type Opening, openGame } from "./stored-game.ts";

/** A person's time at a game: it takes up where they left off, and keeps each line before they see its reply. */
export class Sitting {
  readonly session: Session;
  /** The latest reply: at first, the opening or the situation that was resumed. */
  reply: Reply;
  private readonly storage: FileStorage;
  private readonly start: Start;
  /** Both are made as the session asks for its storage. */
  private file!: AutosaveFile;
  private autosave!: Autosave;
  /** The path of the recording, once there is one. It is null after a failure, since it would have a gap. */
  private recording: string | null | undefined = undefined;
  private readonly diskAnswers: DiskAnswer[] = [];

  /** A seed asks for a new game. */
  constructor(modules: readonly Module[], opening: Opening = {}) {
    const keep: Keeper = (game, why) => this.autosave.keep(game, why);
    const { id, session, storage } = openGame({ modules, ...opening, keep }, (disk) => {
      this.file = new AutosaveFile(disk);
      this.autosave = new Autosave(disk, this.file, () => this.session.saver.savedGame());
      return noting(this.autosave.games, (answer) => this.diskAnswers.push(answer));
    });
    this.session = session;
    this.reply = session.opening;
    this.storage = storage;
    this.start = { game: id, seed: session.seed, seat: opening.seat };
    const left = this.autosave.read();
    if (left) this.resume(this.file.caughtUp(left, modules), opening.seed !== undefined);
  }

  /** Whether the next start will take up from here. */
  get willResume(): boolean {
    const { isPlayed, hasEnded } = this.session.saver.beyondSave().about;
    return isPlayed && !hasEnded && !this.autosave.isFailing && this.autosave.ownName === undefined;
  }

  /** What the player has yet to be told about their saves. */
  takeNotices(): string[] {
    return this.autosave.games.takeNotices();
  }

  play(input: string): Reply {
    this.reply = this.session.play(input);
    const disk = this.diskAnswers.splice(0);
    this.record(disk.length > 0 ? { input, disk } : { input });
    this.autosave.write();
    return this.reply;
  }

  private record(line: Line): void {
    if (this.recording === null) return;
    try {
      this.recording ??= startRecording(this.storage.folder, this.start);
      record(this.recording, line);
    } catch {
      // The autosave reports any trouble with the disk.
      this.recording = null;
    }
  }

  private resume(left: SavedGame, wantsNewGame: boolean): void {
    const { games } = this.autosave;
    // A terminal keeps no story to scroll back through, so one who only glanced gets the opening again.
    if (left.about?.isPlayed === false) return;
    if (left.about?.hasEnded) games.passOver(left, "Your last game reached an ending, so this is a new one.");
    else if (wantsNewGame) games.passOver(left, "A seed begins a new game.");
    else {
      try {
        const contents = writeGame(left);
        this.reply = this.session.restore(contents);
        this.start.resumed = contents;
        games.tell("Resumed where you left off. RESTART begins afresh.");
      } catch (error) {
        if (!(error instanceof SaveError)) throw error;
        games.notResumed(left, error.message);
      }
    }
  }
}
