/** Where one game's saves and transcripts are kept. A method that fails throws, and the player is told why. */
export interface Storage {
  read(name: string): string | undefined;
  /** All or nothing: a failed write leaves any earlier save of this name as it was. */
  write(name: string, contents: string): void;
  list(): string[];
  /** A few words that tell a save from the others in a list. */
  describe?(name: string): string;
  startTranscript(): Transcript;
}

export interface Transcript {
  /** Where the player will find it. */
  readonly place: string;
  append(text: string): void;
}

/** Storage that lasts as long as the object does. */
export class MemoryStorage implements Storage {
  readonly saves = new Map<string, string>();
  readonly transcripts: string[] = [];

  read(name: string): string | undefined {
    return this.saves.get(name);
  }

  write(name: string, contents: string): void {
    this.saves.set(name, contents);
  }

  list(): string[] {
    return [...this.saves.keys()];
  }

  startTranscript(): Transcript {
    const at = this.transcripts.push("") - 1;
    return {
      place: "memory",
      append: (text) => {
        this.transcripts[at] += text;
      },
    };
  }
}

/** One spelling for a save's name however it is typed, or nothing if it is not fit to be a file's name. */
export function saveName(typed = "default"): string | undefined {
  const unquoted = typed.trim().replace(/^["“](.*)["”]$/, "$1");
  const name = unquoted
    .toLowerCase()
    .normalize("NFC")
    .replace(/\s+/g, " ")
    .replace(/(?<![. ])[. ]+$/, "")
    .trim();
  return /^[\p{L}\p{N}_][\p{L}\p{M}\p{N} _.'-]{0,59}$/u.test(name) ? name : undefined;
}
