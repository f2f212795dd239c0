import type { Host, SeatOptions } from "../../host/host.ts";
import { type HostMessage, idOf, VERSION } from "../../host/protocol.ts";
import type { Transport } from "../../host/transport.ts";
import { call } from "../../rules/ambient.ts";
import type { Session } from "../../session.ts";
import { thePlayer } from "../../story/story-info.ts";
import { asPlainText } from "../../text/marks.ts";
import { isPlainObject } from "../../world/json.ts";
import type { StoryEntry } from "../messages.ts";
import { notice } from "./slash-commands.ts";

export interface Member {
  readonly name: string;
  readonly isOwner: boolean;
  readonly hasView: boolean;
  readonly transport: Transport;
}

export interface KeyboardEvents {
  /** `isOnArrival` is for text that only shows a newcomer where things stand. */
  onEntry(entry: StoryEntry, isOnArrival: boolean): void;
  /** A member has been sent a reply. */
  onRead(member: Member): void;
  /** A member's request has been answered. */
  onAnswered(): void;
  onQuit(member: Member): void;
}

/** A member's request or, with none, their arrival. */
interface Job {
  readonly member: Member;
  readonly request?: unknown;
  isEchoed?: boolean;
}

type Reply = Extract<HostMessage, { type: "reply" }>;

const EMPTY_REPLY: Reply = { v: VERSION, type: "reply", id: null, input: null, spans: [], question: null };

/** One of a host's seats, at which any number of members take turns to type, and all read. */
export class Keyboard {
  readonly members = new Set<Member>();
  /** The number of the latest patch. */
  seq = 0;
  private readonly jobs: Job[] = [];
  private job: Job | undefined = undefined;
  private isWorking = false;
  /** Whether the request that is being played has quit the game. */
  private hasQuit = false;
  private hasGuestTypedLast = false;
  private unseat: (() => void) | undefined = undefined;
  private toHost: (request: unknown) => void = () => {};

  constructor(
    private readonly host: Host,
    readonly seating: SeatOptions & { readonly seat: string },
    private readonly events: KeyboardEvents,
  ) {}

  /** The member whose request is being played. */
  get typist(): Member | undefined {
    return this.job?.member;
  }

  add(member: Member): void {
    this.members.add(member);
    this.jobs.push({ member });
    this.work();
  }

  remove(member: Member): void {
    this.members.delete(member);
    if (this.members.size > 0) return;
    [this.job, this.jobs.length] = [undefined, 0];
    this.standUp();
  }

  type(member: Member, request: unknown): void {
    this.jobs.push({ member, request: request ?? null });
    this.work();
  }

  /** One at a time, since a long line pauses, and all that it leads to is its typist's. */
  private work(): void {
    if (this.isWorking) return;
    this.isWorking = true;
    try {
      while (this.job === undefined && this.jobs.length > 0) this.start(this.jobs.shift() as Job);
    } finally {
      this.isWorking = false;
    }
  }

  private start(job: Job): void {
    const { member, request } = job;
    if (!this.members.has(member)) return;
    if (isPlainObject(request) && request.type === "quit") {
      this.events.onQuit(member);
      member.transport.send({ v: VERSION, type: "done", id: idOf(request) ?? 0, seq: this.seq });
      return;
    }
    if (request === undefined || this.unseat === undefined) this.sitDown(request === undefined ? job : undefined);
    if (request === undefined) return;
    if (!isPlainObject(request) || request.type !== "getOptions") {
      // The rest of a line can wait for an answer or OOPS. A guest's must not be played with the owner's rights.
      if (member.isOwner && this.hasGuestTypedLast) this.host.session?.loop.seating.seat.interpreter.dropAllRest();
      this.hasGuestTypedLast = !member.isOwner;
    }
    this.job = job;
    this.toHost(request);
  }

  /** Takes the seat afresh, so that the host shows where things stand, and sends a view if anyone wants one. */
  private sitDown(arrival: Job | undefined): void {
    this.standUp();
    let isSeated = true;
    let isArriving = true;
    const transport: Transport = {
      send: (message) => {
        if (!isSeated) return;
        if (isArriving && (message as HostMessage).type === "reply") this.showArrival(message as Reply, arrival);
        else this.route(message as HostMessage);
      },
      listen: (receive) => {
        this.toHost = receive;
      },
      close: () => {
        for (const member of this.members) member.transport.close();
      },
    };
    const unseat = this.host.connect(transport, {
      ...this.seating,
      hasView: [...this.members].some(({ hasView }) => hasView),
    });
    isArriving = false;
    this.unseat = () => {
      isSeated = false;
      unseat();
    };
  }

  private standUp(): void {
    const { unseat } = this;
    this.unseat = undefined;
    unseat?.();
  }

  private showArrival(reply: Reply, arrival: Job | undefined): void {
    if (arrival === undefined) return;
    this.events.onEntry({ by: arrival.member.name, input: null, spans: reply.spans }, true);
    this.sendReply(arrival.member, reply);
  }

  private route(message: HostMessage): void {
    const { typist } = this;
    if (message.type === "reply") this.share(message);
    else if (message.type === "done" || message.type === "error") this.finish(message);
    else if (message.type === "options") typist?.transport.send(message);
    else if (message.type === "quit" && typist) {
      // The host has given up the seat. Any others take it again with their next line.
      this.unseat = undefined;
      this.hasQuit = true;
    } else {
      const isOfView = message.type === "snapshot" || message.type === "patch";
      if (isOfView) this.seq = message.seq;
      for (const member of this.members) {
        if (member.hasView || !isOfView) member.transport.send(message);
        // Another seat's move may have changed the prompt, which only a reply can carry.
        if (message.type === "notification" && !member.hasView && !typist) this.sendReply(member, EMPTY_REPLY);
      }
    }
  }

  private share(reply: Reply): void {
    const { job } = this;
    const by = (job?.member ?? (this.members.values().next().value as Member)).name;
    const input = job && !job.isEchoed && reply.input !== null ? asPlainText(reply.input) : null;
    if (job) job.isEchoed = true;
    this.events.onEntry({ by, input, spans: reply.spans }, false);
    for (const member of this.members) {
      if (job === undefined || member === job.member) this.sendReply(member, reply);
      else {
        if (input !== null) member.transport.send({ v: VERSION, type: "typed", by, input });
        const { notes: _, ...shown } = reply;
        this.sendReply(member, { ...shown, id: null, input: null });
      }
    }
  }

  private sendReply(member: Member, reply: Reply): void {
    const { hasView, transport } = member;
    const lacksPrompt = !hasView && reply.prompt === undefined;
    transport.send(lacksPrompt ? { ...reply, prompt: this.prompt() } : reply);
    this.events.onRead(member);
  }

  private prompt(): string {
    const { runner, engine } = (this.host.session as Session).loop;
    return String(runner.consult(() => call("prompt", engine.entity(this.seating.seat) ?? thePlayer())) ?? "> ");
  }

  private finish(answer: HostMessage): void {
    const { typist, hasQuit } = this;
    [this.job, this.hasQuit] = [undefined, false];
    const isHere = typist !== undefined && this.members.has(typist);
    if (isHere && hasQuit) this.events.onQuit(typist);
    const asked = this.host.session?.loop.runner.open?.asked;
    if (isHere && answer.type === "done" && asked !== undefined && asked !== this.seating.seat)
      typist.transport.send(notice("Waiting for another player to answer."));
    if (isHere) typist.transport.send(answer);
    this.events.onAnswered();
    this.work();
  }
}
