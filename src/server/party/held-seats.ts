import { join } from "node:path";
import type { Host } from "../../host/host.ts";
import { readIfThere, writeAtomically } from "../../node/files.ts";
import type { Session } from "../../session.ts";
import { UnreadNotifications } from "./unread-notifications.ts";

/** Keeps bots out of the seats of members who may be back at any moment, as after a dropped connection or a restart. */
export class HeldSeats {
  private readonly path: string;
  /** The seats that members have left to the bots. It is these that are stored, so that with no file all are held. */
  private readonly vacated: Set<string>;
  private readonly held = new Set<string>();
  private readonly timers = new Map<string, NodeJS.Timeout>();
  private readonly unread: UnreadNotifications;
  private isWritten = true;

  /** `given` are the seats that members have. `onExpired` is to release the seat. */
  constructor(
    private readonly host: Host,
    folder: string,
    given: readonly string[],
    private readonly seconds: number,
    private readonly onExpired: (seat: string) => void,
  ) {
    this.path = join(folder, "vacated-seats.json");
    this.vacated = new Set(JSON.parse(readIfThere(this.path) ?? "[]"));
    for (const seat of given) if (!this.vacated.has(seat)) this.hold(seat);
    this.unread = new UnreadNotifications((host.session as Session).loop.inboxes, folder, this.held);
  }

  /** How long a seat is held, in words. */
  get duration(): string {
    const [count, unit] = this.seconds % 60 === 0 ? [this.seconds / 60, "minute"] : [this.seconds, "second"];
    return `${count} ${unit}${count === 1 ? "" : "s"}`;
  }

  hold(seat: string): void {
    this.held.add(seat);
    this.host.taken.hold(seat);
    if (this.vacated.delete(seat)) this.isWritten = false;
  }

  release(seat: string): void {
    if (!this.held.delete(seat)) return;
    this.stopClock(seat);
    this.vacated.add(seat);
    this.isWritten = false;
    this.host.taken.release(seat);
    this.host.playOn();
  }

  /** Times each empty seat, and gives them. The time counts only while somebody is there to be kept waiting. */
  timeAbsences(occupied: readonly string[]): string[] {
    const empty = occupied.length === 0 ? [] : [...this.held].filter((seat) => !occupied.includes(seat));
    for (const seat of this.timers.keys()) if (!empty.includes(seat)) this.stopClock(seat);
    for (const seat of empty.filter((one) => !this.timers.has(one)))
      this.timers.set(seat, setTimeout(() => this.onExpired(seat), this.seconds * 1000).unref());
    return empty;
  }

  write(): void {
    this.unread.write();
    if (!this.isWritten) writeAtomically(this.path, JSON.stringify([...this.vacated]));
    this.isWritten = true;
  }

  private stopClock(seat: string): void {
    clearTimeout(this.timers.get(seat));
    this.timers.delete(seat);
  }
}
