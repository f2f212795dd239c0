import type { Host } from "../../host/host.ts";
import { ProgressTracker } from "../../saves/save-deltas.ts";
import type { Session } from "../../session.ts";
import { snapshotRecords } from "./format.ts";
import type { Generation } from "./generation.ts";
import { watchedTogether } from "./watched-together.ts";
import { WorldFile } from "./world-file.ts";

/** A new snapshot is begun when the commits outweigh both this and the last snapshot. */
const MIN_LOG_BYTES = 1 << 20;
const BEFORE_UPDATE = "before-update.world";

/** A snapshot that is being written while play goes on. */
interface PendingSnapshot {
  /** It gives nothing if it failed. */
  readonly file: Promise<WorldFile | undefined>;
  readonly commitsSince: string[];
  isReady: boolean;
}

/** Keeps one host's game on disk. Its methods must not overlap. */
export class Log {
  private tracking: ProgressTracker | undefined = undefined;
  private readonly header: string;
  /** There is none at first, nor after a failure: a file whose write or fsync has failed is never trusted again. */
  private file: WorldFile | undefined = undefined;
  private pendingSnapshot: PendingSnapshot | undefined = undefined;
  private bytesAtSnapshot = 0;
  private isTidy = false;

  constructor(
    private readonly host: Host,
    private readonly generation: Generation,
    private readonly earlierHeader: string | undefined,
    /** Throws while the file holds the only copy of a game that has been replaced. */
    private readonly beforeCommit: () => void,
    private readonly onFault: (error: unknown) => void,
  ) {
    this.header = (host.session as Session).saver.edition.text();
  }

  private get tracker(): ProgressTracker {
    this.tracking ??= new ProgressTracker((this.host.session as Session).saver);
    return this.tracking;
  }

  get isOfAnUpdate(): boolean {
    return this.earlierHeader !== undefined && this.earlierHeader !== this.header;
  }

  /** When it resolves, all that happened before the call is on disk, where any later owner will find it. */
  async commit(): Promise<void> {
    try {
      // Only one player's game asks its rules anything: where the player is, for the list of saves.
      const session = this.file && (this.host.session as Session);
      await (session && !session.sharedWorld
        ? watchedTogether(session.engine.kernel, () => this.write())
        : this.write());
    } catch (error) {
      await this.close();
      this.generation.confirm();
      throw error;
    }
    this.generation.confirm();
  }

  /** Lets the game leave memory, if it can. Everything must have been committed. */
  async sleep(): Promise<void> {
    this.host.sleep();
    if (!this.host.isAsleep) return;
    this.tracking = undefined;
    await this.close();
  }

  async close(): Promise<void> {
    const { file, pendingSnapshot } = this;
    this.file = this.pendingSnapshot = undefined;
    await file?.close();
    await (await pendingSnapshot?.file)?.discard();
  }

  private async write(): Promise<void> {
    this.beforeCommit();
    if (this.file) await this.extend(this.file);
    else if (!this.host.isAsleep) await this.begin();
  }

  private async begin(): Promise<void> {
    this.generation.confirm();
    await this.install(await this.draft(), []);
    if (this.isTidy) return;
    await this.generation.tidy(this.isOfAnUpdate ? BEFORE_UPDATE : undefined).catch(this.onFault);
    this.isTidy = true;
  }

  private async extend(file: WorldFile): Promise<void> {
    const progress = this.tracker.take();
    const records = progress ? [JSON.stringify(progress)] : [];
    const { pendingSnapshot } = this;
    pendingSnapshot?.commitsSince.push(...records);
    if (pendingSnapshot?.isReady) {
      this.pendingSnapshot = undefined;
      const next = await pendingSnapshot.file;
      if (next) return this.install(next, pendingSnapshot.commitsSince);
    } else if (!pendingSnapshot && file.bytes - this.bytesAtSnapshot > Math.max(MIN_LOG_BYTES, file.snapshotBytes)) {
      this.bytesAtSnapshot = file.bytes;
      this.pendingSnapshot = this.beginSuccessor();
    }
    await file.append(records);
  }

  private beginSuccessor(): PendingSnapshot {
    const file = this.draft()
      .catch((error) => void this.onFault(error))
      .finally(() => {
        pendingSnapshot.isReady = true;
      });
    const pendingSnapshot: PendingSnapshot = { file, commitsSince: [], isReady: false };
    return pendingSnapshot;
  }

  private draft(): Promise<WorldFile> {
    return WorldFile.draft(this.generation, snapshotRecords(this.header, this.tracker.whole()));
  }

  private async install(next: WorldFile, records: readonly string[]): Promise<void> {
    try {
      await next.append(records);
      await this.file?.close();
      await next.install();
    } catch (error) {
      await next.discard();
      throw error;
    }
    this.file = next;
    this.bytesAtSnapshot = next.snapshotBytes;
  }
}
