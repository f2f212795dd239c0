import { isJson } from "../commands/json-actions.ts";
import { type HostMessage, VERSION } from "../host/protocol.ts";
import { parsed } from "../host/socket.ts";
import type { Transport } from "../host/transport.ts";
import { BlankLines } from "../session/blank-lines.ts";
import type { Doorkeeper } from "./doorkeeper.ts";
import { Intake, type Line, LONG_LINE } from "./intake.ts";
import type { Limits } from "./limits.ts";
import { Login } from "./login.ts";
import type { LoginStep } from "./messages.ts";
import type { Wire } from "./wire.ts";
import type { Worlds } from "./worlds.ts";

/** What all of a server's connections share. */
export interface House {
  readonly limits: Limits;
  readonly doorkeeper: Doorkeeper;
  readonly worlds: Worlds;
  readonly onFault: (error: unknown) => void;
}

/** One connection from its first line to its last, whatever its protocol. */
export class Visit {
  /** Called once it is known whose it is, before they are seated. */
  onKnown: (name: string) => void = () => {};
  onEnd: () => void = () => {};
  private readonly intake: Intake;
  private readonly blanks = new BlankLines();
  private readonly ending = new AbortController();
  private farewell = "Goodbye.";
  private isStopping = false;
  private isOver = false;
  private leave: (() => void) | undefined = undefined;
  private receive: ((message: unknown) => void) | undefined = undefined;
  private onAnswered: (() => void) | undefined = undefined;

  constructor(
    private readonly wire: Wire,
    private readonly house: House,
  ) {
    this.intake = new Intake(house.limits);
  }

  async run(): Promise<void> {
    try {
      const welcome = await this.logIn();
      if (welcome?.name) await this.play(welcome.name, welcome);
      // At a shutdown it is the world that ends a visit, once it has said all that it has saved.
      if (!this.isStopping || !this.leave) this.end();
    } catch (error) {
      if (error instanceof RangeError) return this.end(error.message);
      if (error !== this.ending.signal.reason) this.house.onFault(error);
      this.end("The server could not let you in. Whoever runs it can see why.");
    }
  }

  /** Tells whether these bytes may be read. */
  admits(bytes: number): boolean {
    if (!this.isOver && !this.intake.count(bytes)) {
      this.end(`You are sending too fast. The limit is ${this.house.limits.bytesPerSecond} bytes a second.`);
    }
    // Pings and negotiations are answered too, so one who never reads could pile those up.
    return this.keepsUp();
  }

  hear(line: Line): void {
    if (this.intake.add(line)) return;
    this.end(`You are sending too fast. No more than ${this.house.limits.waitingLines} lines can wait their turn.`);
  }

  /** The client will send no more, but may be waiting for its replies. */
  finish(): void {
    this.intake.end();
  }

  /** Takes no more lines, and will give this reason when it ends. */
  stop(reason: string): void {
    this.isStopping = true;
    this.farewell = reason;
    this.intake.discard();
    this.intake.end();
  }

  end(reason = this.farewell): void {
    if (this.isOver) return;
    this.isOver = true;
    this.stop(reason);
    this.ending.abort();
    this.onAnswered?.();
    this.wire.close(reason);
    this.onEnd();
    try {
      this.leave?.();
    } catch (error) {
      this.house.onFault(error);
    }
  }

  private get tooLong(): string {
    return `That line was not read. The limit is ${this.house.limits.lineBytes} bytes.`;
  }

  private async logIn(): Promise<LoginStep | undefined> {
    const { doorkeeper, limits, worlds } = this.house;
    const login = new Login(doorkeeper, { address: this.wire.address, signal: this.ending.signal }, worlds.vet);
    const deadline = performance.now() + limits.loginSeconds * 1000;
    const late = (): void => this.end(`You did not log in within ${limits.loginSeconds} seconds.`);
    let step = login.now;
    while (step.step !== "in") {
      // What was sent ahead answers other questions: a password must not become a name, nor a command a password.
      if (step.problem !== null) this.intake.discard();
      if (this.isOver) return undefined;
      this.wire.ask(step);
      // It runs only while the client is awaited, so nobody is cut off in the queue for a hash.
      const timer = setTimeout(late, Math.max(1, deadline - performance.now()));
      const line = await this.intake.next();
      clearTimeout(timer);
      if (line === undefined) return undefined;
      if (line === LONG_LINE) throw new RangeError(this.tooLong);
      step = await login.answer(line);
    }
    return step;
  }

  private async play(name: string, welcome: LoginStep): Promise<void> {
    if (this.isStopping) return;
    this.onKnown(name);
    const { world, release } = await this.house.worlds.borrow(name);
    if (this.isStopping) return release();
    this.leave = release;
    const unseat = world.connect(this.transport(), { name, hasView: this.wire.hasView });
    this.leave = () => {
      unseat();
      release();
    };
    this.wire.ask(welcome);
    for (let line = await this.intake.next(); line !== undefined; line = await this.intake.next()) {
      await this.perform(line);
    }
    // Its answer comes behind all else that the client is owed.
    if (!this.isStopping) await this.request({ v: VERSION, type: "quit", id: 0 });
  }

  private async perform(line: Line): Promise<void> {
    const [v, id] = [VERSION, 0] as const;
    if (line === LONG_LINE)
      return this.send({ v, type: "error", id: null, code: "BAD_MESSAGE", message: this.tooLong });
    const input = this.blanks.inputFor(line);
    if (input === undefined) this.send({ v, type: "done", id, seq: 0 });
    else await this.request(this.wire.hasView && isJson(line) ? parsed(line) : { v, type: "action", id, input });
  }

  /** Each waits for the one before, so no client's paste can get ahead of the others. */
  private request(message: unknown): Promise<void> {
    return new Promise((resolve) => {
      this.onAnswered = resolve;
      this.receive?.(message);
    });
  }

  private transport(): Transport {
    return {
      send: (sent) => {
        const message = sent as HostMessage;
        this.send(message);
        if (message.type === "quit") this.end();
        else if (message.type === "done" || message.type === "error") this.onAnswered?.();
      },
      listen: (receive) => {
        this.receive = receive;
      },
      close: () => this.end(),
    };
  }

  private send(message: HostMessage): void {
    if (this.keepsUp() && !(message.type === "quit" && this.isStopping)) this.wire.send(message);
  }

  private keepsUp(): boolean {
    const { backlogBytes } = this.house.limits;
    if (!this.isOver && this.wire.backlog > backlogBytes) {
      this.end(`You are reading too slowly. More than ${backlogBytes} bytes were waiting for you.`);
    }
    return !this.isOver;
  }
}
