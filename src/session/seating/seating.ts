import { Interpreter } from "../../parser/interpreter.ts";
import type { Question } from "../../rules/questions.ts";
import type { RequestKind } from "../../story/requests.ts";
import type { Entity } from "../../world/entity.ts";
import { Reply } from "../reply.ts";
import type { Note } from "../transcript-format.ts";
import type { Turn } from "../turn.ts";
import type { UnfinishedCommand } from "../unfinished-command.ts";

/** What is one player's own. */
export class Seat {
  /** Made when it is wanted, since one that waited for the next turn would outlive V8's cheap collections. */
  private unsent: Reply | undefined = undefined;
  /** Their AGAIN, OOPS and half-typed command. */
  interpreter = new Interpreter();
  unfinished: UnfinishedCommand | undefined = undefined;
  /** Whether the session is writing a transcript of their play. */
  isTranscribed = false;
  /** Whether their client keeps one of its own. */
  keepsTranscript = false;
  /** Where they stood after their last line, as it was noted. */
  standing: readonly Note[] = [];

  constructor(readonly id: string) {}

  /** All that they have been told since it was last sent. */
  get reply(): Reply {
    this.unsent ??= new Reply(null);
    return this.unsent;
  }

  set reply(reply: Reply) {
    this.unsent = reply;
  }

  get wantsNotes(): boolean {
    return this.isTranscribed || this.keepsTranscript;
  }

  note(note: Note): void {
    if (this.wantsNotes) this.reply.notes = [...this.reply.notes, note];
  }

  takeReply(): Reply {
    const { reply } = this;
    this.unsent = undefined;
    return reply;
  }

  forgetInput(): void {
    this.interpreter = new Interpreter();
    this.unfinished = undefined;
  }
}

/** What to do once a turn is over, which may be several answers later. It is given no turn if that failed. */
export type AfterTurn = (turn: Turn | undefined) => void;

/** A rule's question that awaits an answer. */
export interface OpenQuestion {
  readonly question: Question;
  /** The seat whose turn it is. */
  readonly actor: string;
  /** The seat that is to answer. */
  readonly asked: string;
  readonly afterTurn: AfterTurn | undefined;
}

/** Who is playing: one person, a game's fixed seats, or anyone who comes to a shared world. */
export interface Seating {
  /** The one whose input is being played. */
  readonly seat: Seat;
  /** The person who may undo, save, restore and restart, if anyone may. */
  readonly leader: Seat | undefined;
  /** Whether several people take turns, so that none may take back or walk away from what another has done. */
  readonly hasRivals: boolean;
  /** The latest question that the acting seat has to answer or to wait for. */
  question: OpenQuestion | undefined;

  sit(id: string): void;
  /** A seat that no person has is a bot's. */
  isPerson(id: string): boolean;
  /** The other people in the same story, who are shown its ending and where a restore leaves them. */
  companions(): string[];
  seatOf(who: Entity): string | undefined;
  entityAt(id: string): Entity | undefined;
  /** Whether the acting seat has the right. */
  mayRequest(kind: RequestKind): boolean;

  /** Leaves the open question for another person to answer. False if they cannot be asked now. */
  handOver(open: OpenQuestion): boolean;
  /** A question that was handed to this seat and is kept apart until it acts. */
  handedTo(id: string): OpenQuestion | undefined;
  /** Runs `work` as the seat whose turn asked the open question. False if that seat has left. */
  asAsker(open: OpenQuestion, work: () => void): boolean;

  /** Passes on what a turn has said to others. */
  deliver(turn: Turn): void;
  /** By seat, what each has been told. The acting seat is always among them. */
  takeReplies(): Map<string, Reply>;
  /** After an undo, a restore or a restart, which may have put someone else in the acting seat's place. */
  reseat(isNewGame: boolean): void;
}

export function asSeat<Result>(seating: Seating, id: string, work: () => Result): Result {
  const from = seating.seat.id;
  seating.sit(id);
  try {
    return work();
  } finally {
    seating.sit(from);
  }
}
