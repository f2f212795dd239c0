// The different things that can be done in the present state, each with a line that the parser has accepted.

import { type Form, forms, lineFor } from "../../agents/action-forms.ts";
import { type Candidate, candidates, type Selection } from "../../agents/candidates.ts";
import { SMALL_NUMBERS } from "../../agents/exact/named-values.ts";
import { promised } from "../../agents/exact/vouched.ts";
import { bareCommands, describe, readLine } from "../../agents/legal-actions.ts";
import type { Engine } from "../../commands/engine.ts";
import { Rejection } from "../../commands/params.ts";
import type { Action } from "../../parser/command.ts";
import { grammar } from "../../parser/grammar.ts";
import type { Slot } from "../../parser/grammar-lines.ts";
import { Lexicon } from "../../parser/lexicon.ts";
import { EngineError } from "../../rules/errors.ts";
import { stillWorking } from "../../rules/stopping.ts";
import { asCommand, commands, typings } from "../../story/command-grammar.ts";
import { queryAsPlayer } from "../../story/query-as-player.ts";
import { thePlayer } from "../../story/story-info.ts";
import { elapsed, start } from "../../story/time.ts";
import { type Entity, isEntity } from "../../world/entity.ts";
import { getOrCreate } from "../../world/get-or-create.ts";
import { sameValue } from "../../world/json.ts";
import type { Budget } from "./budget.ts";
import type { DiceControl } from "./dice-control.ts";
import { ACTION_COST, type Effect, type EffectCache } from "./effect-cache.ts";
import { isSeenByGame } from "./free-text.ts";
import { type GameRules, literalsIn } from "./game-rules.ts";
import { Reads, type Relevance } from "./relevance.ts";

/** One turn: a command, and the answers to what it asks. */
export interface Move {
  readonly lines: readonly string[];
  readonly actions: readonly Action[];
  readonly answers: readonly unknown[];
}

interface Option {
  readonly candidate: Candidate;
  readonly action: Action;
  readonly effect: Effect | undefined;
}

/** The actions of one state. */
export interface MoveList {
  readonly moves: Move[];
  readonly options: Option[];
  readonly gaps: Set<string>;
  /** What was read in listing them. */
  readonly reads: Reads;
}

/** Every action, as a proof needs, or those with a wanted number of nouns. A listener counts as a noun. */
export type MoveFilter = "all" | ((size: number) => boolean);

/** Of one verb in one state, the most different ways of doing it to several things at once. */
const MAX_SEQUENCES = 300;
/** Stands for any text that the game's code does not look at. */
const ANY_TEXT = "zyzzyva";

export class MoveLister {
  readonly shortcuts: readonly string[];
  /** Verbs whose text or number has turned out to reach the game's code. */
  private readonly textReadingVerbs = new Set<string>();
  private readonly outOfWorld: ReadonlySet<string>;
  /** The gaps that every state has. */
  private readonly untried: readonly string[];
  private readonly plainVerbs: readonly string[];
  /** Numbers that the world's own text and data mention, as a combination would be. */
  private readonly numbers: readonly string[];
  private readonly guessed = new Map<string, string[]>();

  constructor(
    private readonly engine: Engine,
    private readonly gameRules: GameRules,
    private readonly relevance: Relevance,
    private readonly chance: DiceControl,
    private readonly effects: EffectCache,
    private readonly budget: Budget,
    private readonly prunes: boolean,
  ) {
    const isUntouched = (verb: string): boolean => [0, 1, 2].every((count) => !gameRules.rulesFor(verb, count).length);
    this.shortcuts = promised(engine.kernel.book, "shortcuts").filter(isUntouched);
    this.plainVerbs = promised(engine.kernel.book, "plainVerbs").toReversed();
    this.outOfWorld = this.consult(grammar).outOfWorld;
    this.untried = this.consult(() => untriedIn(gameRules));
    const data = JSON.stringify(engine.snapshot().entities.map(({ components }) => components));
    this.numbers = [...new Set(data.match(/\b\d{2,9}\b/g))].slice(0, 100);
  }

  /** What to try where any text would be accepted. */
  guesses(rules = this.gameRules.rules): string[] {
    const key = rules.map(({ id }) => id).join();
    return getOrCreate(this.guessed, key, () => [
      ...new Set([...literalsIn(rules), ...this.numbers, ...SMALL_NUMBERS]),
    ]);
  }

  /** One move for each effect. */
  list(wanted: MoveFilter): MoveList {
    const moveList: MoveList = { moves: [], options: [], gaps: new Set(this.untried), reads: new Reads() };
    try {
      this.fill(moveList, wanted);
    } catch (error) {
      if (!(error instanceof EngineError)) throw error;
      moveList.gaps.add(`What can be typed could not always be listed. ${error.message}`);
    }
    return moveList;
  }

  private fill(moveList: MoveList, wanted: MoveFilter): void {
    const player = this.consult(thePlayer);
    const groups = new Map<unknown, Option[]>();
    this.effects.onStateChange();
    for (const [candidate, action] of this.actions(moveList, wanted)) {
      if (!this.budget.spend(1)) return;
      const hasEffect = this.prunes && !this.outOfWorld.has(action.verb);
      const option = { candidate, action, effect: hasEffect ? this.effects.of([action], player) : undefined };
      moveList.options.push(option);
      getOrCreate(groups, option.effect?.summary ?? option, () => []).push(option);
    }
    for (const { action, effect } of moveList.options) {
      // One long wait is then not the same as many short ones.
      const isBusy = (one: Option): boolean =>
        one.action.verb === action.verb && one.action.nouns.length === 0 && !one.effect?.isIdle;
      if (effect?.passesTime && moveList.options.some(isBusy)) moveList.gaps.add(takesAnything(action.verb));
    }
    const lists = wanted === "all" ? this.multiObjectLines(moveList, player) : [];
    this.consult(() => {
      for (const { action, describe } of wanted === "all" || wanted(0) ? bareCommands(player, undefined) : []) {
        moveList.moves.push({ lines: [describe()?.line as string], actions: [action], answers: [] });
      }
      const lexicon = new Lexicon(player);
      for (const group of groups.values()) {
        const move = this.moveFor(group, lexicon, moveList.gaps);
        if (move) moveList.moves.push(move);
        else if (group[0]?.effect?.isIdle === false)
          moveList.gaps.add(`No line was found for "${group[0].action.verb}".`);
      }
      for (const lines of lists) {
        const moves = lines.map((line) => ({ lines: [line], actions: readLine(line, lexicon), answers: [] }));
        moveList.moves.push(...moves.filter(({ actions }) => actions.length > 1).slice(0, 1));
      }
    });
  }

  private actions(moveList: MoveList, wanted: MoveFilter): [Candidate, Action][] {
    const samples = new Set<string>();
    const gather = (includes: Selection["includes"], trustsLibraries: boolean): [Candidate, Action][] =>
      this.relevance.watch(
        moveList.reads,
        () => this.consult(() => this.gather(moveList.gaps, includes, wanted === "all" ? samples : undefined)),
        trustsLibraries,
      );
    const isWanted = ({ verb, fields }: Form, isOrder: boolean): boolean =>
      wanted === "all" || wanted(this.outOfWorld.has(verb) ? Infinity : fields.length + Number(isOrder));
    this.chance.begin();
    const found = gather((form, isOrder) => isWanted(form, isOrder) && !this.shortcuts.includes(form.verb), false);
    // A rule for every verb may single out a shortcut.
    const suspectShortcuts =
      wanted === "all" ? this.shortcuts.filter((verb) => this.gameRules.hasGeneralRule(verb)) : [];
    if (suspectShortcuts.length > 0) found.push(...gather(({ verb }) => suspectShortcuts.includes(verb), true));
    if (this.chance.hasDrawn)
      moveList.gaps.add("Chance decides what can be typed, and only this seed's rolls were followed.");
    const { size } = this.textReadingVerbs;
    for (const [{ verb, fillers }, action] of found) {
      const sample = this.textReadingVerbs.has(verb)
        ? undefined
        : fillers.find((one) => !one.entry && samples.has(one.phrase));
      if (sample === undefined) continue;
      this.budget.work += ACTION_COST;
      if (isSeenByGame(this.engine, this.gameRules, action, sample.noun)) this.textReadingVerbs.add(verb);
    }
    return this.textReadingVerbs.size > size ? this.actions(moveList, wanted) : found;
  }

  /** For each command that handles several things in one turn, the lines that may say it. */
  private multiObjectLines({ options, gaps }: MoveList, player: Entity): string[][] {
    const groups = new Map<string, { at: number; members: Option[] }>();
    for (const option of options) {
      const { actor, verb, nouns, wordings } = option.candidate;
      const slots = nouns.flatMap((_, at) => (wordings.some(({ slots }) => slots[at]?.kind === "things") ? at : []));
      if (slots.length > 1 || (slots.length > 0 && this.outOfWorld.has(verb))) {
        gaps.add(`"${verb}" takes several things in ways that were not all tried.`);
      } else if (slots[0] !== undefined) {
        const [at] = slots;
        getOrCreate(groups, `${actor.id} ${verb} ${at} ${nouns.toSpliced(at, 1)}`, () => ({
          at,
          members: [],
        })).members.push(option);
      }
    }
    return [...groups.values()].flatMap(({ at, members }) =>
      this.sequences(members, player, gaps).map((sequence) => {
        const { wordings, fillers, listener } = (sequence[0] as Option).candidate;
        const list = sequence.map(({ candidate }) => candidate.fillers[at]?.phrase).join(" and ");
        const phrases = fillers.map(({ phrase }) => phrase).with(at, list);
        const lines = wordings.filter(({ slots }) => slots[at]?.kind === "things").map((one) => lineFor(one, phrases));
        return listener ? lines.map((line) => lineFor(listener.wording, [listener.phrase, line])) : lines;
      }),
    );
  }

  /** Each way of doing two or more of these in a row, in which each adds something. Orders that end alike are one. */
  private sequences(members: readonly Option[], player: Entity, gaps: Set<string>): Option[][] {
    const starts = members.map((one): [Option[], Effect] => [
      [one],
      one.effect ?? this.effects.of([one.action], player),
    ]);
    const known = starts.filter(([, { isIdle }]) => !isIdle);
    const { length: singles } = known;
    const seen = new Set<string>();
    for (const [earlier, before] of known) {
      for (const next of members.filter((one) => !earlier.includes(one))) {
        if (known.length > singles + MAX_SEQUENCES || !this.budget.spend(1)) {
          gaps.add(`"${next.action.verb}" can take too many things in one turn to try all.`);
          return [known.slice(0, singles).flatMap(([one]) => one)];
        }
        const sequence = [...earlier, next];
        const effect = this.effects.of(
          sequence.map(({ action }) => action),
          player,
        );
        const key = `${members.map((one) => Number(sequence.includes(one)))} ${effect.summary}`;
        if (effect.summary !== undefined && (effect.summary === before.summary || seen.has(key))) continue;
        seen.add(key);
        known.push([sequence, effect]);
      }
    }
    return known.slice(singles).map(([sequence]) => sequence);
  }

  /** Runs `work` as the player, and keeps nothing that it does. */
  consult<Value>(work: () => Value): Value {
    return queryAsPlayer(this.engine, work) as Value;
  }

  /** Given `samples`, a slot that takes anything gets a phrase to stand for all, which is added to them. */
  private gather(gaps: Set<string>, includes: Selection["includes"], samples?: Set<string>): [Candidate, Action][] {
    const { gameRules } = this;
    const player = thePlayer();
    const guesses = ({ verb, fields }: Form, slot: Slot, actor: Entity, earlier: readonly unknown[]): string[] => {
      // The game's own token may well read more than it suggests.
      if (slot.kind === "value" && (slot.read.phrases || (slot.read.suggestions && !gameRules.tokens.has(slot.name))))
        return [];
      const rules = gameRules.rulesFor(verb, fields.length, actor, earlier);
      if (rules.length > 0 || typings().has(verb) || this.textReadingVerbs.has(verb)) {
        gaps.add(takesAnything(verb));
        return this.guesses(rules.length > 0 ? rules : gameRules.rules);
      }
      if (samples === undefined || this.outOfWorld.has(verb)) return [];
      const some =
        gameRules.hasGeneralRule(verb) && slot.kind === "value" ? [ANY_TEXT, sampleOf(slot.name)] : [ANY_TEXT];
      for (const phrase of some) samples.add(phrase);
      return some;
    };
    const found: [Candidate, Action][] = [];
    for (const candidate of candidates(new Lexicon(player), {
      isForAuthor: true,
      hasOutOfWorld: true,
      hasRepeats: true,
      includes,
      guesses,
    })) {
      if (!this.budget.spend(1)) break;
      stillWorking();
      const action = asCommand(candidate);
      if (!(action instanceof Rejection)) found.push([candidate, action]);
    }
    return found;
  }

  private moveFor(group: readonly Option[], lexicon: Lexicon, gaps: Set<string>): Move | undefined {
    const isParticular = group[0]?.action.nouns.length !== 0;
    const preference = ({ action, candidate }: Option): number => {
      if (candidate.listener) return -2;
      return isParticular && this.gameRules.provides(action)
        ? this.plainVerbs.length
        : this.plainVerbs.indexOf(action.verb);
    };
    const ranked = group.map((option) => [preference(option), option] as const).sort(([one], [other]) => other - one);
    let alike: [Move, Action] | undefined;
    for (const [, { candidate, action }] of ranked) {
      const said = describe(candidate, lexicon, false);
      if (said === undefined) continue;
      const move = { lines: [said.line], actions: [said.meant], answers: [] };
      if (sameValue(said.meant.nouns, action.nouns)) return move;
      // Of things that no words tell apart, the parser has chosen another.
      alike ??= [move, action];
    }
    const [move, wanted] = alike ?? [];
    if (move && !group[0]?.effect?.isIdle && !sameValue(dataOf(move.actions[0]), dataOf(wanted))) {
      gaps.add("Of things with one name that differ, only the parser's choice was tried.");
    }
    return move;
  }
}

const takesAnything = (verb: string): string => `"${verb}" takes any text or number, and only some were tried.`;

const dataOf = (action: Action | undefined): unknown => action?.nouns.filter(isEntity).map((noun) => noun.components());

/** A value for one of the parser's own tokens. A wait for it is a short one. */
function sampleOf(token: string): string {
  if (token !== "time") return token === "duration" ? "2 minutes" : "7919";
  // Not by `clock`, which would count as the game reading it.
  return new Date((start().minutes + elapsed().minutes + 2) * 60_000).toISOString().slice(11, 16);
}

/** What can be typed, or sent as JSON, that the list of actions does not have. */
function untriedIn(gameRules: GameRules): string[] {
  const { byVerb, outOfWorld, orders } = forms();
  const bare = [...bareCommands(thePlayer(), undefined)].map(({ action }) => action.verb);
  const listed = new Set([...byVerb.keys(), ...outOfWorld.keys(), ...orders.map(({ line }) => line.verb), ""]);
  const typed = new Set([...grammar().byFirstWord.values()].flat().map(({ verb }) => verb));
  return [
    ...[...commands().values()]
      .filter(({ key, typings }) => typings.length === 0 && !bare.includes(key))
      .map(({ key }) => `The command "${key}" takes params and cannot be typed, so it was not tried.`),
    ...[...typed].filter((verb) => !listed.has(verb)).map((verb) => `"${verb}" needs a [source], so it was not tried.`),
    ...gameRules.lineReaders.map(({ id }) => `"${id}" reads whatever line is typed, and only some were tried.`),
  ];
}
