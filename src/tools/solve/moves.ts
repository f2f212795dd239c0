// The different things that can be done in the present state, each with a line that the parser has accepted.
import type { Engine } from "../../commands/engine.ts";
import { Rejection } from "../../commands/params.ts";
import type { Action } from "../../parser/command.ts";
import { Lexicon } from "../../parser/lexicon.ts";
import type { Slot } from "../../parser/lines.ts";
import { actingAs } from "../../rules/ambient.ts";
import { pass } from "../../rules/verdict.ts";
import { type Candidate, candidates } from "../../session/agents/candidates.ts";
import { type Form, spell } from "../../session/agents/forms.ts";
import { bareCommands, describe, readLine } from "../../session/agents/legal.ts";
import { thePlayer } from "../../session/story.ts";
import { asCommand, commands, typings } from "../../session/typed-commands.ts";
import { type Entity, isEntity } from "../../world/entity.ts";
import { sameValue } from "../../world/json.ts";
import { type Authorship, literalsIn } from "./authorship.ts";
import type { Budget } from "./budget.ts";
import type { Effect, Effects } from "./effects.ts";
import { Reads, type Relevance } from "./relevance.ts";
import { shared } from "./shared.ts";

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
export interface Menu {
  readonly moves: Move[];
  readonly options: Option[];
  readonly gaps: Set<string>;
  /** What was read in listing them. */
  readonly reads: Reads;
}

const MAX_TOGETHER = 5;
const SMALL_NUMBERS = Array.from({ length: 21 }, (_, number) => String(number));

export class Moves {
  readonly shortcuts: readonly string[];
  private readonly plainVerbs: readonly string[];
  /** Numbers that the world's own text and data mention, as a combination would be. */
  private readonly numbers: readonly string[];
  private readonly guessed = new Map<string, string[]>();

  constructor(
    private readonly engine: Engine,
    private readonly authorship: Authorship,
    private readonly relevance: Relevance,
    private readonly effects: Effects | undefined,
    private readonly budget: Budget,
  ) {
    const isUntouched = (verb: string): boolean => [0, 1, 2].every((count) => !authorship.rulesFor(verb, count).length);
    this.shortcuts = authorship.promised("shortcuts").filter(isUntouched);
    this.plainVerbs = authorship.promised("plainVerbs").toReversed();
    const data = JSON.stringify(engine.snapshot().entities.map(({ components }) => components));
    this.numbers = [...new Set(data.match(/\b\d{2,9}\b/g))].slice(0, 100);
  }

  /** What to try where any text would be accepted. */
  guesses(rules = this.authorship.rules): string[] {
    const key = rules.map(({ id }) => id).join();
    return shared(this.guessed, key, () => [...new Set([...literalsIn(rules), ...this.numbers, ...SMALL_NUMBERS])]);
  }

  /** One move for each effect. `wants` is asked about a count of nouns, in which a listener is one. */
  list(wants: (size: number) => boolean): Menu {
    const menu: Menu = { moves: [], options: [], gaps: new Set(), reads: new Reads() };
    const player = this.consult(thePlayer);
    const found = this.relevance.watch(menu.reads, () => this.consult(() => this.gather(menu, wants)), false);
    const groups = new Map<unknown, Option[]>();
    this.effects?.moveOn();
    for (const [candidate, action] of found) {
      if (!this.budget.spend(1)) return menu;
      const option = { candidate, action, effect: this.effects?.of(action, player) };
      menu.options.push(option);
      shared(groups, option.effect?.summary ?? option, () => []).push(option);
    }
    this.consult(() => {
      const lexicon = new Lexicon(player);
      for (const group of groups.values()) {
        const move = this.moveFor(group, lexicon, menu.gaps);
        if (move) menu.moves.push(move);
        else if (group[0]?.effect?.isIdle === false) menu.gaps.add(`No line was found for "${group[0].action.verb}".`);
      }
    });
    return menu;
  }

  /** Commands that handle several things in one turn, which differ from the same one by one only while time matters. */
  together({ options, gaps }: Menu): Move[] {
    const groups = new Map<string, Candidate[]>();
    const wordingOf = ({ wordings }: Candidate) => wordings.find(({ slots }) => slots[0]?.kind === "things");
    // What comes of doing nothing in particular, as a refusal does, is not worth doing to two things.
    const plain = new Set(
      options.filter(({ action }) => action.nouns.length === 0).map(({ effect }) => effect?.summary),
    );
    for (const { candidate, effect } of options) {
      const isPlain = effect?.summary !== undefined && plain.has(effect.summary);
      if (effect?.isIdle || isPlain || candidate.listener || !wordingOf(candidate)) continue;
      shared(groups, `${candidate.verb} ${candidate.nouns.slice(1)}`, () => []).push(candidate);
    }
    return this.consult(() => {
      const lexicon = new Lexicon(thePlayer());
      return [...groups.values()].flatMap((group) => {
        const first = group[0] as Candidate;
        if (group.length > MAX_TOGETHER) gaps.add(`"${first.verb}" can take too many things in one turn to try all.`);
        const names = group.map(({ fillers }) => fillers[0]?.phrase as string);
        const rest = first.fillers.slice(1).map(({ phrase }) => phrase);
        return (group.length > MAX_TOGETHER ? [names] : subsetsOf(names)).flatMap((some) => {
          const line = spell(wordingOf(first) as Candidate["wordings"][0], [some.join(" and "), ...rest]);
          const actions = some.length > 1 ? readLine(line, lexicon) : [];
          return actions.length > 1 ? { lines: [line], actions, answers: [] } : [];
        });
      });
    });
  }

  /** Runs `work` as the player, and keeps nothing that it does. */
  consult<Value>(work: () => Value): Value {
    let value: Value | undefined;
    this.engine.transact(() => {
      value = actingAs(thePlayer(), work);
      return pass;
    });
    return value as Value;
  }

  private gather({ moves, gaps }: Menu, wants: (size: number) => boolean): [Candidate, Action][] {
    const player = thePlayer();
    const bare = [...bareCommands(player, undefined)];
    for (const { action, describe } of wants(0) ? bare : []) {
      moves.push({ lines: [describe()?.line as string], actions: [action], answers: [] });
    }
    for (const { key, typings } of commands().values()) {
      if (typings.length === 0 && !bare.some(({ action }) => action.verb === key)) {
        gaps.add(`The command "${key}" takes params and cannot be typed, so it was not tried.`);
      }
    }
    const includes = ({ verb, fields }: Form, isOrder: boolean): boolean =>
      wants(fields.length + Number(isOrder)) && !this.shortcuts.includes(verb);
    const guesses = ({ verb, fields }: Form, slot: Slot, actor: Entity, earlier: readonly unknown[]): string[] => {
      if (slot.kind === "value" && (slot.read.phrases || slot.read.suggestions)) return [];
      const rules = this.authorship.rulesFor(verb, fields.length, actor, earlier);
      if (rules.length === 0 && !typings().has(verb)) return [];
      gaps.add(`"${verb}" takes any text or number, and only some were tried.`);
      return this.guesses(rules);
    };
    const found: [Candidate, Action][] = [];
    for (const candidate of candidates(new Lexicon(player), { isForAuthor: true, includes, guesses })) {
      if (!this.budget.spend(1)) break;
      const action = asCommand(candidate);
      if (!(action instanceof Rejection)) found.push([candidate, action]);
    }
    return found;
  }

  private moveFor(group: readonly Option[], lexicon: Lexicon, gaps: Set<string>): Move | undefined {
    const isParticular = group[0]?.action.nouns.length !== 0;
    const plainness = ({ action, candidate }: Option): number => {
      if (candidate.listener) return -2;
      return isParticular && this.authorship.provides(action)
        ? this.plainVerbs.length
        : this.plainVerbs.indexOf(action.verb);
    };
    const ranked = group.map((option) => [plainness(option), option] as const).sort(([one], [other]) => other - one);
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

const dataOf = (action: Action | undefined): unknown => action?.nouns.filter(isEntity).map((noun) => noun.components());

function subsetsOf(items: readonly string[]): string[][] {
  return Array.from({ length: 2 ** items.length }, (_, bits) => items.filter((_, at) => bits & (1 << at)));
}
