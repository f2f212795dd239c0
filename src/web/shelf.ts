export const prefixFor = (game: string): string => `rulewright:${JSON.stringify(game)}:`;

/** What the page can do without, in the browser's storage, which may be full, forbidden or tampered with. It never throws. */
export class Shelf {
  private readonly prefix: string;

  constructor(game: string) {
    this.prefix = prefixFor(game);
  }

  read(key: string): string | undefined {
    try {
      return localStorage.getItem(this.prefix + key) ?? undefined;
    } catch {
      return undefined;
    }
  }

  offer(key: string, value: string): void {
    try {
      localStorage.setItem(this.prefix + key, value);
    } catch {
      // The player is told when it is their game that cannot be kept.
    }
  }

  readList<Item>(key: string, schema: { safeParse(value: unknown): { data?: Item[] } }): Item[] {
    try {
      return schema.safeParse(JSON.parse(this.read(key) ?? "[]")).data ?? [];
    } catch {
      return [];
    }
  }
}
