// What to say of a command that no grammar line quite fits.
import type { Message } from "../rules/speech.ts";
import { language } from "../text/current-language.ts";
import type { Entity } from "../world/entity.ts";
import { nearest } from "../world/suggest.ts";
import { bareValues, verbsFor } from "./grammar.ts";
import type { ValueSlot } from "./grammar-lines.ts";
import type { Lexicon } from "./lexicon.ts";
import { MAX_ITEM } from "./noun-items.ts";
import { PhraseReader } from "./noun-phrases.ts";
import { Problem, parserSays } from "./problems.ts";
import { type Token, typedText, wordsOf } from "./words.ts";

/** Shorter words are one typo away from too many others. */
const suggest = (word: string, known: Iterable<string>): string | undefined =>
  word.length > 2 ? nearest(word, known) : undefined;

export function leftOver(tokens: readonly Token[], at: number): Problem {
  return new Problem(at, () => parserSays.partial({ understood: typedText(tokens.slice(0, at)) }), true);
}

export function verbNear(tokens: readonly Token[], { actor }: Lexicon): string | undefined {
  const values = bareValues().flatMap((read) => [...(read.suggestions?.(actor) ?? [])]);
  return suggest(tokens[0]?.word ?? "", [...values, ...verbsFor(actor)]);
}

export function unknownVerb(tokens: readonly Token[], lexicon: Lexicon): Problem {
  const explain = (): Message =>
    new PhraseReader(tokens, lexicon, undefined, false).phrase(0, tokens.length) instanceof Problem
      ? parserSays.unknownVerb({ suggestion: verbNear(tokens, lexicon) })
      : parserSays.noVerb();
  return new Problem(0, explain, true);
}

export class BadValue extends Problem {
  constructor({ name, read }: ValueSlot, tokens: readonly Token[], from: number, to: number, actor: Entity) {
    const explain = (): Message => {
      for (let end = Math.min(to - 1, from + MAX_ITEM); end > from; end--) {
        const start = tokens.slice(from, end);
        if (read(wordsOf(start), typedText(start), actor) !== undefined) return leftOver(tokens, end).explain();
      }
      const typed = typedText(tokens.slice(from, to));
      const suggestion = suggest(typed, read.suggestions?.(actor) ?? []);
      return parserSays.badValue({ typed, suggestion, kind: name, aKind: language().withArticle({ name }, "a") });
    };
    super(from, explain, true);
  }
}
