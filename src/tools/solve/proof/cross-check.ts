// Plays at random, by typing, and sees whether each turn is one that the proof has. Nothing is claimed otherwise.
import { uniformInt } from "pure-rand/distribution/uniformInt";
import { forms, lineFor, type Wording } from "../../../agents/action-forms.ts";
import { isTimeSlot } from "../../../agents/exact/named-values.ts";
import { isThingSlot, type Slot } from "../../../parser/grammar-lines.ts";
import { call } from "../../../rules/ambient.ts";
import { labelsOf } from "../../../story/questions.ts";
import { nameOf } from "../../../text/names.ts";
import type { Entity } from "../../../world/entity.ts";
import type { WorldState } from "../../../world/immutable-state.ts";
import { generatorFor } from "../../../world/random.ts";
import type { State } from "../diagrams/state-sets.ts";
import { ANY_TEXT } from "../free-text.ts";
import { orderFor } from "../menu.ts";
import type { StateSpace } from "./state-space.ts";
import type { Ways } from "./ways.ts";

const WALKS = 40;
const WALK_LENGTH = 25;
const MAX_ANSWERS = 20;

export class CrossCheck {
  /** How many turns have been compared. */
  turns = 0;
  private readonly random = generatorFor(2);

  constructor(
    private readonly space: StateSpace,
    private readonly ways: Ways,
  ) {}

  /** Walks on from some of these states. It gives the line of the first turn that the proof does not have. */
  firstMiss(starts: readonly WorldState[]): string | undefined {
    const { game, variables, sets } = this.space.learner;
    for (let walk = 0; walk < WALKS; walk++) {
      game.goTo(walk === 0 ? game.start : this.pick(starts));
      let state = variables.read();
      for (let step = 0; step < WALK_LENGTH && state && sets.has(this.space.open, state); step++) {
        game.budget.check();
        const line = game.consult((player) => this.lineAt(state as State, player)) ?? "";
        const { actions } = game.type(line);
        if (!this.answerAll() || actions.some(({ name }) => this.isLeftOut(name))) break;
        const next = game.ending ? undefined : variables.read();
        if (actions.length > 0 && !this.has(state, next, actions.length > 1)) return line;
        state = next;
      }
    }
    return undefined;
  }

  private has(state: State, next: State | undefined, isOnSeveral: boolean): boolean {
    const { space } = this;
    const { sets, game } = space.learner;
    const { prompt } = space.stages;
    const reached = [...space.after(sets.of(state), space.singles)];
    if (isOnSeveral) reached.push(...space.after(sets.of(state), space.several.edges));
    this.turns++;
    return reached.some(([stage, states]) => {
      const { stop } = stage;
      if (stop?.kind === "ending") return stop.outcome.text === game.ending?.text;
      if (stop?.kind === "gap") return stop.isOfTurns;
      // A turn that fails as a whole is undone.
      if (stop?.kind === "fault") return String(next) === String(state);
      return stop !== undefined || (stage === prompt && next !== undefined && sets.has(states, next));
    });
  }

  private isLeftOut(verb: string): boolean {
    const { actions, learner } = this.space;
    return (
      actions.metaVerbs.has(verb) ||
      learner.game.menu.shortcuts.some((form) => form.verb === verb && form.fields[0] === "thing")
    );
  }

  /** False if the questions go on and on. */
  private answerAll(): boolean {
    const { game } = this.space.learner;
    for (let answers = 0; answers < MAX_ANSWERS; answers++) {
      const question = game.engine.question();
      if (question === undefined) return true;
      game.type(this.pick(game.consult((player) => labelsOf(question, player)) ?? game.freeText.guessesFor()));
    }
    game.engine.dismiss();
    return false;
  }

  /** As often as not one that changes something, and otherwise anything that the grammar has, pruned or not. */
  private lineAt(state: State, player: Entity): string | undefined {
    const { game, sets } = this.space.learner;
    const changing = this.ways.actionsAt(state).filter(({ behaviour }) => sets.holds(state, behaviour.writing));
    if (changing.length > 0 && this.pick([true, false]))
      return game.menu.say([this.pick(changing).option], player)?.line;
    const near = call("scope", player) ?? [player];
    const all = forms().inWorld.flatMap(({ wordings }) => wordings);
    const lists = all.filter(({ slots }) => slots.some(({ kind }) => kind === "things"));
    const wording: Wording = this.pick(lists.length > 0 && this.pick([true, false, false, false]) ? lists : all);
    const phraseFor = (slot: Slot): string => {
      if (isThingSlot(slot))
        return slot.kind === "things" && this.pick([true, false]) ? "all" : nameOf(this.pick(near));
      const known =
        slot.kind === "value" && !isTimeSlot(slot) ? (slot.read.phrases ?? slot.read.suggestions?.(player)) : [];
      return this.pick([...(known ?? []), ANY_TEXT]);
    };
    const line = lineFor(wording, wording.slots.map(phraseFor));
    const listener = this.pick(near);
    const order = orderFor(player, listener);
    return order ? lineFor(order, [nameOf(listener), line]) : line;
  }

  private pick<Item>(items: readonly Item[]): Item {
    return items[uniformInt(this.random, 0, items.length - 1)] as Item;
  }
}
