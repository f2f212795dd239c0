import { type Stats, unwatchFile, watchFile } from "node:fs";

const POLL_MS = 100;
/** An editor's save may be several steps, and "save all" several files. */
const SETTLE_MS = 60;

/** Watches by path, not by inode, so it outlives an editor that saves by renaming and a file that is gone for a while. */
export class FileWatcher {
  private readonly paths = new Set<string>();
  private timer: NodeJS.Timeout | undefined = undefined;

  constructor(private readonly onChange: () => void) {}

  add(path: string): void {
    if (!this.paths.has(path)) watchFile(path, { interval: POLL_MS }, this.onStat);
    this.paths.add(path);
  }

  keepOnly(wanted: ReadonlySet<string>): void {
    for (const path of this.paths) {
      if (wanted.has(path)) continue;
      unwatchFile(path, this.onStat);
      this.paths.delete(path);
    }
  }

  close(): void {
    clearTimeout(this.timer);
    this.keepOnly(new Set());
  }

  private readonly onStat = (now: Stats, before: Stats): void => {
    if (now.ctimeMs === before.ctimeMs && now.ino === before.ino) return;
    clearTimeout(this.timer);
    this.timer = setTimeout(this.onChange, SETTLE_MS);
  };
}
