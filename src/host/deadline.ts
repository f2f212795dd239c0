/** The time that an AI client has to answer the question that waits. */
export class Deadline {
  private running: { readonly key: object; readonly timer: ReturnType<typeof setTimeout> } | undefined = undefined;

  constructor(private readonly milliseconds: number) {}

  /** `key` tells one question from the next. Setting it again for the same one gives no more time. */
  set(key: object, onTimeUp: () => void): void {
    if (key === this.running?.key) return;
    this.clear();
    this.running = { key, timer: setTimeout(onTimeUp, this.milliseconds) };
  }

  clear(): void {
    clearTimeout(this.running?.timer);
    this.running = undefined;
  }
}
