import { dirname, sep } from "node:path";
import type { Report } from "../../host/dev-messages.ts";
import { counted } from "../../node/counted.ts";
import { findGame, loadGameWithSites } from "../../node/load.ts";
import type { Module } from "../../rules/module.ts";
import { MemoryStorage, type Transcript } from "../../session/storage.ts";
import type { SessionOptions } from "../../session.ts";
import { changesBetween, summaryOf } from "./changes.ts";
import { type Bench, DevSession, type Turn } from "./dev-session.ts";
import { placeFault } from "./suspects.ts";
import { Watcher } from "./watcher.ts";

/** Loaded by name, as a game is, since `src/` is not compiled against the libraries. */
const DEBUGGING = "rulewright/lib/debugging";

export interface WorkbenchOptions {
  /** A fresh one by default. Every reload uses the same. */
  readonly seed?: number | undefined;
  readonly seat?: string | undefined;
  /** Whether a saved file brings a reload. The default is true. */
  readonly watch?: boolean;
  /** Told of each load, the first too. */
  readonly onReport?: (report: Report) => void;
  /** @internal Has each new session made by `open`, as a host must. */
  readonly stage?: (modules: readonly Module[], open: (options: Partial<SessionOptions>) => DevSession) => DevSession;
}

/** Loads a game, to be played with the author's tools. If it does not load, `report` says why. */
export async function openWorkbench(game: string, options: WorkbenchOptions = {}): Promise<Workbench> {
  const workbench = new Workbench(game, options);
  await workbench.reload();
  return workbench;
}

/** A replay does each SAVE again, which must not touch a player's files. */
class ScratchStorage extends MemoryStorage {
  override startTranscript(): Transcript {
    throw new Error('Record transcripts with "rulewright play". Here, /history lists the commands.');
  }
}

/** A game that is being written. Each reload plays the commands so far on the new code, and keeps the old if that fails. */
export class Workbench implements Bench {
  readonly seed: number;
  readonly commentary = { rules: false, actions: false };
  /** The latest that loaded. Each reload makes another. */
  session: DevSession | undefined = undefined;
  /** That of the latest load. */
  report: Report | undefined = undefined;
  /** Settles once the reloads that have been asked for are over. */
  settled: Promise<unknown> = Promise.resolve();
  /** Those that the latest load read. */
  private readonly files = new Set<string>();
  private watcher: Watcher | undefined;

  /** @internal */
  constructor(
    private readonly game: string,
    private readonly options: WorkbenchOptions,
  ) {
    this.seed = options.seed ?? (crypto.getRandomValues(new Uint32Array(1))[0] as number);
    const isWatched = !findGame(game).isBundled && (options.watch ?? true);
    this.watcher = isWatched ? new Watcher(() => void this.enqueue("saved")) : undefined;
  }

  reload(): Promise<Report> {
    return this.enqueue("asked");
  }

  /** Reloads, and forgets the commands. */
  reset(): Promise<Report> {
    return this.enqueue("reset");
  }

  /** Stops watching. */
  close(): void {
    this.watcher?.close();
    this.watcher = undefined;
  }

  private enqueue(cause: "saved" | "asked" | "reset"): Promise<Report> {
    const done = this.settled.then(async () => {
      const report = await this.load(cause === "reset");
      const last = this.report;
      this.report = report;
      // While it is broken whole folders are watched, where an editor's own files come and go.
      const isOldNews =
        cause === "saved" && report.kind === "failed" && JSON.stringify(last) === JSON.stringify(report);
      if (!isOldNews) this.options.onReport?.(report);
      return report;
    });
    this.settled = done;
    return done;
  }

  private async load(isReset: boolean): Promise<Report> {
    const { files } = this;
    files.clear();
    const onRead = (file: string): void => {
      if (file.includes(`${sep}node_modules${sep}`)) return;
      files.add(file);
      this.watcher?.add(file);
    };
    try {
      const modules = await loadGameWithSites(this.game, onRead);
      const { Debugging }: { Debugging: Module } = await import(DEBUGGING);
      // First, so that the game can overrule it, and an untitled story still takes its id from the game.
      const report = this.takeUp([Debugging, ...modules], isReset ? undefined : this.session?.turns);
      this.watcher?.keepOnly(files);
      return report;
    } catch (error) {
      // The cure may be a file that does not exist yet.
      for (const file of files) this.watcher?.add(dirname(file));
      if (files.size === 0) this.watcher?.add(this.game);
      return this.failed("The game did not load.", error);
    }
  }

  private takeUp(modules: readonly Module[], before: readonly Turn[] | undefined): Report {
    const { seat, stage = (_, open) => open({}) } = this.options;
    const session = stage(modules, (given) => {
      const storage = (): ScratchStorage => new ScratchStorage();
      const made = new DevSession(
        { modules, seed: this.seed, seat: seat ?? given.seat, hosting: given.hosting, storage },
        this,
      );
      if (made.opening.undoneBy) throw made.opening.undoneBy;
      made.replay(before ?? []);
      return made;
    });
    const broken = session.turns.findIndex(({ reply }, at) => reply.failure && !before?.[at]?.reply.failure);
    const { failure, input } = session.turns[broken]?.reply ?? {};
    if (before && failure?.kind === "engine") {
      return this.failed(`The new code throws at turn ${broken}, "${input}".`, failure.error);
    }
    this.session = session;
    if (before === undefined) {
      const watching = this.watcher ? "Each save reloads the game. " : "";
      return { kind: "started", summary: `Seed ${this.seed}. ${watching}/help lists the author's tools.`, changes: [] };
    }
    const changes = changesBetween(before, session.turns);
    return { kind: "reloaded", summary: summaryOf(changes, before.length - 1), changes };
  }

  private failed(what: string, error: unknown): Report {
    const kept = this.session && counted(this.session.turns.length - 1, "command");
    const next = kept ? ` You are still in the last version that worked, with your ${kept}.` : "";
    return { kind: "failed", summary: what + next, fault: placeFault(error, this.files) };
  }
}
