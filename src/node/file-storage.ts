import { appendFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { RemovableStorage } from "../saves/saved-games.ts";
import type { Transcript } from "../session/storage.ts";
import { fileNameFor } from "./file-names.ts";
import { createDatedFile, namesIn, readIfThere, writeAtomically } from "./files.ts";
import { printable } from "./printable.ts";

/** One game's saves and transcripts, in its folder. */
export class FileStorage implements RemovableStorage {
  /** The folder is found only when it is needed, which piped play seldom does. */
  constructor(
    private readonly findFolder: () => string,
    /** What the game stored before it had an id. It is only ever read. */
    readonly earlier?: FileStorage,
  ) {}

  get folder(): string {
    return this.findFolder();
  }

  private get saves(): string {
    return join(this.folder, "saves");
  }

  read(name: string): string | undefined {
    return readIfThere(this.pathOf(name, ".json")) ?? this.earlier?.read(name);
  }

  write(name: string, contents: string): void {
    // A hashed file name cannot be read backwards, so the name that the player gave is kept beside it.
    if (fileNameFor(name) !== name) writeAtomically(this.pathOf(name, ".name"), name);
    writeAtomically(this.pathOf(name, ".json"), contents);
  }

  remove(name: string): void {
    for (const extension of [".json", ".name"]) rmSync(this.pathOf(name, extension), { force: true });
  }

  list(): string[] {
    const names = namesIn(this.saves, ".json").map((file) => readIfThere(join(this.saves, `${file}.name`)) ?? file);
    return [...new Set([...names, ...(this.earlier?.list() ?? [])])];
  }

  startTranscript(): Transcript {
    const place = createDatedFile(join(this.folder, "transcripts"), ".txt", "");
    return { place, append: (text) => appendFileSync(place, printable(text)) };
  }

  private pathOf(name: string, extension: string): string {
    return join(this.saves, fileNameFor(name) + extension);
  }
}
