import { Interpreter } from "../parser/interpreter.ts";

/** Each seat has its own AGAIN, OOPS and half-typed command. */
export class Interpreters {
  /** That of the seat that is acting. */
  current = new Interpreter();
  private readonly others = new Map<string, Interpreter>();

  change(from: string | undefined, to: string): void {
    if (from !== undefined) this.others.set(from, this.current);
    this.current = this.others.get(to) ?? new Interpreter();
    this.others.delete(to);
  }

  forgetCurrent(): void {
    this.current = new Interpreter();
  }

  forgetOthers(): void {
    this.others.clear();
  }
}
