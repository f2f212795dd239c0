import { existsSync, readFileSync } from "node:fs";
import { authorsFrames, describeFault, UsageError } from "../../node/faults.ts";
import { printable } from "../../node/printable.ts";
import { showSite } from "../../node/sites.ts";
import { clip } from "./answer.ts";

const MAX_LINES = 3;

/** What a message quotes of the game, without the modules that it names or the spellings that it offers. */
function namesIn(message: string): string[] {
  const own = message.replace(/ Did you mean ".*"\?| in module "[^"]*"/g, "");
  return Array.from(own.matchAll(/"([^"]+)"/g), ([, name = ""]) => [name, name.replace(/^[^/ ]+\//, "")]).flat();
}

/**
 * As `describeFault`. A fault in a module's plain options, such as its grammar, has no declaration to give it a line.
 * It gets the lines that have most of the names that it quotes, where a rare name counts for more.
 */
export function describeFaultWithLines(error: unknown, files: Iterable<string>): string {
  const described = describeFault(error);
  if (!(error instanceof Error) || error instanceof UsageError || authorsFrames(error).length > 0) return described;
  const lines = [...files].filter(existsSync).flatMap((file) =>
    readFileSync(file, "utf8")
      .split("\n")
      .map((text, at) => ({ file, line: at + 1, text, score: 0 })),
  );
  for (const name of new Set(namesIn(error.message))) {
    const quoting = lines.filter(({ text }) => [...`"'\``].some((quote) => text.includes(quote + name + quote)));
    const found = quoting.length > 0 ? quoting : lines.filter(({ text }) => text.includes(name));
    for (const line of found) line.score += 1 / found.length;
  }
  const best = lines.reduce((most, { score }) => Math.max(most, score), 0);
  const likelyLines = lines.filter(({ score }) => score > 0 && score === best).slice(0, MAX_LINES);
  return [
    described,
    ...likelyLines.map((one) => printable(`    see ${showSite(one)}: ${clip(one.text.trim(), 70)}`)),
  ].join("\n");
}
