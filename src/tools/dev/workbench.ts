import { dirname } from "node:path";
import { readOptions } from "../../commands/read-options.ts";
import type { Problem, Report } from "../../host/dev-messages.ts";
import { counted } from "../../node/counted.ts";
import { describeFault } from "../../node/faults.ts";
import { findGame, loadGameWithSites } from "../../node/load.ts";
import { type GameMedia, NO_MEDIA, readMedia } from "../../node/page/game-media.ts";
import type { Module } from "../../rules/module.ts";
import type { SessionOptions } from "../../session.ts";
import { sourceOf } from "../common/sources.ts";
import { checkInBackground, findTsc } from "./background-checks.ts";
import { DevSession } from "./dev-session.ts";
import { FileWatcher } from "./file-watcher.ts";
import { changesBetween, summaryOf } from "./reload-report.ts";
import { ReplayStorage } from "./replay-storage.ts";
import type { Reloader, Turn } from "./tool.ts";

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
  /** With this, tsc and the doctor are run after each load. It is told what they find, and when that is mended. */
  readonly onProblems?: ((problems: readonly Problem[]) => void) | undefined;
  /** @internal Wraps the making of each new session, so that a host can make it by calling `open`. */
  readonly wrapOpen?: (
    modules: readonly Module[],
    open: (options: Partial<SessionOptions>) => DevSession,
  ) => DevSession;
}

/** Loads a game, to be played with the author's tools. If it does not load, `report` says why. */
export async function openWorkbench(game: string, options: WorkbenchOptions = {}): Promise<Workbench> {
  readOptions(options, "openWorkbench", ["seed", "seat", "watch", "onReport", "onProblems"], "seed: 1", ["wrapOpen"]);
  const workbench = new Workbench(game, options);
  await workbench.reload();
  return workbench;
}

/** A game that is being written. Each reload plays the commands so far on the new code, and keeps the old if that fails. */
export class Workbench implements Reloader {
  readonly seed: number;
  readonly commentary = { rules: false, actions: false };
  /** The latest that loaded. Each reload makes another. */
  session: DevSession | undefined = undefined;
  /** @internal The files of the latest that loaded. */
  media: GameMedia = NO_MEDIA;
  /** That of the latest load. */
  report: Report | undefined = undefined;
  /** Settles once the reloads that have been asked for are over. */
  settled: Promise<unknown> = Promise.resolve();
  /** Settles once tsc and the doctor have finished with the latest load. */
  checked: Promise<unknown> = Promise.resolve();
  problems: readonly Problem[] = [];
  private checking = new AbortController();
  /** Those that the latest load read, its entry first. */
  private readonly files = new Set<string>();
  private watcher: FileWatcher | undefined;

  /** @internal */
  constructor(
    private readonly game: string,
    private readonly options: WorkbenchOptions,
  ) {
    this.seed = options.seed ?? (crypto.getRandomValues(new Uint32Array(1))[0] as number);
    const isWatched = !findGame(game).isBundled && (options.watch ?? true);
    this.watcher = isWatched ? new FileWatcher(() => void this.enqueue("saved")) : undefined;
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
    this.checking.abort();
    this.watcher?.close();
    this.watcher = undefined;
  }

  private enqueue(cause: "saved" | "asked" | "reset"): Promise<Report> {
    const done = this.settled.then(async () => {
      this.checking.abort();
      const report = await this.load(cause === "reset");
      const last = this.report;
      this.report = report;
      // After a failed load whole folders are watched, so an editor's temporary files cause reloads too.
      const isRepeat = cause === "saved" && report.kind === "failed" && JSON.stringify(last) === JSON.stringify(report);
      if (!isRepeat) this.options.onReport?.(report);
      if (report.kind !== "failed") this.checked = this.check();
      return report;
    });
    this.settled = done;
    return done;
  }

  private async check(): Promise<void> {
    const { onProblems } = this.options;
    const [entry] = this.files;
    if (onProblems === undefined || entry === undefined) return;
    this.checking = new AbortController();
    const problems = await checkInBackground(this.game, entry, this.checking.signal);
    if (problems === undefined || problems.length + this.problems.length === 0) return;
    this.problems = problems;
    onProblems(problems);
  }

  private async load(isReset: boolean): Promise<Report> {
    const { files } = this;
    files.clear();
    const onRead = (file: string): void => {
      files.add(file);
      this.watcher?.add(file);
    };
    try {
      const modules = await loadGameWithSites(this.game, onRead);
      const media = await readMedia(modules, sourceOf(this.game).folder, onRead);
      const { Debugging }: { Debugging: Module } = await import(DEBUGGING);
      // First, so that the game can overrule it, and an untitled story still takes its id from the game.
      const report = this.startSession([Debugging, ...modules], isReset ? undefined : this.session?.turns);
      if (report.kind !== "failed") this.media = media;
      this.watcher?.keepOnly(files);
      return report;
    } catch (error) {
      // The fix may be a file that does not exist yet.
      for (const file of files) this.watcher?.add(dirname(file));
      if (files.size === 0) this.watcher?.add(this.game);
      return this.failed("The game did not load.", error);
    }
  }

  private startSession(modules: readonly Module[], before: readonly Turn[] | undefined): Report {
    const { seat, wrapOpen = (_, open) => open({}) } = this.options;
    const session = wrapOpen(modules, (given) => {
      const storage = (): ReplayStorage => new ReplayStorage();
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
      const [entry] = this.files;
      const types =
        this.options.onProblems && entry && !findTsc(entry) ? " Install typescript to have types checked." : "";
      return {
        kind: "started",
        summary: `Seed ${this.seed}. ${watching}/help lists the author's tools.${types}`,
        changes: [],
      };
    }
    const changes = changesBetween(before, session.turns);
    return { kind: "reloaded", summary: summaryOf(changes, before.length - 1), changes };
  }

  private failed(what: string, error: unknown): Report {
    const kept = this.session && counted(this.session.turns.length - 1, "command");
    const next = kept ? ` You are still in the last version that worked, with your ${kept}.` : "";
    return { kind: "failed", summary: what + next, fault: describeFault(error) };
  }
}
