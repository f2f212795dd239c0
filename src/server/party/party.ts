// One player's story, with the guests who are in it. It runs wherever the story's world does.
import type { Host } from "../../host/host.ts";
import { VERSION } from "../../host/protocol.ts";
import type { Transport } from "../../host/transport.ts";
import { call, world } from "../../rules/ambient.ts";
import { storyEnding } from "../../story/score.ts";
import type { ServerMessage } from "../messages.ts";
import type { Arrival, Seater } from "../store/durable-world.ts";
import { GuestSeats } from "./guest-seats.ts";
import { HeldSeats } from "./held-seats.ts";
import { Keyboard, type Member } from "./keyboard.ts";
import { notice, obeyOrPlay, refusal, type SlashCommand } from "./slash-commands.ts";
import { StorySoFar } from "./story-so-far.ts";
import { talkFrom, whoIsHere } from "./table-talk.ts";

/** Tells a guest's connection to take them home. It never reaches a client. */
export interface Dismissal {
  readonly type: "dismissal";
  readonly reason: string;
}

type Seated = Member & { readonly keyboard: Keyboard };

export class Party implements Seater {
  private readonly members = new Map<string, Seated>();
  private readonly keyboards = new Map<string, Keyboard>();
  private readonly story: StorySoFar;
  private readonly guests: GuestSeats;
  /** Nothing, where all share one character. */
  private readonly held: HeldSeats | undefined;
  private readonly toldOfEnding = new WeakSet<Member>();
  private owner = "";
  private maySeatsDiffer = false;

  constructor(
    private readonly host: Host,
    folder: string,
    holdSeconds: number,
    private readonly onFault: (error: unknown) => void,
  ) {
    this.story = new StorySoFar(folder);
    this.guests = new GuestSeats(folder, host.seats);
    const given = [host.seats[0] as string, ...this.guests.given];
    this.held = this.hasSeats
      ? new HeldSeats(host, folder, given, holdSeconds, (seat) => this.giveUpOn(seat))
      : undefined;
  }

  get ownerName(): string {
    return this.owner;
  }

  isGuest(seat: string): boolean {
    return this.keyboards.get(seat)?.typist?.isOwner === false;
  }

  connect(transport: Transport, { name = "", owner = name, hasView = true, isMoving = false }: Arrival): () => void {
    const isOwner = name === owner;
    this.owner = owner;
    this.drop(this.members.get(name));
    const seat = isOwner ? this.host.seats[0] : this.seatForGuest(name);
    if (seat === undefined) {
      dismiss(transport, `${owner}'s game is full: every seat in it has been given out.`);
      return () => {};
    }
    const member = { name, isOwner, hasView, transport, keyboard: this.keyboardAt(seat) };
    const isInCompany = isMoving || this.guests.haveCome;
    if (isInCompany) this.showStory(member, isMoving);
    if (this.members.size > 0) this.tellAll(notice(`${name} is here${this.hasSeats ? `, as ${seat}` : ""}.`));
    this.members.set(name, member);
    const { keyboard } = member;
    transport.listen((request) => {
      if (this.members.get(name) !== member) return;
      obeyOrPlay(
        request,
        transport,
        keyboard.seq,
        (command) => this.obey(command, member),
        (line) => keyboard.type(member, line),
      );
    });
    this.held?.hold(seat);
    keyboard.add(member);
    for (const empty of this.timeAbsences()) transport.send(notice(`${this.nameAt(empty)} is away.${this.heldFor}`));
    if (isInCompany) this.sendRoster();
    return () => this.drop(member);
  }

  close(): void {
    for (const { transport } of this.members.values()) transport.send({ v: VERSION, type: "quit" });
    for (const { transport } of this.members.values()) transport.close();
    for (const keyboard of this.keyboards.values()) keyboard.members.clear();
    this.members.clear();
    this.timeAbsences();
    this.host.close();
  }

  checkName(): void {}

  onReplaced(isRestart: boolean): void {
    this.maySeatsDiffer = this.hasSeats;
    if (isRestart) this.story.restart();
    for (const { isOwner, transport } of this.members.values())
      if (isRestart && this.hasSeats && !isOwner) transport.send(notice(`${this.owner} has begun a new game.`));
  }

  /** For each commit of the world, so that nobody is told of what is not yet kept. */
  write(): void {
    this.guests.write();
    this.held?.write();
    this.story.write();
  }

  private get hasSeats(): boolean {
    return this.host.seats.length > 1;
  }

  private get heldFor(): string {
    return this.held ? ` Their seat is held for up to ${this.held.duration}.` : "";
  }

  /** A restart with other options may have taken a guest's seat out of the game. */
  private seatForGuest(name: string): string | undefined {
    const former = this.guests.seatOf(name);
    const seat = this.guests.seatFor(name, (one) => this.isInGame(one));
    if (former !== undefined && former !== seat) this.held?.release(former);
    return seat;
  }

  private isInGame(seat: string): boolean {
    return this.consult(() => call("isSeatInGame", world.require(seat))) !== false;
  }

  /** A game that the owner has restarted or restored may have other options. */
  private dismissUnseated(): void {
    this.maySeatsDiffer = false;
    for (const member of this.members.values()) {
      if (member.isOwner || this.isInGame(member.keyboard.seating.seat)) continue;
      dismiss(member.transport, `${this.owner} has gone on to a game that does not have your seat.`);
      this.drop(member, true);
    }
  }

  private consult<Result>(work: () => Result): Result | undefined {
    return this.host.session?.loop.runner.consult(work);
  }

  /** The game offers UNDO and the like to all who read its ending, so each guest is told once whose they are. */
  private explainEnding(member: Member): void {
    if (member.isOwner) return;
    if (this.consult(storyEnding) === undefined) this.toldOfEnding.delete(member);
    else if (!this.toldOfEnding.has(member)) {
      this.toldOfEnding.add(member);
      member.transport.send(
        notice(`Only ${this.owner} can undo, restart or restore this story. /leave takes you back to your own.`),
      );
    }
  }

  private nameAt(seat: string): string {
    return this.guests.guestAt(seat) ?? this.owner;
  }

  private timeAbsences(): string[] {
    return this.held?.timeAbsences(Array.from(this.members.values(), ({ keyboard }) => keyboard.seating.seat)) ?? [];
  }

  private giveUpOn(seat: string): void {
    try {
      this.tellAll(notice(`${this.nameAt(seat)} has not come back, so the game goes on without them.`));
      this.held?.release(seat);
    } catch (error) {
      this.onFault(error);
    }
  }

  private keyboardAt(seat: string): Keyboard {
    const keyboard =
      this.keyboards.get(seat) ??
      new Keyboard(
        this.host,
        { seat, leads: seat === this.host.seats[0] },
        {
          onEntry: (entry, isOnArrival) => (!isOnArrival || this.story.isEmpty) && this.story.add(entry),
          onRead: (member) => this.explainEnding(member),
          onAnswered: () => this.maySeatsDiffer && this.dismissUnseated(),
          onQuit: (member) => {
            member.transport.send({ v: VERSION, type: "quit" });
            this.drop(member);
          },
        },
      );
    this.keyboards.set(seat, keyboard);
    return keyboard;
  }

  /** A page shows it in place of what it had. A terminal that has been here before gets what follows its last line. */
  private showStory({ name, isOwner, hasView, transport }: Member, isMoving: boolean): void {
    const { entries: all, isCut } = this.story.read();
    // Where each has a seat, what one has read may be secret from the rest.
    const own = this.hasSeats ? all.filter(({ by }) => by === name) : all;
    const from = hasView || (isMoving && !isOwner) ? 0 : own.findLastIndex(({ by }) => by === name) + 1;
    const entries = own.slice(from);
    if (hasView || entries.length > 0)
      transport.send({ v: VERSION, type: "story", entries, isCut: isCut && from === 0 });
  }

  private obey(command: SlashCommand, member: Member): void {
    const { name, isOwner, transport } = member;
    if (command.name === "say") this.tellAll(talkFrom(name, command));
    else if (command.name === "leave") this.drop(member, true);
    else if (command.name === "remove") {
      if (!isOwner) throw refusal(`Only ${this.owner} can remove a guest.`);
      const guest = this.members.get(command.rest);
      const seat = this.guests.seatOf(command.rest);
      this.guests.free(command.rest);
      if (guest) dismiss(guest.transport, `${name} has removed you from their story.`);
      this.drop(guest, true);
      if (seat !== undefined) this.held?.release(seat);
    } else {
      const labelOf = ({ name, keyboard }: Seated): string =>
        this.hasSeats ? `${name} (${keyboard.seating.seat})` : name;
      const whose = isOwner ? "your" : `${this.owner}'s`;
      transport.send(notice(`This is ${whose} story. ${whoIsHere([...this.members.values()].map(labelOf))}`));
    }
  }

  /** Unless they have gone for good, their seat is held. */
  private drop(member: Member | undefined, isForGood = false): void {
    const seated = member && this.members.get(member.name);
    if (seated === undefined || seated !== member) return;
    this.members.delete(seated.name);
    seated.keyboard.remove(seated);
    this.tellAll(notice(`${seated.name} has gone.${isForGood ? "" : this.heldFor}`));
    if (isForGood) this.held?.release(seated.keyboard.seating.seat);
    this.timeAbsences();
    this.sendRoster();
  }

  private sendRoster(): void {
    this.tellAll({ v: VERSION, type: "party", owner: this.owner, present: [...this.members.keys()] });
  }

  private tellAll(message: ServerMessage): void {
    for (const { transport } of this.members.values()) transport.send(message);
  }
}

const dismiss = (transport: Transport, reason: string): void =>
  transport.send({ type: "dismissal", reason } satisfies Dismissal);
