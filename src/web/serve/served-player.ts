import type { ShownReply } from "../../host/client.ts";
import type { ClosedMessage, LoginMessage, LoginStep } from "../../server/messages.ts";
import type { Alert } from "../player.ts";
import { RemotePlayer } from "../remote-player.ts";

const UNREACHABLE = "The server cannot be reached. Try again soon.";
export type Intent = "new" | "login";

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
    this.journal.keepInMemory();
    // An earlier release stored the last name that was used.
    this.shelf.offer("name", "");
    this.asides.set("login", (message: LoginMessage) => this.hear(message));
    this.asides.set("closed", ({ reason }: ClosedMessage) => {
      this.farewell = reason;
    });
  }

  override get hasUndo(): boolean {
    return !this.isShared;
  }

  override get alerts(): Alert[] {
    return super.alerts.map((alert) => ({ ...alert, text: (!this.client.hasQuit && this.farewell) || alert.text }));
  }

  giveName(name: string, intent: Intent): Promise<void> {
    return this.answerWith([`${intent} ${name}`]);
  }

  givePassword(password: string): Promise<void> {
    return this.answerWith([`${this.login.step === "newPassword" ? "new" : "login"} ${this.login.name}`, password]);
  }

  /** Leaves nothing of this person for whoever uses the browser next. */
  logOut(): void {
    this.hangUp();
    this.answers = [];
    this.login = ASK_NAME;
    this.journal.forget();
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

  private answerWith(answers: readonly string[]): Promise<void> {
    this.answers = answers;
    this.login = { ...this.login, problem: null };
    return this.connect();
  }

  private hear(message: LoginMessage): void {
    // The first step comes unasked, and then one for each answer.
    if (this.steps++ < this.answers.length && message.problem === null) return;
    this.login = message;
    this.isShared = message.isShared;
    if (message.step === "in") {
      // One who has signed up logs in when they reconnect.
      this.answers = this.answers.with(0, `login ${message.name}`);
    } else {
      this.hangUp();
      this.journal.forget();
      this.onAnswered();
    }
    this.onChange();
  }
}
