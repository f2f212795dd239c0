import { type Keeper, type SavedGame, writeGame } from "../saves/autosave-format.ts";
import { SaveBuilder } from "../saves/save-from-deltas.ts";
import type { SaveHeader } from "../saves/write-save.ts";
import { reasonFor } from "../world/fault.ts";
import { isPlainObject } from "../world/json.ts";
import { Client } from "./client.ts";
import type { SeatOptions } from "./host.ts";
import { deliver, type ErrorCode, type Receivers, VERSION } from "./protocol.ts";
import { type Port, portTransport, type Transport } from "./transport.ts";
import { FromWorker, type ToWorker } from "./worker-messages.ts";

export interface SupervisorOptions {
  /** Makes a worker that calls `serveInWorker`. */
  readonly spawn: () => Port;
  readonly seed?: number | undefined;
  readonly cheats?: boolean | undefined;
  /** By name, the saves that RESTORE may read. */
  readonly saves?: Readonly<Record<string, string>>;
  /** The milliseconds for which the worker may be busy before it counts as stuck. The default is 3,000. */
  readonly patience?: number;
  /** Given a SAVE by name. If it throws, the player is told that nothing was saved. */
  readonly onStore?: (name: string, save: string) => void;
  /** Told whenever play has moved on, once the replies are out. Each save costs as much as the world is large. */
  readonly onSave?: (save: string) => void;
  /** @internal */
  readonly keep?: Keeper;
  /** @internal Called whenever `onSave` could be, at no cost. */
  readonly onIdle?: () => void;
  readonly onStuck?: (isStuck: boolean) => void;
  /** The default is `console.error`. */
  readonly onFault?: (message: string) => void;
}

export type Restored = { readonly ok: true } | { readonly ok: false; readonly message: string };

interface Channel {
  readonly seatOptions: SeatOptions;
  receive?: (message: unknown) => void;
}

/** Owns a worker, notices when a rule has hung it, and can go on in another from the last committed turn. */
export class Supervisor {
  isStuck = false;
  private latest:
    | { readonly builder: SaveBuilder; readonly header: SaveHeader; game?: SavedGame | undefined }
    | undefined = undefined;
  private lastReportedSave: string | undefined = undefined;
  private worker: Transport | undefined = undefined;
  private saves: ReadonlyMap<string, string>;
  private readonly channels = new Map<number, Channel>();
  private lastChannel = 0;
  private readonly restores: ((result: Restored) => void)[] = [];
  /** How many messages the worker has yet to deal with. */
  private unanswered = 0;
  private watchdog: ReturnType<typeof setTimeout> | undefined = undefined;

  private readonly receivers: Receivers<FromWorker> = {
    relay: ({ channel, message }) => {
      const known = this.channels.get(channel);
      // A client that has left must not be seated again in the next worker.
      if (known && isPlainObject(message) && message.type === "quit") this.departed.add(known);
      known?.receive?.(message);
    },
    moved: ({ progress, header }) => {
      if (header) this.latest = { builder: new SaveBuilder(), header };
      if (this.latest === undefined) return;
      this.latest.builder.add(progress);
      this.latest.game = undefined;
      if (this.unanswered === 0) this.reportSave();
    },
    store: ({ name, save }) => {
      let problem = null;
      try {
        this.options.onStore?.(name, save);
        this.setSaves(new Map(this.saves).set(name, save));
      } catch (error) {
        problem = reasonFor(error);
      }
      this.send({ type: "stored", problem });
    },
    keep: ({ game, why }) => this.options.keep?.(game, why),
    restored: ({ problem }) =>
      this.restores.shift()?.(problem === null ? { ok: true } : { ok: false, message: problem }),
    fault: ({ message }) => this.fault(message),
    idle: () => {
      this.unanswered--;
      this.watch();
      this.setStuck(false);
      this.reportSave();
    },
  };
  private readonly departed = new WeakSet<Channel>();

  constructor(private readonly options: SupervisorOptions) {
    this.saves = new Map(Object.entries(options.saves ?? {}));
    this.boot();
  }

  /** As of the last committed turn, and made when asked for. It holds every secret, and so is for the owner alone. */
  get save(): string | undefined {
    return this.game?.save;
  }

  /** @internal The same, as an autosave holds it. */
  get game(): SavedGame | undefined {
    const { latest } = this;
    if (latest) latest.game ??= latest.builder.game(latest.header);
    return latest?.game;
  }

  /** @internal Replaces the saves that RESTORE may read. */
  setSaves(saves: ReadonlyMap<string, string>): void {
    const names = [...new Set([...this.saves.keys(), ...saves.keys()])];
    const changed = names.filter((name) => saves.get(name) !== this.saves.get(name));
    this.saves = saves;
    if (changed.length > 0) this.send({ type: "saves", saves: changed.map((name) => [name, saves.get(name) ?? null]) });
  }

  /** Seats a client, which lasts through any change of worker. */
  connect(seatOptions: SeatOptions = {}): Client {
    return new Client(this.openChannel(seatOptions));
  }

  /** As `connect`, for a client of your own. */
  openChannel(seatOptions: SeatOptions = {}): Transport {
    const channel = ++this.lastChannel;
    const known: Channel = { seatOptions };
    this.channels.set(channel, known);
    this.send({ type: "connect", channel, ...seatOptions });
    return {
      send: (message) => this.send({ type: "relay", channel, message }),
      listen: (receive) => {
        known.receive = receive;
      },
      close: () => {
        this.send({ type: "relay", channel, message: { v: VERSION, type: "quit", id: 0 } });
        this.channels.delete(channel);
      },
    };
  }

  /** Starts from the text of a save, or returns to it. A bad one changes nothing. */
  restore(save: string): Promise<Restored> {
    return new Promise((resolve) => {
      if (this.worker === undefined) return resolve({ ok: false, message: "The game is closed." });
      this.restores.push(resolve);
      this.send({ type: "restore", save });
    });
  }

  /** Gives up the turn under way. If the game had not started, it is yet to. */
  async recover(): Promise<Restored> {
    this.stop("STUCK", "The game was stuck, and has gone back to its last finished turn.");
    this.boot();
    for (const [channel, known] of this.channels) {
      if (!this.departed.has(known)) this.send({ type: "connect", channel, ...known.seatOptions });
    }
    return this.game === undefined ? { ok: true } : this.restore(writeGame(this.game));
  }

  close(): void {
    for (const { receive } of this.channels.values()) receive?.({ v: VERSION, type: "quit" });
    this.stop("CLOSED", "The game is closed.");
  }

  private boot(): void {
    const { spawn, seed, cheats } = this.options;
    const worker = portTransport(spawn(), (error) => {
      if (this.worker !== worker) return;
      this.fault(reasonFor(error));
      this.setStuck(true);
    });
    this.worker = worker;
    worker.listen((raw) => {
      const parsed = FromWorker.safeParse(raw);
      if (parsed.success) deliver(this.receivers, parsed.data);
      else this.fault("The worker sent something that is not a message.");
    });
    this.send({ type: "boot", seed, cheats });
    if (this.saves.size > 0) this.send({ type: "saves", saves: [...this.saves] });
  }

  private stop(code: ErrorCode, message: string): void {
    this.worker?.close();
    this.worker = undefined;
    this.unanswered = 0;
    this.watch();
    this.setStuck(false);
    for (const resolve of this.restores.splice(0)) resolve({ ok: false, message });
    for (const { receive } of this.channels.values()) receive?.({ v: VERSION, type: "error", id: null, code, message });
  }

  private send(message: ToWorker): void {
    if (this.worker === undefined) return;
    this.worker.send(message);
    if (this.unanswered++ === 0) this.watch();
  }

  private watch(): void {
    clearTimeout(this.watchdog);
    if (this.unanswered > 0) this.watchdog = setTimeout(() => this.setStuck(true), this.options.patience ?? 3000);
  }

  private setStuck(isStuck: boolean): void {
    if (isStuck === this.isStuck) return;
    this.isStuck = isStuck;
    if (isStuck) this.reportSave();
    this.options.onStuck?.(isStuck);
  }

  private reportSave(): void {
    const { onSave, onIdle } = this.options;
    onIdle?.();
    const save = onSave && this.save;
    if (save === undefined || save === this.lastReportedSave) return;
    this.lastReportedSave = save;
    onSave?.(save);
  }

  private fault(message: string): void {
    (this.options.onFault ?? console.error)(message);
  }
}
