import { Headcount } from "./headcount.ts";
import { type House, Visit } from "./visit.ts";
import type { Wire } from "./wire.ts";

const SHUTTING_DOWN = "The server is shutting down. All that you were told of is saved.";
export const TAKEN_OVER = "You have logged in from somewhere else, so this connection is closed.";

/** Every connection that is open: it decides who has room, and whose each character is. */
export class Lobby {
  private readonly visits = new Set<Visit>();
  private readonly arrivals = new Set<Visit>();
  private readonly players = new Map<string, Visit>();
  private readonly headcount: Headcount;
  private isClosed = false;

  constructor(readonly house: House) {
    this.headcount = new Headcount(house.limits.connections, house.limits.connectionsPerAddress);
  }

  /** Begins a visit, or closes the wire with the reason why not. */
  admit(wire: Wire): Visit | undefined {
    const refusal = this.refusal(wire.address);
    if (refusal !== undefined) return void wire.close(refusal);
    const visit = new Visit(wire, this.house);
    const uncount = this.headcount.add(wire.address);
    let known = "";
    this.visits.add(visit);
    this.arrivals.add(visit);
    visit.onKnown = (name) => {
      known = name;
      this.arrivals.delete(visit);
      this.players.get(name)?.end(TAKEN_OVER);
      this.players.set(name, visit);
    };
    visit.onEnd = () => {
      uncount();
      this.visits.delete(visit);
      this.arrivals.delete(visit);
      this.players.delete(known);
    };
    void visit.run();
    return visit;
  }

  /** Commands that have been played are saved and answered first. */
  async close(): Promise<void> {
    this.isClosed = true;
    for (const visit of this.visits) visit.stop(SHUTTING_DOWN);
    await this.house.worlds.close();
    for (const visit of this.visits) visit.end();
  }

  private refusal(address: string): string | undefined {
    if (this.isClosed) return SHUTTING_DOWN;
    if (this.arrivals.size >= this.house.limits.arrivals) return "Too many players are logging in. Try again soon.";
    return this.headcount.refusal(address);
  }
}
