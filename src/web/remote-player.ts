import { Client } from "../host/client.ts";
import { socketTransport } from "../host/socket.ts";
import type { Transport } from "../host/transport.ts";
import { type Alert, Player } from "./player.ts";
import { Shelf } from "./shelf.ts";

/** A player whose game is a host at the far end of a WebSocket. The browser keeps no save and no story. */
export class RemotePlayer extends Player {
  private transport: Transport | undefined = undefined;
  private isCutOff = false;

  /** `through` may take out messages that are the server's own, and not the host's. */
  constructor(
    private readonly url: string,
    private readonly through: (transport: Transport) => Transport = (transport) => transport,
  ) {
    super(new Shelf(url), false);
  }

  get title(): string {
    return this.client?.view?.title || document.title;
  }

  get alerts(): Alert[] {
    const act = (): Promise<void> => this.connect();
    if (this.client?.hasQuit) return [{ text: "You have left the game.", label: "Carry on", act }];
    return this.isCutOff ? [{ text: "This page is no longer connected to the game.", label: "Reconnect", act }] : [];
  }

  /** Joins the game, and starts it if nobody has. */
  connect(): Promise<void> {
    return this.afresh(async () => {
      this.transport?.close();
      this.isCutOff = false;
      const socket = new WebSocket(this.url);
      const transport = this.through(socketTransport(socket));
      this.transport = transport;
      this.adopt(new Client(transport));
      socket.addEventListener("close", () => {
        if (this.transport !== transport) return;
        this.isCutOff = true;
        // No answer will come to what is under way.
        void this.afresh(async () => {});
      });
      await new Promise((resolve) => socket.addEventListener("open", resolve));
      await this.client.getOptions();
      if (this.client.view === undefined) await this.setUp();
    });
  }

  override send(line: string): Promise<void> {
    return this.isCutOff ? Promise.resolve(this.remark(`"${line}" was not sent.`)) : super.send(line);
  }
}
