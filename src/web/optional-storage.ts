import { orNothing } from "../world/or-nothing.ts";

export const prefixFor = (game: string): string => `rulewright:${JSON.stringify(game)}:`;

/** Browser storage for what the page can do without. It never throws, even if storage is full, off or damaged. */
export class OptionalStorage {
  private readonly prefix: string;

  constructor(game: string) {
    this.prefix = prefixFor(game);
  }

  read(key: string): string | undefined {
    return orNothing(() => localStorage.getItem(this.prefix + key)) ?? undefined;
  }

  /** Gives whether it could. */
  write(key: string, value: string): boolean {
    try {
      localStorage.setItem(this.prefix + key, value);
      return true;
    } catch {
      return false;
    }
  }

  readList<Item>(key: string, schema: { safeParse(value: unknown): { data?: Item[] } }): Item[] {
    return orNothing(() => schema.safeParse(JSON.parse(this.read(key) ?? "[]")).data) ?? [];
  }
}
