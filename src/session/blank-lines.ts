export const LINE_BREAK = /\r\n?|\n/;

/** The lines of a text. A break at its very end begins no other. */
export const splitLines = (text: string): string[] => text.replace(/(\r\n?|\n)$/, "").split(LINE_BREAK);

/** An input as it is echoed. */
export const withoutBlankLine = (input: string): string => (input.startsWith("\n") ? input.slice(1) : input);

/** Turns one player's lines into a session's inputs. */
export class BlankLines {
  private hasSeenOne = false;

  /** Nothing for a blank line. */
  inputFor(line: string): string | undefined {
    const input = this.hasSeenOne ? `\n${line}` : line;
    this.hasSeenOne = line.trim() === "";
    return this.hasSeenOne ? undefined : input;
  }
}
