import { isJson } from "../commands/json-actions.ts";
import { VERSION } from "../host/protocol.ts";
import { parseFrame } from "../host/socket.ts";
import { BlankLines } from "../session/blank-lines.ts";
import type { ClientOutput } from "./client-output.ts";
import { InputQueue, LONG_LINE, type QueuedLine } from "./input-queue.ts";
import { Login } from "./login.ts";
import type { LoginLimiter } from "./login-limiter.ts";
import type { LoginStep, ServerMessage } from "./messages.ts";
import { Player, type PlayerContext } from "./party/player.ts";

/** What all of a server's connections share. */
export interface ServerContext extends PlayerContext {
  readonly loginLimiter: LoginLimiter;
  /** Given a line for whoever runs the server. */
  readonly log: (line: string) => void;
}

/** One connection from its first line to its last, whatever its protocol. */
export class Connection {
  /** Called after a successful login, before the player joins the game. */
  onLogin: (name: string) => void = () => {};
  onEnd: () => void = () => {};
  player: Player | undefined = undefined;
  /** For the log: the address, and then the name too. */
  private label: string;
  private readonly input: InputQueue;
  private readonly blanks = new BlankLines();
  private readonly ending = new AbortController();
  private closeReason = "Goodbye.";
  private isStopping = false;
  private isOver = false;
  private isSeated = false;
  private onAnswered: (() => void) | undefined = undefined;

  constructor(
    private readonly output: ClientOutput,
    private readonly context: ServerContext,
  ) {
    this.input = new InputQueue(context.limits);
    this.label = output.address;
  }

  async run(): Promise<void> {
    try {
      const welcome = await this.logIn();
      if (welcome?.name) await this.play(welcome.name, welcome);
      // At a shutdown the world ends the connection, once it has sent the replies to all that it saved.
      if (!this.isStopping || !this.isSeated) this.end();
    } catch (error) {
      this.fail(error);
    }
  }

  /** Tells whether these bytes may be read. */
  acceptBytes(bytes: number): boolean {
    if (!this.isOver && !this.input.count(bytes)) {
      this.refuse(`You are sending too fast. The limit is ${this.context.limits.bytesPerSecond} bytes a second.`);
    }
    // Pings and negotiations are answered too, so one who never reads could pile those up.
    return this.checkBacklog();
  }

  receiveLine(line: QueuedLine): void {
    if (this.input.add(line)) return;
    this.refuse(
      `You are sending too fast. No more than ${this.context.limits.waitingLines} lines can wait their turn.`,
    );
  }

  /** The client will send no more, but may be waiting for its replies. */
  finish(): void {
    this.input.end();
  }

  /** Takes no more lines, and will give this reason when it ends. */
  stop(reason: string): void {
    this.isStopping = true;
    this.closeReason = reason;
    this.player?.stop();
    this.input.discard();
    this.input.end();
  }

  end(reason = this.closeReason): void {
    if (this.isOver) return;
    this.isOver = true;
    this.stop(reason);
    this.ending.abort();
    this.onAnswered?.();
    this.output.close(reason);
    this.onEnd();
    try {
      this.player?.leave();
    } catch (error) {
      this.context.onFault(error);
    }
  }

  private refuse(reason: string): void {
    this.logRefusal(reason);
    this.end(reason);
  }

  private logRefusal(reason: string): void {
    if (!this.isOver) this.context.log(`refused ${this.label}: ${reason}`);
  }

  private fail(error: unknown): void {
    if (!(error instanceof RangeError) && error !== this.ending.signal.reason) this.context.onFault(error);
    this.refuse(
      error instanceof RangeError ? error.message : "The server could not let you in. Whoever runs it can see why.",
    );
  }

  private get tooLong(): string {
    return `That line was not read. The limit is ${this.context.limits.lineBytes} bytes.`;
  }

  private async logIn(): Promise<LoginStep | undefined> {
    const { loginLimiter, limits, worlds } = this.context;
    const login = new Login(
      loginLimiter,
      { address: this.output.address, signal: this.ending.signal },
      worlds.checkName,
    );
    const deadline = performance.now() + limits.loginSeconds * 1000;
    const late = (): void => this.refuse(`You did not log in within ${limits.loginSeconds} seconds.`);
    let step = login.current;
    while (step.step !== "in") {
      // Lines sent ahead were meant for other questions: a password must not become a name, nor a command a password.
      if (step.problem !== null) this.input.discard();
      if (this.isOver) return undefined;
      this.output.ask(step);
      // It runs only while the client is awaited, so nobody is cut off in the queue for a hash.
      const timer = setTimeout(late, Math.max(1, deadline - performance.now()));
      const line = await this.input.next();
      clearTimeout(timer);
      if (line === undefined) return undefined;
      if (line === LONG_LINE) throw new RangeError(this.tooLong);
      step = await login.answer(line);
      if (step.problem !== null)
        this.context.log(`refused ${this.label}${step.name ? ` as ${step.name}` : ""}: ${step.problem}`);
    }
    return step;
  }

  private async play(name: string, welcome: LoginStep): Promise<void> {
    if (this.isStopping) return;
    this.onLogin(name);
    this.label = `${this.output.address} as ${name}`;
    this.context.log(`login ${this.label}`);
    const client = {
      hasView: this.output.hasView,
      send: (message: ServerMessage) => this.receive(message),
      end: (error?: unknown) => (error === undefined ? this.end() : this.fail(error)),
    };
    this.player = new Player(name, client, this.context);
    await this.player.arrive(() => {
      this.isSeated = true;
      this.output.ask(welcome);
    });
    await this.input.each((line) => this.perform(line));
    // The answer to this is sent after everything else that the client is waiting for.
    if (!this.isStopping) await this.request({ v: VERSION, type: "quit", id: 0 });
  }

  private async perform(line: QueuedLine): Promise<void> {
    const [v, id] = [VERSION, 0] as const;
    if (line === LONG_LINE)
      return this.send({ v, type: "error", id: null, code: "BAD_MESSAGE", message: this.tooLong });
    const input = this.blanks.inputFor(line);
    if (input === undefined) this.send({ v, type: "done", id, seq: 0 });
    else await this.request(this.output.hasView && isJson(line) ? parseFrame(line) : { v, type: "action", id, input });
  }

  /** Each waits for the one before, so no client's paste can get ahead of the others. */
  private request(message: unknown): Promise<void> {
    return new Promise((resolve) => {
      this.onAnswered = resolve;
      void this.player?.request(message);
    });
  }

  private receive(message: ServerMessage): void {
    if (message.type === "error" && message.code === "NOT_ALLOWED") this.logRefusal(message.message);
    this.send(message);
    if (message.type === "quit") this.end();
    else if (message.type === "done" || message.type === "error") {
      this.onAnswered?.();
      this.onAnswered = undefined;
    }
  }

  private send(message: ServerMessage): void {
    if (this.checkBacklog() && !(message.type === "quit" && this.isStopping)) this.output.send(message);
  }

  private checkBacklog(): boolean {
    const { backlogBytes } = this.context.limits;
    if (!this.isOver && this.output.backlog > backlogBytes) {
      this.refuse(`You are reading too slowly. More than ${backlogBytes} bytes were waiting for you.`);
    }
    return !this.isOver;
  }
}
