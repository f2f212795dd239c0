// What a turn has made true, as small numbers: one for each value of each field of an entity's component.
import { SceneProgress } from "../../../story/scenes.ts";
import { Score } from "../../../story/score.ts";
import { Elapsed } from "../../../story/time.ts";
import { Timer, TimerChanges } from "../../../story/timers.ts";
import { Changes } from "../../../world/changes.ts";
import type { Entity } from "../../../world/entity.ts";
import { getOrCreate } from "../../../world/get-or-create.ts";
import type { Entry } from "../../../world/journal.ts";
import { type Fields, isPlainObject, sameValue } from "../../../world/json.ts";
import type { Slot } from "../../../world/shape.ts";
import type { SearchedGame } from "../searched-game.ts";

export interface FieldChange {
  readonly entity: Entity;
  readonly slot: Slot;
  /** For a change of place, where it now is. Null if it is nowhere. */
  readonly link: unknown;
  readonly formerLink: unknown;
  readonly isLink: boolean;
  /** The facts that it has ended and begun. */
  readonly was: number;
  readonly is: number;
  /** Whether the field has had so many values that another is no news. */
  readonly isCounter: boolean;
  /** By how much the score has risen, if this is it. */
  readonly points: number;
}

const CLOCKWORK = new Set([Elapsed.key, Timer.key, TimerChanges.key]);
/** By component key, the only fields that count. */
const FIELDS = new Map([
  [Score.key, ["points"]],
  [SceneProgress.key, ["isHappening", "ending"]],
]);
const MANY_VALUES = 8;

export class Facts {
  private readonly byField = new Map<string, Map<string | undefined, number>>();
  private count = 0;

  /** The keys of the relations that say where things are, taken to be those that the player starts with. */
  private readonly places: readonly number[];

  constructor(private readonly game: SearchedGame) {
    this.places = game.player.shape.slots.flatMap(({ key }) => (game.kernel.store.isRelation(key) ? key : []));
  }

  changesIn(entries: readonly Entry[]): FieldChange[] {
    const { relevance, kernel } = this.game;
    const changes: FieldChange[] = [];
    for (const { entity, components } of Changes.of(entries)) {
      for (const { slot, before, after } of components) {
        if (CLOCKWORK.has(slot.key) || relevance.ignores(entity, slot.key) || sameValue(before, after)) continue;
        const isLink = this.places.includes(slot.key);
        const isSplit = !kernel.store.isRelation(slot.key) && isPlainObject(before) && isPlainObject(after);
        const fields = FIELDS.get(slot.key) ?? (isSplit ? Object.keys({ ...before, ...after }) : [""]);
        for (const field of fields) {
          const [old, value] = [before, after].map((data) =>
            field === "" ? data : (data as Fields | undefined)?.[field],
          );
          if (sameValue(old, value)) continue;
          const values = getOrCreate(this.byField, `${entity}\0${slot.key}\0${field}`, () => new Map());
          const [was, is] = [old, value].map((one) => getOrCreate(values, JSON.stringify(one), () => this.count++)) as [
            number,
            number,
          ];
          changes.push({
            ...{ entity, slot, isLink, was, is },
            link: isLink ? ((after as Fields | undefined)?.to ?? null) : undefined,
            formerLink: isLink ? (before as Fields | undefined)?.to : undefined,
            isCounter: !isLink && slot.key !== Score.key && values.size > MANY_VALUES,
            points: slot.key === Score.key ? Number(value) - Number(old) : 0,
          });
        }
      }
    }
    return changes;
  }
}
