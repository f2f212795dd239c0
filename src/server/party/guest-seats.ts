import { join } from "node:path";
import { readIfThere, writeAtomically } from "../../node/files.ts";

/** The seat that each guest has been given. It stays theirs while they are away, so that nobody else learns its secrets. */
export class GuestSeats {
  /** Whether this story has ever had a guest. */
  haveCome: boolean;
  private readonly path: string;
  private readonly byName: Map<string, string>;
  private isWritten = true;

  /** The first of `seats` is the owner's. If it is the only one, all share it. */
  constructor(
    folder: string,
    private readonly seats: readonly string[],
  ) {
    this.path = join(folder, "guests.json");
    const stored = readIfThere(this.path);
    const pairs: [string, string][] = stored === undefined ? [] : JSON.parse(stored);
    this.haveCome = stored !== undefined;
    // An update to the game may have changed its seats.
    this.byName = new Map(pairs.filter(([, seat]) => seats.indexOf(seat) > 0));
  }

  get given(): string[] {
    return [...this.byName.values()];
  }

  seatOf(name: string): string | undefined {
    return this.byName.get(name);
  }

  guestAt(seat: string): string | undefined {
    return [...this.byName].find(([, one]) => one === seat)?.[0];
  }

  /** Nothing, if none is left. */
  seatFor(name: string, isInGame: (seat: string) => boolean): string | undefined {
    const [first, ...others] = this.seats;
    const known = this.byName.get(name);
    const seat =
      known !== undefined && isInGame(known) ? known : others.find((one) => !this.given.includes(one) && isInGame(one));
    if (seat !== undefined) this.byName.set(name, seat);
    this.isWritten &&= this.haveCome && seat === known;
    this.haveCome = true;
    return others.length === 0 ? first : seat;
  }

  free(name: string): void {
    if (this.byName.delete(name)) this.isWritten = false;
  }

  write(): void {
    if (!this.isWritten) writeAtomically(this.path, JSON.stringify([...this.byName]));
    this.isWritten = true;
  }
}
