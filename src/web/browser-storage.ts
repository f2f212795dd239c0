import type { AutosaveSlot } from "../saves/autosave.ts";
import type { RemovableStorage } from "../saves/saved-games.ts";
import type { Transcript } from "../session/storage.ts";
import { prefixFor } from "./optional-storage.ts";

const NAMED = "save:";
/** The first format kept the one game that had last been replaced under this key. It is listed under the same name. */
const PREVIOUS = "previous";

/** One game's saves in the browser's storage. */
export class BrowserStorage implements RemovableStorage {
  readonly autosave: AutosaveSlot = {
    read: () => this.get("autosave"),
    write: (contents) => this.set("autosave", contents),
  };
  private readonly prefixes: readonly string[];

  /** What the game stored under its title, before it had an id, is only ever read. */
  constructor(id: string, title: string) {
    this.prefixes = [...new Set([id, title])].map(prefixFor);
  }

  read(name: string): string | undefined {
    return this.get(NAMED + name) ?? (name === PREVIOUS ? this.get(PREVIOUS) : undefined);
  }

  write(name: string, contents: string): void {
    this.set(NAMED + name, contents);
  }

  remove(name: string): void {
    for (const key of name === PREVIOUS ? [NAMED + name, PREVIOUS] : [NAMED + name])
      localStorage.removeItem(this.prefixes[0] + key);
  }

  list(): string[] {
    const names = this.prefixes.flatMap((prefix) =>
      Object.keys(localStorage).flatMap((key) => {
        if (key === prefix + PREVIOUS) return PREVIOUS;
        return key.startsWith(prefix + NAMED) ? key.slice(prefix.length + NAMED.length) : [];
      }),
    );
    return [...new Set(names)];
  }

  startTranscript(): Transcript {
    throw new Error("The page keeps no transcripts.");
  }

  private get(key: string): string | undefined {
    return this.prefixes.map((prefix) => localStorage.getItem(prefix + key)).find((value) => value !== null);
  }

  private set(key: string, value: string): void {
    try {
      localStorage.setItem(this.prefixes[0] + key, value);
    } catch {
      throw new Error("This browser's storage is full or turned off.");
    }
  }
}
