import type { EntityDelta, FactsDelta } from "../world/delta-tracker.ts";
import type { Logged } from "../world/facts.ts";
import type { Json } from "../world/json.ts";
import type { FieldMasks } from "../world/written-fields.ts";
import type { Resume, SavedGame } from "./autosave-format.ts";
import type { Progress } from "./save-deltas.ts";
import { type SaveHeader, writeSave } from "./write-save.ts";

const byOrder = (one: { order: number }, other: { order: number }): number => one.order - other.order;

/** Adds records up into an ordinary save. It needs none of the game's code, which may have changed since. */
export class SaveBuilder {
  private readonly entities = new Map<string, { id: string; order: number; data: Map<string, Json> }>();
  private readonly written = new Map<string, FieldMasks>();
  private readonly facts = new Map<string, Logged[]>();
  private latest: Progress | undefined = undefined;
  private resume: Resume | undefined = undefined;

  add(progress: Progress): void {
    this.latest = progress;
    if (progress.resume) {
      const { edition, undo, input, kept } = progress.resume;
      this.resume = { edition, undo: [...(this.resume?.undo.slice(...kept) ?? []), ...undo], input };
    }
    for (const entity of progress.entities) this.addEntity(entity);
    for (const facts of progress.facts) this.addFacts(facts);
  }

  save(header: SaveHeader): string {
    const { step, madeIds, random, playthrough } = this.latest as Progress;
    const entities = [...this.entities.values()].sort(byOrder).map(({ id, data }) => ({
      id,
      components: Object.fromEntries([...data].sort(([one], [other]) => (one < other ? -1 : 1))),
    }));
    const facts = [...this.facts.values()]
      .flat()
      .sort(byOrder)
      .map(({ fact }) => fact);
    return writeSave(header, { format: 1, step, madeIds, random, entities, facts }, playthrough, this.written);
  }

  game(header: SaveHeader): SavedGame {
    return { save: this.save(header), about: this.latest?.about, resume: this.resume };
  }

  private addEntity([id, order, set, removed = [], written]: EntityDelta): void {
    const data = this.entities.get(id)?.data ?? new Map<string, Json>();
    for (const [name, value] of Object.entries(set)) data.set(name, value);
    for (const name of removed) data.delete(name);
    if (written) this.written.set(id, written);
    else if (order < 0) this.written.delete(id);
    if (order < 0) this.entities.delete(id);
    else this.entities.set(id, { id, order, data });
  }

  private addFacts({ type, from, to, added }: FactsDelta): void {
    const kept = this.facts.get(type) ?? [];
    while (kept.length > 0 && (kept.at(-1) as Logged).order > to) kept.pop();
    while (kept.length > 0 && (kept[0] as Logged).order < from) kept.shift();
    for (const logged of added) if (logged.order >= from) kept.push(logged);
    const older = added.filter(({ order }) => order < from);
    this.facts.set(type, older.length > 0 ? [...older, ...kept] : kept);
  }
}
