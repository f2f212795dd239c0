import { join } from "node:path";
import { FileStorage } from "../../node/file-storage.ts";
import type { SavedGame } from "../../saves/autosave-format.ts";
import { SavedGames } from "../../saves/saved-games.ts";
import type { Transcript } from "../../session/storage.ts";
import { makeFolder, syncFolderNow } from "./folders.ts";

const MAX_SAVES = 100;

/** A private world's saves. The limit is on what the player asks for, so that a replaced game can always be kept. */
export class PlayerSaves extends SavedGames {
  constructor(
    folder: string,
    current: () => SavedGame | undefined,
    confirm: () => void,
    onFault: (error: unknown) => void,
  ) {
    super(new SaveFiles(folder, confirm, onFault), current);
  }

  override write(name: string, save: string): void {
    const names = this.list();
    if (names.length >= MAX_SAVES && !names.includes(name)) {
      throw new Error(`You have ${MAX_SAVES} saves, which is the most. Use one of their names again.`);
    }
    super.write(name, save);
  }
}

/** Its errors are read by the player, so they name no paths. */
class SaveFiles extends FileStorage {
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
