import { basename, join } from "node:path";
import * as z from "zod";
import type { FileStorage } from "../node/file-storage.ts";
import { readIfThere, writeAtomically } from "../node/files.ts";
import { Pronouns } from "../parser/pronouns.ts";
import type { Module } from "../rules/module.ts";
import type { AutosaveSlot } from "../saves/autosave.ts";
import type { SavedGame } from "../saves/autosave-format.ts";
import type { Session } from "../session.ts";
import { orNothing } from "../world/or-nothing.ts";
import { Playback, readRecording } from "./recording.ts";

const NAME = "autosave.jsonl";

/** The first line of a file in the first format, which could lag: how far into which recording it was written. */
const Position = z.object({ recording: z.string(), lines: z.int(), hasEnded: z.boolean() });

export class AutosaveFile implements AutosaveSlot {
  /** Of the file that was last read, if it was in the first format. */
  private position: (z.output<typeof Position> & { readonly folder: string }) | undefined = undefined;

  constructor(private readonly storage: FileStorage) {}

  read(): string | undefined {
    for (const { folder } of [this.storage, this.storage.earlier ?? []].flat()) {
      const contents = readIfThere(join(folder, NAME));
      if (contents === undefined) continue;
      const cut = contents.indexOf("\n") + 1;
      const position =
        cut < contents.length ? orNothing(() => Position.parse(JSON.parse(contents.slice(0, cut)))) : undefined;
      this.position = position && { ...position, folder };
      return position ? contents.slice(cut) : contents;
    }
    return undefined;
  }

  write(contents: string): void {
    writeAtomically(join(this.storage.folder, NAME), contents);
  }

  /** The game that was just read, with any lines that were played after it was written. */
  withLaterInput(saved: SavedGame, modules: readonly Module[]): SavedGame {
    // Damage to the recording must not cost the autosave itself.
    return orNothing(() => this.replayed(saved, modules)) ?? saved;
  }

  private replayed({ save }: SavedGame, modules: readonly Module[]): SavedGame | undefined {
    const { position } = this;
    if (position === undefined) return undefined;
    const { start, lines } = readRecording(join(position.folder, "recordings", basename(position.recording)));
    // It holds no undo history, so an ending could not be taken back.
    if (lines.length <= position.lines && !position.hasEnded) return undefined;
    const saved = new Playback(modules, { ...start, resumed: save }).session;
    const playback = new Playback(modules, start);
    for (const line of lines.slice(0, position.lines)) playback.play(line);
    // If the game has been edited since, the same lines may lead somewhere else.
    if (saved.saver.restored?.isAltered || stateOf(playback.session) !== stateOf(saved)) return undefined;
    for (const line of lines.slice(position.lines)) playback.play(line);
    return playback.session.saver.savedGame();
  }
}

/** Without the pronouns, of which more are kept now than when such files were written. */
const stateOf = ({ engine }: Session): string =>
  JSON.stringify(engine.snapshot(), (key, value) => (key === Pronouns.name ? undefined : value));
