import type { Edition } from "../host/page-edition.ts";
import { Supervisor } from "../host/supervisor.ts";
import type { Port } from "../host/transport.ts";
import { download } from "./files.ts";
import { type Alert, Player } from "./player.ts";
import { Shelf } from "./shelf.ts";

/** A player whose game runs in the page's own worker, and is saved in the browser. */
export class LocalPlayer extends Player {
  /** The save of the game that a new game, a restart or an import last displaced. */
  previous: string | undefined;
  private supervisor: Supervisor | undefined = undefined;
  /** The autosave as this tab last read or wrote it. */
  private autosave: string | undefined;
  /** The save that this game is kept as, once another tab has the autosave. */
  private ownSave: string | undefined = undefined;
  private isResuming = false;
  private saveBeforeLine: string | undefined = undefined;

  constructor(
    private readonly edition: Edition,
    private readonly spawn: () => Port,
  ) {
    // A game with a chosen seed must not resume one that had another.
    super(new Shelf(edition.seed === undefined ? edition.id : `${edition.id}#${edition.seed}`), true);
    this.previous = this.shelf.read("previous");
    this.autosave = this.shelf.read("autosave");
  }

  get title(): string {
    return this.edition.title;
  }

  get alerts(): Alert[] {
    return [
      this.shelf.isFailing && {
        text: "This browser is not keeping your game: its storage is full or turned off.",
        label: "Export a save",
        act: () => this.exportSave(),
      },
      this.isStuck && {
        text: "The game is not answering.",
        label: "Go back to the last turn",
        act: () => this.recover(),
      },
      this.client?.hasQuit && { text: "You have left the game.", label: "Carry on", act: () => this.resume() },
    ].flatMap((alert) => alert || []);
  }

  get save(): string | undefined {
    return this.supervisor?.save;
  }

  private get isStuck(): boolean {
    return this.supervisor?.isStuck ?? false;
  }

  /** Goes on from where play stopped, or else begins. */
  resume(): Promise<void> {
    return this.open(this.save ?? this.autosave);
  }

  newGame(): Promise<void> {
    this.displace(this.save);
    return this.open(undefined);
  }

  exportSave(): void {
    download(this.title, this.save ?? "");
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

  protected override beforeLine(): void {
    this.saveBeforeLine = this.save;
  }

  /** Gives up a turn that will not end. */
  private recover(): Promise<void> {
    if (this.save === undefined) return this.open(undefined);
    return this.afresh(() => (this.supervisor as Supervisor).recover());
  }

  private open(save: string | undefined): Promise<void> {
    return this.afresh(() => this.boot(save));
  }

  private async boot(save: string | undefined): Promise<void> {
    const supervisor = this.connect();
    const { client } = this;
    this.isSettingUp = false;
    await client.getOptions();
    if (client !== this.client) return;
    if (save === undefined) {
      this.journal.clear();
      return this.setUp();
    }
    this.isResuming = true;
    const restored = await supervisor.restore(save);
    this.isResuming = false;
    if (restored.ok || client !== this.client) return;
    const name = this.shelf.freeName("unrestored");
    this.shelf.keepNamed(name, save);
    await this.boot(undefined);
    this.remark(`Your last game could not be resumed, and is kept as "${name}". ${restored.message}`);
  }

  private connect(): Supervisor {
    const { shelf, edition } = this;
    const old = this.supervisor;
    const supervisor = new Supervisor({
      spawn: this.spawn,
      seed: edition.seed,
      cheats: edition.cheats,
      saves: shelf.named(),
      onSave: (save) => this.keep(save),
      onStore: (name, save) => shelf.keepNamed(name, save),
      onStuck: () => this.onChange(),
    });
    this.supervisor = supervisor;
    this.adopt(supervisor.connect(), () => this.isResuming);
    old?.close();
    this.client.on("restart", () => this.displace(this.saveBeforeLine));
    return supervisor;
  }

  private keep(save: string): void {
    const { shelf } = this;
    const wasFailing = shelf.isFailing;
    if (this.ownSave === undefined && (shelf.read("autosave") ?? this.autosave) !== this.autosave) {
      this.ownSave = shelf.freeName("autosave");
      this.remark(`Another tab is playing this game and has the autosave. This one is kept as "${this.ownSave}".`);
    }
    if (this.ownSave !== undefined) shelf.keepNamed(this.ownSave, save);
    else {
      shelf.keep("autosave", save);
      this.autosave = shelf.read("autosave");
    }
    if (shelf.isFailing !== wasFailing) this.onChange();
  }

  private displace(save: string | undefined): void {
    if (save === undefined) return;
    this.previous = save;
    this.shelf.offer("previous", save);
  }
}
