// The one session that the searches share: it goes to any state that it has been in, and plays or tries things there.
import type { Option } from "../../agents/exact/options.ts";
import { isProse } from "../../agents/exact/trials.ts";
import type { Engine } from "../../commands/engine.ts";
import type { Action } from "../../parser/command.ts";
import { actingAs } from "../../rules/ambient.ts";
import { EngineError, Failed, type Failure } from "../../rules/errors.ts";
import type { Kernel } from "../../rules/kernel.ts";
import type { Question } from "../../rules/questions.ts";
import { Observer } from "../../rules/speech.ts";
import { pass } from "../../rules/verdict.ts";
import type { Reply } from "../../session/reply.ts";
import { Turn } from "../../session/turn.ts";
import type { Session } from "../../session.ts";
import { labelsOf } from "../../story/questions.ts";
import { Request } from "../../story/requests.ts";
import { SceneProgress, scenePhase } from "../../story/scenes.ts";
import { Ended } from "../../story/score.ts";
import { STORY_ID, thePlayer } from "../../story/story-info.ts";
import { Timer } from "../../story/timers.ts";
import { withoutMarks } from "../../text/marks.ts";
import { isOnlyText } from "../../text/prose.ts";
import { Changes } from "../../world/changes.ts";
import type { Entity } from "../../world/entity.ts";
import { footprintsOf } from "../../world/footprints.ts";
import { ImmutableState, type WorldState } from "../../world/immutable-state.ts";
import type { Entry } from "../../world/journal.ts";
import { Emitted } from "../../world/journal-entries.ts";
import type { Fields } from "../../world/json.ts";
import { lazy } from "../../world/lazy.ts";
import type { Reads } from "../../world/parts.ts";
import { Drew } from "../../world/random.ts";
import type { Budget } from "./budget.ts";
import { Choices, type Script, TooManyChoices } from "./choices.ts";
import { FreeText } from "./free-text.ts";
import type { GameRules } from "./game-rules.ts";
import { isAtHand, Menu } from "./menu.ts";
import { Relevance } from "./relevance.ts";

/** One turn: a command, on one thing or several, and the answers to what it asks. */
export interface Move {
  readonly options: readonly Option[];
  readonly answers: Script;
}

export interface Outcome {
  readonly text: string;
  readonly won: boolean | undefined;
}

/** What a turn, or a part of one, has come to. */
export interface Result {
  /** False if it failed as a whole, or asked to undo, restore, restart or quit. */
  readonly stands: boolean;
  readonly failures: readonly Failure[];
  readonly ending: Outcome | undefined;
  readonly entries: readonly Entry[];
}

interface Played extends Result {
  readonly isRefused: boolean;
}

const LEAVING = new Set<unknown>(["undo", "restore", "restart", "quit"]);
const isLeaving = (entry: Entry): boolean =>
  entry instanceof Emitted && entry.of === Request && LEAVING.has((entry.event.data as Fields).kind);

export const commandOf = (actions: readonly Action[]) => ({
  actions,
  notes: [],
  referents: [],
  labelled: undefined,
  address: [],
});

export class SearchedGame {
  readonly engine: Engine;
  readonly kernel: Kernel;
  readonly relevance: Relevance;
  readonly choices: Choices;
  readonly freeText: FreeText;
  readonly start: WorldState;
  menu!: Menu;
  /** Whether the menu has the shortcuts that only a rule for every verb might single out. */
  isThorough = false;
  /** Whether rooms are described, and the libraries keep the notes that nothing reads. */
  hasText = false;
  /** Goes up whenever the world is put in a state, or played. */
  visits = 0;
  /** The lines that answered the questions of the last work, and the gaps that they left. */
  labels: string[] = [];
  gaps: string[] = [];
  private readonly mirror: ImmutableState;
  private readonly changes = new Changes();
  private readonly story: Entity;
  private readonly anyAnswers = lazy(() => this.freeText.guessesFor());

  constructor(
    readonly session: Session,
    readonly gameRules: GameRules,
    readonly budget: Budget,
    prunes: boolean,
  ) {
    this.engine = session.engine;
    this.kernel = this.engine.kernel;
    const { state, store } = this.kernel;
    this.relevance = new Relevance(this.kernel, gameRules, prunes);
    this.choices = new Choices(this.kernel);
    this.freeText = new FreeText(this.engine, gameRules);
    this.story = store.handleFor(STORY_ID);
    this.mirror = new ImmutableState(state);
    this.start = this.mirror.current;
    store.changes.push(this.changes);
    this.renewMenu(false);
  }

  get player(): Entity {
    return this.kernel.store.holders(Observer.key).list()[0] as Entity;
  }

  get ending(): Outcome | undefined {
    const ended = footprintsOf(this.kernel.store).track(undefined, () => this.story.maybe(Ended));
    return ended && { text: ended.text, won: ended.won };
  }

  /** Whether waiting on may bring something about, though this turn has changed nothing. */
  isTimeRunning({ entries }: Result): boolean {
    const { relevance, kernel } = this;
    const isAging = (scene: Entity): boolean =>
      relevance.scenes.has(scenePhase(scene.id, scene.get(SceneProgress).isHappening));
    return (
      relevance.readsClock ||
      kernel.store.holders(Timer.key).count > 0 ||
      kernel.store.holders(SceneProgress.key).list().some(isAging) ||
      // Every turn draws once.
      entries.filter((entry) => entry instanceof Drew).length > 1
    );
  }

  renewMenu(isThorough: boolean): void {
    this.goTo(this.start);
    this.isThorough = isThorough;
    // What was written before now is no sign of what play can write.
    footprintsOf(this.kernel.store).settle();
    this.menu = this.engine.transact(() => new Menu(this.engine, this.gameRules, this.freeText, isThorough));
    this.relevance.keptNotes = this.menu.notesInUse;
  }

  here(): WorldState {
    return this.mirror.follow(this.changes.take(), true);
  }

  goTo(state: WorldState): void {
    this.visits++;
    this.here();
    this.mirror.loadOwn(state);
    this.changes.take();
  }

  /** Runs `work` as the player, with no text, and keeps nothing. `after` is given what it has come to, before it is undone. */
  trying<Value>(work: (player: Entity) => void, after: (result: Result) => Value): Value {
    return this.transacting(this.hasText ? isProse : () => true, work, after, () => false);
  }

  /** What `work` gives, unless it fails. */
  consult<Value>(work: (player: Entity) => Value): Value | undefined {
    let value: Value | undefined;
    return this.trying(
      (player) => {
        value = work(player);
      },
      () => value,
    );
  }

  /** Plays a turn, with the dice as they really fall. Nothing, if it could not be typed here. */
  play({ options, answers }: Move, actions: readonly Action[] = options): Played | undefined {
    let [isPossible, isRefused] = [true, false];
    const work = (player: Entity): void => {
      isPossible = options.every((option) => isAtHand(option, player));
      const turn = isPossible ? new Turn(false).run((one) => [one.act(commandOf(actions)), one.passTime()]) : undefined;
      isRefused = turn?.actions.some(({ ok }) => !ok) === true;
    };
    this.visits++;
    const keeps = ({ stands }: Result): boolean => stands;
    const play = (): Result =>
      this.choices.following(answers, () => this.transacting(isOnlyText, work, (one) => one, keeps));
    const reads: Reads = { add: (part, about) => this.relevance.noteRead(part, about) };
    const result = footprintsOf(this.kernel.store).track(this.kernel.store.reads ?? reads, play);
    return isPossible ? { ...result, isRefused } : undefined;
  }

  /** Plays a move as its line would be read, and gives that line and its answers. */
  playAloud(move: Move): (Result & { readonly lines: string[] }) | undefined {
    const said = this.consult((player) => this.menu.say(move.options, player));
    const result = said && this.play(move, said.actions);
    return result && { ...result, lines: [said.line, ...this.labels] };
  }

  /** Types a line, as a player would. */
  type(line: string): Reply {
    this.visits++;
    return this.session.play(line);
  }

  private transacting<Value>(
    isSilenced: Kernel["isSilenced"],
    work: (player: Entity) => void,
    after: (result: Result) => Value,
    keeps: (result: Result) => boolean,
  ): Value {
    const { kernel } = this;
    let value: Value | undefined;
    const transaction = (): unknown => {
      const player = thePlayer();
      actingAs(player, () => work(player));
      if (kernel.journal.fatalError) throw kernel.journal.fatalError;
      const entries = kernel.journal.since(null);
      const failures = entries.flatMap((entry) => (entry instanceof Failed ? entry.error.failure : []));
      const result = { stands: !entries.some(isLeaving), failures, ending: this.ending, entries };
      value = footprintsOf(kernel.store).track(undefined, () => after(result));
      return keeps(result) ? undefined : pass;
    };
    [this.labels, this.gaps] = [[], []];
    Object.assign(kernel, { isSilenced, answerer: this.answer, isNeeded: this.hasText ? undefined : this.isNeeded });
    try {
      this.engine.transact(transaction);
      return value as Value;
    } catch (error) {
      if (!(error instanceof EngineError)) throw error;
      const isEndless = error.cause instanceof TooManyChoices;
      if (isEndless) this.gaps.push(`"${error.failure.rule}" asks or rolls too many times to try every way.`);
      return after({ stands: false, failures: isEndless ? [] : [error.failure], ending: undefined, entries: [] });
    } finally {
      kernel.isSilenced = kernel.answerer = kernel.isNeeded = undefined;
    }
  }

  private readonly isNeeded: Kernel["isNeeded"] = (note) =>
    note !== undefined && !this.relevance.ignores(undefined, note.key);

  private readonly answer = (question: Question): unknown => {
    const labels = footprintsOf(this.kernel.store).track(undefined, () => labelsOf(question, thePlayer()));
    if (!labels) this.gaps.push(`"${withoutMarks(question.prompt)}" takes any answer, and only some were tried.`);
    const all = labels ?? this.anyAnswers();
    const at = this.choices.choose(all.length);
    this.labels.push(all[at] as string);
    return (question.choices ?? all)[at];
  };
}
