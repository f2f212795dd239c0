import type { Result, ShownReply } from "../../host/client.ts";
import { type ClosedMessage, type LoginMessage, type LoginStep, TAKEN_OVER } from "../../server/messages.ts";
import { OptionalStorage } from "../optional-storage.ts";
import type { Alert } from "../page-controller.ts";
import { RemoteController } from "../remote-controller.ts";
import { ScriptFile } from "../script-file.ts";
import { PartyState } from "./party-state.ts";

const UNREACHABLE = "The server cannot be reached. Try again soon.";
/** Each wait before connecting again is twice the last, from the first to the most. */
const RETRY_MILLISECONDS = { first: 500, most: 15_000 };
type Intent = "new" | "login";

const ASK_NAME = { step: "name", name: null, problem: null } as const;

/** A remote controller that logs in first. Each try has its own connection, so the form never times out. */
export class LoginController extends RemoteController {
  login: Omit<LoginStep, "text"> = ASK_NAME;
  isShared = true;
  readonly party: PartyState = new PartyState(this, () => (this.login.step === "in" ? this.login.name : null));
  /** The name and, once given, the password: in memory alone, for Reconnect. */
  private answers: readonly string[] = [];
  private steps = 0;
  private onAnswered: () => void = () => {};
  private closeReason: string | undefined = undefined;
  /** Coming back would only put out the page that has taken over, which would come back in turn. */
  private isTakenOver = false;
  private retries = 0;
  private retry: ReturnType<typeof setTimeout> | undefined = undefined;

  constructor() {
    super();
    this.log.keepInMemory();
    // An earlier release stored the last name that was used.
    this.storage.write("name", "");
    this.serverHandlers.set("login", (message: LoginMessage) => this.onLoginMessage(message));
    this.serverHandlers.set("closed", ({ reason }: ClosedMessage) => {
      this.closeReason = reason;
      this.isTakenOver ||= reason === TAKEN_OVER;
    });
  }

  get ownsStory(): boolean {
    return !this.isShared && this.party.host === undefined;
  }

  override get hasUndo(): boolean {
    return this.ownsStory;
  }

  override get alerts(): Alert[] {
    const more = this.retry === undefined ? "" : " It will connect again by itself.";
    const own = super.alerts.map((alert) => ({
      ...alert,
      text: ((!this.client.hasQuit && this.closeReason) || alert.text) + more,
    }));
    return own.length > 0 ? own : this.party.alerts;
  }

  giveName(name: string, intent: Intent): Promise<void> {
    return this.answerWith([`${intent} ${name}`]);
  }

  givePassword(password: string): Promise<void> {
    return this.answerWith([`${this.login.step === "newPassword" ? "new" : "login"} ${this.login.name}`, password]);
  }

  restartWith(options: Readonly<Record<string, unknown>>): Promise<Result> {
    return this.busy(this.client.restart(options));
  }

  /** Leaves nothing of this person for whoever uses the browser next, but for a transcript that they asked for. */
  logOut(): void {
    this.disconnect();
    this.answers = [];
    this.login = ASK_NAME;
    this.script = undefined;
    this.log.forget();
    this.party.forget();
    void this.resetQueue(async () => {});
  }

  protected override get typist(): string | undefined {
    return this.party.others.length > 0 ? (this.login.name as string) : undefined;
  }

  /** The line may be a /remove, which ends the link. */
  protected override beforeLine(): void {
    this.party.link = undefined;
  }

  protected override disconnect(): void {
    clearTimeout(this.retry);
    this.retry = undefined;
    super.disconnect();
  }

  protected override isFromOthers({ input }: ShownReply): boolean {
    return input === null && this.log.entries.length > 0;
  }

  protected override join(socket: WebSocket): Promise<void> {
    this.steps = 0;
    this.closeReason = undefined;
    this.isTakenOver = false;
    this.party.forget();
    this.client.on("error", ({ message }) => {
      this.isTakenOver ||= message === TAKEN_OVER;
    });
    this.client.on("restart", () => this.party.onRestart());
    this.client.on("view", () => {
      this.retries = 0;
    });
    for (const line of this.answers) socket.send(line);
    return new Promise((resolve) => {
      this.onAnswered = resolve;
      this.client.on("view", () => resolve());
    });
  }

  protected override onDisconnected(): void {
    // Once there is a story on the page, an alert below it says what happened.
    if (this.log.entries.length === 0) {
      this.login = { ...ASK_NAME, problem: this.closeReason ?? UNREACHABLE };
      this.script = undefined;
    } else if (!this.isTakenOver && !this.client.hasQuit) {
      const wait = Math.min(RETRY_MILLISECONDS.most, RETRY_MILLISECONDS.first * 2 ** this.retries++);
      // Spread out, so that a server's players do not all come back in one instant.
      this.retry = setTimeout(() => void this.connect(), wait * (0.5 + Math.random() / 2));
    }
    super.onDisconnected();
  }

  private answerWith(answers: readonly string[]): Promise<void> {
    this.answers = answers;
    this.login = { ...this.login, problem: null };
    return this.connect();
  }

  private onLoginMessage(message: LoginMessage): void {
    // The first step comes unasked, and then one for each answer.
    if (this.steps++ < this.answers.length && message.problem === null) return;
    this.login = message;
    this.isShared = message.isShared;
    if (message.step === "in") {
      // One who has signed up logs in when they reconnect.
      this.answers = this.answers.with(0, `login ${message.name}`);
      this.script ??= new ScriptFile(new OptionalStorage(`${this.url} ${message.name}`), false);
      this.party.followLink();
    } else {
      this.disconnect();
      this.script = undefined;
      this.log.forget();
      this.onAnswered();
    }
    this.onChange();
  }
}
