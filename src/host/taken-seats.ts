import type { SeatOptions } from "./host-options.ts";

/** Which of a game's seats are people's, and so are not played by bots. */
export class TakenSeats {
  /** In the order of arrival, so that the first leads. The session reads this very set. */
  readonly people = new Set<string>();
  readonly ais = new Set<string>();
  private readonly connected = new Set<string>();
  /** These stay a person's while no client is at them. */
  private readonly held = new Set<string>();

  constructor(private readonly seats: readonly string[]) {}

  get leader(): string | undefined {
    return this.people.values().next().value;
  }

  /** Gives the seat that a client asks for, or throws a RangeError. */
  take({ seat = this.seats.find((one) => !this.people.has(one)), isAi, leads }: SeatOptions): string {
    if (seat === undefined) throw new RangeError("Every seat is taken.");
    if (!this.seats.includes(seat) || this.connected.has(seat))
      throw new RangeError(`There is no free seat "${seat}".`);
    this.add(seat);
    if (isAi) this.ais.add(seat);
    // Each of the others goes to the back.
    for (const other of leads ? [...this.people] : [])
      if (other !== seat && this.people.delete(other)) this.people.add(other);
    return seat;
  }

  add(seat: string): void {
    this.connected.add(seat);
    this.people.add(seat);
  }

  leave(seat: string): void {
    this.connected.delete(seat);
    this.ais.delete(seat);
    if (!this.held.has(seat)) this.people.delete(seat);
  }

  hold(seat: string): void {
    this.held.add(seat);
    this.people.add(seat);
  }

  release(seat: string): void {
    this.held.delete(seat);
    if (!this.connected.has(seat)) this.people.delete(seat);
  }

  clear(): void {
    for (const group of [this.people, this.connected, this.held]) group.clear();
  }
}
