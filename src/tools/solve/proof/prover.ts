// Runs a proof: learns the rules, finds every state, checks that against real play, and says what it has found.
import type { Chapter } from "../../../story/solve-options.ts";
import { groupedBy } from "../../../world/grouped-by.ts";
import type { WorldState } from "../../../world/immutable-state.ts";
import { OverBudget } from "../budget.ts";
import { levelOf, NONE } from "../diagrams/nodes.ts";
import type { Findings } from "../findings.ts";
import type { OutsideState } from "../outside/outside-state.ts";
import type { Move, SearchedGame } from "../searched-game.ts";
import type { Unreached } from "../types.ts";
import type { Effects } from "../win/effects.ts";
import { type Aim, type Cause, Causes } from "./causes.ts";
import { CrossCheck } from "./cross-check.ts";
import { Distances } from "./distances.ts";
import { Explorer } from "./explorer.ts";
import { type CommonWork, Learner, Outdated } from "./learner.ts";
import { type PlaySample, samplePlay } from "./play-sample.ts";
import type { Stage } from "./stages.ts";
import { StateSpace } from "./state-space.ts";
import { unreachedIn } from "./unreached.ts";
import { Variables } from "./variables.ts";
import { type Goal, Ways } from "./ways.ts";

/** What is known once every state of a game, or of its first chapters, has been found. */
export interface Proof {
  /** The last chapter that it covers, or nothing if it is of the whole game. */
  readonly chapter: string | undefined;
  readonly states: number;
  readonly deadStates: number;
  /** Whether the start is itself a dead state. */
  readonly isLost: boolean;
  readonly causes: Cause[];
  readonly gaps: string[];
  /** Whether some of the gaps are in every state. */
  readonly hasOpenGaps: boolean;
  readonly caps: readonly string[];
  readonly assumptions: readonly string[];
  readonly checkedTurns: number;
  unreached: Unreached | undefined;
  /** False until all of the above has been filled in. */
  isFinished: boolean;
}

/** In order, where to stop and take stock. No chapter stands for the end of the game. */
type Chapters = readonly (Chapter | undefined)[];

/** Unwinds a proof that cannot go on. */
export class Unprovable extends Error {}
/** Unwinds a proof that real play has shown to be wrong. */
class Mismatch extends Unprovable {}
class TooThorough extends Error {}

/** A game with no more than this many components that change, and runs to learn, is proved with nothing left out. */
const SMALL = { components: 20, runs: 40_000 };
/** A proof with more variables than this would never finish. */
const MAX_VARIABLES = 300;
const TOO_LARGE = `Play changes over ${MAX_VARIABLES} things, which is too many to prove. Name chapters, to prove the first few.`;
const MAX_CAUSES = 30;
/** A large game is checked for changes outside the world only this often. */
const RUNS_PER_CHECK = 101;

export class Prover {
  proof: Proof | undefined = undefined;
  stopsAtWin = false;
  private space: StateSpace | undefined = undefined;
  private readonly impure = new Set<CommonWork>();
  private readonly wholeHooks = new Set<string>();

  /** `ran` is kept up with the ids of the rules that have run. */
  constructor(
    private readonly game: SearchedGame,
    private readonly effects: Effects,
    private readonly findings: Findings,
    private readonly outside: OutsideState,
    private readonly ran: ReadonlySet<string | null>,
  ) {}

  /** How many states have been found so far. */
  get states(): number {
    return this.space?.learner.sets.count(this.space.stages.prompt.states) ?? 0;
  }

  /** By name, how many values each part of a state has had in those states, if more than one. */
  get valueCounts(): Map<string, number> {
    const counts = new Map<string, number>();
    if (this.space === undefined) return counts;
    const { sets, variables } = this.space.learner;
    const levels = groupedBy(sets.keysIn(this.space.stages.prompt.states), levelOf);
    for (const { name, level } of variables.all) {
      // The first value has no key. A relation's variables share a name.
      const count = (levels.get(level)?.length ?? 0) + 1;
      if (count > (counts.get(name) ?? 1)) counts.set(name, count);
    }
    return counts;
  }

  /** `route` is any long way into the game. With `isThorough`, text and all verbs are followed however large it is. */
  prove(route: readonly Move[], chapters: Chapters, isThorough: boolean): void {
    const { game } = this;
    const sample = samplePlay(game, this.effects, route, () => game.consult(() => chapters[0]?.isOver()) === true);
    const isSmall = sample.size <= SMALL.components;
    try {
      this.attempt(sample, chapters, isThorough || isSmall, isThorough ? Infinity : SMALL.runs);
    } catch (error) {
      if (!(error instanceof (game.isThorough ? TooThorough : Mismatch))) throw error;
      this.attempt(sample, chapters, !game.isThorough, Infinity);
    }
  }

  private attempt(sample: PlaySample, chapters: Chapters, isThorough: boolean, maxRuns: number): void {
    const { game } = this;
    if (isThorough || game.isThorough) game.renewMenu(isThorough);
    for (let isDone = false; !isDone; ) {
      const variables = new Variables(game, sample.order);
      try {
        this.run(variables, sample, chapters, maxRuns);
        isDone = true;
      } catch (error) {
        if (!(error instanceof Outdated)) throw error;
      } finally {
        variables.close();
      }
    }
  }

  private run(variables: Variables, sample: PlaySample, chapters: Chapters, maxRuns: number): void {
    const { game, outside } = this;
    const { isThorough } = game;
    const learner: Learner = new Learner(game, variables, this.impure, () => {
      game.budget.check();
      if (isThorough || learner.runs % RUNS_PER_CHECK === 0) outside.check();
      if (outside.changed) throw new Unprovable();
      if (isThorough && learner.runs > maxRuns) throw new TooThorough();
      if (variables.all.length > MAX_VARIABLES) throw new Unprovable(TOO_LARGE);
    });
    const space = new StateSpace(learner, isThorough ? new Set(["passTime"]) : this.wholeHooks);
    const explorer = new Explorer(space, isThorough ? new Map() : sample.metaVerbs);
    [this.space, this.proof, game.hasText] = [space, undefined, isThorough];
    if (sample.size > MAX_VARIABLES) throw new Unprovable(TOO_LARGE);
    const read = (state: WorldState): number => {
      game.goTo(state);
      const known = variables.read();
      return known ? learner.sets.of(known) : NONE;
    };
    explorer.prime(
      sample.states.map(read).reduce((all, one) => learner.sets.union(all, one)),
      sample.actions,
    );
    for (const chapter of chapters) {
      const fail = (problem: string): never => {
        throw new Unprovable(`The end of the chapter "${chapter?.name}" could not be told. ${problem}`);
      };
      space.limit = chapter && learner.addQuery(() => (chapter.isOver() ? [true] : []), fail);
      game.hasText = isThorough;
      explorer.explore();
      game.hasText = true;
      this.conclude(space, sample, chapter?.name);
    }
  }

  private conclude(space: StateSpace, sample: PlaySample, chapter: string | undefined): void {
    const { game, findings } = this;
    const { sets } = space.learner;
    const ways = new Ways(space);
    const check = new CrossCheck(space, ways);
    const miss = check.firstMiss(sample.states);
    if (miss !== undefined) {
      this.proof = undefined;
      throw new Mismatch(
        `Typing "${miss}" did not do as the proof had learnt, so nothing is proved. Some rule goes by more than the world.`,
      );
    }
    const stops = space.stages.all.filter(({ stop, states }) => stop && states !== NONE);
    const aim = this.aimOf(space, stops);
    const causes = new Causes(space, ways, aim);
    const everywhere = [...space.gaps, ...(game.consult(() => game.menu.untried()) ?? []), ...game.relevance.gaps];
    const proof: Proof = {
      ...{ chapter, states: this.states, deadStates: causes.deadStates, checkedTurns: check.turns },
      isLost: !sets.has(aim.distances.all, []),
      causes: [],
      hasOpenGaps: everywhere.length > 0,
      gaps: [...everywhere, ...stops.flatMap(({ stop }) => (stop?.kind === "gap" ? stop.text : []))],
      caps: stops.flatMap(({ stop }) =>
        stop?.kind === "cap"
          ? `${stop.variable.name} went on past ${stop.variable.limit} values, and was followed no further. For a proof, have it stop.`
          : [],
      ),
      assumptions: assumptionsOf(space),
      unreached: undefined,
      isFinished: false,
    };
    const stage = (ofWins: boolean) =>
      stops.filter(({ stop }) => (stop?.kind === "ending" && findings.isWin(stop.outcome)) === ofWins);
    this.proof = proof;
    const wins = stage(true);
    for (const win of wins)
      this.playTo(win, ways, wins.length === 1 && chapter === undefined ? aim.distances : undefined, proof);
    if (this.stopsAtWin && findings.hasWon) throw new OverBudget("first win");
    let examples = 0;
    for (const cause of proof.isLost ? [] : causes.all()) {
      const isSame = ({ name, lost }: Cause): boolean =>
        name === cause.name && lost.some((one) => cause.lost.includes(one));
      if (!proof.causes.some(isSame)) proof.causes.push(cause);
      if (++examples < MAX_CAUSES) continue;
      proof.gaps.push(`Only the first ${MAX_CAUSES} causes of dead ends were looked for.`);
      break;
    }
    if (causes.hasUnplayed)
      proof.gaps.push("Some dead ends need luck to get into, and no way to them could be played.");
    for (const other of stage(false)) this.playTo(other, ways, undefined, proof);
    aim.distances.close();
    ways.close();
    if (chapter === undefined) proof.unreached = unreachedIn(space, this.ran);
    proof.isFinished = true;
  }

  /** A win or, if there is a limit, the end of the chapter. */
  private aimOf(space: StateSpace, stops: readonly Stage[]): Aim {
    const { sets } = space.learner;
    const { prompt } = space.stages;
    const wins = stops.filter(({ stop }) => stop?.kind === "ending" && this.findings.isWin(stop.outcome));
    const over = sets.minus(prompt.states, space.open);
    return {
      distances: new Distances(space, new Map([...wins.map((win) => [win, win.states] as const), [prompt, over]])),
      isGoal: ({ ending }, state) =>
        ending ? this.findings.isWin(ending) : state !== undefined && sets.has(over, state),
    };
  }

  /** Plays a shortest way to an ending or a fault. */
  private playTo(stage: Stage, ways: Ways, known: Distances | undefined, proof: Proof): void {
    const { game, findings } = this;
    const { stop } = stage;
    if (stop?.kind !== "ending" && stop?.kind !== "fault") return;
    const isGoal: Goal = ({ ending, failures }) =>
      stop.kind === "fault"
        ? failures.some(({ rule }) => rule === stop.failure.rule)
        : ending?.text === stop.outcome.text && ending.won === stop.outcome.won;
    game.goTo(game.start);
    const steps = known ? ways.follow(known, isGoal) : ways.fromStart(new Map([[stage, stage.states]]), isGoal);
    const lines = steps?.flatMap((step) => step.lines);
    const what = stop.kind === "fault" ? `A failure of "${stop.failure.rule}"` : `"${stop.outcome.text}"`;
    if (lines === undefined)
      proof.gaps.push(`${what} can come about, but no way to it could be played with this seed.`);
    else if (stop.kind === "fault") findings.addFault(stop.failure, lines);
    else findings.addEnding(stop.outcome, lines);
  }
}

function assumptionsOf({ learner: { game }, actions, several }: StateSpace): string[] {
  const { menu, relevance, isThorough } = game;
  const notes = [...relevance.notes].flatMap(([key, { name, readers }]) =>
    readers.size > 0 && relevance.ignores(undefined, Number(key)) ? name : [],
  );
  const shortcuts = new Set(menu.shortcuts.flatMap(({ verb, fields }) => (fields[0] === "thing" ? verb : [])));
  const metaVerbs = [...actions.metaVerbs].filter((verb) =>
    menu.forms.some((form) => form.verb === verb && game.gameRules.singlesOut(form, false)),
  );
  const listed = (words: string, names: Iterable<string>): string[] =>
    [...names].length > 0 ? [`${words}: ${[...names].join(", ")}.`] : [];
  return [
    "The player does not UNDO, RESTORE or RESTART.",
    "The game asks nothing else of the machine that it runs on, and keeps nothing in JavaScript's or Rulewright's own objects.",
    isThorough
      ? "Wording a message changes nothing but text."
      : "Wording a message, describing a room or listing what a thing holds changes nothing but text.",
    "A thing that is at hand can be named, and a rule for a topic does the same for all the words that fit it.",
    "A long wait does the same as waiting turn by turn.",
    ...(several.families.size > 0
      ? ["A command on several things leaves alone one that has gone from hand by its turn."]
      : []),
    ...(isThorough ? [] : ["A stock verb that no rule names does nothing that the other verbs could not."]),
    ...listed("These verbs are only shortcuts", shortcuts),
    ...(actions.metaVerbs.size > 0
      ? [`Commands about the game, such as ${[...metaVerbs, "score"].join(" and ")}, change nothing that play goes by.`]
      : []),
    ...listed("These notes, which the game's rules never read, change only text", notes),
    ...(relevance.facts.size > 0 ? ["Rules go by which facts there are, and not by the step of each."] : []),
  ];
}
