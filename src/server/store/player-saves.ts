import { join } from "node:path";
import type { Transcript } from "../../session/storage.ts";
import { FileStorage } from "../../tools/file-storage.ts";
import { makeFolder, syncFolderNow } from "./folders.ts";

const MAX_SAVES = 100;

/** A private world's SAVE and RESTORE. Its errors are read by the player, so they name no paths. */
export class PlayerSaves extends FileStorage {
  constructor(
    folder: string,
    /** Throws if this process may no longer write. */
    private readonly confirm: () => void,
    private readonly onFault: (error: unknown) => void,
  ) {
    super(() => folder);
  }

  override read(name: string): string | undefined {
    return this.discreetly(() => super.read(name));
  }

  override list(): string[] {
    return this.discreetly(() => super.list());
  }

  override write(name: string, contents: string): void {
    const names = this.list();
    if (names.length >= MAX_SAVES && !names.includes(name)) {
      throw new Error(`You have ${MAX_SAVES} saves, which is the most. Use one of their names again.`);
    }
    this.discreetly(() => {
      const saves = join(this.folder, "saves");
      makeFolder(saves);
      this.confirm();
      super.write(name, contents);
      syncFolderNow(saves);
    });
  }

  override startTranscript(): Transcript {
    throw new Error("The server keeps no transcripts.");
  }

  private discreetly<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      this.onFault(error);
      throw new Error("The server could not use its disk.");
    }
  }
}
