import { isJson, type JsonAction, parseJson } from "../commands/json-actions.ts";
import { Rejection } from "../commands/params.ts";
import { withClick } from "../parser/clicks.ts";
import { loadOrder } from "../rules/load-order.ts";
import type { SharedWorld } from "../session/shared-world.ts";
import type { Pause } from "../session/turn-loop.ts";
import { createSession, type Session } from "../session.ts";
import { Chosen } from "../story/game-options.ts";
import { SOLE_SEAT } from "../story/seats.ts";
import { STORY_ID } from "../story/story-info.ts";
import type { Fields } from "../world/json.ts";
import { Deadline } from "./deadline.ts";
import { actDiscreetly, discreetly, type OpenPayloads, openPayloads } from "./discretion.ts";
import type { HostOptions, Seating } from "./host-options.ts";
import { Outbox } from "./outbox.ts";
import { Pacer } from "./pacer.ts";
import { ClientMessage, Declined, deliver, idOf, type Receivers, readMessage } from "./protocol.ts";
import { Settings } from "./settings.ts";
import type { Transport } from "./transport.ts";

export type { HostOptions, Seating };

/** Runs one game, and serves each seat's client what that seat may know. */
export class Host {
  readonly seats: readonly string[];
  private readonly hasSeats: boolean;
  private readonly settings: Settings;
  private readonly outboxes = new Map<string, Outbox>();
  /** In the order of arrival, so that the first leads. */
  private readonly people = new Set<string>();
  private readonly ais = new Set<string>();
  /** @internal */
  session: Session | undefined = undefined;
  private payloads: OpenPayloads | undefined = undefined;
  private readonly deadline: Deadline;
  private readonly pacer: Pacer<Outbox> | undefined;
  /** Whether the game has begun, or been restored, with nobody there to read what it said. */
  private isUnread = false;
  /** For each client whose input has paused, what it has sent since. */
  private readonly paused = new Map<Outbox, unknown[]>();
  /** When the input that is being played began, or went on. */
  private playingSince = 0;

  private readonly receivers: Receivers<ClientMessage, [from: Outbox]> = {
    start: ({ id }, from) => {
      this.requireSetUp(from);
      this.session = this.open();
      this.publish(from, id);
    },
    setOption: ({ name, value }, from) => this.setOptions({ [name]: value }, from),
    setOptions: ({ values }, from) => this.setOptions(values, from),
    getOptions: (_, from) => this.sendOptions(from),
    action: ({ id, input, about }, from) =>
      this.play(from, id, (session) => withClick(from.clickOn(about, session), () => this.act(session, input, from))),
    cheat: ({ id, name, params }, from) => {
      const work = this.settings.cheat(name, params);
      this.play(from, id, (session) => {
        if (session.loop.runner.open) throw busy();
        session.intervene(work);
      });
    },
    choose: ({ id, choice, answer }, from) =>
      this.play(from, id, (session) => {
        if (!from.isAsked(choice)) throw new Declined("BAD_CHOICE", "That question is not open.");
        if (!session.choose(answer)) {
          throw new Declined("BAD_CHOICE", "That is not one of the choices.");
        }
      }),
    resync: (_, from) => from.resync(this.started),
    restart: ({ id }, from) => {
      if (!this.options.shared) this.requireLeader(from);
      this.play(from, id, (session) => session.startAgain());
    },
    quit: (_, from) => this.leave(from),
  };

  constructor(private readonly options: HostOptions) {
    const modules = loadOrder(options.modules, (definition) => definition);
    const seats = modules.findLast(({ definition }) => definition.story?.seats)?.definition.story?.seats;
    this.hasSeats = Boolean(seats?.length);
    this.seats = seats?.length ? seats : [SOLE_SEAT];
    this.settings = new Settings(modules, options.cheats ?? false);
    this.deadline = new Deadline(options.aiTimeout ?? 5000);
    const { viewShare } = options;
    this.pacer = viewShare === undefined ? undefined : new Pacer(viewShare, (outbox) => this.catchUp(outbox));
  }

  /** Opens the game with no client, afresh or from a save. If the save will not do, it throws a SaveError. */
  begin(save?: string): void {
    if (this.session) throw new Error("The game has already begun.");
    const session = this.open();
    if (save !== undefined) session.restore(save);
    session.sharedWorld?.open(save === undefined);
    this.session = session;
    this.isUnread = true;
  }

  /** Seats a client. Gives a function that unseats it, for when it goes without a `quit`. */
  connect(transport: Transport, { seat, isAi, name, hasView = true }: Seating = {}): () => void {
    if (this.options.shared) return this.admit(transport, name ?? "", hasView);
    const free = this.seats.filter((one) => !this.people.has(one));
    const taken = seat ?? free[0];
    if (taken === undefined) throw new RangeError("Every seat is taken.");
    if (!free.includes(taken)) throw new RangeError(`There is no free seat "${taken}".`);
    const outbox = this.seat(new Outbox(taken, transport, hasView));
    if (isAi) this.ais.add(taken);
    if (this.session) {
      // What a bot did is undone with the leader's turn, and must not be once it is a person's.
      if (this.people.size > 1) this.session.engine.forgetCheckpoints();
      this.play(outbox, null, (session) => {
        if (!this.isUnread || session.loop.runner.reply.isEmpty) session.observe();
        this.isUnread = false;
        reseat(session);
      });
    }
    return () => this.leave(outbox);
  }

  /** Throws the RangeError that `connect` would, if a shared world that has begun could not have this name. */
  vet(name: string): void {
    this.sharedWorld?.seatFor(name);
  }

  /** A second connection under one name takes the place of the first. */
  private admit(transport: Transport, name: string, hasView: boolean): () => void {
    if (!this.session) this.begin();
    const sharedWorld = this.sharedWorld as SharedWorld;
    const seat = sharedWorld.seatFor(name);
    const former = this.outboxes.get(seat);
    if (former) this.leave(former);
    sharedWorld.join(seat, hasView);
    const outbox = this.seat(new Outbox(seat, transport, hasView, this.pacer));
    this.publish(outbox);
    return () => this.leave(outbox);
  }

  private seat(outbox: Outbox): Outbox {
    this.outboxes.set(outbox.seat, outbox);
    this.people.add(outbox.seat);
    outbox.transport.listen((raw) => this.receive(raw, outbox));
    return outbox;
  }

  /** The game as of its last committed turn, once it has started. It holds every secret. */
  save(): string | undefined {
    return this.session?.save();
  }

  /** Starts from a save, or returns to one. If it cannot, it throws a SaveError and changes nothing. */
  restore(contents: string): void {
    if (this.options.shared) throw new Error("A shared world takes a save only as it begins: host.begin(save).");
    const session = this.session ?? this.open();
    if (this.leader !== undefined) session.loop.seating.sit(this.leader);
    session.restore(contents);
    this.session = session;
    this.publish();
  }

  close(): void {
    this.deadline.clear();
    for (const outbox of this.outboxes.values()) {
      outbox.quit();
      outbox.transport.close();
    }
    this.outboxes.clear();
    this.people.clear();
  }

  private get leader(): string | undefined {
    return this.people.values().next().value;
  }

  private get sharedWorld(): SharedWorld | undefined {
    return this.session?.sharedWorld;
  }

  private get started(): Session {
    if (this.session) return this.session;
    throw new Declined("NOT_STARTED", 'The game has not started. Send "start" first.');
  }

  private receive(raw: unknown, from: Outbox): void {
    const queue = this.paused.get(from);
    if (queue) queue.push(raw);
    else {
      this.respond(from, idOf(raw), () => {
        const message = readMessage(ClientMessage, raw);
        if (message instanceof Declined) throw message;
        deliver(this.receivers, message, from);
      });
    }
  }

  /** Does what a request asks, and says that it is done or why not. If it pauses, that is said when it has gone on. */
  private respond(from: Outbox, id: number | null, work: () => void): void {
    try {
      if (this.outboxes.get(from.seat) !== from) throw new Declined("CLOSED", "This client has left the game.");
      work();
      if (!this.paused.has(from)) from.done(id as number);
    } catch (error) {
      if (!(error instanceof Declined)) this.fault(error);
      const { code, message } = error instanceof Declined ? error : new Declined("FAULT", "The game has a fault.");
      from.send({ type: "error", id, code, message });
    }
  }

  private async goOnLater(from: Outbox, id: number | null, { until, resume }: Pause): Promise<void> {
    const queue: unknown[] = [];
    this.paused.set(from, queue);
    // It rests for as long as it ran, since another player's reply takes several turns of the event loop.
    await (until ?? new Promise((resolve) => setTimeout(resolve, performance.now() - this.playingSince)));
    this.paused.delete(from);
    if (this.outboxes.get(from.seat) !== from) return;
    this.respond(from, id, () => this.play(from, id, resume));
    for (const raw of queue) this.receive(raw, from);
  }

  private open(): Session {
    const { modules, seed, storage, undoLimit, keep, timeSlice = Infinity, open = createSession } = this.options;
    return open({
      ...discreetly({ modules, seed, storage, undoLimit, seat: this.hasSeats ? this.leader : undefined }),
      options: this.settings.given,
      keep,
      hosting: {
        isShared: this.options.shared,
        people: this.people,
        betweenTurns: () => {
          this.tellOfMove();
          return performance.now() - this.playingSince > timeSlice;
        },
        onFault: (error) => this.fault(error),
        onReplaced: (isRestart, seat) => {
          for (const outbox of seat === undefined ? this.outboxes.values() : [this.outboxes.get(seat) as Outbox]) {
            outbox.forgetView();
            if (isRestart) outbox.send({ type: "restart" });
          }
        },
      },
    });
  }

  /** Plays as a seat, and tells everyone what came of it. */
  private play(from: Outbox, id: number | null, work: (session: Session) => void): void {
    const session = this.started;
    session.loop.seating.sit(from.seat);
    this.playingSince = performance.now();
    try {
      work(session);
    } finally {
      const pause = session.loop.takePause();
      if (pause) {
        // Its reply is sent whole, once it is.
        session.loop.seating.seat.takeReply();
        void this.goOnLater(from, id, pause);
      }
      this.publish(from, id);
    }
    if (!session.hasQuit) return;
    session.hasQuit = false;
    this.leave(from);
  }

  private act(session: Session, input: string | Fields, from: Outbox): void {
    const { runner, seating } = session.loop;
    const { open } = runner;
    const isLine = typeof input === "string" && !isJson(input);
    if (open && (open.asked !== from.seat || (!isLine && seating.hasRivals))) throw busy();
    if (isLine) {
      session.play(input);
      return;
    }
    const action = typeof input === "string" ? parseJson(input) : (input as unknown as JsonAction);
    if (action instanceof Rejection) throw new Declined("BAD_ACTION", action.failure.message);
    this.payloads ??= openPayloads(session);
    const acted = actDiscreetly(session, this.payloads, action);
    if (acted instanceof Rejection) throw new Declined("BAD_ACTION", acted.failure.message);
    if (acted.reply.rejection === undefined || acted.reply.rejection.code === "ASKED") return;
    session.loop.seating.seat.takeReply();
    throw new Declined("BAD_ACTION", acted.text);
  }

  private publish(from?: Outbox, id: number | null = null): void {
    const session = this.started;
    const replies = session.loop.seating.takeReplies();
    // In a shared world, a turn must cost nothing for the players whom it does not concern.
    const seats = [...(this.sharedWorld ? replies : this.outboxes).keys()];
    session.loop.views?.advance(this.sharedWorld && []);
    this.tellOfMove();
    const { leader } = this;
    if (leader !== undefined && !this.paused.has(this.outboxes.get(leader) as Outbox)) {
      for (const notice of this.options.takeNotices?.() ?? []) session.loop.inboxes.add(leader, notice);
    }
    for (const seat of seats) {
      const [outbox, reply] = [this.outboxes.get(seat), replies.get(seat)];
      for (const error of reply?.errors ?? []) this.fault(error);
      outbox?.report(session, reply, outbox === from ? id : null);
    }
    this.setDeadline(session);
  }

  private catchUp(outbox: Outbox): void {
    try {
      outbox.sendView(this.started);
    } catch (error) {
      this.fault(error);
    }
  }

  private tellOfMove(): void {
    if (this.session === undefined) return;
    this.options.onMove?.(this.session);
    this.options.onSave?.(this.session.save());
  }

  private setDeadline({ loop }: Session): void {
    const { open } = loop.runner;
    const outbox = open && this.ais.has(open.asked) && this.outboxes.get(open.asked);
    if (!outbox) this.deadline.clear();
    else {
      this.deadline.set(open.question, () => {
        try {
          this.play(outbox, null, (session) => session.choose());
        } catch (error) {
          this.fault(error);
        }
      });
    }
  }

  private leave(outbox: Outbox): void {
    const { seat } = outbox;
    if (this.outboxes.get(seat) !== outbox) return;
    outbox.quit();
    for (const group of [this.outboxes, this.people, this.ais]) group.delete(seat);
    if (this.sharedWorld) {
      this.sharedWorld.leave(seat);
      this.publish();
      return;
    }
    const leader = this.outboxes.get(this.leader ?? "");
    // With nobody left the game stands still, rather than being played out by bots.
    if (this.session && leader) this.play(leader, null, reseat);
    else if (this.session) this.setDeadline(this.session);
  }

  private setOptions(values: Readonly<Fields>, from: Outbox): void {
    this.requireSetUp(from);
    this.settings.set(values);
    for (const outbox of this.outboxes.values()) this.sendOptions(outbox);
  }

  private sendOptions(to: Outbox): void {
    to.send({ type: "options", ...this.settings.describe(this.session?.engine.require(STORY_ID).maybe(Chosen)) });
  }

  private requireSetUp(from: Outbox): void {
    if (this.session) throw new Declined("ALREADY_STARTED", "The game has already started.");
    this.requireLeader(from);
  }

  private requireLeader({ seat }: Outbox): void {
    if (seat !== this.leader) throw new Declined("NOT_ALLOWED", "Only the player who leads the game can do that.");
  }

  private fault(error: unknown): void {
    (this.options.onFault ?? console.error)(error);
  }
}

/** Plays on after a person has come or left, which may leave a question or a move to a bot. */
function reseat({ loop: { runner } }: Session): void {
  runner.askAgain();
  runner.bots?.play();
}

const busy = (): Declined => new Declined("BUSY", "The game is waiting for an answer.");
