import type { Engine } from "../commands/engine.ts";
import type { JsonAction } from "../commands/json-actions.ts";
import { parseParams, Rejection } from "../commands/params.ts";
import { type Action, readCommand, readLastResort } from "../parser/command.ts";
import { retries, tidied } from "../parser/fallback-readings.ts";
import { firstCommand } from "../parser/first-command.ts";
import { grammar } from "../parser/grammar.ts";
import { entriesFor, Lexicon, nameWordsIn } from "../parser/lexicon.ts";
import { Problem } from "../parser/problems.ts";
import { type Token, tokenize } from "../parser/words.ts";
import { call } from "../rules/ambient.ts";
import { EngineError } from "../rules/errors.ts";
import { stillWorking } from "../rules/stopping.ts";
import type { ActionRecord } from "../session/reply.ts";
import { recordOf } from "../session/turn.ts";
import { asCommand, commands, typings } from "../story/command-grammar.ts";
import { queryAsPlayer } from "../story/query-as-player.ts";
import { hasEnded } from "../story/score.ts";
import { thePlayer } from "../story/story-info.ts";
import { type Entity, isEntity } from "../world/entity.ts";
import { sameValue } from "../world/json.ts";
import { isWorthTrying, succeeds } from "./action-checks.ts";
import { type Form, lineFor } from "./action-forms.ts";
import { type Candidate, candidates } from "./candidates.ts";
import { likeliestFirst, SHORT_LIST } from "./short-list.ts";
import { type Filler, typeOf } from "./slot-fillers.ts";

export interface LegalAction extends Omit<ActionRecord, "ok"> {
  /** A line that the session accepts for it, with no question asked. */
  readonly line: string;
  readonly action: JsonAction;
}

export interface LegalOptions {
  /** A player gets what they may try, judged on what they know. An author gets what would succeed. */
  readonly as?: "player" | "author" | undefined;
  /** Only actions of this type. */
  readonly type?: string | undefined;
  /** Only actions on things whose names have these words. */
  readonly about?: string | undefined;
  /** Gives a player's whole list, as `type` and `about` do, in place of the likeliest few. */
  readonly all?: boolean | undefined;
  readonly limit?: number | undefined;
  /** Gives things in `action` by name. An id is the author's own word, and may give the game away. */
  readonly byName?: boolean | undefined;
}

/** An action to be judged, and how to offer it if it passes. */
interface PossibleAction {
  readonly action: Action;
  /** Whether it is a sample of many identical things. If so, only the one that its line resolves to is checked. */
  readonly isSample?: boolean;
  describe(): (LegalAction & { readonly meant: Action }) | undefined;
}

export function legalActions(engine: Engine, options: LegalOptions): LegalAction[] {
  const { as = "player", all, type, about } = options;
  const isShort = as === "player" && !all && type === undefined && about === undefined;
  const { limit = isShort ? SHORT_LIST : Infinity } = options;
  const player = engine.transact(thePlayer);
  const listed = new Map<string, LegalAction>();
  const { journal } = engine.kernel;
  /** The offer that is being judged, for when that ends the transaction. */
  let judged: PossibleAction | undefined;
  const firstToPass = (offers: Iterator<PossibleAction, undefined>): PossibleAction | undefined => {
    for (let offer = offers.next().value; offer; offer = offers.next().value) {
      const savepoint = journal.head;
      stillWorking();
      judged = offer;
      const passes = offer.isSample || (as === "author" ? succeeds : isWorthTrying)(offer.action, player);
      if (journal.fatalError) throw journal.fatalError;
      judged = undefined;
      journal.rollBack(savepoint);
      if (passes) return offer;
    }
    return undefined;
  };
  /** Most offers fail, so a run of them shares a transaction. */
  const nextLegal = (offers: Iterator<PossibleAction, undefined>): PossibleAction | undefined => {
    for (;;) {
      judged = undefined;
      try {
        // One that stops to ask a question has not been refused.
        return queryAsPlayer(engine, () => firstToPass(offers)) ?? judged;
      } catch (error) {
        if (!(error instanceof EngineError && as === "author" && judged)) throw error;
      }
    }
  };

  engine.simulate(() => {
    const countListed = (verb: string): number => [...listed.values()].filter(({ name }) => name === verb).length;
    const possible = offersFor(player, options, isShort);
    const offers = isShort ? likeliestFirst(possible, countListed) : possible;
    while (listed.size < limit) {
      const offer = nextLegal(offers);
      if (offer === undefined) return;
      const { action, describe, isSample } = offer;
      const { meant, ...legal } = queryAsPlayer(engine, describe) ?? {};
      if (meant === undefined || listed.has((legal as LegalAction).line)) continue;
      // Of things that are alike, the line may mean another than the one that was judged.
      const wasJudged = !isSample && sameValue(meant.nouns, action.nouns);
      if (wasJudged || nextLegal([{ action: meant, describe }].values()))
        listed.set((legal as LegalAction).line, legal as LegalAction);
    }
  });
  return [...listed.values()];
}

function* offersFor(
  player: Entity,
  { as, type, about, byName = false }: LegalOptions,
  isShort: boolean,
): Generator<PossibleAction, undefined> {
  if (hasEnded()) return;
  const words = about === undefined ? undefined : nameWordsIn(about);
  const isAbout = (filler: Filler | undefined): boolean =>
    words?.every((word) => filler?.entry?.vocabulary.words.has(word)) ?? true;
  if (words === undefined) yield* bareCommands(player, type);
  const lexicon = new Lexicon(player);
  const includes = ({ verb }: Form, isOrder: boolean): boolean =>
    isShort ? !isOrder : type === undefined || typeOf(verb) === type;
  for (const candidate of candidates(lexicon, { isForAuthor: as === "author", includes })) {
    if (words && !isAbout(candidate.listener) && !candidate.fillers.some(isAbout)) continue;
    const action = asCommand(candidate);
    const isSample = candidate.fillers.some((filler) => filler.isSample);
    if (!(action instanceof Rejection))
      yield { action, isSample, describe: () => describe(candidate, lexicon, byName) };
  }
}

/** Commands that cannot be typed and need no params. Their line is their JSON. */
export function* bareCommands(actor: Entity, type: string | undefined): Generator<PossibleAction> {
  for (const { key, schema, typings } of commands().values()) {
    const params = typings.length === 0 && (type ?? key) === key && parseParams(schema, {}, key, "payload");
    if (!params || params instanceof Rejection) continue;
    const meant = { actor, verb: key, nouns: [params.data] };
    const action = { type: key, payload: {} };
    yield { action: meant, describe: () => ({ line: JSON.stringify(action), action, meant, ...recordOf(meant) }) };
  }
}

/** Finds a line for a candidate by trying each on the real parser, so that another line cannot have taken its place. */
export function describe(
  candidate: Candidate,
  lexicon: Lexicon,
  byName: boolean,
): ReturnType<PossibleAction["describe"]> {
  const { form, fillers, wordings, listener } = candidate;
  for (const wording of wordings) {
    const own = lineFor(
      wording,
      fillers.map(({ phrase }) => phrase),
    );
    const line = listener ? lineFor(listener.wording, [listener.phrase, own]) : own;
    const [read, second] = readLine(line, lexicon);
    if (read === undefined || second !== undefined || !isAlike(read, candidate)) continue;
    const meant = asCommand(read) as Action;
    const say = (noun: unknown, phrase: string): unknown => (isEntity(noun) && !byName ? noun.id : phrase);
    const payload = typings()
      .get(form.verb)
      ?.toParams(read.actor, ...(read.nouns as never[])) ?? {
      ...Object.fromEntries(
        form.fields.map((field, at) => [field, say(read.nouns[at], fillers[at]?.phrase as string)]),
      ),
      ...(listener && { listener: say(read.actor, listener.phrase) }),
    };
    return { line, action: { type: meant.verb, payload }, meant, ...recordOf(meant) };
  }
  return undefined;
}

/** The actions of a line that is one whole command. */
export function readLine(line: string, lexicon: Lexicon): readonly Action[] {
  const [tokens, rest] = firstCommand(tokenize(call("rewrite", lexicon.actor, line) ?? line), lexicon);
  if (rest.length > 0) return [];
  const first = readCommand(tokens, lexicon);
  const reading =
    first instanceof Problem && isLeftToLastResort(tokens, first, lexicon) ? readLastResort(tokens, lexicon) : first;
  return "actions" in reading ? reading.actions : [];
}

/** A line that is all `[text]` gets only what the interpreter can make nothing else of. */
function isLeftToLastResort(tokens: readonly Token[], { at, isMisread }: Problem, lexicon: Lexicon): boolean {
  if (grammar().lastResorts.length === 0 || at > 0 || !isMisread || tidied(tokens)) return false;
  const others = [...retries({ tokens, rest: [] }, at, lexicon)];
  return others.every((other) => readCommand(other.tokens, lexicon) instanceof Problem);
}

function isAlike(read: Action, wanted: Action): boolean {
  const isSame = (one: unknown, other: unknown): boolean => {
    if (sameValue(one, other) || !isEntity(one) || !isEntity(other)) return sameValue(one, other);
    const [first, second] = entriesFor([one, other]);
    return first?.vocabulary.key === second?.vocabulary.key;
  };
  return (
    read.verb === wanted.verb &&
    read.nouns.length === wanted.nouns.length &&
    isSame(read.actor, wanted.actor) &&
    read.nouns.every((noun, at) => isSame(noun, wanted.nouns[at]))
  );
}
