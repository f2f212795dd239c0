// What the parser asks the rules. It knows no room or verb, so libraries answer.
import type { Message, Speech } from "../rules/speech.ts";
import type { Entity } from "../world/entity.ts";

/** Five grades, for `likelihood` rules to return. */
export const Likelihood = { veryUnlikely: -2, unlikely: -1, possible: 0, likely: 1, veryLikely: 2 } as const;

declare module "../rules/signatures.ts" {
  interface Signatures {
    /** The things that an actor can name. */
    scope(actor: Entity): readonly Entity[];
    /** The things that a `[thing@name]` slot can name. */
    range(name: string, actor: Entity): readonly Entity[];
    /** More words for a thing, for as long as the rule applies. Every given adds some. */
    synonyms(thing: Entity): string | readonly string[];
    /** How likely it is that `thing` is meant as the action's noun number `position`, counting from 0. */
    likelihood(verb: string, actor: Entity, thing: Entity, position: number, other: Entity | undefined): number;
    /** Among equally likely things that have the same words, the greatest is meant. */
    preference(verb: string, actor: Entity, thing: Entity, position: number): number;
    /** What a player can see to set a thing apart from others that have its words, beside its `notes`. */
    particulars(thing: Entity, speaker: Entity): Speech;
    /** Whether ALL includes a thing. `source` is what it is being taken from, if the player said. */
    inAll(verb: string, actor: Entity, thing: Entity, source: Entity | undefined): boolean;
    /** What a thing is directly in or on, for "from". */
    holder(thing: Entity): Entity | undefined;
    /** Whose a thing is, for "my" and "Bob's". */
    owner(thing: Entity): Entity | undefined;
    /** The line to parse in place of the one typed. */
    rewrite(actor: Entity, line: string): string;
    /** How "which do you mean" should offer a thing. Its words are understood as an answer. */
    optionName(thing: Entity, options: readonly Entity[]): Speech;
    /** The id that a parser error should count as. Another of the parser's own brings its wording with it. */
    errorKind(id: string, line: string, speaker: Entity): string;
    /** Sees every parser error. What it gives is said in place of `message`. */
    parserError(id: string, line: string, speaker: Entity, message: Message): Speech;
  }
}
