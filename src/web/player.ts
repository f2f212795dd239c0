import type { Client, Result } from "../host/client.ts";
import type { Edition } from "../host/page-edition.ts";
import { Supervisor } from "../host/supervisor.ts";
import type { Port } from "../host/transport.ts";
import { Journal } from "./journal.ts";
import { Shelf } from "./shelf.ts";

type Values = Readonly<Record<string, unknown>>;

/** All that the page knows and can do, apart from how it looks. */
export class Player {
  readonly shelf: Shelf;
  readonly journal: Journal;
  client!: Client;
  /** The game has options, and waits to be told them. */
  isSettingUp = false;
  /** The save of the game that a new game, a restart or an import last displaced. */
  previous: string | undefined;
  onChange: () => void = () => {};
  private supervisor: Supervisor | undefined = undefined;
  private isResuming = false;
  private saveBeforeLine: string | undefined = undefined;
  private underWay = 0;
  private workers = 0;
  /** Settles when the game has loaded, and has answered all that it was sent. */
  private ready: Promise<unknown> = Promise.resolve();

  constructor(
    readonly edition: Edition,
    private readonly spawn: () => Port,
  ) {
    // A game with a chosen seed must not resume one that had another.
    this.shelf = new Shelf(edition.seed === undefined ? edition.id : `${edition.id}#${edition.seed}`);
    this.journal = new Journal(this.shelf);
    this.previous = this.shelf.read("previous");
  }

  get save(): string | undefined {
    return this.supervisor?.save;
  }

  get isStuck(): boolean {
    return this.supervisor?.isStuck ?? false;
  }

  get isBusy(): boolean {
    return this.underWay > 0;
  }

  /** Goes on from where play stopped, or else begins. */
  resume(): Promise<void> {
    return this.open(this.save ?? this.shelf.read("autosave"));
  }

  newGame(): Promise<void> {
    this.displace(this.save);
    return this.open(undefined);
  }

  async begin(options: Values): Promise<Result> {
    const result = await this.busy(this.client.setOptions(options));
    if (!result.ok) return result;
    this.isSettingUp = false;
    return this.busy(this.client.start());
  }

  send(line: string): Promise<void> {
    return this.inTurn(line, () => this.client.action(line));
  }

  choose(index: number): Promise<void> {
    const { choice } = this.client;
    // The second half of a double click must not answer the next question.
    if (this.isBusy) return Promise.resolve();
    return this.inTurn(choice?.choices?.[index] ?? "", () => this.client.choose(index));
  }

  cheat(name: string, params: Values): Promise<Result> {
    return this.busy(this.client.cheat(name, params));
  }

  /** Takes up a save. A bad one changes nothing. */
  async load(save: string): Promise<void> {
    if (this.client.hasQuit || this.isStuck) await this.resume();
    const left = this.save;
    const restored = await this.busy((this.supervisor as Supervisor).restore(save));
    if (!restored.ok) return this.remark(`That file was not loaded. ${restored.message}`);
    this.isSettingUp = false;
    this.displace(left);
    this.onChange();
  }

  /** Gives up a turn that will not end. */
  recover(): Promise<void> {
    if (this.save === undefined) return this.open(undefined);
    this.workers++;
    this.ready = this.busy((this.supervisor as Supervisor).recover());
    return this.ready.then(() => {});
  }

  remark(text: string): void {
    this.journal.add("aside", text, true);
    this.onChange();
  }

  /** Waits for the replies so far, so that each follows its own line. */
  private inTurn(echo: string, request: () => Promise<Result>): Promise<void> {
    const { workers } = this;
    const played = this.ready.then(async () => {
      // What was typed at a worker that has since been given up is dropped with it.
      if (workers !== this.workers) return;
      this.journal.add("input", echo);
      this.saveBeforeLine = this.save;
      this.onChange();
      await request();
    });
    this.ready = played;
    return this.busy(played);
  }

  private open(save: string | undefined): Promise<void> {
    this.workers++;
    const opened = this.busy(this.boot(save));
    this.ready = opened;
    return opened;
  }

  private async boot(save: string | undefined): Promise<void> {
    const supervisor = this.connect();
    const { client } = this;
    this.isSettingUp = false;
    await client.getOptions();
    if (client !== this.client) return;
    if (save === undefined) {
      this.journal.clear();
      this.isSettingUp = Object.keys(client.options).length > 0;
      if (!this.isSettingUp) await client.start();
      return;
    }
    this.isResuming = true;
    const restored = await supervisor.restore(save);
    this.isResuming = false;
    if (restored.ok || client !== this.client) return;
    const name = `unrestored-${Object.keys(this.shelf.named()).filter((one) => one.startsWith("unrestored-")).length + 1}`;
    this.shelf.keepNamed(name, save);
    await this.boot(undefined);
    this.remark(`Your last game could not be resumed, and is kept as "${name}". ${restored.message}`);
  }

  private connect(): Supervisor {
    const { shelf, journal, edition } = this;
    const old = this.supervisor;
    const supervisor = new Supervisor({
      spawn: this.spawn,
      seed: edition.seed,
      cheats: edition.cheats,
      saves: shelf.named(),
      onSave: (save) => shelf.keep("autosave", save),
      onStore: (name, save) => shelf.keepNamed(name, save),
      onStuck: () => this.onChange(),
    });
    const client = supervisor.connect();
    this.supervisor = supervisor;
    this.client = client;
    old?.close();
    client.on("reply", ({ spans }) => journal.add("reply", spans, this.isResuming));
    client.on("notification", (text) => journal.add("notification", text));
    client.on("restart", () => this.displace(this.saveBeforeLine));
    client.on("error", ({ code, message }) => {
      // The form shows a bad option, and the closing of an old worker is no news.
      if (code !== "BAD_OPTION" && client === this.client) this.remark(message);
    });
    for (const event of ["view", "reply", "notification", "choice", "quit"] as const) {
      client.on(event, () => this.onChange());
    }
    return supervisor;
  }

  private displace(save: string | undefined): void {
    if (save === undefined) return;
    this.previous = save;
    this.shelf.offer("previous", save);
  }

  private async busy<Value>(work: Promise<Value>): Promise<Value> {
    this.underWay++;
    this.onChange();
    try {
      return await work;
    } finally {
      this.underWay--;
      this.onChange();
    }
  }
}
