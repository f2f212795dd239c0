import type { Storage, Transcript } from "../session/storage.ts";
import { orNothing } from "../world/or-nothing.ts";
import { describeGame, type Keeper, readGame, type SavedGame, writeGame } from "./autosave-format.ts";

/** Of the games called `autosave-N`, the newest stay, and of the others the longest. */
const NEWEST_KEPT = 10;
const LONGEST_KEPT = 10;
/** A game that is put by needs only enough of its undo history to take back a last mistake. */
const UNDO_STEPS_KEPT = 10;

/** Only the first kind is ever cleared away. */
type Kind = "autosave" | "unrestored" | "before-update";

export interface RemovableStorage extends Storage {
  remove(name: string): void;
}

const numberIn = (name: string, kind: Kind): number => Number(name.match(`^${kind}-(\\d{1,9})$`)?.[1] ?? 0);

export const withTime = (game: SavedGame, time: number): SavedGame =>
  game.about === undefined ? game : { ...game, about: { ...game.about, time } };

/** A player's saves. Whatever would replace a game comes here first, and the game is kept as one of them. */
export class SavedGames implements Storage {
  private readonly notices: string[] = [];
  /** By name, the kept games that the storage has yet to take. Until it does, they can be restored from here. */
  private readonly unwritten = new Map<string, { readonly kind: Kind; readonly contents: string }>();
  /** By name, when each save was made that this player has written or restored since they began. */
  private readonly seen = new Map<string, number | undefined>();
  private readonly since = Date.now();

  constructor(
    private readonly storage: RemovableStorage,
    private readonly current: () => SavedGame | undefined,
  ) {}

  /** What the player has yet to be told. */
  takeNotices(): string[] {
    return this.notices.splice(0);
  }

  tell(notice: string): void {
    this.notices.push(notice);
  }

  /** Call it before anything is written of the game that is now in play. */
  readonly keep: Keeper = (game, why) => {
    if (why === "updated") {
      this.tell(`The game has been updated. Yours, as it was before, is kept as "${this.add(game, "before-update")}".`);
    } else if (game.about?.isPlayed !== false) this.offer(game, "returns to the game that you just left");
  };

  /** Call it when the game that was left is not to be resumed. */
  passOver(left: SavedGame, why: string): void {
    this.offer(left, "returns to the old one", why);
  }

  /** Call it when the game that was left would not restore. */
  notResumed(left: SavedGame, why: string): void {
    this.tell(`Your last game could not be resumed. ${why} It is kept as "${this.add(left, "unrestored")}".`);
  }

  /** Throws unless every kept game is now in the storage. Until then, the autosave may hold the only copy of one. */
  writeKept(): void {
    for (const [name, { kind, contents }] of this.unwritten) {
      const free = this.storage.read(name) === undefined ? name : this.freeName(kind);
      this.storage.write(free, contents);
      this.unwritten.delete(name);
      if (free !== name) this.tell(`"${name}" is now called "${free}".`);
      if (kind === "autosave") this.clearAway();
    }
  }

  /** The next of `autosave-1`, `autosave-2` and so on. */
  freeName(kind: Kind = "autosave"): string {
    return `${kind}-${Math.max(0, ...this.names().map((name) => numberIn(name, kind))) + 1}`;
  }

  read(name: string): string | undefined {
    const contents = this.contentsOf(name);
    this.seen.set(name, readGame(contents ?? "").about?.time);
    return contents;
  }

  write(name: string, save: string): void {
    const old = readGame(this.contentsOf(name) ?? "");
    const made = old.about?.time ?? 0;
    if (made > this.since && made !== this.seen.get(name)) {
      this.offer(old, "returns to it", `Another window had saved a game as "${name}".`);
      this.writeKept();
    }
    const time = Date.now();
    this.storage.write(name, writeGame(withTime({ save, about: this.current()?.about }, time)));
    this.seen.set(name, time);
  }

  list(): string[] {
    return [...new Set([...this.storage.list(), ...this.unwritten.keys()])];
  }

  describe(name: string): string {
    return describeGame(readGame(this.contentsOf(name) ?? ""));
  }

  /** By name, all that can be read. */
  all(): Map<string, string> {
    return new Map(this.names().map((name) => [name, orNothing(() => this.contentsOf(name)) ?? ""]));
  }

  remove(name: string): void {
    if (!this.unwritten.delete(name)) this.storage.remove(name);
  }

  startTranscript(): Transcript {
    return this.storage.startTranscript();
  }

  private offer(game: SavedGame, returns: string, why?: string): void {
    const stamped = withTime(game, game.about?.time ?? Date.now());
    const offer = [`RESTORE ${this.add(stamped, "autosave")} ${returns}`, describeGame(stamped)]
      .filter(Boolean)
      .join(": ");
    this.tell(why === undefined ? `${offer}.` : `${why} ${offer}.`);
  }

  /** Gives its name. A game that is kept already is not kept twice. */
  private add(game: SavedGame, kind: Kind): string {
    const [twin] = this.gamesOf(kind).find(([, { save }]) => save === game.save) ?? [];
    if (twin !== undefined) return twin;
    const name = this.freeName(kind);
    const resume = game.resume && { edition: game.resume.edition, undo: game.resume.undo.slice(-UNDO_STEPS_KEPT) };
    const contents = writeGame(withTime({ ...game, resume }, game.about?.time ?? Date.now()));
    this.unwritten.set(name, { kind, contents });
    // A failure is met again, and reported, when the autosave is next due.
    orNothing(() => this.writeKept());
    return name;
  }

  private clearAway(): void {
    // Of one that does not say how long it is, nothing is known, so it stays.
    const older = this.gamesOf("autosave")
      .flatMap(([name, { about }]) => (about && !this.unwritten.has(name) ? { name, turn: about.turn } : []))
      .slice(NEWEST_KEPT);
    for (const { name } of older.sort((one, other) => other.turn - one.turn).slice(LONGEST_KEPT)) this.remove(name);
  }

  /** The newest first. */
  private gamesOf(kind: Kind): [string, SavedGame][] {
    return this.names()
      .filter((name) => numberIn(name, kind) > 0)
      .sort((one, other) => numberIn(other, kind) - numberIn(one, kind))
      .map((name) => [name, readGame(orNothing(() => this.contentsOf(name)) ?? "")]);
  }

  private names(): string[] {
    return orNothing(() => this.list()) ?? [...this.unwritten.keys()];
  }

  private contentsOf(name: string): string | undefined {
    return this.unwritten.get(name)?.contents ?? this.storage.read(name);
  }
}
