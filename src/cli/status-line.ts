import { clearScreenDown, cursorTo, type Interface, moveCursor } from "node:readline";
import type { ReadStream, WriteStream } from "node:tty";
import { rowsOf } from "../node/terminal-text.ts";
import { MAX_LINE } from "../parser/interpreter.ts";

/**
 * A row under the line being typed. There it needs no scrolling region or other mode that could outlive the game,
 * never reaches the scrollback, and goes with one "clear to the end", however a resize has broken it up.
 */
export class StatusLine {
  private isShown = false;
  private redraw: NodeJS.Immediate | undefined = undefined;

  constructor(
    private readonly editor: Interface,
    input: ReadStream,
    private readonly output: WriteStream,
    private readonly rowFor: (width: number) => string,
  ) {
    // Readline does not know of the status line, so it is hidden while each key is handled.
    const onKey = (): void => {
      this.hide();
      this.showSoon();
    };
    // Readline is about to redraw, going up as many rows as the input had before the terminal rewrapped it.
    const onResize = (): void => {
      Object.assign(editor, { prevRows: editor.getCursorPos().rows });
      this.isShown = false;
      this.showSoon();
    };
    input.prependListener("keypress", onKey);
    output.prependListener("resize", onResize);
    editor.once("close", () => {
      input.off("keypress", onKey);
      output.off("resize", onResize);
      clearImmediate(this.redraw);
      this.hide();
    });
  }

  /** Once for all the keys that came together, as in a paste. */
  showSoon(): void {
    this.redraw ??= setImmediate(() => {
      this.redraw = undefined;
      if (this.editor.line.length > MAX_LINE) return;
      // Terminals disagree on where the cursor is after the last column.
      this.replaceWith(this.rowFor(this.output.columns - 1));
      this.isShown = true;
    });
  }

  private hide(): void {
    if (this.isShown) this.replaceWith("");
    this.isShown = false;
  }

  private replaceWith(row: string): void {
    const { editor, output } = this;
    const { rows, cols } = editor.getCursorPos();
    const down = Math.max(1, rowsOf(`${editor.getPrompt()}${editor.line} `, output.columns).length - rows);
    // Line feeds, since they scroll at the foot of the screen and cursor movements do not.
    output.write(`\r${"\n".repeat(down)}`);
    clearScreenDown(output);
    output.write(row);
    moveCursor(output, 0, -down);
    cursorTo(output, cols);
  }
}
