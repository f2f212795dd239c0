import { call, delegate } from "../rules/ambient.ts";
import type { Message } from "../rules/speech.ts";
import { pass, Verdict } from "../rules/verdict.ts";
import { language } from "../text/current-language.ts";
import { asPlainText } from "../text/marks.ts";
import { responseIn } from "../text/prose.ts";
import type { Entity } from "../world/entity.ts";
import { sameValue } from "../world/json.ts";
import { isCancellation, isClearlyCommand, isNewCommand, prepositionsOf } from "./answer-or-command.ts";
import { answerWhich } from "./answers.ts";
import { asQuestion, readCasually } from "./casual-lines.ts";
import { Ambiguity, type Answers } from "./choose-things.ts";
import { isClicking } from "./clicks.ts";
import { type Command, MissingNoun, MistakeReply, type ParseResult, readCommand, readLastResort } from "./command.ts";
import { retries, type SplitLine, tidied } from "./fallback-readings.ts";
import { firstCommand } from "./first-command.ts";
import { beginsCommand, grammar, isLoneSpare, isVerb } from "./grammar.ts";
import { Lexicon } from "./lexicon.ts";
import { errorMessage, Problem, parserSays } from "./problems.ts";
import { plainToken, type Token, tokenize, typedText, wordsOf } from "./words.ts";

export const MAX_LINE = 1000;

/** A command as typed, with the answers given about it. */
interface TypedCommand extends SplitLine {
  readonly answers: Answers;
}

interface OpenQuestion {
  readonly command: TypedCommand;
  readonly question: Ambiguity | MissingNoun;
  readonly message: Message;
}

/** A command to carry out, or something to say instead, which ends the line. */
export type Step =
  | Command
  | {
      readonly message: Message;
      readonly isQuestion: boolean;
      /** Of a line that was not understood: the error's id and then, if there is one, the word at fault. */
      readonly problem?: string | undefined;
    };

/** Most tokens are plain, and are stored as their word. */
type SavedTokens = readonly (Token | string)[];

interface SavedCommand {
  readonly tokens: SavedTokens;
  readonly rest: SavedTokens;
  readonly answers: readonly (readonly [number, readonly string[]])[];
}

/** An interpreter with no question open, as plain JSON. */
export interface SavedInterpreter {
  readonly rest: SavedTokens;
  readonly address: SavedTokens;
  readonly last?: SavedCommand | undefined;
  readonly misread?: (SavedCommand & { readonly at: number }) | undefined;
}

const NO_ANSWERS: Answers = new Map();
const SILENCE: Message = () => undefined;
const dropped = (): Step => ({ message: parserSays.dropped(), isQuestion: false });

/** Reads one player's lines: chained commands, open questions, AGAIN and OOPS. It runs inside a transaction. */
export class Interpreter {
  private line = "";
  private rest: readonly Token[] = [];
  /** The "Bob," of the command that has just run, which also holds for the rest of its line. */
  private address: readonly Token[] = [];
  private last: TypedCommand | undefined = undefined;
  private misread: (TypedCommand & { readonly at: number }) | undefined = undefined;
  private open: OpenQuestion | undefined = undefined;

  /** Whether the line has more commands. Each is read only once the one before has run. */
  get hasMore(): boolean {
    return this.rest.length > 0;
  }

  get hasQuestion(): boolean {
    return this.open !== undefined;
  }

  get question(): Message | undefined {
    return this.open?.message;
  }

  dropRest(): void {
    this.rest = [];
  }

  /** Also drops the commands that an answer or OOPS would go on to. */
  dropAllRest(): void {
    this.rest = [];
    this.misread &&= { ...this.misread, rest: [] };
    this.open &&= { ...this.open, command: { ...this.open.command, rest: [] } };
  }

  dropQuestion(): void {
    this.open = undefined;
  }

  /** Its fields are never changed in place, so they can be shared. */
  copy(): Interpreter {
    const copy = new Interpreter();
    copy.line = this.line;
    copy.rest = this.rest;
    copy.address = this.address;
    copy.last = this.last;
    copy.misread = this.misread;
    copy.open = this.open;
    return copy;
  }

  save(): SavedInterpreter {
    const { rest, address, last, misread } = this;
    const saved = ({ tokens, rest, answers }: TypedCommand): SavedCommand => ({
      tokens: saveTokens(tokens),
      rest: saveTokens(rest),
      answers: Array.from(answers, ([at, things]) => [at, things.map(({ id }) => id)]),
    });
    return {
      rest: saveTokens(rest),
      address: saveTokens(address),
      last: last && saved(last),
      misread: misread && { ...saved(misread), at: misread.at },
    };
  }

  restore({ rest, address, last, misread }: SavedInterpreter, entityFor: (id: string) => Entity): void {
    const restored = ({ tokens, rest, answers }: SavedCommand): TypedCommand => ({
      tokens: restoreTokens(tokens),
      rest: restoreTokens(rest),
      answers: new Map(answers.map(([at, ids]) => [at, ids.map(entityFor)])),
    });
    this.rest = restoreTokens(rest);
    this.address = restoreTokens(address);
    this.last = last && restored(last);
    this.misread = misread && { ...restored(misread), at: misread.at };
  }

  first(typed: string, speaker: Entity): Step {
    const { open } = this;
    const lexicon = this.lexiconFor(speaker);
    this.open = undefined;
    this.rest = [];
    this.line = typed.length > MAX_LINE ? asPlainText(typed.slice(0, MAX_LINE + 1)) : typed;
    if (typed.length > MAX_LINE) return this.fail(parserSays.tooLong({ limit: MAX_LINE }), lexicon);
    const whole = open && wholeLineWith(open, typed, speaker);
    if (whole) return this.first(whole, speaker);
    const line = delegate("rewrite", speaker, typed);
    if (line instanceof Verdict && line !== pass) {
      // The rule has said why. A question that was open still is.
      this.open = open;
      return { message: open?.message ?? SILENCE, isQuestion: open !== undefined };
    }
    const [tokens, rest] = firstCommand(tokenize(typeof line === "string" ? line : typed), lexicon);
    return (
      (open && this.answer(open.command, open.question, { tokens, rest }, lexicon)) ??
      this.readNew(tokens, rest, lexicon)
    );
  }

  next(speaker: Entity): Step {
    const lexicon = this.lexiconFor(speaker);
    const [tokens, rest] = firstCommand(this.rest, lexicon);
    const isOrder = this.address.length > 0 && canBeOrdered(tokens[0]?.word ?? "", speaker);
    return this.readNew(isOrder ? [...this.address, ...tokens] : tokens, rest, lexicon);
  }

  protected lexiconFor(speaker: Entity): Lexicon {
    return new Lexicon(speaker);
  }

  private readNew(tokens: readonly Token[], rest: readonly Token[], lexicon: Lexicon): Step {
    const { again, oops } = language().keywords;
    const { misread } = this;
    const word = tokens[0]?.word;
    this.rest = [];
    if (word === undefined) return this.fail(parserSays.empty(), lexicon);
    if (again.has(word) && tokens.length === 1) return this.repeat(rest, lexicon);
    if (!oops.has(word) || isVerb(word)) return this.read({ tokens, answers: NO_ANSWERS, rest }, lexicon);
    if (misread === undefined) return this.fail(parserSays.nothingToCorrect(), lexicon);
    if (tokens.length === 1) return this.fail(parserSays.noCorrection(), lexicon);
    const mended = misread.tokens.toSpliced(misread.at, 1, ...spaced(tokens.slice(1)));
    // Corrections could otherwise grow a command without end.
    if (mended.length > MAX_LINE / 2) return this.fail(parserSays.tooLong({ limit: MAX_LINE }), lexicon);
    return this.read({ tokens: mended, answers: NO_ANSWERS, rest: [...misread.rest, ...rest] }, lexicon);
  }

  private repeat(rest: readonly Token[], lexicon: Lexicon): Step {
    return this.last ? this.read({ ...this.last, rest }, lexicon) : this.fail(parserSays.nothingToRepeat(), lexicon);
  }

  /** Takes a line as the answer to the open question, unless it is better read as a new command. */
  private answer(
    command: TypedCommand,
    question: Ambiguity | MissingNoun,
    typed: SplitLine,
    lexicon: Lexicon,
  ): Step | undefined {
    if (typed.tokens.length === 0) return this.ask(command, question, lexicon);
    const step =
      question instanceof Ambiguity
        ? this.choose(command, question, typed, lexicon)
        : this.supplyNoun(command, question, typed, lexicon);
    if (step !== undefined) return step;
    if (isCancellation(typed.tokens)) return dropped();
    if (question instanceof MissingNoun || isNewCommand(typed.tokens, lexicon)) return undefined;
    return this.ask(command, question, lexicon, true);
  }

  private choose(command: TypedCommand, question: Ambiguity, typed: SplitLine, lexicon: Lexicon): Step | undefined {
    const { oops } = language().keywords;
    const tidy = tidied(typed.tokens) ?? typed.tokens;
    const plain = { ...typed, tokens: tidy.length > 1 && oops.has(tidy[0]?.word ?? "") ? tidy.slice(1) : tidy };
    for (const { tokens, rest: more } of [typed, plain, ...retries(plain, 0, lexicon)]) {
      const answer = answerWhich(question, tokens, lexicon);
      if (answer === undefined) continue;
      const rest = [...more, ...command.rest];
      if (answer instanceof Ambiguity) return this.ask({ ...command, rest }, answer, lexicon, true);
      return this.read(
        { tokens: command.tokens, answers: new Map(command.answers).set(question.at, answer), rest },
        lexicon,
      );
    }
    return undefined;
  }

  private supplyNoun(
    command: TypedCommand,
    question: MissingNoun,
    typed: SplitLine,
    lexicon: Lexicon,
  ): Step | undefined {
    const { lead, following, isFreeText } = question;
    const { tokens } = typed;
    if (isCancellation(tokens) || isClearlyCommand(tokens, isFreeText, lexicon)) return undefined;
    const joinedBy = (between: readonly Token[]): TypedCommand => ({
      tokens: command.tokens.toSpliced(command.tokens.length - following, 0, ...between, ...spaced(tokens)),
      answers: command.answers,
      rest: [...typed.rest, ...command.rest],
    });
    // An answer may bring its own preposition: "on the bench", when asked what to put something in.
    const hasOwnLead = lead.length > 0 && prepositionsOf(command.tokens).has(tokens[0]?.word ?? "");
    for (const joined of hasOwnLead ? [joinedBy([]), joinedBy(lead)] : [joinedBy(lead)]) {
      const reading = readCommand(joined.tokens, lexicon, joined.answers);
      if (!(reading instanceof Problem)) return this.settle(joined, reading, lexicon);
    }
    return isNewCommand(tokens, lexicon) ? undefined : this.read(joinedBy(lead), lexicon);
  }

  private read(command: TypedCommand, lexicon: Lexicon): Step {
    const reading = readCommand(command.tokens, lexicon, command.answers);
    if (!(reading instanceof Problem)) return this.settle(command, reading, lexicon);
    // "Try again" is looked for only now, so that a game can have it as a command.
    if (language().keywords.again.has(wordsOf(command.tokens).join(" ")) && this.last?.tokens !== command.tokens)
      return this.repeat(command.rest, lexicon);
    const tokens = tidied(command.tokens) ?? this.repeatedOrder(command.tokens, lexicon);
    if (tokens) return this.read({ ...command, tokens }, lexicon);
    for (const other of retries(command, reading.at, lexicon)) {
      const second = readCommand(other.tokens, lexicon, command.answers);
      if (!(second instanceof Problem)) return this.settle({ ...command, ...other }, second, lexicon);
    }
    const caught = reading.at === 0 && reading.isMisread ? readLastResort(command.tokens, lexicon) : reading;
    if (!(caught instanceof Problem)) return this.settle(command, caught, lexicon);
    const casual = readCasually(command.tokens, lexicon);
    const meant = reading.isMisread && call("reread", lexicon.speaker, typedText(command.tokens));
    if (meant && (casual === undefined || readCommand(casual, lexicon, command.answers) instanceof Problem)) {
      const other = { ...command, tokens: tokenize(meant) };
      return this.settle(other, readCommand(other.tokens, lexicon, command.answers), lexicon);
    }
    if (isCancellation(command.tokens)) return dropped();
    if (casual === undefined) return this.settle(command, asQuestion(command.tokens, reading), lexicon);
    const step = this.read({ ...command, tokens: casual }, lexicon);
    // Those words would not have done either, if they had to be reread or only got a spare verb's answer.
    if (!("actions" in step) || isLoneSpare(casual) || this.last?.tokens[0]?.word !== casual[0]?.word) return step;
    const enough = parserSays.enough({ command: typedText(this.last?.tokens ?? casual) });
    return { ...step, notes: [enough, ...step.notes] };
  }

  /** "Bob, again" gives him the last command, whoever it was for. */
  private repeatedOrder(tokens: readonly Token[], { actor }: Lexicon): readonly Token[] | undefined {
    const { again, and } = language().keywords;
    const [comma, word] = wordsOf(tokens.slice(-2));
    const isOrder = (typed: readonly Token[]): boolean => !beginsCommand(typed[0]?.word ?? "", actor);
    const last = this.last?.tokens ?? [];
    const command = isOrder(last) ? last.slice(last.findIndex((token) => and.has(token.word)) + 1) : last;
    const isRepeat = isOrder(tokens) && and.has(comma ?? "") && again.has(word ?? "");
    if (!isRepeat || command.length === 0 || again.has(command.at(-1)?.word ?? "")) return undefined;
    return [...tokens.slice(0, -1), ...command];
  }

  private settle(command: TypedCommand, reading: ParseResult, lexicon: Lexicon): Step {
    this.misread = undefined;
    if (reading instanceof Ambiguity || reading instanceof MissingNoun) return this.ask(command, reading, lexicon);
    this.last = command;
    if (reading instanceof MistakeReply) return { ...this.fail(reading.message, lexicon), problem: undefined };
    if (reading instanceof Problem) {
      if (reading.isMisread) this.misread = { ...command, at: reading.at };
      return this.fail(reading.explain(), lexicon, this.misread?.tokens[reading.at]?.word);
    }
    this.rest = command.rest;
    this.address = reading.address;
    return reading;
  }

  private fail(message: Message, { speaker }: Lexicon, word = ""): Step {
    const problem = `${responseIn(message)?.id} ${word}`.trim();
    return { message: errorMessage(message, this.line, speaker), isQuestion: false, problem };
  }

  private ask(command: TypedCommand, question: Ambiguity | MissingNoun, { speaker }: Lexicon, isAgain = false): Step {
    const message =
      question instanceof MissingNoun
        ? question.prompt
        : parserSays[isAgain ? "whichAgain" : "which"]({ options: question.describe(speaker) });
    this.open = { command, question, message };
    return { message, isQuestion: true };
  }
}

/** After a bare SAY, the next line is all speech, as if it had followed the verb. */
function wholeLineWith({ command, question }: OpenQuestion, answer: string, speaker: Entity): string | undefined {
  if (!(question instanceof MissingNoun && question.takesWholeLine) || isClicking(speaker)) return undefined;
  return answer === "" || isCancellation(tokenize(answer)) ? undefined : `${typedText(command.tokens)} ${answer}`;
}

const saveTokens = (tokens: readonly Token[]): SavedTokens =>
  tokens.map((token) => (sameValue(token, plainToken(token.word)) ? token.word : token));

const restoreTokens = (tokens: SavedTokens): Token[] =>
  tokens.map((token) => (typeof token === "string" ? plainToken(token) : token));

/** Tokens that began a line, made fit to follow others. */
const spaced = (tokens: readonly Token[]): Token[] =>
  tokens.map((token, at) =>
    at === 0 && !token.before.startsWith(" ") ? { ...token, before: ` ${token.before}` } : token,
  );

/** In "Bob, jump. Undo", the second command is the player's own. */
function canBeOrdered(word: string, speaker: Entity): boolean {
  const { byFirstWord, outOfWorld } = grammar();
  return byFirstWord.get(word)?.some(({ verb }) => !outOfWorld.has(verb)) ?? beginsCommand(word, speaker);
}
