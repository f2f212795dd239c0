const NAMED = "save:";

/** One game's part of the browser's storage, which may be full, forbidden or tampered with. It never throws. */
export class Shelf {
  /** The keys whose latest write failed. */
  private readonly unwritten = new Set<string>();
  private readonly prefix: string;

  constructor(game: string) {
    this.prefix = `rulewright:${JSON.stringify(game)}:`;
  }

  get isFailing(): boolean {
    return this.unwritten.size > 0;
  }

  read(key: string): string | undefined {
    try {
      return localStorage.getItem(this.prefix + key) ?? undefined;
    } catch {
      return undefined;
    }
  }

  /** For what the player would miss. */
  keep(key: string, value: string): void {
    if (this.offer(key, value)) this.unwritten.delete(key);
    else this.unwritten.add(key);
  }

  /** For what they can do without. Tells whether it was written. */
  offer(key: string, value: string): boolean {
    try {
      localStorage.setItem(this.prefix + key, value);
      return true;
    } catch {
      return false;
    }
  }

  readList<Item>(key: string, schema: { safeParse(value: unknown): { data?: Item[] } }): Item[] {
    try {
      return schema.safeParse(JSON.parse(this.read(key) ?? "[]")).data ?? [];
    } catch {
      return [];
    }
  }

  keepNamed(name: string, save: string): void {
    this.keep(NAMED + name, save);
  }

  /** The first of `kind-1`, `kind-2` and so on that no save has. */
  freeName(kind: string): string {
    let number = 1;
    while (this.read(`${NAMED}${kind}-${number}`) !== undefined) number++;
    return `${kind}-${number}`;
  }

  /** The saves that RESTORE may read. */
  named(): Record<string, string> {
    const start = this.prefix + NAMED;
    try {
      const entries = Object.entries<string>(localStorage).filter(([key]) => key.startsWith(start));
      return Object.fromEntries(entries.map(([key, save]) => [key.slice(start.length), save]));
    } catch {
      return {};
    }
  }
}
