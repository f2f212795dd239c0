export type Tense = "present" | "past" | "perfect" | "past perfect" | "future";
type Gender = "male" | "female" | "nonbinary" | "neuter";
export type PronounForm = "they" | "them" | "their" | "theirs" | "themselves" | "that";

/** What a verb or pronoun must agree with. */
export interface Agreement {
  readonly person: 1 | 2 | 3;
  readonly plural: boolean;
  readonly gender: Gender;
}

export interface Noun {
  readonly name: string;
  readonly proper?: boolean | undefined;
  readonly plural?: boolean | undefined;
  /** In place of the usual indefinite article: "some", "your". */
  readonly article?: string | undefined;
  readonly pluralName?: string | undefined;
}

export type Pronoun = "it" | "him" | "her" | "them";

/** The words that the parser knows for itself, in lower case and without accents. */
export type Keywords = Record<
  | "definite"
  | "indefinite"
  /** Words such as "of", which belong to a name only between its other words. */
  | "minor"
  /** Those that say where a thing is: "the key on the bench". The first should suit any holder. */
  | "place"
  | "all"
  /** Those of "all" that, by themselves, mean "them". */
  | "both"
  | "of"
  | "except"
  | "and"
  /** What ends a command. */
  | "stops"
  | "other"
  /** As in "the red one". */
  | "one"
  | "ones"
  /** As in "two more coins" and "everything else". */
  | "more"
  /** As in "number two". */
  | "number"
  | "polite"
  /** Phrases of up to four words that may stand before a command, or after it, and add nothing: "I want to". */
  | "openers"
  | "closers"
  /** Those that begin a question. */
  | "questions"
  | "me"
  | "you"
  | "my"
  | "your"
  | "again"
  | "oops"
  | "yes"
  | "no"
  /** Whole answers that drop a question. */
  | "none"
  | "last"
  /** Those whose full stop does not end a command. */
  | "abbreviations",
  ReadonlySet<string>
>;

/** All that the runtime knows of a human language. The wording of responses is replaced with `reword`. */
export interface Language {
  readonly keywords: Keywords;
  readonly pronouns: ReadonlyMap<string, Pronoun>;
  readonly possessives: ReadonlyMap<string, readonly Pronoun[]>;
  withArticle(noun: Noun, form: "the" | "a"): string;
  counted(noun: Noun, count: number, form: "the" | "a"): string;
  possessive(phrase: string, plural: boolean): string;
  /** Whose a typed word, which has lost its apostrophes, could say a thing is: "bob" for "bobs". */
  ownersIn(word: string): readonly string[];
  pronoun(form: PronounForm, agreement: Agreement): string;
  /** `verb` is as written in a template: "open", "are", "can't", "don't fit". */
  conjugate(verb: string, agreement: Agreement, tense: Tense): string;
  gerund(verb: string): string;
  plural(name: string): string;
  /** The word of a name that says what it is: "can" in "can of worms". */
  head(words: readonly string[]): string | undefined;
  /** Whether a word between a name and a verb shows that the name is not its subject: "and", "then". */
  startsClause(word: string): boolean;
  /** Whether a word only says how a thing is done: "quickly". */
  isAdverb(word: string): boolean;
  join(items: readonly string[], conjunction: "and" | "or", serialComma: boolean): string;
  numberInWords(number: number): string;
  /** Times are minutes after midnight. */
  time(minutes: number): string;
  timeInWords(minutes: number): string;
  readNumber(words: readonly string[]): number | undefined;
  readOrdinal(word: string): number | undefined;
  readTime(words: readonly string[]): number | undefined;
  /** In minutes. */
  readDuration(words: readonly string[]): number | undefined;
}
