import { MAX_LINE } from "../parser/interpreter.ts";
import type { Speech } from "../rules/speech.ts";
import { asPlainText } from "../text/marks.ts";
import { reasonFor } from "../world/fault.ts";
import type { Reply } from "./reply.ts";
import type { RequestKind } from "../story/requests.ts";
import type { Loaded } from "../saves/read-save.ts";
import { type Storage, saveName, type Transcript } from "./storage.ts";
import { directive, exchange } from "./transcript-format.ts";
import { sessionSays as says } from "../story/wording.ts";

/** What the services need of the session that they serve. */
export interface Served {
  say(speech: Speech): void;
  /** Whether the seat that is acting has the right. */
  mayAsk(kind: RequestKind): boolean;
  undo(): boolean;
  barUndo(): void;
  isUndoBarred(): boolean;
  /** False if the host has fixed the seat. */
  pass(): boolean;
  save(): string;
  /** Throws, having changed nothing, if the save will not do. */
  load(contents: string): Loaded;
  showBanner(): void;
  /** How the session began. Nothing, if that is a secret from the player. */
  origin(): { readonly seed: number; readonly seat: string | undefined } | undefined;
  /** Takes up play from a save that has just been loaded, before its ending if it can. */
  resume(loaded: Loaded): void;
  restart(): void;
  quit(): void;
  /** Holds back the reply, and the rest of the line, until `outcome` tells how to finish. False if it cannot wait. */
  waitFor(outcome: Promise<() => boolean>): boolean;
}

const plainReason = (error: unknown): string => asPlainText(reasonFor(error));

/** Does what rules request of the session, and tells the player how it went. */
export class Services {
  private transcript: Transcript | undefined = undefined;
  private isTranscriptEmpty = false;
  /** Whether the seed alone leads to the line that is being played. */
  isAtOpening = true;

  constructor(
    private readonly session: Served,
    private readonly storage: Storage,
  ) {}

  /** Tells whether it could be done. */
  grant(kind: RequestKind, typedName: string | undefined): boolean {
    const { session } = this;
    if (!session.mayAsk(kind)) return this.failed(says.notLeader());
    switch (kind) {
      case "undo":
        return session.undo()
          ? this.done(says.undone())
          : this.failed(session.isUndoBarred() ? says.barred() : says.nothingToUndo());
      case "barUndo":
        session.barUndo();
        return true;
      case "pass":
        return session.pass() || this.failed(says.ownSeat());
      case "save":
      case "restore": {
        const name = saveName(typedName);
        if (name === undefined) return this.failed(says.badName());
        return kind === "save" ? this.save(name) : this.restore(name);
      }
      case "listSaves":
        return this.listSaves();
      case "restart":
        session.restart();
        return true;
      case "quit":
        session.quit();
        return this.done(says.goodbye());
      case "version":
        session.showBanner();
        return true;
      case "startTranscript":
        return this.startTranscript();
      case "stopTranscript":
        if (this.transcript === undefined) return this.failed(says.noTranscript());
        this.transcript = undefined;
        return this.done(says.transcriptOff());
    }
  }

  transcribe(line: string, reply: Reply): void {
    try {
      this.transcript?.append(this.headed(`${exchange(asPlainText(line.slice(0, MAX_LINE + 1)), reply.text)}\n`));
    } catch (error) {
      this.transcript = undefined;
      this.failed(says.transcriptFailed({ reason: plainReason(error) }));
    }
    this.isAtOpening = this.isTranscriptEmpty = false;
  }

  /** A transcript's first entry comes with what it takes to play the rest again. */
  private headed(entry: string): string {
    const origin = this.isTranscriptEmpty && this.session.origin();
    if (!origin) return entry;
    const save = this.isAtOpening ? "" : `${directive("save", this.session.save())}\n`;
    return `${directive("seed", origin.seed)}${directive("seat", origin.seat)}\n${entry}${save}`;
  }

  private save(name: string): boolean {
    const saved = (): boolean => this.done(says.saved({ name }));
    const notSaved = (error: unknown) => (): boolean => this.failed(says.notSaved({ reason: plainReason(error) }));
    let writing: unknown;
    try {
      writing = this.storage.write(name, this.session.save());
    } catch (error) {
      return notSaved(error)();
    }
    // A worker's storage is its owner's, and is a message away.
    return (writing instanceof Promise && this.session.waitFor(writing.then(() => saved, notSaved))) || saved();
  }

  private listSaves(): boolean {
    try {
      const lines = this.saves().map(([name, about]) => (about ? `${name}: ${about}` : name));
      return this.done(says.saves({ lines: lines.join("\n") }));
    } catch (error) {
      return this.failed(says.savesUnknown({ reason: plainReason(error) }));
    }
  }

  /** Each one's name, and whatever the storage can tell of it. */
  private saves(): [name: string, about: string][] {
    const { storage } = this;
    const names = storage.list().toSorted((one, other) => one.localeCompare(other, "en", { numeric: true }));
    return names.map((name) => [asPlainText(name), asPlainText(storage.describe?.(name) ?? "")]);
  }

  private restore(name: string): boolean {
    let loaded: Loaded;
    try {
      const contents = this.storage.read(name);
      if (contents === undefined) {
        const names = this.saves().map(([one, about]) => (about ? `"${one}" (${about})` : `"${one}"`));
        return this.failed(says.noSuchSave({ name, names }));
      }
      loaded = this.session.load(contents);
    } catch (error) {
      return this.failed(says.notRestored({ name, reason: plainReason(error) }));
    }
    this.done(says.restored({ name }));
    this.session.resume(loaded);
    return true;
  }

  private startTranscript(): boolean {
    try {
      this.isTranscriptEmpty ||= this.transcript === undefined;
      this.transcript ??= this.storage.startTranscript();
    } catch (error) {
      return this.failed(says.transcriptFailed({ reason: plainReason(error) }));
    }
    return this.done(says.transcriptOn({ place: this.transcript.place }));
  }

  private done(speech: Speech): true {
    this.session.say(speech);
    return true;
  }

  private failed(speech: Speech): false {
    this.session.say(speech);
    return false;
  }
}
