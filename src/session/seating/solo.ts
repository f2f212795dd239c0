import { SOLE_SEAT } from "../../story/seats.ts";
import type { Reply } from "../reply.ts";
import { type OpenQuestion, Seat, type Seating } from "./seating.ts";

/** One keyboard, which is told everything and answers every question. In a game with seats, PASS moves it along. */
export class SoloSeating implements Seating {
  readonly seat = new Seat(SOLE_SEAT);
  readonly leader = this.seat;
  readonly hasRivals = false;
  question: OpenQuestion | undefined = undefined;

  sit = (): void => {};
  isPerson = (): boolean => true;
  companions = (): string[] => [];
  seatOf = (): undefined => undefined;
  entityAt = (): undefined => undefined;
  mayRequest = (): boolean => true;
  handOver = (): boolean => false;
  handedTo = (): undefined => undefined;
  deliver = (): void => {};
  reseat = (): void => {};

  asAsker(_: OpenQuestion, work: () => void): boolean {
    work();
    return true;
  }

  takeReplies(): Map<string, Reply> {
    return new Map([[this.seat.id, this.seat.takeReply()]]);
  }
}
