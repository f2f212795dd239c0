import { Client } from "../host/client.ts";
import { socketTransport } from "../host/socket.ts";
import type { Transport } from "../host/transport.ts";
import { isPlainObject } from "../world/json.ts";
import { type Alert, Player } from "./player.ts";
import { Shelf } from "./shelf.ts";

/** A player whose game is a host at the far end of a WebSocket. The browser keeps no save and no story. */
export class RemotePlayer extends Player {
  /** By type, what hears the messages that are the server's own, and not the host's. */
  readonly asides = new Map<unknown, (message: never) => void>();
  protected isCutOff = false;
  private transport: Transport | undefined = undefined;

  /** The server is wherever the page came from. */
  constructor(private readonly url = `${location.origin.replace("http", "ws")}${location.pathname}`) {
    super(new Shelf(url), false);
  }

  get title(): string {
    return this.client?.view?.title || document.title;
  }

  override get isConnected(): boolean {
    return !this.isCutOff;
  }

  get alerts(): Alert[] {
    const act = (): Promise<void> => this.connect();
    if (this.client?.hasQuit) return [{ text: "You have left the game.", label: "Carry on", act }];
    return this.isCutOff ? [{ text: "This page is no longer connected to the game.", label: "Reconnect", act }] : [];
  }

  connect(): Promise<void> {
    return this.afresh(async () => {
      this.hangUp();
      this.isCutOff = false;
      const socket = new WebSocket(this.url);
      const transport = socketTransport(socket);
      this.transport = transport;
      this.adopt(new Client(this.withoutAsides(transport)));
      socket.addEventListener("close", () => this.transport === transport && this.cutOff());
      await new Promise((resolve) => socket.addEventListener("open", resolve));
      await this.join(socket);
    });
  }

  override type(text: string): boolean {
    if (this.isCutOff) this.remark("That was not sent, as this page is not connected.");
    return !this.isCutOff && super.type(text);
  }

  /** Joins the game, and starts it if nobody has. */
  protected async join(_socket: WebSocket): Promise<void> {
    await this.client.getOptions();
    if (this.client.view === undefined) await this.setUp();
  }

  protected cutOff(): void {
    this.isCutOff = true;
    // No answer will come to what is under way.
    void this.afresh(async () => {});
  }

  protected hangUp(): void {
    this.transport?.close();
    this.transport = undefined;
  }

  private withoutAsides(transport: Transport): Transport {
    const listen: Transport["listen"] = (receive) =>
      transport.listen((message) => {
        const aside = isPlainObject(message) ? this.asides.get(message.type) : undefined;
        (aside ?? receive)(message as never);
      });
    return { ...transport, listen };
  }
}
