import { DONT, EC, EL, IAC, IP, SB, SE, WILL } from "./codes.ts";

const [NUL, BACKSPACE, LF, CR, KILL, DELETE] = [0, 8, 10, 13, 21, 127];
/** More than any subnegotiation that is understood. A longer one is skipped. */
const MOST_PARAMETERS = 256;

export interface TelnetEvents {
  line(text: string): void;
  /** In place of a line that was over the limit. */
  longLine(): void;
  negotiation(verb: number, option: number): void;
  subnegotiation(option: number, parameters: Buffer): void;
  command(code: number): void;
}

type State = "data" | "command" | "option" | "parameters" | "parameterCommand";

const isContinuation = (byte = 0): boolean => (byte & 0xc0) === 0x80;

/** Splits a client's bytes into lines and telnet's commands, wherever its packets happen to end. */
export class TelnetParser {
  private state: State = "data";
  private verb = 0;
  private parameters: number[] = [];
  /** Bytes, decoded only once the line is whole. */
  private line: number[] = [];
  private isTooLong = false;
  private isAfterReturn = false;

  constructor(
    private readonly events: TelnetEvents,
    private readonly lineBytes: number,
  ) {}

  write(bytes: Uint8Array): void {
    for (const byte of bytes) this.state = this.after(byte);
  }

  /** A last line counts without its line break. */
  end(): void {
    if (this.line.length > 0) this.endLine();
  }

  private after(byte: number): State {
    switch (this.state) {
      case "data":
        return byte === IAC ? "command" : this.type(byte);
      case "command":
        return this.runCommand(byte);
      case "option":
        this.events.negotiation(this.verb, byte);
        return "data";
      case "parameters":
        return byte === IAC ? "parameterCommand" : this.collect(byte);
      case "parameterCommand":
        return byte === IAC ? this.collect(byte) : this.endParameters(byte);
    }
  }

  private runCommand(code: number): State {
    if (code === IAC) return this.type(code);
    if (code >= WILL && code <= DONT) {
      this.verb = code;
      return "option";
    }
    if (code === SB) return "parameters";
    if (code === EC) this.erase();
    else if (code === EL || code === IP) this.clear();
    else this.events.command(code);
    return "data";
  }

  private collect(byte: number): State {
    if (this.parameters.length <= MOST_PARAMETERS) this.parameters.push(byte);
    return "parameters";
  }

  /** Any other command ends it too, so that a lost SE cannot swallow all that follows. */
  private endParameters(code: number): State {
    const [option, ...rest] = this.parameters.splice(0);
    if (code !== SE) return this.runCommand(code);
    if (option !== undefined && rest.length < MOST_PARAMETERS) this.events.subnegotiation(option, Buffer.from(rest));
    return "data";
  }

  private type(byte: number): State {
    const { isAfterReturn } = this;
    this.isAfterReturn = byte === CR;
    if (byte === NUL || (byte === LF && isAfterReturn)) return "data";
    if (byte === CR || byte === LF) this.endLine();
    else if (byte === BACKSPACE || byte === DELETE) this.erase();
    else if (byte === KILL) this.clear();
    else if (this.line.length < this.lineBytes) this.line.push(byte);
    else this.isTooLong = true;
    return "data";
  }

  /** A whole character, of however many bytes. */
  private erase(): void {
    while (isContinuation(this.line.pop()));
  }

  private clear(): void {
    this.line = [];
    this.isTooLong = false;
  }

  private endLine(): void {
    const { line, isTooLong } = this;
    this.clear();
    if (isTooLong) this.events.longLine();
    else this.events.line(Buffer.from(line).toString());
  }
}
