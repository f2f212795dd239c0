// Every action that can be typed in some state that has been found: when it can be, and what it then does.

import { isTimeSlot } from "../../../agents/exact/named-values.ts";
import type { Option, OptionGroup } from "../../../agents/exact/options.ts";
import type { Action } from "../../../parser/command.ts";
import { actingAs } from "../../../rules/ambient.ts";
import { isInWorld, Turn } from "../../../session/turn.ts";
import { inScope } from "../../../story/in-scope.ts";
import { Changes } from "../../../world/changes.ts";
import { type Entity, isEntity } from "../../../world/entity.ts";
import { type Footprint, footprintsOf } from "../../../world/footprints.ts";
import { getOrCreate } from "../../../world/get-or-create.ts";
import { sameValue } from "../../../world/json.ts";
import { type Diagram, NONE } from "../diagrams/nodes.ts";
import { takesAnything } from "../free-text.ts";
import { hasWording, orderFor } from "../menu.ts";
import { commandOf } from "../searched-game.ts";
import type { Behaviour, Branch, Learner } from "./learner.ts";
import type { Stage, Stages } from "./stages.ts";

export interface KnownAction {
  readonly option: Option;
  readonly behaviour: Behaviour<Stage>;
  /** The condition under which it is at hand, as far as that has been learnt. */
  guard: Diagram;
  /** Whether it has been seen to change anything, or to lead anywhere but where waiting does. */
  matters: boolean;
  /** Whether it has done what no other action had. Only these are learnt at first, since most others are their synonyms. */
  isLeading: boolean;
  /** As the parser took it where it first changed something. */
  line: string | undefined;
  /** Why it is not followed. That is a gap only if it does what no other action does. */
  problem: string | undefined;
}

interface KnownGroup {
  readonly player: Entity;
  readonly group: OptionGroup;
  readonly listing: Behaviour<Option>;
  readonly actions: Map<Option, KnownAction>;
}

/** One pass over the actions, in which each condition is worked out once. */
interface Round {
  readonly states: Diagram;
  readonly known: Map<unknown, Diagram>;
}

const nameOf = ({ actor, verb, nouns }: Action): string => `${actor} ${verb} ${nouns}`;

export class KnownActions {
  /** The verbs that are about the game, and are left out. */
  readonly metaVerbs = new Set<string>();
  private readonly groups = new Map<OptionGroup, KnownGroup>();
  private readonly leading = new Set<string>();
  private readonly players: Behaviour<Entity>;
  private readonly queries = new Map<string, Behaviour<boolean>>();
  private menuVersion: number;

  constructor(
    private readonly learner: Learner,
    private readonly stages: Stages,
    private readonly gaps: Set<string>,
  ) {
    this.players = this.query((player) => [player]);
    this.menuVersion = learner.game.menu.settle();
  }

  get all(): KnownAction[] {
    return [...this.groups.values()].flatMap(({ actions }) => [...actions.values()]);
  }

  /** Takes an action to be a leading one, once it is found. */
  introduce(option: Option): void {
    this.leading.add(nameOf(option));
  }

  /** Finds the actions that are at hand in any of these states. */
  discover(states: Diagram): void {
    const { learner } = this;
    const { menu } = learner.game;
    const round = { states, known: new Map() };
    const things = learner.variables.population.everything();
    learner.learn(this.players, states);
    for (const player of [...this.players.results.keys()]) {
      for (const actor of things) {
        const able = this.ableToAct(player, actor, round);
        if (!learner.sets.meets(states, able)) continue;
        const alike = new Map<Diagram, Entity[]>();
        for (const thing of things) getOrCreate(alike, this.atHand(player, actor, thing, round), () => []).push(thing);
        const extend = (groups: readonly OptionGroup[], guard: Diagram): void => {
          if (!learner.sets.meets(states, guard)) return;
          for (const group of groups) this.list(this.known(player, group), states, guard);
          if ((groups[0] as OptionGroup).things.length === menu.options.mostThings) return;
          for (const [near, more] of alike)
            extend(
              groups.flatMap((group) => more.map((thing) => group.with(thing))),
              learner.conditions.and(guard, near),
            );
        };
        extend([menu.rootOf(player, actor)], able);
      }
    }
  }

  /** Learns the wanted actions in all of these states. */
  learn(states: Diagram, isWanted: (action: KnownAction) => boolean): void {
    const { learner } = this;
    const round = { states, known: new Map() };
    learner.learn(this.players, states);
    for (const known of this.groups.values()) {
      const { player, group, listing, actions } = known;
      if (actions.size === 0 || ![...actions.values()].some(isWanted)) continue;
      const guard = group.things.reduce(
        (sofar, thing) => learner.conditions.and(sofar, this.atHand(player, group.actor, thing, round)),
        this.ableToAct(player, group.actor, round),
      );
      this.list(known, states, guard);
      for (const action of [...actions.values()].filter(isWanted)) {
        action.guard = learner.conditions.and(guard, listing.giving(action.option));
        learner.learn(action.behaviour, states, action.guard);
      }
    }
  }

  /** Forgets the lists of options that rested on something that has since changed. */
  refresh(): void {
    const version = this.learner.game.menu.settle();
    if (version === this.menuVersion) return;
    this.menuVersion = version;
    for (const { group, listing } of this.groups.values()) if (group.options === undefined) this.learner.reset(listing);
  }

  /** Takes in a verb that was left out. */
  admit(verb: string): void {
    this.metaVerbs.delete(verb);
    for (const { group, listing } of this.groups.values()) if (group.things.length < 2) this.learner.reset(listing);
  }

  private relist(verb: string): void {
    for (const { group, listing } of this.groups.values()) {
      if (![...listing.results.keys()].some((option) => option.verb === verb)) continue;
      group.forget();
      this.learner.reset(listing);
    }
  }

  private known(player: Entity, group: OptionGroup): KnownGroup {
    return getOrCreate(this.groups, group, () => {
      const listed = (): readonly Option[] =>
        this.learner.game.menu.optionsOf(group, player).filter(({ verb }) => !this.metaVerbs.has(verb));
      return { player, group, listing: this.query(listed, false), actions: new Map() };
    });
  }

  private list({ listing, actions }: KnownGroup, states: Diagram, guard: Diagram): void {
    if (!this.learner.learn(listing, states, guard)) return;
    for (const option of listing.results.keys()) {
      if (actions.has(option)) continue;
      const behaviour = this.learner.add((reading) => this.run(action, reading));
      const action: KnownAction = {
        option,
        behaviour,
        guard: NONE,
        matters: false,
        isLeading: this.leads(option),
        line: undefined,
        problem: undefined,
      };
      actions.set(option, action);
    }
  }

  /** Going about, and moving things about, make most of the states. */
  private leads(option: Option): boolean {
    const { game, variables } = this.learner;
    const [first] = option.nouns;
    const moves = (): boolean => variables.all.some(({ cell, isPlace }) => isPlace && cell?.owner === String(first));
    return this.leading.has(nameOf(option)) || (game.menu.isPlain(option.verb) && (!isEntity(first) || moves()));
  }

  private ableToAct(player: Entity, actor: Entity, round: Round): Diagram {
    const isPlayer = this.players.giving(player);
    if (actor === player) return isPlayer;
    const near = this.atHand(player, player, actor, round);
    return this.holding(`order ${player} ${actor}`, () => orderFor(player, actor) !== undefined, near, round);
  }

  private atHand(player: Entity, actor: Entity, thing: Entity, round: Round): Diagram {
    const test = (): boolean => thing.exists && actingAs(actor, () => inScope(actor, thing));
    return this.holding(`${player}\0${actor}\0${thing}`, test, this.ableToAct(player, actor, round), round);
  }

  /** That both `guard` and `test` hold. */
  private holding(key: string, test: () => boolean, guard: Diagram, { states, known }: Round): Diagram {
    return getOrCreate(known, key, () => {
      const behaviour = getOrCreate(this.queries, key, () => this.query(() => (test() ? [true] : [])));
      this.learner.learn(behaviour, states, guard);
      return this.learner.conditions.and(guard, behaviour.giving(true));
    });
  }

  private query<Result>(work: (player: Entity) => readonly Result[], isPure = true): Behaviour<Result> {
    return this.learner.addQuery(work, (problem, hasFailed) => {
      if (isPure || hasFailed) this.gaps.add(`What can be typed could not always be listed. ${problem}`);
    });
  }

  private run(action: KnownAction, reading: Footprint): Branch<Stage>[] {
    const { stages } = this;
    const { game } = this.learner;
    const { option } = action;
    let isTextSeen = false;
    const branches = stages.branches(reading, () => {
      if (!hasWording(option)) return undefined;
      const turn = new Turn(false);
      isTextSeen = game.freeText.isSeenIn(option, () => turn.run(() => turn.act(commandOf([option])))) || isTextSeen;
      if (turn.rejection) return undefined;
      return isInWorld(option) ? stages.after(turn.minutes) : stages.prompt;
    });
    if (isTextSeen && game.freeText.reveal(option)) this.relist(option.verb);
    const changes = branches.some(
      ({ results, writes }) => writes?.size || results.some((stage) => stage.stop?.kind === "ending"),
    );
    action.matters ||=
      changes ||
      branches.some(({ results }) => results.some(({ stop }) => stop?.kind === "fault")) ||
      option.nouns.length === 0;
    if (changes && action.line === undefined)
      footprintsOf(game.kernel.store).track(undefined, () => this.findLine(action));
    // One long wait is not the same as many short ones, if each of those does something.
    const isUneven =
      reading.has(this.learner.variables.time.whole) &&
      option.form.wordings[0]?.slots.some(isTimeSlot) &&
      this.isBusy({ ...option, nouns: [] });
    return isTextSeen || isUneven
      ? [...branches, { results: [stages.gap(takesAnything(option.verb), false)] }]
      : branches;
  }

  private isBusy(action: Action): boolean {
    const { game, variables } = this.learner;
    const act = (): unknown => new Turn(false).run((turn) => turn.act(commandOf([action])));
    return game.trying(act, ({ entries }) => variables.cellsIn(Changes.of(entries)).size > 0);
  }

  private findLine(action: KnownAction): void {
    const { game } = this.learner;
    const { option } = action;
    const dataOf = ({ nouns }: Action): unknown => nouns.filter(isEntity).map((noun) => noun.components());
    const { line = "", actions: [meant] = [] } = game.consult((player) => game.menu.say([option], player)) ?? {};
    action.line = line;
    if (meant === undefined) action.problem = `No line was found for "${[option.verb, ...option.nouns].join(" ")}".`;
    else if (meant.verb === option.verb && !sameValue(dataOf(meant), dataOf(option)))
      action.problem = "Of things with one name that differ, only the parser's choice was tried.";
  }
}
