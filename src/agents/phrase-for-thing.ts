import { type Entry, fitting } from "../parser/lexicon.ts";
import { noteOn } from "../parser/tell-apart.ts";
import { world } from "../rules/ambient.ts";
import { thePlayer } from "../story/story-info.ts";
import { language } from "../text/current-language.ts";
import { nameOf } from "../text/names.ts";

/**
 * Words that pick out a thing, or those just like it, from the rest. They go by names alone, so give nothing away.
 * `sorts` may leave out all but one of each sort.
 */
export function phraseFor({ thing, vocabulary }: Entry, among: readonly Entry[], sorts = among): string {
  const name = nameOf(thing);
  const isNamesake = (other: Entry): boolean =>
    other.vocabulary.key !== vocabulary.key && String(other.vocabulary.exact) === String(vocabulary.exact);
  const namesakes = fitting(sorts, vocabulary.exact).entries.filter(isNamesake);
  const distinguishing = namesakes.flatMap(
    (other) => [...vocabulary.words].find((word) => !other.vocabulary.words.has(word)) ?? [],
  );
  const phrase = [...new Set(distinguishing), name].join(" ");
  // "Take lamp" would ask which, if one is lit. "Take a lamp" never does.
  const twins = fitting(among, vocabulary.exact).entries.filter((other) => other.vocabulary.key === vocabulary.key);
  if (twins.length > 1 && new Set(twins.map((twin) => noteOn(twin.thing, thePlayer()))).size > 1) {
    const [any] = language().keywords.indefinite;
    return `${any} ${phrase}`;
  }
  // In JSON an id is read first, so a name must not be mistaken for another thing's.
  const rival = world.exactly(phrase);
  return rival && rival !== thing && among.some((other) => other.thing === rival) ? `the ${phrase}` : phrase;
}
