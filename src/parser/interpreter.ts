import { call } from "../rules/ambient.ts";
import type { Message } from "../rules/speech.ts";
import { language } from "../text/language.ts";
import type { Entity } from "../world/entity.ts";
import { answerWhich } from "./answers.ts";
import { exceptionMovedUp, firstCommand } from "./chains.ts";
import { Ambiguity, type Answers } from "./choose.ts";
import { type Command, Omission, type Reading, readCommand } from "./command.ts";
import { Lexicon } from "./lexicon.ts";
import { beginsCommand, isVerb } from "./match.ts";
import { Problem, parserSays } from "./problems.ts";
import { plainToken, type Token, tokenize } from "./words.ts";

export const MAX_LINE = 1000;
/** How many "and"s and commas are tried as the end of a command, when the whole makes no sense. */
const MAX_CUTS = 8;

/** A command as typed, the answers given about it, and the commands that follow it on its line. */
interface Draft {
  readonly tokens: readonly Token[];
  readonly answers: Answers;
  readonly rest: readonly Token[];
}

/** A command to carry out, or something to say instead, which ends the line. */
export type Step = Command | { readonly message: Message; readonly isQuestion: boolean };

const NO_ANSWERS: Answers = new Map();
const saying = (message: Message): Step => ({ message, isQuestion: false });
const isCommand = (reading: Reading): reading is Command => "actions" in reading;

/** One player's side of the conversation: chains, open questions, AGAIN and OOPS. It runs inside a transaction. */
export class Interpreter {
  private rest: readonly Token[] = [];
  private last: Draft | undefined = undefined;
  private misread: (Draft & { readonly at: number }) | undefined = undefined;
  private open: (Draft & { readonly question: Ambiguity | Omission }) | undefined = undefined;

  /** Whether the line has more commands. Each is read only once the one before has run. */
  get hasMore(): boolean {
    return this.rest.length > 0;
  }

  dropRest(): void {
    this.rest = [];
  }

  first(typed: string, speaker: Entity): Step {
    const { open } = this;
    this.open = undefined;
    this.rest = [];
    if (typed.length > MAX_LINE) return saying(parserSays.tooLong({ limit: MAX_LINE }));
    const lexicon = new Lexicon(speaker);
    const [tokens, rest] = firstCommand(tokenize(call("rewrite", speaker, typed) ?? typed), lexicon);
    return (open && this.answer(open, tokens, rest, lexicon)) ?? this.fresh(tokens, rest, lexicon);
  }

  next(speaker: Entity): Step {
    const lexicon = new Lexicon(speaker);
    return this.fresh(...firstCommand(this.rest, lexicon), lexicon);
  }

  private fresh(tokens: readonly Token[], rest: readonly Token[], lexicon: Lexicon): Step {
    const { again, oops } = language().keywords;
    const { last, misread } = this;
    const word = tokens[0]?.word;
    this.rest = [];
    if (word === undefined) return saying(parserSays.empty());
    if (again.has(word) && tokens.length === 1) {
      return last ? this.take({ ...last, rest }, lexicon) : saying(parserSays.nothingToRepeat());
    }
    if (!oops.has(word) || isVerb(word)) return this.take({ tokens, answers: NO_ANSWERS, rest }, lexicon);
    if (misread === undefined) return saying(parserSays.nothingToCorrect());
    if (tokens.length === 1) return saying(parserSays.noCorrection());
    const mended = misread.tokens.toSpliced(misread.at, 1, ...tokens.slice(1));
    return this.take({ tokens: mended, answers: NO_ANSWERS, rest: [...misread.rest, ...rest] }, lexicon);
  }

  /** Takes a line as the answer to the open question, unless it is better read as a new command. */
  private answer(
    open: NonNullable<Interpreter["open"]>,
    tokens: readonly Token[],
    more: readonly Token[],
    lexicon: Lexicon,
  ): Step | undefined {
    const { keywords } = language();
    const { question } = open;
    const word = tokens[0]?.word;
    const rest = [...more, ...open.rest];
    if (word === undefined) return this.ask(open, question);
    if (question instanceof Ambiguity) {
      const answer = answerWhich(question, tokens);
      if (answer instanceof Ambiguity) return this.ask({ ...open, rest }, answer, true);
      if (answer)
        return this.take(
          { tokens: open.tokens, answers: new Map(open.answers).set(question.at, answer), rest },
          lexicon,
        );
    }
    if (tokens.length === 1 && keywords.none.has(word)) return saying(parserSays.dropped());
    const alone = readCommand(tokens, lexicon, lexicon.actor, NO_ANSWERS);
    if (isCommand(alone) && !(isVerb(word) && question instanceof Omission && alone.notes.length > 0)) {
      // "Bob, go" and then "north" is still an order, though "north" is a command by itself.
      const joined =
        question instanceof Omission &&
        !question.isFreeText &&
        !isVerb(word) &&
        this.complete(open, question, tokens, lexicon);
      return joined && !(joined.reading instanceof Problem)
        ? this.settle({ ...open, tokens: joined.tokens, rest }, joined.reading)
        : undefined;
    }
    const isNewCommand =
      isVerb(word) || keywords.again.has(word) || keywords.oops.has(word) || !(alone instanceof Problem);
    if (question instanceof Ambiguity) return isNewCommand ? undefined : this.ask(open, question, true);
    const { reading, tokens: joined } = this.complete(open, question, tokens, lexicon);
    return reading instanceof Problem && isNewCommand
      ? undefined
      : this.settle({ ...open, tokens: joined, rest }, reading);
  }

  /** An answer may bring its own preposition: "on the bench", when asked what to put something in. */
  private complete(
    open: Draft,
    { lead }: Omission,
    answer: readonly Token[],
    lexicon: Lexicon,
  ): { tokens: Token[]; reading: Reading } {
    const spaced = answer.map((token, at) => (at === 0 ? { ...token, before: ` ${token.before}` } : token));
    const tryWith = (between: readonly Token[]): { tokens: Token[]; reading: Reading } => {
      const tokens = [...open.tokens, ...between, ...spaced];
      return { tokens, reading: readCommand(tokens, lexicon, lexicon.actor, open.answers) };
    };
    const bare = lead.length > 0 && language().keywords.minor.has(answer[0]?.word ?? "") ? tryWith([]) : undefined;
    return bare && !(bare.reading instanceof Problem) ? bare : tryWith(lead);
  }

  private take(draft: Draft, lexicon: Lexicon): Step {
    const read = (tokens: readonly Token[]): Reading => readCommand(tokens, lexicon, lexicon.actor, draft.answers);
    const reading = read(draft.tokens);
    if (!(reading instanceof Problem)) return this.settle(draft, reading);
    for (const other of this.otherReadings(draft, lexicon.actor)) {
      const second = read(other.tokens);
      if (!(second instanceof Problem)) return this.settle(other, second);
    }
    return this.settle(draft, reading);
  }

  /** What else a command that failed might be: one with a late EXCEPT, or two joined by "and". */
  private *otherReadings(draft: Draft, speaker: Entity): Generator<Draft> {
    const { tokens, rest } = draft;
    const moved = exceptionMovedUp(tokens);
    if (moved) yield { ...draft, tokens: moved };
    const { and, stops } = language().keywords;
    const [stop = "."] = stops;
    let cuts = 0;
    for (let at = 1; at < tokens.length - 1 && cuts < MAX_CUTS; at++) {
      const word = tokens[at + 1]?.word as string;
      if (!and.has(tokens[at]?.word as string) || !beginsCommand(word, speaker)) continue;
      cuts++;
      yield { ...draft, tokens: tokens.slice(0, at), rest: [plainToken(stop), ...tokens.slice(at + 1), ...rest] };
    }
  }

  private settle(draft: Draft, reading: Reading): Step {
    this.misread = undefined;
    if (reading instanceof Ambiguity || reading instanceof Omission) return this.ask(draft, reading);
    this.last = draft;
    if (reading instanceof Problem) {
      if (reading.isMisread) this.misread = { ...draft, at: reading.at };
      return saying(reading.explain());
    }
    this.rest =
      draft.rest.length > 0 && reading.address.length > 0
        ? [...reading.address, ...withoutLeadingStops(draft.rest)]
        : draft.rest;
    return reading;
  }

  private ask(draft: Draft, question: Ambiguity | Omission, isAgain = false): Step {
    this.open = { ...draft, question };
    if (question instanceof Omission) return { message: question.prompt, isQuestion: true };
    return {
      message: parserSays[isAgain ? "whichAgain" : "which"]({ options: question.describe() }),
      isQuestion: true,
    };
  }
}

function withoutLeadingStops(tokens: readonly Token[]): readonly Token[] {
  return tokens.slice(tokens.findIndex(({ word }) => !language().keywords.stops.has(word)));
}
