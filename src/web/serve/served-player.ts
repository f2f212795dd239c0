import type { ShownReply } from "../../host/client.ts";
import type { ClosedMessage, LoginMessage, LoginStep } from "../../server/messages.ts";
import type { Alert } from "../player.ts";
import { RemotePlayer } from "../remote-player.ts";

const UNREACHABLE = "The server cannot be reached. Try again soon.";
const ASK_NAME = { step: "name", name: null, problem: null } as const;

/** A remote player who logs in first. Each try is a connection of its own, so the form can wait for ever. */
export class ServedPlayer extends RemotePlayer {
  login: Omit<LoginStep, "text"> = ASK_NAME;
  private isShared = true;
  /** The name and, once given, the password: in memory alone, for Reconnect. */
  private answers: readonly string[] = [];
  private steps = 0;
  private onAnswered: () => void = () => {};
  private farewell: string | undefined = undefined;

  constructor() {
    super();
    this.asides.set("login", (message: LoginMessage) => this.hear(message));
    this.asides.set("closed", ({ reason }: ClosedMessage) => {
      this.farewell = reason;
    });
  }

  override get canUndo(): boolean {
    return !this.isShared;
  }

  override get alerts(): Alert[] {
    return super.alerts.map((alert) => ({ ...alert, text: (!this.client.hasQuit && this.farewell) || alert.text }));
  }

  answer(line: string): Promise<void> {
    const { name } = this.login;
    this.answers = name === null ? [line] : [name, line];
    this.login = { ...this.login, problem: null };
    return this.connect();
  }

  logOut(): void {
    this.hangUp();
    this.answers = [];
    this.login = ASK_NAME;
    this.journal.clear();
    void this.afresh(async () => {});
  }

  protected override isNews({ input }: ShownReply): boolean {
    return input === null && this.journal.entries.length > 0;
  }

  protected override join(socket: WebSocket): Promise<void> {
    this.steps = 0;
    this.farewell = undefined;
    for (const line of this.answers) socket.send(line);
    return new Promise((resolve) => {
      this.onAnswered = resolve;
      this.client.on("view", () => resolve());
    });
  }

  protected override cutOff(): void {
    // Once there is a story on the page, an alert below it says what happened.
    if (this.journal.entries.length === 0) this.login = { ...ASK_NAME, problem: this.farewell ?? UNREACHABLE };
    super.cutOff();
  }

  private hear(message: LoginMessage): void {
    // The first step comes unasked, and then one for each answer.
    if (this.steps++ < this.answers.length && message.problem === null) return;
    this.login = message;
    this.isShared = message.isShared;
    if (message.step === "in") this.shelf.offer("name", message.name ?? "");
    else {
      this.hangUp();
      this.journal.clear();
      this.onAnswered();
    }
    this.onChange();
  }
}
