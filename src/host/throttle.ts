/** Does work at once, unless it has done some lately. Then it waits, and does only the last that it was given. */
export class Throttle {
  private timer: ReturnType<typeof setTimeout> | undefined = undefined;
  private due: (() => void) | undefined = undefined;

  constructor(private readonly milliseconds: number) {}

  run(work: () => void): void {
    if (this.timer !== undefined) {
      this.due = work;
      return;
    }
    this.timer = setTimeout(() => {
      const { due } = this;
      this.cancel();
      if (due) this.run(due);
    }, this.milliseconds);
    work();
  }

  cancel(): void {
    clearTimeout(this.timer);
    this.timer = this.due = undefined;
  }
}
