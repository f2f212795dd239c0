// A fault in a module's plain options, such as its grammar, has no declaration to give it a line.
import { existsSync, readFileSync } from "node:fs";
import type { Site } from "./sites.ts";

const MAX_LINES = 3;

/** The source files of the game that was compiled last. */
export const gameFiles = new Set<string>();

/** What a message quotes of the game, without the modules that it names or the spellings that it offers. */
function namesIn(message: string): string[] {
  const template = /In the template: (.*?)…?$/s.exec(message)?.[1];
  // The source may write its quotation marks and line breaks as escapes.
  if (template) return template.split(/["'`\\\n]/).filter((part) => part.trim().length > 3);
  const own = message.replace(/ (Did you mean|Typed, that means) ".*"[?.]| (in|of) module "[^"]*"|Module "[^"]*"/g, "");
  const quoted = Array.from(
    own.matchAll(/"([^"]+)"|\{([^{} ]+)\} in its text/g),
    ([, name, slot]) => name ?? slot ?? "",
  );
  return quoted.flatMap((name) => [name, name.replace(/^[^/ ]+\//, "")]);
}

/** The lines of the game that have most of the names that a message quotes, where a rare name counts for more. */
export function linesQuotedBy(message: string): (Site & { readonly text: string })[] {
  const lines = [...gameFiles].filter(existsSync).flatMap((file) =>
    readFileSync(file, "utf8")
      .split("\n")
      .map((text, at) => ({ file, line: at + 1, text, score: 0 })),
  );
  for (const name of new Set(namesIn(message))) {
    const quoting = lines.filter(({ text }) => [...`"'\``].some((quote) => text.includes(quote + name + quote)));
    const found = quoting.length > 0 ? quoting : lines.filter(({ text }) => text.includes(name));
    for (const line of found) line.score += 1 / found.length;
  }
  const best = lines.reduce((most, { score }) => Math.max(most, score), 0);
  return lines.filter(({ score }) => score > 0 && score === best).slice(0, MAX_LINES);
}
