/**
 * One side's options. It cannot loop (RFC 854, RFC 1143): an answer is never answered, nor is a request for what is so
 * already. Requests do not wait for answers, so a client that gives none still has its echo turned back on.
 */
export class Options {
  /** Those that were last said to be on. */
  private readonly on = new Set<number>();
  /** By option, what has been asked and not yet answered, in order. */
  private readonly unanswered = new Map<number, boolean[]>();

  /** `send` sends WILL or WONT for our side, and DO or DONT for the client's. */
  constructor(
    private readonly accepted: readonly number[],
    private readonly send: (option: number, isOn: boolean) => void,
  ) {}

  /** Whether both sides have agreed to it. */
  has(option: number): boolean {
    return this.on.has(option) && !this.unanswered.get(option)?.length;
  }

  ask(option: number, isOn: boolean): void {
    if (this.on.has(option) === isOn) return;
    this.unanswered.set(option, [...(this.unanswered.get(option) ?? []), isOn]);
    this.set(option, isOn);
  }

  receive(option: number, isOn: boolean): void {
    const unanswered = this.unanswered.get(option) ?? [];
    const asked = unanswered.shift();
    if (asked === undefined) {
      if (this.on.has(option) !== isOn) this.set(option, isOn && this.accepted.includes(option));
    } else if (asked && !isOn) {
      // A client that refuses "on" says nothing to an "off" that followed it.
      if (unanswered.shift() === undefined) this.on.delete(option);
    }
  }

  private set(option: number, isOn: boolean): void {
    if (isOn) this.on.add(option);
    else this.on.delete(option);
    this.send(option, isOn);
  }
}
