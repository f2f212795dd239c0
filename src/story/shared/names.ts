import { beginsCommand } from "../../parser/grammar.ts";
import { entriesFor } from "../../parser/lexicon.ts";
import { tokenize, wordsOf } from "../../parser/words.ts";
import { world } from "../../rules/ambient.ts";
import { language } from "../../text/current-language.ts";
import { Named } from "../../text/names.ts";
import type { Entity } from "../../world/entity.ts";
import { Character } from "./players.ts";

const MAX_LENGTH = 24;

/** A player's name with case and Unicode form normalised. */
export const keyOfName = (name: string): string => name.normalize("NFKC").toLowerCase();

/** Why a new character cannot have this name, in words for the player. It never says what else has it. */
export function faultInName(name: string, playerTemplate: Entity): string | undefined {
  const shape = /^\p{L}\p{M}?(?:[-_']?[\p{L}\p{N}]\p{M}{0,2})+$/u;
  if (name.length > MAX_LENGTH || !shape.test(name) || /\p{Default_Ignorable_Code_Point}/u.test(name)) {
    return `A name is one word of 2 to ${MAX_LENGTH} letters and digits, and begins with a letter.`;
  }
  if (/\p{sc=Latin}/u.test(name) && /[^\P{L}\p{sc=Latin}]/u.test(name)) return "A name keeps to one alphabet.";
  const words = wordsOf(tokenize(name.normalize("NFKC")));
  const { keywords, pronouns, possessives, readNumber, readOrdinal } = language();
  // Openers, such as "will" and "may", are dropped only from a line that makes no sense with them.
  const reserved = [pronouns, possessives, ...Object.values(keywords).filter((some) => some !== keywords.openers)];
  const isParsers = (word: string): boolean =>
    beginsCommand(word, playerTemplate) ||
    reserved.some((some) => some.has(word)) ||
    (readNumber([word]) ?? readOrdinal(word)) !== undefined;
  const telling = words.filter((word) => /\p{L}/u.test(word));
  const isTaken = entriesFor(world.query(Named)).some(({ thing, vocabulary }) => {
    const fits = (word: string): boolean => vocabulary.words.has(word) || vocabulary.plurals.has(word);
    return thing.has(Character) ? words.every(fits) : telling.some(fits);
  });
  // Onlookers read of "someone" whom they cannot see.
  const isVague = /^(some|no|every|any)(one|body|thing)$/.test(words.join(""));
  return isTaken || isVague || telling.some(isParsers)
    ? "That name already means something in this world. Choose another."
    : undefined;
}
