import type { Engine } from "../../commands/engine.ts";
import type { Failure } from "../../rules/errors.ts";
import { type Appearance, Memory, type View } from "../../story/view.ts";
import type { Entity } from "../../world/entity.ts";
import { isPlainObject } from "../../world/json.ts";
import { Cells } from "./cells.ts";
import { Sight } from "./sight.ts";
import { Viewpoint } from "./viewpoint.ts";

/** An order of JSON values that tells nothing but what they do. It looks no further than the first difference. */
export function byContent(left: unknown, right: unknown): number {
  if (left === right) return 0;
  if (typeof left === "string" && typeof right === "string") return left < right ? -1 : 1;
  if (Array.isArray(left) && Array.isArray(right)) {
    for (let at = 0; at < left.length && at < right.length; at++) {
      const order = byContent(left[at], right[at]);
      if (order !== 0) return order;
    }
    return left.length - right.length;
  }
  if (isPlainObject(left) && isPlainObject(right)) {
    const [keys, others] = [Object.keys(left), Object.keys(right)];
    for (let at = 0; at < keys.length && at < others.length; at++) {
      const key = keys[at] as string;
      const order = byContent(key, others[at]) || byContent(left[key], right[key]);
      if (order !== 0) return order;
    }
    return keys.length - others.length;
  }
  return byContent(JSON.stringify(left), JSON.stringify(right));
}

/** Every seat's sight of one world. */
export class Views {
  private readonly cells: Cells;
  private readonly sights: Map<string, Sight>;
  /** What each seat without a sight may remember, so that no arrival has to search everyone's memories. */
  private absent: Map<string, string[]> | undefined = undefined;
  private readonly latest = new WeakMap<Entity, Appearance>();

  constructor(
    private readonly engine: Engine,
    seats: readonly string[],
    onFault: (failure: Failure) => void,
  ) {
    this.cells = new Cells(engine, onFault);
    this.sights = new Map(seats.map((seat) => [seat, new Sight(new Viewpoint(engine, this.cells, seat))]));
  }

  of(seat: string): Sight {
    return this.sights.get(seat) as Sight;
  }

  /** For a player who has come to a shared world. */
  add(seat: string, character: Entity): void {
    const sight = new Sight(new Viewpoint(this.engine, this.cells, seat, character), this.latest);
    this.sights.set(seat, sight);
    this.absent ??= this.rememberedBySeat();
    for (const thing of this.absent.get(seat) ?? []) sight.recheck(thing);
    this.absent.delete(seat);
  }

  /** Tells whether there was one. */
  remove(seat: string): boolean {
    const sight = this.sights.get(seat);
    if (sight) this.absent?.set(seat, sight.close());
    return this.sights.delete(seat);
  }

  /** After a turn. Given seats, it leaves the rest to catch up when they are next given. */
  advance(seats?: Iterable<string>): void {
    this.update(true, seats);
  }

  /** After an undo, when what goes out of sight was never seen. */
  rewind(): void {
    for (const holder of this.engine.query(Memory)) {
      const { seat, thing } = holder.get(Memory);
      const sight = this.sights.get(seat);
      if (sight?.shown.has(thing) === false) sight.recheck(thing);
    }
    this.update(false);
  }

  /** After a restore or a restart, which may change even the order of entities. */
  reset(): void {
    this.cells.touchAll();
    this.rewind();
  }

  /** A seat's view, with ids that depend on the present alone, so that a bot plays a restored game the same. */
  whole(seat: string): View {
    const sight = this.of(seat);
    const appearances = [...sight.shown.values()].sort(byContent);
    return { ...sight.heading(), entities: Object.fromEntries(appearances.map((one, at) => [`e${at + 1}`, one])) };
  }

  private rememberedBySeat(): Map<string, string[]> {
    const bySeat = new Map<string, string[]>();
    for (const holder of this.engine.query(Memory)) {
      const { seat, thing } = holder.get(Memory);
      if (!bySeat.get(seat)?.push(thing)) bySeat.set(seat, [thing]);
    }
    return bySeat;
  }

  private update(isForward: boolean, seats: Iterable<string> = this.sights.keys()): void {
    this.cells.spread();
    for (const seat of seats) this.sights.get(seat)?.update(isForward);
  }
}
