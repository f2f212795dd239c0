import type { DevMessage, Report } from "../../host/dev-messages.ts";
import { Host } from "../../host/host.ts";
import { VERSION } from "../../host/protocol.ts";
import type { Transport } from "../../host/transport.ts";
import { describeFault } from "../../node/faults.ts";
import type { DevSession } from "./dev-session.ts";
import { Workbench, type WorkbenchOptions } from "./workbench.ts";

/** Keeps one page joined to a workbench's latest session, each of which has a host of its own. */
export class PageLink {
  readonly workbench: Workbench;
  private readonly hosts = new WeakMap<DevSession, Host>();
  private page: Transport | undefined = undefined;
  /** What the page sent before there was a game to hear it. */
  private unheard: unknown[] = [];
  private unseat: (() => void) | undefined = undefined;

  constructor(
    game: string,
    private readonly options: WorkbenchOptions,
  ) {
    const onReport = (report: Report): void => {
      if (report.kind === "failed") this.tell({ report });
      else this.seat(report);
      options.onReport?.(report);
    };
    this.workbench = new Workbench(game, { ...options, onReport, stage: this.stage });
  }

  /** The newest page takes over. Gives a function for when it has gone. */
  connect(page: Transport): () => void {
    this.page?.close();
    this.page = page;
    this.unheard = [];
    page.listen((message) => this.unheard.push(message));
    this.seat(this.workbench.report);
    return () => {
      if (this.page !== page) return;
      this.page = undefined;
      this.unseat?.();
    };
  }

  /** A host starts its game for a client, so a stand-in asks it to, and leaves. */
  private readonly stage: NonNullable<WorkbenchOptions["stage"]> = (modules, open) => {
    let session: DevSession | undefined;
    let fault: unknown;
    const host = new Host({
      modules,
      open: (options) => {
        session = open(options);
        return session;
      },
      onFault: (error) => {
        fault ??= error;
        if (session === undefined || session !== this.workbench.session) return;
        this.tell({ report: { kind: "failed", summary: "A rule threw.", fault: describeFault(error) } });
      },
    });
    let ask = (_: unknown): void => {};
    const listen = (receive: typeof ask): void => {
      ask = receive;
    };
    const leave = host.connect({ send() {}, close() {}, listen }, { seat: this.options.seat });
    ask({ v: VERSION, type: "start", id: 1 });
    leave();
    if (session === undefined) throw fault;
    this.hosts.set(session, host);
    return session;
  };

  private seat(report: Report | undefined): void {
    const { page } = this;
    const { session } = this.workbench;
    const host = session && this.hosts.get(session);
    let isSeated = false;
    // The page is not to hear that it has left one host, nor the next one's greeting: it gets the whole story instead.
    this.page = undefined;
    this.unseat?.();
    this.page = page;
    if (page && host) {
      const send = (message: unknown): void => {
        if (isSeated || (message as { type: string }).type !== "reply") this.page?.send(message);
      };
      page.send({ v: VERSION, type: "choiceClosed" });
      let hear = (_: unknown): void => {};
      const listen = (receive: typeof hear): void => {
        hear = receive;
        page.listen(receive);
      };
      this.unseat = host.connect({ ...page, send, listen }, { seat: this.options.seat });
      isSeated = true;
      for (const message of this.unheard.splice(0)) hear(message);
    }
    this.tell({ story: session?.turns.map(({ reply, told }) => ({ input: reply.input, spans: told.spans })), report });
  }

  private tell(message: Omit<DevMessage, "type">): void {
    this.page?.send({ type: "dev", ...message });
  }
}
