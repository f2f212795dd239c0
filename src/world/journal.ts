/** One thing that a transaction did, and how to take it back. */
export abstract class Entry {
  previous: Savepoint = null;
  abstract undo(): void;
}

/** An entry that changes an entity or the fact log, and so makes its transaction a step. */
export abstract class Change extends Entry {}

export type Savepoint = Entry | null;

/** The entries after `savepoint` as far as `head`, oldest first. */
export function entriesUpTo(head: Savepoint, savepoint: Savepoint): Entry[] {
  let count = 0;
  for (let entry = head; entry !== savepoint && entry !== null; entry = entry.previous) count++;
  const entries = new Array<Entry>(count);
  for (let entry = head as Entry; count > 0; entry = entry.previous as Entry) entries[--count] = entry;
  return entries;
}

/**
 * The open transaction: writes, facts, events, random draws and text in one chain, newest first.
 * A savepoint is therefore a single pointer, and what is undone leaves nothing of any kind behind.
 */
export class Journal {
  head: Savepoint = null;
  /** The error that has failed the transaction. It is kept here so that a rule's `catch` cannot hide it. */
  fatalError: Error | undefined = undefined;
  watcher: { added(entry: Entry): void; undone(entry: Entry): void } | undefined = undefined;

  add(entry: Entry): void {
    entry.previous = this.head;
    this.head = entry;
    this.watcher?.added(entry);
  }

  rollBack(savepoint: Savepoint): void {
    for (let entry = this.head; entry !== savepoint && entry !== null; entry = entry.previous) {
      entry.undo();
      this.head = entry.previous;
      this.watcher?.undone(entry);
    }
  }

  /** The entries made after `savepoint`, oldest first. */
  since(savepoint: Savepoint): Entry[] {
    return entriesUpTo(this.head, savepoint);
  }

  /** Undoes a transaction that has committed. None may be open. */
  takeBack(commit: Entry): void {
    this.head = commit;
    this.rollBack(null);
  }

  abort(error: Error): never {
    this.fatalError ??= error;
    throw this.fatalError;
  }
}

/** An entry that matters only until its transaction commits, and so is left out of the undo history. */
export class TransientEntry extends Entry {
  constructor(private readonly takeBack?: () => void) {
    super();
  }

  undo(): void {
    this.takeBack?.();
  }
}

/** Unlinks the transient entries from a chain, and gives its new head. */
export function withoutFleeting(chain: Savepoint): Savepoint {
  const lasting = (from: Savepoint): Savepoint => {
    let entry = from;
    while (entry instanceof TransientEntry) entry = entry.previous;
    return entry;
  };
  const head = lasting(chain);
  for (let entry = head; entry !== null; entry = entry.previous) entry.previous = lasting(entry.previous);
  return head;
}
