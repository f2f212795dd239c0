import type { Engine } from "../../commands/engine.ts";
import { sortedVerbsFor } from "../../parser/grammar.ts";
import { Lexicon, type Vocabulary } from "../../parser/lexicon.ts";
import { actingAs, call, stack, tx, world } from "../../rules/ambient.ts";
import { show } from "../../rules/show.ts";
import { type Entity, isEntity } from "../../world/entity.ts";
import { frozenCopy, isPlainObject, sameValue } from "../../world/json.ts";
import { Ended } from "../score.ts";
import { entityAt } from "../seats.ts";
import { asPlayer } from "../shared/players.ts";
import { STORY_ID, storyInfo } from "../story.ts";
import { Cell, type Cells } from "./cells.ts";
import { type Appearance, type Heading, Memory } from "./view.ts";

/** What is known of one thing that is in sight or remembered. */
interface Known {
  readonly cell: Cell;
  readonly memoryId: string;
  /** Its appearance, while it is in sight. */
  seen: Appearance | undefined;
}

function checked(appearance: unknown): Appearance | undefined {
  if (appearance === undefined) return undefined;
  if (!isPlainObject(appearance)) throw new TypeError(`An appearance is a plain object, not ${show(appearance)}.`);
  return frozenCopy(appearance) as Appearance;
}

const sameItems = <Item>(some: readonly Item[], others: readonly Item[]): boolean =>
  some.length === others.length && some.every((item, at) => item === others[at]);

/** What one seat sees and remembers. It holds the author's ids, and so is not itself fit to be sent. */
export class Sight {
  /** By the thing's id. */
  readonly shown = new Map<string, Appearance>();
  /** Told of each id whose entry in `shown` changes. */
  onChange: ((thing: string) => void) | undefined = undefined;
  private listed: readonly Entity[] = [];
  private visible = new Map<string, Entity>();
  private readonly known = new Map<string, Known>();
  private readonly stale = new Set<string>();
  private isListStale = true;
  private listedAt = -1;
  private readonly list = new Cell(() => {
    this.isListStale = true;
  });
  private title: string | undefined = undefined;
  private words: Heading["words"] | undefined = undefined;
  private nouns: { sources: readonly Vocabulary[]; words: readonly string[] } = { sources: [], words: [] };
  private frame: Pick<Heading, "status" | "prompt"> | undefined = undefined;
  private readonly dropFrame = (): void => {
    this.frame = undefined;
  };
  private readonly statusCell = new Cell(this.dropFrame);
  private readonly promptCell = new Cell(this.dropFrame);

  constructor(
    private readonly engine: Engine,
    private readonly cells: Cells,
    readonly seat: string,
    /** In a shared world, who has the seat. */
    private readonly character?: Entity,
  ) {}

  /** Gives the things that it may have memories of. */
  close(): string[] {
    for (const cell of [this.list, this.statusCell, this.promptCell]) cell.drop();
    for (const { cell } of this.known.values()) cell.drop();
    return [...new Set([...this.known.keys(), ...this.stale])];
  }

  /** For a memory that an undo or a restore may have brought. */
  recheck(thing: string): void {
    this.stale.add(thing);
  }

  /** Catches up with the world. Only when time has gone forward does that make or end memories. */
  update(isForward: boolean): void {
    const { state } = this.engine.transactor.runtime;
    // In a crowd the list seldom lasts from one turn to the next, so noting what it read would be work for nothing.
    if (this.character ? this.listedAt !== state.step : this.isListStale) this.relist();
    this.lookAgain(isForward);
    this.listedAt = state.step;
  }

  private lookAgain(isForward: boolean): void {
    if (this.stale.size === 0) return;
    const memories = new Map<string, Appearance | undefined>();
    // Sorted, so that the order in which memories are spawned does not depend on the session's past.
    const things = [...this.stale].sort();
    this.stale.clear();
    for (const thing of things) this.look(thing, isForward ? memories : undefined);
    if (memories.size > 0) this.engine.transact(() => this.memorise(memories));
  }

  heading(): Heading {
    // In a shared world it is asked for after each neighbour's turn, and most of those leave it as it was.
    const { character, cells } = this;
    if (this.frame === undefined || character === undefined) {
      const status = this.asSeat((seat) => call("status", seat), character && this.statusCell);
      const prompt = this.asSeat((seat) => call("prompt", seat), character && this.promptCell);
      this.frame = {
        status: { left: String(status?.left ?? ""), right: String(status?.right ?? "") },
        prompt: String(prompt ?? "> "),
      };
    }
    if (
      this.words === undefined ||
      character === undefined ||
      this.engine.transactor.runtime.sharing?.player === character
    ) {
      this.words = this.asSeat((seat) => ({ verbs: sortedVerbsFor(seat), nouns: this.nounsFor(seat) }));
    }
    this.title ??= cells.run(() => storyInfo().title ?? storyInfo().id);
    return {
      title: this.title ?? "",
      seat: this.seat,
      ...this.frame,
      words: this.words ?? { verbs: [], nouns: [] },
      ended: (character ?? this.engine.entity(STORY_ID))?.maybe(Ended)?.text ?? null,
    };
  }

  private asSeat<Value>(work: (seat: Entity) => Value, cell?: Cell): Value | undefined {
    return this.cells.run(() => {
      const seat = this.character ?? entityAt(this.seat);
      return seat && asPlayer(seat, () => actingAs(seat, () => work(seat)));
    }, cell);
  }

  private nounsFor(seat: Entity): readonly string[] {
    const sources = new Lexicon(seat).entries().map(({ vocabulary }) => vocabulary);
    if (!sameItems(sources, this.nouns.sources)) {
      const words = new Set<string>();
      for (const source of sources) for (const word of source.words) words.add(word);
      this.nouns = { sources, words: Object.freeze([...words].sort()) };
    }
    return this.nouns.words;
  }

  private relist(): void {
    const things =
      this.asSeat(
        (seat) => {
          const listed = ([] as Entity[]).concat(...stack("visibleTo", seat).map((some) => some ?? []));
          if (!listed.every(isEntity)) throw new TypeError('A "visibleTo" rule must give a list of entities.');
          return listed.filter(({ exists }) => exists);
        },
        this.character ? undefined : this.list,
      ) ?? [];
    this.isListStale = false;
    if (sameItems(things, this.listed)) return;
    this.listed = things;
    const before = this.visible;
    this.visible = new Map();
    for (const thing of things) this.visible.set(thing.id, thing);
    for (const id of before.keys()) if (!this.visible.has(id)) this.stale.add(id);
    for (const id of this.visible.keys()) if (!before.has(id)) this.stale.add(id);
  }

  private look(id: string, memories: Map<string, Appearance | undefined> | undefined): void {
    const known = this.known.get(id) ?? {
      cell: new Cell(() => this.stale.add(id)),
      seen: undefined,
      memoryId: this.memoryId(id),
    };
    const thing = this.visible.get(id);
    const last = known.seen;
    const stored = this.engine.entity(known.memoryId)?.get(Memory).appearance as Appearance | undefined;
    const fresh = memories && last;
    const found = this.asSeat(
      (seat) => {
        // Read so that the cell hears when the memory is undone, which in a shared world it cannot be.
        if (this.character === undefined) world.entity(known.memoryId)?.get(Memory);
        const seen = thing && checked(call("appearance", thing, seat));
        if (seen !== undefined) return { seen, memory: undefined };
        const memory = fresh ? checked(call("remembered", seat.store.handleFor(id), seat, fresh)) : stored;
        return { seen, memory: memory && call("forgets", seat, memory) === true ? undefined : memory };
      },
      thing || stored ? known.cell : undefined,
    );
    const { seen, memory } = found ?? { seen: undefined, memory: fresh ? undefined : stored };
    if (!sameValue(memory, stored)) memories?.set(id, memory);
    known.seen = seen;
    // Most things that go out of sight leave no memory, so what one depends on is found out only next time.
    if (memory && !thing && !stored) this.stale.add(id);
    if (thing || stored || memory) this.known.set(id, known);
    else {
      known.cell.drop();
      this.known.delete(id);
    }
    this.show(id, seen ?? memory);
  }

  private show(id: string, appearance: Appearance | undefined): void {
    if (sameValue(appearance, this.shown.get(id))) return;
    const isNew = !this.shown.has(id);
    if (appearance === undefined) this.shown.delete(id);
    else this.shown.set(id, appearance);
    if (appearance === undefined || isNew) this.words = undefined;
    this.onChange?.(id);
  }

  private memorise(memories: ReadonlyMap<string, Appearance | undefined>): void {
    for (const [thing, appearance] of memories) {
      const id = this.memoryId(thing);
      const holder = world.entity(id) ?? tx.spawn(id);
      if (appearance === undefined) tx.destroy(holder);
      else tx.set(holder, Memory({ seat: this.seat, thing, appearance }));
    }
  }

  private memoryId(thing: string): string {
    return `rulewright:memory:${this.seat}:${thing}`;
  }
}
