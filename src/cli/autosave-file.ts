// The file is a line that says how far into which recording it was written, and then the autosave.
// An autosave costs as much as the world is large, so it may lag; the recording never does, and makes up the difference.
import { basename, join } from "node:path";
import { z } from "zod";
import type { FileStorage } from "../node/file-storage.ts";
import { readIfThere, writeAtomically } from "../node/files.ts";
import type { Module } from "../rules/module.ts";
import type { AutosaveSlot } from "../saves/autosave.ts";
import { type SavedGame, writeGame } from "../saves/saved-game.ts";
import { orNothing } from "../saves/saved-games.ts";
import type { Session } from "../session.ts";
import { Playback, readRecording } from "./recording.ts";

const NAME = "autosave.jsonl";

const Position = z.object({ recording: z.string(), lines: z.int(), hasEnded: z.boolean().optional() });
export type Position = z.output<typeof Position>;

export class AutosaveFile implements AutosaveSlot {
  /** Where the file was last read, and the position that it gave. */
  private found: { readonly folder: string; readonly position: Position } | undefined = undefined;

  constructor(
    private readonly storage: FileStorage,
    private readonly position: () => Position,
  ) {}

  read(): string | undefined {
    for (const { folder } of [this.storage, this.storage.earlier ?? []].flat()) {
      const contents = readIfThere(join(folder, NAME));
      if (contents === undefined) continue;
      const cut = contents.indexOf("\n") + 1;
      const position = orNothing(() => Position.parse(JSON.parse(contents.slice(0, cut))));
      this.found = position && { folder, position };
      return position ? contents.slice(cut) : contents;
    }
    return undefined;
  }

  write(contents: string): void {
    const { recording, lines } = this.position();
    const head = JSON.stringify({ recording: basename(recording), lines });
    writeAtomically(join(this.storage.folder, NAME), `${head}\n${contents}`);
  }

  /** The game that was just read, with any lines that were played after it was written. */
  caughtUp(left: SavedGame, modules: readonly Module[]): SavedGame {
    // Damage to the recording must not cost the autosave itself.
    return orNothing(() => this.replayed(left, modules)) ?? left;
  }

  private replayed(left: SavedGame, modules: readonly Module[]): SavedGame | undefined {
    if (this.found === undefined) return undefined;
    const { folder, position } = this.found;
    const { start, lines } = readRecording(join(folder, "recordings", basename(position.recording)));
    // An autosave of the first format holds no undo history, so an ending could not be taken back.
    if (lines.length <= position.lines && !position.hasEnded) return undefined;
    const saved = new Playback(modules, { ...start, resumed: writeGame(left) }).session;
    const playback = new Playback(modules, start);
    for (const line of lines.slice(0, position.lines)) playback.play(line);
    // If the game has been edited since, the same lines may lead somewhere else.
    if (saved.saver.restored?.isAltered || stateOf(playback.session) !== stateOf(saved)) return undefined;
    for (const line of lines.slice(position.lines)) playback.play(line);
    const { save, about, resume } = playback.session.saver.savedGame();
    return { save, resume, about: about && { ...about, time: left.about?.time } };
  }
}

const stateOf = ({ engine }: Session): string => JSON.stringify(engine.snapshot());
