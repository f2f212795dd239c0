import type { Engine } from "../../commands/engine.ts";
import type { Failure } from "../../rules/errors.ts";
import { Memory, type View } from "../../story/view.ts";
import type { Entity } from "../../world/entity.ts";
import { footprintsOf } from "../../world/footprints.ts";
import { getOrCreate } from "../../world/get-or-create.ts";
import { isPlainObject } from "../../world/json.ts";
import { SeatView } from "./seat-view.ts";
import { Viewpoint } from "./viewpoint.ts";

/** Orders JSON values by content alone, so that the order reveals nothing hidden. It stops at the first difference. */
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

/** Every seat's view of one world. */
export class Views {
  private readonly seatViews: Map<string, SeatView>;
  /** What each absent seat may remember, so that a player's arrival need not search everyone's memories. */
  private absent: Map<string, string[]> | undefined = undefined;
  private stale = new Set<string>();

  constructor(
    private readonly engine: Engine,
    seats: readonly string[],
    private readonly onFault: (failure: Failure) => void,
  ) {
    this.seatViews = new Map(seats.map((seat) => [seat, new SeatView(new Viewpoint(engine, onFault, seat))]));
  }

  of(seat: string): SeatView {
    return this.seatViews.get(seat) as SeatView;
  }

  /** For a player who has come to a shared world. */
  add(seat: string, character: Entity): void {
    const seatView = new SeatView(new Viewpoint(this.engine, this.onFault, seat, character), () =>
      this.stale.add(seat),
    );
    this.seatViews.set(seat, seatView);
    this.absent ??= this.rememberedBySeat();
    for (const thing of this.absent.get(seat) ?? []) seatView.recheck(thing);
    this.absent.delete(seat);
  }

  /** Tells whether there was one. */
  remove(seat: string): boolean {
    const seatView = this.seatViews.get(seat);
    if (seatView) this.absent?.set(seat, seatView.close());
    return this.seatViews.delete(seat);
  }

  /** After a turn. Given seats whose views are about to be sent, it leaves the rest to catch up when they are next given. */
  advance(seats?: Iterable<string>): void {
    this.update(true, seats);
  }

  /** The players of a shared world whose views may have changed since this was last asked. */
  takeStale(): ReadonlySet<string> {
    const { stale } = this;
    if (stale.size > 0) this.stale = new Set();
    return stale;
  }

  /** After an undo, a restore or a restart, when what goes out of sight was never seen. */
  rewind(): void {
    for (const holder of this.engine.query(Memory)) {
      const { seat, thing } = holder.get(Memory);
      const seatView = this.seatViews.get(seat);
      if (seatView?.shown.has(thing) === false) seatView.recheck(thing);
    }
    this.update(false);
  }

  /** A seat's view, with ids that depend on the present alone, so that a bot plays a restored game the same. */
  whole(seat: string): View {
    const seatView = this.of(seat);
    this.update(true, []);
    const appearances = [...seatView.shown.values()].sort(byContent);
    return { ...seatView.heading(), entities: Object.fromEntries(appearances.map((one, at) => [`e${at + 1}`, one])) };
  }

  private rememberedBySeat(): Map<string, string[]> {
    const bySeat = new Map<string, string[]>();
    for (const holder of this.engine.query(Memory)) {
      const { seat, thing } = holder.get(Memory);
      getOrCreate(bySeat, seat, () => []).push(thing);
    }
    return bySeat;
  }

  private update(isForward: boolean, seats?: Iterable<string>): void {
    footprintsOf(this.engine.kernel.store).settle();
    for (const seat of seats ?? this.seatViews.keys()) this.seatViews.get(seat)?.update(isForward, seats !== undefined);
  }
}
