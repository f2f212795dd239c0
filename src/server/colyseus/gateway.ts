import { setTimeout } from "node:timers/promises";
import { matchMaker } from "@colyseus/core";
import { Client, type Room, type SeatReservation, ServerError } from "colyseus.js";
import { StoreError } from "../store/index.ts";
import type { WorldLease } from "../worlds.ts";
import { Link } from "./link.ts";
import { WILL_NOT_OPEN } from "./messages.ts";

const TRIES = 4;
const RETRY_MILLISECONDS = 250;
const CHECK_MILLISECONDS = 1000;
/** How long a shutdown waits for other processes' last replies. */
const PARTING_MILLISECONDS = 2000;

/** Lends this process's players their worlds, which Colyseus finds or places. */
export class Gateway {
  /** Each reservation names the address to use. */
  private readonly client = new Client();
  private readonly links = new Set<Link>();
  /** For each link, made or being made, the process at its other end and what to do if that dies. */
  private readonly watches = new Set<{ readonly processId: string; onDeath(): void }>();
  /** A process that is paused, or whose machine is gone, closes no socket. */
  private readonly timer = setInterval(() => this.checkOwners(), CHECK_MILLISECONDS);
  private isClosed = false;

  constructor(
    private readonly roomName: string,
    private readonly worldOf: (player: string) => string,
    private readonly onFault: (error: unknown) => void,
  ) {}

  async borrow(player: string): Promise<WorldLease> {
    const world = this.worldOf(player);
    for (let tries = 1; ; tries++) {
      try {
        const link = await this.join(world);
        return { world: link, release: () => link.end() };
      } catch (error) {
        if (error instanceof ServerError && error.code === WILL_NOT_OPEN) throw new StoreError(error.message);
        // The room may have been closing, or its process dying, just as it was chosen.
        if (tries === TRIES || this.isClosed) throw error;
        await setTimeout(RETRY_MILLISECONDS);
      }
    }
  }

  async close(): Promise<void> {
    this.isClosed = true;
    clearInterval(this.timer);
    const links = [...this.links];
    for (const link of links) link.finish();
    const patience = setTimeout(PARTING_MILLISECONDS, undefined, { ref: false });
    await Promise.race([Promise.all(links.map(({ ended }) => ended)), patience]);
    for (const link of links) link.end();
  }

  private async join(world: string): Promise<Link> {
    const rooms = await matchMaker.query({ name: this.roomName, world });
    await Promise.all(rooms.map(({ processId }) => this.check(processId)));
    const seat = await matchMaker.joinOrCreate(this.roomName, { world });
    const watch = { processId: seat.room.processId, onDeath: () => {} };
    this.watches.add(watch);
    try {
      const room = await new Promise<Room>((resolve, reject) => {
        const joining = this.client.consumeSeatReservation(seat as SeatReservation);
        joining.then(resolve, reject);
        watch.onDeath = () => {
          reject(new Error(`The process that has the world "${world}" does not answer.`));
          joining.then((late) => late.connection.close(), reject);
        };
      });
      const link = new Link(room);
      watch.onDeath = () => link.lose();
      this.links.add(link);
      void link.ended.then(() => this.links.delete(link) && this.watches.delete(watch));
      return link;
    } catch (error) {
      this.watches.delete(watch);
      throw error;
    }
  }

  private checkOwners(): void {
    for (const processId of new Set(Array.from(this.watches, (watch) => watch.processId))) {
      this.check(processId).catch(this.onFault);
    }
  }

  /** Colyseus's own check. If it fails, the process's rooms are unlisted and its links ended. */
  private async check(processId: string): Promise<void> {
    if (processId === matchMaker.processId || (await matchMaker.healthCheckProcessId(processId))) return;
    // Colyseus leaves them listed for ever if it had already given the process up while placing a room.
    await matchMaker.driver.cleanup?.(processId);
    for (const watch of this.watches) if (watch.processId === processId) watch.onDeath();
  }
}
