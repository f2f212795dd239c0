// How a transcript is written, by SCRIPT and by `rulewright test`.

/** Text as it stands in a transcript, where a line that begins with ">" is a command. */
export function escaped(text: string): string {
  return text.replace(/^\\*>/gm, "\\$&");
}

export function unescaped(text: string): string {
  return text.replace(/^\\(\\*>)/gm, "$1");
}

export function exchange(command: string, text: string): string {
  return `> ${command}\n${escaped(text)}\n`;
}

/** A line that says how the game is to begin when the transcript is played again. */
export function directive(name: "seed" | "seat" | "save", value: string | number | undefined): string {
  return value === undefined ? "" : `# ${name} ${value}\n`;
}
