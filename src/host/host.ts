import { withClick } from "../parser/clicks.ts";
import { ByModules } from "../rules/by-modules.ts";
import { loadOrder } from "../rules/load-order.ts";
import type { LoadedModule } from "../rules/module.ts";
import type { SharedWorld } from "../session/shared-world.ts";
import { createSession, type Session } from "../session.ts";
import { Chosen } from "../story/game-options.ts";
import { SOLE_SEAT } from "../story/seats.ts";
import { STORY_ID } from "../story/story-info.ts";
import type { Fields } from "../world/json.ts";
import { Deadline } from "./deadline.ts";
import type { HostOptions, SeatOptions } from "./host-options.ts";
import { OptionsAndCheats } from "./options-and-cheats.ts";
import { busy, playInput } from "./play-input.ts";
import { type PublicPayloads, publicPayloads, withPlayerView } from "./player-view.ts";
import { type ClientMessage, deliver, type Receivers, RequestError } from "./protocol.ts";
import { RequestQueue } from "./request-queue.ts";
import { type Pace, SeatSender } from "./seat-sender.ts";
import { SleepingGame } from "./sleeping-game.ts";
import { TakenSeats } from "./taken-seats.ts";
import { ThrottledQueue } from "./throttled-queue.ts";
import type { Transport } from "./transport.ts";

export type { HostOptions, SeatOptions };

/** A server makes a host for each player. */
const loadOrders = new ByModules<LoadedModule[]>();

/** Runs one game, and serves each seat's client what that seat may know. */
export class Host {
  readonly seats: readonly string[];
  /** @internal */
  readonly taken: TakenSeats;
  private readonly hasSeats: boolean;
  private readonly settings: OptionsAndCheats;
  private readonly senders = new Map<string, SeatSender>();
  private awake: Session | undefined = undefined;
  private asleep: SleepingGame | undefined = undefined;
  private payloads: PublicPayloads | undefined = undefined;
  private readonly deadline: Deadline;
  private readonly pace: Pace;
  /** Whether each view is brought up to date only as it is sent, and not after every turn. */
  private readonly pacesViews: boolean;
  /** Whether the game has begun, or been restored, with nobody there to read what it said. */
  private isUnread = false;
  private readonly requests: RequestQueue;
  /** When the input that is being played began, or went on. */
  private playingSince = 0;

  private readonly receivers: Receivers<ClientMessage, [from: SeatSender]> = {
    start: ({ id }, from) => {
      this.requireSetUp(from);
      this.awake = this.open();
      this.publish(from, id);
    },
    setOption: ({ name, value }, from) => this.setOptions({ [name]: value }, from),
    setOptions: ({ values }, from) => this.setOptions(values, from),
    getOptions: (_, from) => this.sendOptions(from),
    action: ({ id, input, about, keepsTranscript = false }, from) =>
      this.play(from, id, (session) => {
        session.loop.seating.seat.keepsTranscript = keepsTranscript;
        withClick(from.clickOn(about, session), () =>
          playInput(session, input, from.seat, () => this.payloadsOf(session)),
        );
      }),
    cheat: ({ id, name, params }, from) => {
      const work = this.settings.cheat(name, params);
      this.play(from, id, (session) => {
        if (session.loop.runner.open) throw busy();
        session.intervene(work);
      });
    },
    choose: ({ id, choice, answer, keepsTranscript = false }, from) =>
      this.play(from, id, (session) => {
        session.loop.seating.seat.keepsTranscript = keepsTranscript;
        if (!from.isAsked(choice)) throw new RequestError("BAD_CHOICE", "That question is not open.");
        if (!session.choose(answer)) {
          throw new RequestError("BAD_CHOICE", "That is not one of the choices.");
        }
      }),
    resync: (_, from) => from.resync(this.started),
    restart: ({ id, options }, from) => {
      if (!this.options.shared) this.requireLeader(from);
      const restart = (): void => this.play(from, id, (session) => session.startAgain());
      if (options === undefined) restart();
      else this.settings.restartWith(options, restart);
    },
    quit: (_, from) => this.leave(from),
  };

  constructor(private readonly options: HostOptions) {
    const modules = loadOrders.get(options.modules) ?? loadOrders.set(options.modules, loadOrder(options.modules));
    const seats = modules.findLast(({ definition }) => definition.story?.seats)?.definition.story?.seats;
    this.hasSeats = Boolean(seats?.length);
    this.seats = seats?.length ? seats : [SOLE_SEAT];
    this.taken = new TakenSeats(this.seats);
    this.deadline = new Deadline(options.aiTimeout ?? 5000);
    const { shared = false, viewShare, scheduler } = options;
    this.settings = new OptionsAndCheats(
      modules,
      options.cheats ?? false,
      options.options ?? (shared ? {} : undefined),
    );
    this.requests = new RequestQueue({
      scheduler,
      kernel: () => this.awake?.engine.kernel,
      isSeated: (client) => this.senders.get(client.seat) === client,
      play: (message, from) => deliver(this.receivers, message, from),
      onFault: (error) => this.fault(error),
    });
    // Bots look at their views between one turn and the next.
    this.pacesViews = shared || (scheduler !== undefined && !this.hasSeats);
    this.pace = {
      ownView: this.pacesViews ? scheduler : undefined,
      news: shared ? scheduler?.news : undefined,
      onlookersView:
        typeof IS_PAGE === "undefined" && shared && viewShare !== undefined ? new ThrottledQueue(viewShare) : undefined,
      run: (work) => {
        try {
          work(this.started);
        } catch (error) {
          this.fault(error);
        }
      },
    };
  }

  /** @internal */
  get session(): Session | undefined {
    if (this.asleep) [this.awake, this.asleep] = [this.asleep.wakeIn(this.open(this.asleep.seed)), undefined];
    return this.awake;
  }

  /** @internal */
  get isAsleep(): boolean {
    return this.asleep !== undefined;
  }

  /** @internal Puts the game away until it is next needed, unless that would lose anything. Its clients are not told. */
  sleep(): void {
    const session = this.awake;
    const senders = [...this.senders.values()];
    // An autosave holds nothing of a bot's round, and the AGAIN and OOPS of one seat only.
    if (this.hasSeats || !session?.isWhollySaveable || senders.some((one) => this.requests.isWaiting(one))) return;
    if (typeof IS_PAGE === "undefined") {
      this.asleep = new SleepingGame(session);
      this.awake = this.payloads = undefined;
      for (const sender of senders) sender.release();
    }
  }

  /** @internal Sends now what onlookers have yet to read, so that what is sent next follows it. */
  sendNews(): void {
    for (const sender of this.senders.values()) sender.sendNews();
  }

  /** Opens the game with no client, afresh or from a save. If the save will not do, it throws a SaveError. */
  begin(save?: string): void {
    if (this.session) throw new Error("The game has already begun.");
    const session = this.open();
    if (save !== undefined) session.restore(save);
    session.sharedWorld?.open(save === undefined);
    this.awake = session;
    this.isUnread = true;
  }

  /** Seats a client. Gives a function that unseats it, for when it goes without a `quit`. */
  connect(transport: Transport, { name, hasView = true, ...wanted }: SeatOptions = {}): () => void {
    if (this.options.shared) return this.joinSharedWorld(transport, name ?? "", hasView);
    const sender = this.seat(new SeatSender(this.taken.take(wanted), transport, hasView, this.pace));
    if (this.session) {
      // UNDO takes back bots' moves with the leader's turn. It must not do so for a seat that a person now has.
      if (this.taken.people.size > 1) this.session.engine.forgetCheckpoints();
      this.play(sender, null, (session) => {
        if (!this.isUnread || session.loop.runner.reply.isEmpty) session.observe();
        this.isUnread = false;
        reseat(session);
      });
    }
    return () => this.leave(sender);
  }

  /** Throws the RangeError that `connect` would for this name, in a shared world that has begun. */
  checkName(name: string): void {
    this.sharedWorld?.seatFor(name);
  }

  /** A second connection under one name takes the place of the first. */
  private joinSharedWorld(transport: Transport, name: string, hasView: boolean): () => void {
    if (typeof IS_PAGE !== "undefined") throw new Error("A page has no shared world.");
    if (!this.session) this.begin();
    const sharedWorld = this.sharedWorld as SharedWorld;
    const seat = sharedWorld.seatFor(name);
    const former = this.senders.get(seat);
    if (former) this.leave(former);
    sharedWorld.join(seat, hasView);
    this.taken.add(seat);
    const sender = this.seat(new SeatSender(seat, transport, hasView, this.pace));
    this.publish(sender);
    return () => this.leave(sender);
  }

  private seat(sender: SeatSender): SeatSender {
    this.senders.set(sender.seat, sender);
    sender.transport.listen((raw) => this.requests.receive(raw, sender));
    return sender;
  }

  /** The game as of its last committed turn, once it has started. It holds every secret. */
  save(): string | undefined {
    return this.session?.save();
  }

  /** Starts from a save, or returns to one. If it cannot, it throws a SaveError and changes nothing. */
  restore(contents: string): void {
    if (this.options.shared) throw new Error("A shared world takes a save only as it begins: host.begin(save).");
    const session = this.session ?? this.open();
    if (this.taken.leader !== undefined) session.loop.seating.sit(this.taken.leader);
    session.restore(contents);
    this.awake = session;
    this.publish();
  }

  close(): void {
    this.deadline.clear();
    for (const sender of this.senders.values()) {
      sender.quit();
      sender.transport.close();
    }
    this.senders.clear();
    this.taken.clear();
  }

  private get sharedWorld(): SharedWorld | undefined {
    return this.awake?.sharedWorld;
  }

  private get started(): Session {
    if (this.session) return this.session;
    throw new RequestError("NOT_STARTED", 'The game has not started. Send "start" first.');
  }

  private open(seed = this.options.seed): Session {
    const { modules, storage, undoLimit, keep, timeSlice = Infinity, open = createSession } = this.options;
    const { options, isGuest, leaderName } = this.options;
    const { settings } = this;
    return open({
      ...withPlayerView({
        modules,
        seed,
        storage,
        undoLimit,
        seat: this.hasSeats ? (this.taken.leader ?? true) : undefined,
      }),
      options: options ?? settings.given,
      keep,
      hosting: {
        isShared: this.options.shared,
        people: this.taken.people,
        pacesViews: this.pacesViews,
        betweenTurns: () => {
          const loop = this.awake?.loop;
          if (loop && this.senders.get(loop.seating.seat.id)?.hasView) loop.views?.advance([loop.seating.seat.id]);
          this.notifyMove();
          return performance.now() - this.playingSince > timeSlice;
        },
        onFault: (error) => this.fault(error),
        get options() {
          return settings.atRestart;
        },
        isGuest,
        leaderName,
        seatMover: () =>
          this.options.mayPass && this.hasSeats && this.taken.people.size === 1
            ? (seat) => this.moveLeader(seat)
            : undefined,
        onReplaced: (isRestart, seat) => {
          if (this.asleep) return;
          for (const sender of seat === undefined ? this.senders.values() : [this.senders.get(seat) as SeatSender]) {
            sender.forgetView();
            if (isRestart) sender.send({ type: "restart" });
          }
          this.options.onReplaced?.(isRestart);
        },
      },
    });
  }

  private moveLeader(seat: string): void {
    const sender = this.senders.get(this.taken.leader as string) as SeatSender;
    for (const group of [this.senders, this.taken]) group.clear();
    sender.seat = seat;
    sender.forgetView();
    this.senders.set(seat, sender);
    this.taken.add(seat);
  }

  /** Plays as a seat, and tells everyone what came of it. */
  private play(from: SeatSender, id: number | null, work: (session: Session) => void): void {
    const session = this.started;
    session.loop.seating.sit(from.seat);
    this.playingSince = performance.now();
    try {
      work(session);
    } finally {
      const pause = session.loop.takePause();
      if (pause) {
        // Drop the partial reply. The whole of it is sent when the input finishes.
        session.loop.seating.seat.takeReply();
        // It rests for as long as it ran, since another player's reply takes several turns of the event loop.
        const until =
          pause.until ?? new Promise((resolve) => setTimeout(resolve, performance.now() - this.playingSince));
        void this.requests.pause(from, id, until, () => this.play(from, id, pause.resume));
      }
      this.publish(from, id);
    }
    if (!session.hasQuit) return;
    session.hasQuit = false;
    this.leave(from);
  }

  private payloadsOf(session: Session): PublicPayloads {
    this.payloads ??= publicPayloads(session);
    return this.payloads;
  }

  private publish(from?: SeatSender, id: number | null = null): void {
    const session = this.started;
    const replies = session.loop.seating.takeReplies();
    // In a shared world, a turn must cost nothing for the players whom it does not concern.
    const seats = [...(this.sharedWorld ? replies : this.senders).keys()];
    session.loop.views?.advance(this.pacesViews ? [] : undefined);
    this.notifyMove();
    const { leader } = this.taken;
    if (leader !== undefined && !this.requests.isPaused(this.senders.get(leader) as SeatSender)) {
      for (const notice of this.options.takeNotices?.() ?? []) session.loop.inboxes.add(leader, notice);
    }
    for (const seat of session.loop.views?.takeStale() ?? [])
      if (seat !== session.loop.seating.seat.id) this.senders.get(seat)?.updateView(session, true);
    for (const seat of seats) {
      const [sender, reply] = [this.senders.get(seat), replies.get(seat)];
      for (const error of reply?.errors ?? []) this.fault(error);
      sender?.sendUpdates(session, reply, sender === from ? id : null);
    }
    this.setDeadline(session);
  }

  private notifyMove(): void {
    if (this.awake === undefined) return;
    this.options.onMove?.(this.awake);
    this.options.onSave?.(this.awake.save());
  }

  private setDeadline({ loop }: Session): void {
    const { open } = loop.runner;
    const sender = open && this.taken.ais.has(open.asked) && this.senders.get(open.asked);
    if (!sender) this.deadline.clear();
    else this.deadline.set(open.question, () => this.pace.run(() => this.play(sender, null, (one) => one.choose())));
  }

  private leave(sender: SeatSender): void {
    const { seat } = sender;
    if (this.senders.get(seat) !== sender) return;
    sender.quit();
    this.senders.delete(seat);
    this.taken.leave(seat);
    this.sharedWorld?.leave(seat);
    if (this.sharedWorld) this.publish();
    else this.playOn();
  }

  /** @internal Lets bots take over the seats that are no longer people's. */
  playOn(): void {
    const sender = this.senders.get(this.taken.leader ?? "") ?? this.senders.values().next().value;
    // With nobody left the game stands still, rather than being played out by bots.
    if (this.session && sender) this.play(sender, null, reseat);
    else if (this.session) this.setDeadline(this.session);
  }

  private setOptions(values: Readonly<Fields>, from: SeatSender): void {
    this.requireSetUp(from);
    this.settings.set(values);
    for (const sender of this.senders.values()) this.sendOptions(sender);
  }

  private sendOptions(to: SeatSender): void {
    to.send({ type: "options", ...this.settings.describe(this.session?.engine.require(STORY_ID).maybe(Chosen)) });
  }

  private requireSetUp(from: SeatSender): void {
    if (this.session) throw new RequestError("ALREADY_STARTED", "The game has already started.");
    this.requireLeader(from);
  }

  private requireLeader({ seat }: SeatSender): void {
    if (seat === this.taken.leader && !this.options.isGuest?.(seat)) return;
    const leader = this.options.leaderName?.() ?? "the player who leads the game";
    throw new RequestError("NOT_ALLOWED", `Only ${leader} can do that.`);
  }

  private fault(error: unknown): void {
    (this.options.onFault ?? console.error)(error);
  }
}

/** After a person joins or leaves, a question or a move may now belong to a bot. */
function reseat({ loop: { runner } }: Session): void {
  runner.askAgain();
  runner.bots?.play();
}
