import { reasonFor } from "../world/fault.ts";
import { orNothing } from "../world/or-nothing.ts";
import { type Keeper, readGame, type SavedGame, writeGame } from "./autosave-format.ts";
import { type RemovableStorage, SavedGames, withTime } from "./saved-games.ts";

/** Where the game in play is stored. A method that fails throws. */
export interface AutosaveSlot {
  read(): string | undefined;
  /** All or nothing. */
  write(contents: string): void;
}

/** Stores the game in play, and never over a game that is not safe somewhere else. */
export class Autosave {
  readonly games: SavedGames;
  /** Whether the latest write failed. */
  isFailing = false;
  /** The save that this game is kept as, while another window has the slot. */
  ownName: string | undefined = undefined;
  /** What the slot held when this last read or wrote it. */
  private known: string | undefined = undefined;
  /** The game as it was last stored, less its time. */
  private stored: string | undefined = undefined;

  constructor(
    private readonly storage: RemovableStorage,
    private readonly slot: AutosaveSlot,
    private readonly current: () => SavedGame | undefined,
  ) {
    this.games = new SavedGames(storage, current);
  }

  /** The game that was left last time, if there is one. */
  read(): SavedGame | undefined {
    this.known = orNothing(() => this.slot.read());
    const left = this.known === undefined ? undefined : readGame(this.known);
    this.stored = left && textWithoutTime(left);
    return left;
  }

  /** Call it before the next `write`. */
  readonly keep: Keeper = (game, why) => {
    if (why === "replaced" && this.ownName !== undefined) {
      // The save that held it while it was in play goes on holding it.
      orNothing(() => this.store(game));
      this.ownName = undefined;
    }
    this.games.keep(game, why);
  };

  write(): void {
    const game = this.current();
    if (game === undefined) return;
    try {
      this.games.writeKept();
      this.store(game);
      if (this.isFailing) this.games.tell("Autosave is working again.");
      this.isFailing = false;
    } catch (error) {
      if (!this.isFailing)
        this.games.tell(`Autosave is off until it can write again, but you can play on. ${reasonFor(error)}`);
      this.isFailing = true;
    }
  }

  private store(game: SavedGame): void {
    const contents = textWithoutTime(game);
    if (contents === this.stored && !this.isFailing) return;
    const stamped = withTime(game, Date.now());
    try {
      this.put(stamped);
    } catch {
      // Where there is little room, the game matters more than its undo history.
      this.put({ ...stamped, resume: game.resume && { ...game.resume, undo: [] } });
    }
    this.stored = contents;
  }

  private put(game: SavedGame): void {
    const contents = writeGame(game);
    if (this.ownName !== undefined) this.storage.write(this.ownName, contents);
    else if (!this.isTaken) {
      this.slot.write(contents);
      this.known = contents;
    } else if (game.about?.isPlayed) {
      const name = this.games.freeName();
      this.storage.write(name, contents);
      this.ownName = name;
      this.games.tell(
        `Another window has the autosave, so this game is kept as "${name}". RESTORE ${name} will return to this one.`,
      );
    }
  }

  /** Whether another window has put a game of its own in the slot since. */
  private get isTaken(): boolean {
    const contents = this.slot.read();
    return contents !== undefined && contents !== this.known && readGame(contents).about?.isPlayed !== false;
  }
}

const textWithoutTime = (game: SavedGame): string => writeGame(withTime(game, 0));
