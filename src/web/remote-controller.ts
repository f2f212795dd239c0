import { Client } from "../host/client.ts";
import { socketTransport } from "../host/socket.ts";
import type { Transport } from "../host/transport.ts";
import { isPlainObject } from "../world/json.ts";
import { OptionalStorage } from "./optional-storage.ts";
import { type Alert, PageController } from "./page-controller.ts";

const UNANSWERED =
  "The connection ended before your line was answered, so it may not have been played. Any that you typed after it were not.";

/** Controls a game that runs on a server, over a WebSocket. The browser keeps no save and no story. */
export class RemoteController extends PageController {
  /** By type, the handlers of the messages that come from the server itself rather than from the host. */
  readonly serverHandlers = new Map<unknown, (message: never) => void>();
  protected isDisconnected = false;
  private transport: Transport | undefined = undefined;

  /** The server is wherever the page came from. */
  constructor(protected readonly url = `${location.origin.replace("http", "ws")}${location.pathname}`) {
    super(new OptionalStorage(url), false);
  }

  get title(): string {
    return this.client?.view?.title || document.title;
  }

  override get isConnected(): boolean {
    return !this.isDisconnected;
  }

  get alerts(): Alert[] {
    const act = (): Promise<void> => this.connect();
    if (this.client?.hasQuit) return [{ text: "You have left the game.", label: "Carry on", act }];
    return this.isDisconnected
      ? [{ text: "This page is no longer connected to the game.", label: "Reconnect", act }]
      : [];
  }

  connect(): Promise<void> {
    return this.resetQueue(async () => {
      this.disconnect();
      const socket = new WebSocket(this.url);
      const transport = socketTransport(socket);
      this.transport = transport;
      this.useClient(new Client(this.withoutServerMessages(transport)));
      socket.addEventListener("close", () => this.transport === transport && this.onDisconnected());
      await new Promise((resolve) => socket.addEventListener("open", resolve));
      this.isDisconnected = false;
      await this.join(socket);
    });
  }

  override type(text: string): boolean {
    if (this.isDisconnected) this.showNote("That was not sent, as this page is not connected.");
    return !this.isDisconnected && super.type(text);
  }

  /** Joins the game, and starts it if nobody has. */
  protected async join(_socket: WebSocket): Promise<void> {
    await this.client.getOptions();
    if (this.client.view === undefined) await this.setUp();
  }

  protected onDisconnected(): void {
    const { view, hasQuit } = this.client;
    // A notification, since those stay on a party's page when it connects again.
    if (this.isBusy && view !== undefined && !hasQuit) this.log.add("notification", UNANSWERED);
    this.isDisconnected = true;
    this.sounds.stop();
    // No answer will come to what is under way.
    void this.resetQueue(async () => {});
  }

  protected disconnect(): void {
    this.transport?.close();
    this.transport = undefined;
  }

  private withoutServerMessages(transport: Transport): Transport {
    const listen: Transport["listen"] = (receive) =>
      transport.listen((message) => {
        const handler = isPlainObject(message) ? this.serverHandlers.get(message.type) : undefined;
        (handler ?? receive)(message as never);
      });
    return { ...transport, listen };
  }
}
