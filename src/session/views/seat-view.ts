import { sortedVerbsFor } from "../../parser/grammar.ts";
import { call, kernel, stack, tx, world } from "../../rules/ambient.ts";
import { Computation } from "../../rules/computation.ts";
import { show } from "../../rules/show.ts";
import { forEachWatched } from "../../rules/stopping.ts";
import { Ended } from "../../story/score.ts";
import { STORY_ID } from "../../story/story-info.ts";
import { type Appearance, type Heading, Memory } from "../../story/view.ts";
import { type Entity, isEntity } from "../../world/entity.ts";
import { getOrCreate } from "../../world/get-or-create.ts";
import { frozenCopy, isPlainObject, sameValue } from "../../world/json.ts";
import { nounsFor, promptOf, statusOf, titleOf } from "./heading.ts";
import { Answer, type Query, type Viewpoint } from "./viewpoint.ts";

/** What is known of one thing that is listed or remembered. */
interface TrackedThing {
  readonly computation: Computation;
  /** The thing, while `visibleTo` lists it, and the number of the last list that did. */
  thing: Entity | undefined;
  listing: number;
  /** Its appearance, while it is in sight. */
  seen: Appearance | undefined;
  /** False if the world is known to hold no memory of it, which saves looking for one. */
  mayBeStored: boolean;
  /** The thing, if `knownTo` has listed it while it was neither in sight nor remembered. */
  unseen?: Entity | undefined;
}

const sameItems = <Item>(some: readonly Item[], others: readonly Item[]): boolean =>
  some.length === others.length && some.every((item, at) => item === others[at]);

function checked(appearance: unknown): Appearance | undefined {
  if (appearance === undefined) return undefined;
  if (!isPlainObject(appearance)) throw new TypeError(`An appearance is a plain object, not ${show(appearance)}.`);
  return frozenCopy(appearance) as Appearance;
}

/** By id, how each thing last looked to anyone, in any session. Most see it alike, and so can share one copy. */
const latest = new Map<string, Appearance>();
const MOST_LATEST = 10_000;

function appearanceOf(thing: Entity, seat: Entity): Appearance | undefined {
  const [given, known] = [call("appearance", thing, seat), latest.get(thing.id)];
  if (sameValue(given, known)) return known;
  const appearance = checked(given);
  if (latest.size >= MOST_LATEST) latest.clear();
  if (appearance) latest.set(thing.id, appearance);
  return appearance;
}

const listedBy =
  (hook: "visibleTo" | "knownTo") =>
  (seat: Entity): Entity[] => {
    const listed = ([] as Entity[]).concat(...stack(hook, seat).map((some) => some ?? []));
    if (!listed.every(isEntity)) throw new TypeError(`A "${hook}" rule must give a list of entities.`);
    return listed.filter(({ exists }) => exists);
  };
const [visibleTo, knownTo] = [listedBy("visibleTo"), listedBy("knownTo")];

/** What one seat sees and remembers. It holds the author's ids, and so is not itself fit to be sent. */
export class SeatView {
  /** By the thing's id. */
  readonly shown = new Map<string, Appearance>();
  /** Told of each id whose entry in `shown` changes. */
  onChange: ((thing: string) => void) | undefined = undefined;
  private listed: readonly Entity[] = [];
  private listings = 0;
  private readonly tracked = new Map<string, TrackedThing>();
  private stale = new Set<string>();
  private readonly list: Answer<Entity[]>;
  private readonly known: Answer<Entity[]>;
  /** To each query that has been asked of it. */
  private readonly answers = new Map<Query<unknown>, Answer<unknown>>();
  private title: string | undefined = undefined;

  constructor(
    readonly viewpoint: Viewpoint,
    /** Told when something that it shows may have changed. */
    private readonly onStale: () => void = () => {},
  ) {
    this.list = new Answer(viewpoint, visibleTo, onStale);
    this.known = new Answer(viewpoint, knownTo);
  }

  /** The answer, which is worked out again only if `update` has found that what it read has changed. */
  ask<Value>(query: Query<Value>): Value | undefined {
    const answer = getOrCreate(this.answers, query, () => new Answer(this.viewpoint, query, this.onStale));
    return answer.current() as Value | undefined;
  }

  /** Has them all worked out again. */
  forgetAnswers(): void {
    for (const answer of this.answers.values()) answer.drop();
  }

  heading(): Heading {
    const { character, engine, seat } = this.viewpoint;
    this.title ??= this.viewpoint.read(titleOf);
    return {
      title: this.title ?? "",
      seat,
      status: this.ask(statusOf) ?? { left: "", right: "" },
      prompt: this.ask(promptOf) ?? "> ",
      words: { verbs: this.ask(sortedVerbsFor) ?? [], nouns: this.ask(nounsFor) ?? [] },
      ended: (character ?? engine.entity(STORY_ID))?.maybe(Ended)?.text ?? null,
    };
  }

  /** Gives the things that it may have memories of. */
  close(): string[] {
    this.forgetAnswers();
    this.list.drop();
    this.known.drop();
    for (const { computation } of this.tracked.values()) computation.drop();
    return [...this.tracked.keys()];
  }

  /** For a memory that it did not make, or that an undo or a restore may have brought. */
  recheck(thing: string): void {
    this.track(thing).mayBeStored = true;
    this.stale.add(thing);
  }

  /** Catches up with the world. Only when time has gone forward does that make or end memories. */
  update(isForward: boolean, isToBeSent: boolean): void {
    forEachWatched(this.viewpoint.engine.kernel, this.steps(isForward, isToBeSent), (step) => step());
  }

  /** Each is a transaction. */
  private *steps(isForward: boolean, isToBeSent: boolean): Generator<() => unknown> {
    if (this.list.isStale) yield () => this.relist();
    yield* this.refreshSteps(isForward);
    if (!isForward) this.known.drop();
    else if (this.known.isStale) {
      yield () => this.noteKnown();
      yield* this.refreshSteps(true);
    }
    // `ask` would work these out, but here they share the cost of being watched.
    for (const answer of isToBeSent ? this.answers.values() : []) if (answer.isStale) yield () => answer.current();
  }

  private *refreshSteps(isForward: boolean): Generator<() => unknown> {
    if (this.stale.size === 0) return;
    const memories = new Map<string, Appearance | undefined>();
    // Sorted, so that the order in which memories are spawned does not depend on the session's past.
    const things = [...this.stale].sort();
    this.stale = new Set();
    for (const thing of things) yield () => this.refresh(thing, isForward ? memories : undefined);
    if (memories.size > 0) yield () => this.viewpoint.engine.transact(() => this.storeMemories(memories));
  }

  /** For what was passed in the middle of a turn, or seen in a game that kept no view. */
  private noteKnown(): void {
    for (const thing of this.known.current() ?? []) {
      if (this.shown.has(thing.id)) continue;
      this.track(thing.id).unseen = thing;
      this.stale.add(thing.id);
    }
  }

  private relist(): void {
    const things = this.list.current() ?? [];
    if (sameItems(things, this.listed)) return;
    const listing = ++this.listings;
    for (const thing of things) {
      const tracked = this.track(thing.id);
      if (tracked.thing === undefined) this.stale.add(thing.id);
      tracked.thing = thing;
      tracked.listing = listing;
    }
    for (const { id } of this.listed) {
      const tracked = this.track(id);
      if (tracked.listing === listing) continue;
      tracked.thing = undefined;
      this.stale.add(id);
    }
    this.listed = things;
  }

  private track(id: string): TrackedThing {
    let tracked = this.tracked.get(id);
    if (tracked === undefined) {
      const computation = new Computation(() => {
        this.stale.add(id);
        this.onStale();
      });
      tracked = { computation, thing: undefined, listing: 0, seen: undefined, mayBeStored: false };
      this.tracked.set(id, tracked);
    }
    return tracked;
  }

  private refresh(id: string, memories: Map<string, Appearance | undefined> | undefined): void {
    const tracked = this.track(id);
    const { thing, unseen } = tracked;
    tracked.unseen = undefined;
    const last = unseen ? this.viewpoint.run((seat) => appearanceOf(unseen, seat)) : tracked.seen;
    // A shared world has no undo, so nothing else makes or ends its memories.
    const isShared = this.viewpoint.character !== undefined;
    const holder = tracked.mayBeStored || !isShared ? this.viewpoint.engine.entity(this.memoryId(id)) : undefined;
    const stored = holder?.get(Memory).appearance as Appearance | undefined;
    const fresh = memories && last;
    const found = this.viewpoint.run(
      (seat) => {
        // Read so that the computation goes stale when the memory is undone.
        if (!isShared) world.entity(this.memoryId(id))?.get(Memory);
        const seen = thing && appearanceOf(thing, seat);
        if (seen !== undefined) return { seen, memory: undefined };
        const memory = fresh ? checked(call("remembered", kernel("A view").store.handleFor(id), seat, fresh)) : stored;
        return { seen, memory: memory && call("forgets", seat, memory) === true ? undefined : memory };
      },
      thing || stored ? tracked.computation : undefined,
    );
    const { seen, memory } = found ?? { seen: undefined, memory: fresh ? undefined : stored };
    if (!sameValue(memory, stored)) memories?.set(id, memory);
    tracked.seen = seen;
    tracked.mayBeStored = memory !== undefined;
    // Most things that go out of sight leave no memory, so what one depends on is found out only next time.
    if (memory && !thing && !stored) this.stale.add(id);
    if (!(thing || stored || memory)) {
      tracked.computation.drop();
      this.tracked.delete(id);
    }
    this.show(id, seen ?? memory);
  }

  private show(id: string, appearance: Appearance | undefined): void {
    if (sameValue(appearance, this.shown.get(id))) return;
    if (appearance === undefined) this.shown.delete(id);
    else this.shown.set(id, appearance);
    this.onChange?.(id);
  }

  private storeMemories(memories: ReadonlyMap<string, Appearance | undefined>): void {
    for (const [thing, appearance] of memories) {
      const id = this.memoryId(thing);
      const holder = world.entity(id) ?? tx.spawn(id);
      if (appearance === undefined) tx.destroy(holder);
      else tx.set(holder, Memory({ seat: this.viewpoint.seat, thing, appearance }));
    }
  }

  private memoryId(thing: string): string {
    return `rulewright:memory:${this.viewpoint.seat}:${thing}`;
  }
}
