// What each action would do, and what sort of step that is. It is remembered by what the action read.
import type { Option } from "../../../agents/exact/options.ts";
import { idOf, namesUsedBy } from "../../../rules/guards.ts";
import { atoms } from "../../../rules/pattern.ts";
import { forEachWatched } from "../../../rules/stopping.ts";
import { isInWorld, Turn } from "../../../session/turn.ts";
import { STORY_ID } from "../../../story/story-info.ts";
import { Elapsed } from "../../../story/time.ts";
import { targetsOf } from "../../../world/definitions.ts";
import { type Entity, isEntity } from "../../../world/entity.ts";
import { Footprint, footprintsOf } from "../../../world/footprints.ts";
import { getOrCreate } from "../../../world/get-or-create.ts";
import { Memo } from "../../../world/memo.ts";
import { CLOCK, DICE, FACTS, type Part, SCENE_AGE, VOLATILE } from "../../../world/parts.ts";
import type { Shape } from "../../../world/shape.ts";
import { hasWording } from "../menu.ts";
import { commandOf, type Move, type Result, type SearchedGame } from "../searched-game.ts";
import { Facts, type FieldChange } from "./facts.ts";

/**
 * A "walk" moves only the player, and a "put" only the things named, to anywhere but the player's hands. A "risk" uses a
 * thing up or parts with it for no plain return, or turns on chance. An "advance" is any other change.
 */
export type Sort = "end" | "walk" | "take" | "put" | "risk" | "advance" | "wait";

export interface Effect extends Move {
  readonly sort: Sort;
  readonly changes: readonly FieldChange[];
  readonly plainness: number;
  readonly putsDown: boolean;
}

/** The same for effects that do the same, of which only the plainest need be kept. */
export const keyOfEffect = ({ sort, changes }: Effect): string => `${sort} ${changes.map(({ is }) => is)}`;

const NOTHING: readonly Effect[] = [];
const ENOUGH_ALIKE = 12;

/** Leaves out the clock, unless a rule goes by it, and sets aside the libraries' tests of what is at hand. */
class TrialFootprint extends Footprint {
  readonly aside = new Footprint();
  hasDrawn = false;
  /** The player, if the action is on something in their hands. */
  holder: Entity | undefined = undefined;
  private elapsed: Part | undefined = undefined;

  constructor(
    private readonly game: SearchedGame,
    private readonly noticed: Set<string>,
  ) {
    super();
  }

  override add(part: Part, about?: number | string): void {
    const { relevance, gameRules, kernel } = this.game;
    if (part === VOLATILE || !relevance.noteRead(part, about)) return;
    if (part === DICE) this.hasDrawn ||= kernel.ruleId !== null;
    else if (part === FACTS) super.add(VOLATILE);
    else if (part === CLOCK || part === SCENE_AGE) super.add(this.elapsed ?? VOLATILE);
    else if (about === Elapsed.key) this.elapsed = part;
    else if (part.id === this.holder?.id && this.isWhereabouts(part)) return;
    else super.add(part);
    if (part.kind === "data" && gameRules.isOwn(kernel.ruleId)) this.noticed.add(part.id);
  }

  /** What a library does with a thing in hand is much the same anywhere. */
  private isWhereabouts({ kind, keys: [key = -1] }: Part): boolean {
    const { gameRules, kernel } = this.game;
    return kind === "data" && kernel.store.isRelation(key) && gameRules.isTrusted(kernel.ruleId);
  }

  askCommon(
    member: unknown,
    work: (...args: never) => readonly unknown[],
    args: readonly object[],
  ): boolean | undefined {
    const { gameRules, kernel } = this.game;
    if (!gameRules.isTrusted(kernel.ruleId)) return undefined;
    return footprintsOf(kernel.store).track(this.aside, () => work(...(args as never)).includes(member));
  }
}

export class Effects {
  readonly facts: Facts;
  /** The actions that have been seen to change anything. */
  readonly changing = new Set<Option>();
  /** The ids of the things that the game's code names or has looked at, or that some data names. */
  private readonly noticed = new Set<string>();
  private readonly components = new Set<number>();
  private readonly portables = new Set<Entity>();
  private readonly triedThings = new Map<Shape, Set<Entity>>();
  private readonly usefulShapes = new Set<Shape>();
  private readonly memos = new Map<Option, Memo<readonly Effect[]>>();

  constructor(private readonly game: SearchedGame) {
    const { gameRules, kernel } = game;
    this.facts = new Facts(game);
    const conditions = gameRules.rules.flatMap(({ id, conditions }) => (gameRules.onlyWords.has(id) ? [] : conditions));
    for (const atom of conditions.flatMap(({ pattern }) => atoms(pattern))) {
      if (atom.op === "component") this.components.add(atom.component.key);
      else if (atom.op === "is") this.noticed.add(atom.id);
      else if (atom.op === "test") for (const name of namesUsedBy(atom.test)?.names ?? []) this.noticed.add(idOf(name));
    }
    for (const entity of kernel.store.everything.list()) {
      const note = (_: string, value: unknown): unknown => {
        if (typeof value === "string" && value !== entity.id) this.noticed.add(value);
        return value;
      };
      for (const [place, { key }] of entity.shape.slots.entries())
        if (!kernel.store.isRelation(key)) JSON.stringify(entity.dataAt(place), note);
    }
  }

  /** Whether there is any sign that a thing is of use. */
  isOfNote(thing: Entity): boolean {
    return this.noticed.has(thing.id) || thing.shape.slots.some(({ key }) => this.components.has(key));
  }

  /** Of all that can be done in the present state. `skipsScenery` passes over what seems to be only scenery. */
  here(skipsScenery = false): Effect[] {
    const { game, triedThings, usefulShapes } = this;
    const effects: Effect[] = [];
    const tried: Entity[] = [];
    const isWanted = (thing: Entity): boolean => !(skipsScenery && this.seemsIdle(thing)) && tried.push(thing) > 0;
    game.menu.settle();
    const list = (): Option[] | undefined => game.consult((player) => game.menu.optionsHere(player, isWanted));
    // An endless rule fails the first listing that meets it, and no other.
    const options = list() ?? list() ?? [];
    forEachWatched(game.kernel, options, (option) => {
      for (const effect of this.of(option)) effects.push(effect);
    });
    for (const thing of tried) getOrCreate(triedThings, thing.shape, () => new Set()).add(thing);
    for (const { options } of effects) {
      const [thing, second] = options[0]?.nouns.filter(isEntity) ?? [];
      if (thing && !second && !this.isOfNote(thing)) usefulShapes.add(thing.shape);
    }
    return effects;
  }

  /** Whether nothing singles a thing out, and many with just the same components have done nothing. */
  private seemsIdle(thing: Entity): boolean {
    const tried = this.triedThings.get(thing.shape)?.size ?? 0;
    return tried >= ENOUGH_ALIKE && !this.usefulShapes.has(thing.shape) && !this.isOfNote(thing);
  }

  /** One for each way of answering it. */
  private of(option: Option): readonly Effect[] {
    const { game } = this;
    const footprints = footprintsOf(game.kernel.store);
    const memo = getOrCreate(this.memos, option, () => new Memo<readonly Effect[]>());
    const tryEach = (footprint: Footprint): readonly Effect[] => {
      const effects = game.choices.each(false, (answers) =>
        this.try({ options: [option], answers }, footprint as TrialFootprint),
      );
      return effects.length === 1 ? (effects[0] as readonly Effect[]) : effects.flat();
    };
    return memo.peek(footprints) ?? memo.get(footprints, tryEach, () => new TrialFootprint(game, this.noticed));
  }

  private try(move: Move, footprint: TrialFootprint): readonly Effect[] {
    const { game } = this;
    const option = move.options[0] as Option;
    let [turn, player] = [] as [Turn?, Entity?];
    const act = (acting: Entity): void => {
      player = acting;
      if (option.actor === acting && option.nouns.some((noun) => this.isHeld(noun, acting))) footprint.holder = acting;
      if (hasWording(option)) turn = new Turn(false).run((one) => one.act(commandOf([option])));
    };
    return game.trying(act, (result) => {
      const rule = turn?.failure?.rule;
      // Had the thing been in sight and in reach, it might have gone otherwise.
      if (rule && game.gameRules.isTrusted(rule) && !rule.includes(`/${option.verb}:`))
        for (const part of footprint.aside.parts) footprint.add(part);
      if (!result.stands || player === undefined || turn === undefined) return NOTHING;
      const changes = this.facts.changesIn(result.entries);
      if (changes.length > 0) this.changing.add(option);
      const sort = this.sortOf(option, player, changes, result, footprint.hasDrawn);
      if (sort === "wait" && (option.nouns.length > 0 || turn.minutes === undefined)) return NOTHING;
      const putsDown = changes.some(({ entity, link }) => link && link !== player?.id && option.nouns.includes(entity));
      return [{ ...move, sort, changes, putsDown, plainness: game.menu.plainness(option, player) }];
    });
  }

  private isHeld(thing: unknown, player: Entity): boolean {
    return (
      isEntity(thing) && this.game.kernel.store.relations.some(({ key }) => targetsOf(thing.read(key))[0] === player.id)
    );
  }

  private sortOf(
    option: Option,
    player: Entity,
    changes: readonly FieldChange[],
    { ending }: Result,
    isChancy: boolean,
  ): Sort {
    if (ending) return "end";
    if (changes.length === 0) return isChancy && option.nouns.length > 0 ? "risk" : "wait";
    const points = changes.reduce((sum, change) => sum + change.points, 0);
    if (points !== 0 || !isInWorld(option)) return points > 0 ? "advance" : "put";
    const links = changes.filter(({ isLink }) => isLink);
    if (links.some(({ entity }) => entity === player)) return "walk";
    const things = option.nouns.filter(isEntity);
    const isScripted = this.game.gameRules.mayAnswer(option);
    if (option.actor !== player && !isScripted && links.some(({ entity }) => entity === option.actor)) return "put";
    const moved = links.filter(({ entity, link }) => link !== null && things.includes(entity));
    const others = changes.filter(({ entity }) => !moved.some((one) => one.entity === entity));
    const taken = moved.find(({ link }) => link === player.id);
    if (taken) this.portables.add(taken.entity);
    // The game's rules may well go by whether one thing of note is with another.
    if (others.length === 0)
      return taken ? "take" : things.length > 1 && things.every((one) => this.isOfNote(one)) ? "risk" : "put";
    const lost = links.flatMap(({ entity, link }) => (link === null ? [entity] : []));
    const spoilt = things.length === 1 && isScripted ? things.filter((one) => this.portables.has(one)) : [];
    const used = [...lost, ...spoilt];
    const isReturn = ({ entity }: FieldChange): boolean =>
      !used.includes(entity) && (things.length > 1 || (entity !== player && entity.id !== STORY_ID));
    return used.length === 0 || others.some(isReturn) ? "advance" : "risk";
  }
}
