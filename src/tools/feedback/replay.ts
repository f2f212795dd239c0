// Plays a tester's commands in the current game. The transcript's notes say what the tester met, and the replay's say
// what they would meet now. A transcript with no notes borrows the replay's, wherever the two replies are the same.
import type { Module } from "../../rules/module.ts";
import { SaveError } from "../../saves/read-save.ts";
import type { Reply } from "../../session/reply.ts";
import { isComment } from "../../session/transcript-format.ts";
import { DEFAULT_SEED } from "../common/seed.ts";
import { type Exchange, notesOf, saveAfter, seedInBanner, tidied } from "../transcripts/format.ts";
import { type Match, problemsIn, verdictOn } from "./problems.ts";
import { comparable, firstParagraph } from "./read.ts";
import { ReplayedGame } from "./replayed-game.ts";
import type { Problem, TesterTranscript, TesterTurn } from "./types.ts";

export interface CurrentGame {
  readonly modules: readonly Module[];
  /** Whether a response is one that the game's author wrote. */
  readonly isOwn: (id: string) => boolean;
  /** By its text, the id of each error of the parser's, as it reads with nothing filled in. */
  readonly errors: ReadonlyMap<string, string>;
  /** The names of all its places and things, each made `comparable`. */
  readonly names: ReadonlySet<string>;
}

type Standing = Pick<TesterTurn, "place" | "score" | "ending">;

type Played = Pick<TesterTurn, "now" | "comments" | "problems" | "isFreshStart">;

const OPENING: Played = { now: undefined, comments: [], problems: [], isFreshStart: false };
const NOWHERE: Standing = { place: undefined, score: undefined, ending: undefined };

function standingAfter(before: Standing, notes: readonly string[]): Standing {
  const [place = before.place, score, won, ended = won] = ["place", "score", "won", "ended"].map((kind) =>
    notesOf(notes, kind).at(-1),
  );
  const hasGoneBack = notesOf(notes, "did").some((request) => ["undo", "restore", "restart"].includes(request));
  const ending = ended === undefined ? undefined : { text: ended, won: won !== undefined };
  return {
    place,
    score: score === undefined ? before.score : Number(score),
    ending: ending ?? (hasGoneBack ? undefined : before.ending),
  };
}

export function replay(
  game: CurrentGame,
  exchanges: readonly Exchange[],
): Pick<TesterTranscript, "turns" | "warnings"> {
  const played = new Replay(game, exchanges[0] as Exchange);
  const turns = exchanges.map((exchange) => played.follow(exchange));
  const last = turns.at(-1) as TesterTurn;
  // A file may be signed after its last reply, or be cut short in it.
  const [text, now] = [comparable(last.text), comparable(last.now ?? "")];
  const isSame = text.startsWith(now) || now.startsWith(text);
  return { turns: isSame ? turns.with(-1, { ...last, now: undefined }) : turns, warnings: [...played.warnings] };
}

class Replay {
  readonly warnings = new Set<string>();
  private readonly game: ReplayedGame;
  /** The tester's. */
  private standing = NOWHERE;
  /** Whether a save has put the tester somewhere else since their last command. */
  private wasReplaced = false;
  private hasNotes = false;
  /** By the name that the tester read, the name that a place has now. */
  private readonly renamed = new Map<string, string>();

  constructor(
    private readonly current: CurrentGame,
    { notes, text }: Exchange,
  ) {
    const seed = Number(notesOf(notes, "seed")[0] ?? seedInBanner(text));
    const [seat] = notesOf(notes, "seat");
    this.game = new ReplayedGame(current.modules, Number.isSafeInteger(seed) ? seed : DEFAULT_SEED, seat);
  }

  follow(exchange: Exchange): TesterTurn {
    const { line, command, text, later } = exchange;
    const played = command === null ? OPENING : this.play(command, exchange);
    const { standing } = this;
    const isResumed = this.resume(exchange);
    const { hasDrifted } = this.game;
    // A save may be from elsewhere, and a page notes only how things change from there.
    if (isResumed || command === null) this.standing = this.standingNow;
    const shown = command === null || !this.hasNotes ? this.standing : standing;
    const isFreshStart = played.isFreshStart || this.wasReplaced;
    this.wasReplaced = this.standing.place !== shown.place || this.standing.score !== shown.score;
    return { line, command, text, later, ...played, ...shown, isFreshStart, hasDrifted };
  }

  private get standingNow(): Standing {
    return standingAfter(NOWHERE, this.game.standing);
  }

  private get match(): Match {
    const { place = "", ending } = this.standingNow;
    const then = comparable(this.standing.place ?? "");
    if (ending && !this.standing.ending) return "ended";
    if (comparable(place) !== (this.renamed.get(then) ?? then)) return "elsewhere";
    return this.game.hasDrifted ? "samePlace" : "exact";
  }

  private play(command: string, { text, notes }: Exchange): Played {
    const isFirst = !this.hasNotes && notesOf(notes, "place").length > 0;
    this.hasNotes ||= isFirst;
    const before = { match: this.match, place: isFirst ? undefined : this.standingNow.place };
    const error = this.current.errors.get(comparable(text));
    const noted = this.hasNotes ? notes : error ? [`unread ${error}`] : [];
    if (notes.includes("did undo")) this.game.prepareToUndo();
    const reply = this.replyTo(command, text, noted);
    const now = tidied(reply.text);
    const added = addedComments(text, now);
    const isSame =
      comparable(
        text
          .split("\n")
          .filter((line) => !added.has(line))
          .join(" "),
      ) === comparable(now);
    const isAlike = isSame || comparable(firstParagraph(text)) === comparable(firstParagraph(now));
    const met = problemsIn(!this.hasNotes && isAlike ? reply.notes : noted, this.current.isOwn);
    const meets = problemsIn(reply.notes, this.current.isOwn);
    const requests = notesOf(this.hasNotes ? notes : reply.notes, "did");
    if (requests.includes("restart") && reply.notes.includes("did restart")) this.game.hasDrifted = false;
    if (this.standingNow.place !== before.place) this.noteRenaming(notes);
    this.compare(notes, met, meets, isAlike);
    // A line of several commands may go astray before it comes to its problem.
    const match = this.hasNotes && this.match === "elsewhere" ? "elsewhere" : before.match;
    // The replies to requests tell of files, seeds and saves, which the replay does not share.
    const isOfSession = isComment(command) || reply.notes.some((note) => /^did (?!undo)/.test(note));
    return {
      now: isSame || isOfSession || requests.includes("restore") ? undefined : now,
      comments: [...(isComment(command) ? [wrappedComment(command, text, now)] : []), ...added].map(withoutStar),
      problems: met.map((one) => ({ ...one, verdict: verdictOn(one, meets, match) })),
      isFreshStart: requests.includes("restore") || requests.includes("restart"),
    };
  }

  /** A line that did nothing for the tester must do nothing here, or each thing that is mended would upset the rest. */
  private replyTo(command: string, text: string, notes: readonly string[]): Reply {
    const count = (some: readonly string[], kind: string): number => notesOf(some, kind).length;
    const stock = count(notes, "stock");
    // An error is in the first command of a line if nothing else was said.
    if (stock === 0 && count(notes, "unread") > 0 && !text.includes("\n\n"))
      return this.game.attemptError(command, (reply) => reply.actions.length === 0 && count(reply.notes, "unread") > 0);
    if (stock === 0) return this.game.play(command);
    const { reply, isKept } = this.game.attempt(
      command,
      ({ actions, question, notes: now }) =>
        question === null && (actions.length !== stock || count(now, "stock") === stock),
    );
    if (!isKept) this.game.passTurn(reply);
    return reply;
  }

  /** If one line took both games to a new place, and the tester's has a name that is gone, it has been renamed. */
  private noteRenaming(notes: readonly string[]): void {
    const [then] = notesOf(notes, "place").map(comparable);
    if (then === undefined || this.game.hasDrifted || this.current.names.has(then)) return;
    if (!this.renamed.has(then)) this.renamed.set(then, comparable(this.standingNow.place ?? ""));
  }

  /** Moves the tester on, and notices if the replay has not gone with them. */
  private compare(
    notes: readonly string[],
    met: readonly Problem[],
    meets: readonly Problem[],
    isAlike: boolean,
  ): void {
    const isNewlyBlocked = met.length === 0 && meets.length > 0 && !isAlike;
    if (this.hasNotes) this.standing = standingAfter(this.standing, notes);
    else if (isNewlyBlocked || (!isAlike && this.standingNow.ending)) this.standing = NOWHERE;
    // Without notes, the place is known again at the next reply of the game's own that is the same.
    else if (this.standing !== NOWHERE || (isAlike && meets.length === 0)) this.standing = this.standingNow;
    const { match } = this;
    this.game.hasDrifted ||= isNewlyBlocked || match === "elsewhere" || match === "ended";
    if (match === "ended") this.game.undo();
  }

  /** Takes up any new start or save that follows an exchange. Gives whether there was one that would do. */
  private resume(exchange: Exchange): boolean {
    const seed = Number(notesOf(exchange.notes, "seed")[0]);
    const isNew = exchange.command !== null && Number.isSafeInteger(seed);
    if (isNew) this.game.begin(seed);
    const save = saveAfter(exchange);
    try {
      if (save !== undefined) this.game.resume(save);
    } catch (error) {
      if (!(error instanceof SaveError)) throw error;
      this.warnings.add(`A save in it could not be restored, so the replay went on without. ${error.message}`);
      return false;
    }
    return isNew || save !== undefined;
  }
}

const withoutStar = (comment: string): string => comment.replace(/^\s*\*\s*/, "");

/** Comments that the tester wrote into the file afterwards: lines with one "*" that the game does not say. */
const addedComments = (text: string, now: string): Set<string> =>
  new Set(text.match(/^\*[^*\n]+$/gm)?.filter((line) => !comparable(now).includes(comparable(line))));

/** Mail wraps a long comment, and leaves the rest of it at the head of the reply. */
function wrappedComment(command: string, text: string, now: string): string {
  const at = comparable(text).indexOf(comparable(firstParagraph(now)));
  return at > 0 ? `${command} ${comparable(text).slice(0, at).trim()}` : command;
}
