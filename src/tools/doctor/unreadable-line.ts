// Whether a line that a game tells the player to type could be understood, at some time in play.
import { readCasually } from "../../parser/casual-lines.ts";
import { readCommand, readLastResort } from "../../parser/command.ts";
import { firstCommand } from "../../parser/first-command.ts";
import { type Entry, entriesFor, Lexicon } from "../../parser/lexicon.ts";
import { Problem } from "../../parser/problems.ts";
import { wordsIn } from "../../parser/topics.ts";
import { type Token, tokenize } from "../../parser/words.ts";
import { call } from "../../rules/ambient.ts";
import { language } from "../../text/current-language.ts";
import type { DoctorContext } from "./context.ts";

/** A scope with everything in it, whatever the range. */
class WholeWorldLexicon extends Lexicon {
  override entries(): readonly Entry[] {
    return super.entries();
  }
}

/** Whether the game has a word in a name, a phrase or a grammar line, which may come into use later. Prose does not count. */
function isWrittenElsewhere(word: string, line: string, code: string): boolean {
  const strings = code.match(/"(?:[^"\\\n]|\\.)*"/g) ?? [];
  return strings.some((one) => one !== JSON.stringify(line) && !/[.!?]/.test(one) && wordsIn(one).includes(word));
}

export function unreadableWord(line: string, { player, inspected, source }: DoctorContext): string | undefined {
  const things = inspected.map(({ entity }) => entity);
  const lexicon = new WholeWorldLexicon(player, undefined, entriesFor(things));
  const { again } = language().keywords;
  for (let rest: readonly Token[] = tokenize(call("rewrite", player, line) ?? line); rest.length > 0; ) {
    const [tokens, later] = firstCommand(rest, lexicon);
    rest = later;
    // An order is read in the scope of whoever is addressed, so the parser would not be looking at everything.
    if (tokens.some(({ word }) => word === ",")) return undefined;
    const reading = readCommand(tokens, lexicon, new Map());
    const word = reading instanceof Problem && reading.isMisread ? tokens[reading.at]?.word : undefined;
    if (word === undefined || again.has(word) || language().pronouns.has(word)) continue;
    const isCaught = readCasually(tokens, lexicon) || !(readLastResort(tokens, lexicon) instanceof Problem);
    if (!isCaught && !call("reread", player, line) && !isWrittenElsewhere(word, line, source.code)) return word;
  }
  return undefined;
}
