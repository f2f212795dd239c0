// The autosave is a line that says how far into which recording it was made, and then an ordinary save.
// A save costs as much as the world is large, so it may lag; the recording never does, and makes up the difference.
import { rmSync } from "node:fs";
import { basename, join } from "node:path";
import { z } from "zod";
import type { Module } from "../rules/module.ts";
import type { FileStorage } from "../tools/file-storage.ts";
import { readIfThere, writeAtomically } from "../tools/files.ts";
import { Playback, type Recording, readRecording, recordingsIn } from "./recording.ts";

const MAX_SET_ASIDE = 20;

const Position = z.object({ recording: z.string(), lines: z.int(), hasEnded: z.boolean() });
type Position = z.output<typeof Position>;

/** Where play was left. Of a story that ended, the save is from just before the ending, if that can be had. */
export interface LeftOff {
  readonly save: string;
  readonly hasEnded: boolean;
}

export class Autosave {
  private readonly path: string;
  /** What the file held when this last read or wrote it. */
  private known: string | undefined = undefined;

  constructor(
    private readonly modules: readonly Module[],
    private readonly storage: FileStorage,
  ) {
    this.path = join(storage.folder, "autosave.jsonl");
  }

  write(save: string, position: Position): void {
    const recording = basename(position.recording);
    const contents = `${JSON.stringify({ ...position, recording })}\n${save}`;
    writeAtomically(this.path, contents);
    this.known = contents;
  }

  /** Whether another terminal has put its game there since. */
  get isTaken(): boolean {
    const contents = readIfThere(this.path);
    return contents !== undefined && contents !== this.known;
  }

  read(): LeftOff | undefined {
    const contents = readIfThere(this.path);
    this.known = contents;
    if (contents === undefined) return undefined;
    const cut = contents.indexOf("\n") + 1;
    const position = unlessItFails(() => Position.parse(JSON.parse(contents.slice(0, cut))));
    if (position === undefined) return { save: contents, hasEnded: false };
    const save = contents.slice(cut);
    return unlessItFails(() => this.caughtUp(save, position)) ?? { save, hasEnded: position.hasEnded };
  }

  remove(): void {
    rmSync(this.path, { force: true });
  }

  /** Keeps a game as a numbered save, and gives its name. Only those that would not restore are kept for ever. */
  setAside(save: string, kind: "autosave" | "unrestored"): string {
    const numbers = this.storage
      .list()
      .flatMap((name) => name.match(`^${kind}-(\\d{1,9})$`)?.[1] ?? [])
      .map(Number)
      .sort((one, other) => one - other);
    const name = `${kind}-${(numbers.at(-1) ?? 0) + 1}`;
    this.storage.write(name, save);
    if (kind === "autosave")
      for (const old of numbers.slice(0, 1 - MAX_SET_ASIDE)) this.storage.remove(`${kind}-${old}`);
    return name;
  }

  /** Where a recording leaves off. An ending is undone, since a save holds no UNDO to take it back with. */
  endOf({ start, lines }: Recording): LeftOff {
    const playback = new Playback(this.modules, start);
    for (const line of lines) playback.play(line);
    const hasEnded = playback.reply.ended !== null;
    if (hasEnded) playback.session.engine.undo();
    return { save: playback.session.save(), hasEnded };
  }

  private caughtUp(save: string, position: Position): LeftOff | undefined {
    const path = recordingsIn(this.storage.folder).find((one) => basename(one) === position.recording);
    if (path === undefined) return undefined;
    const recording = readRecording(path);
    if (recording.lines.length <= position.lines && !position.hasEnded) return undefined;
    // If the game has been edited since, the same lines may lead somewhere else.
    const check = new Playback(this.modules, recording.start);
    for (const line of recording.lines.slice(0, position.lines)) check.play(line);
    return check.session.save() === save ? this.endOf(recording) : undefined;
  }
}

/** Damage to what surrounds a save must not cost the save itself. */
function unlessItFails<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
