import * as z from "zod";
import { type Span, STYLES } from "../text/marks.ts";
import type { OptionalStorage } from "./optional-storage.ts";

const KINDS = ["input", "reply", "news", "notification", "aside"] as const;
const StoredEntries = z.array(
  z.object({
    kind: z.enum(KINDS),
    spans: z.array(z.object({ text: z.string(), styles: z.array(z.enum(STYLES)) })),
  }),
);

const SHOWN_ENTRIES = 1000;
const KEPT_ENTRIES = 100;
const KEPT_LINES = 100;
const LONGEST_KEPT_LINE = 1000;

export interface Entry {
  readonly key: number;
  readonly kind: (typeof KINDS)[number];
  readonly spans: readonly Span[];
  /** It is not stored, so a reload drops it. */
  readonly isTemporary?: boolean;
}

/** The inputs and replies on the page. The latest are stored, to be shown after a reload. */
export class StoryLog {
  entries: readonly Entry[];
  /** Oldest first. */
  lines: readonly string[];
  private lastKey = 0;
  private keepsLines = true;

  constructor(
    private readonly storage: OptionalStorage,
    private keepsStory: boolean,
  ) {
    this.entries = storage.readList("transcript", StoredEntries).map((entry) => ({ ...entry, key: ++this.lastKey }));
    this.lines = storage.readList("lines", z.array(z.string()));
  }

  add(kind: Entry["kind"], said: string | readonly Span[], isTemporary = false): void {
    const spans = typeof said === "string" ? [{ text: said, styles: [] }] : said;
    if (spans.every(({ text }) => text === "")) return;
    this.show([...this.entries, { key: ++this.lastKey, kind, spans, isTemporary }].slice(-SHOWN_ENTRIES));
  }

  remember(line: string): void {
    if (line === "" || line === this.lines.at(-1)) return;
    this.lines = [...this.lines, line].slice(-KEPT_LINES);
    if (this.keepsLines) this.storeLines();
  }

  /** For a page that several people use. It also wipes the lines that were stored, whoever typed them. */
  keepInMemory(): void {
    this.keepsLines = false;
    this.forget();
    this.storeLines();
  }

  forget(): void {
    this.lines = [];
    this.clear();
  }

  clear(): void {
    this.show([]);
  }

  /** Long pastes would take the room that saves need. */
  private storeLines(): void {
    this.storage.write("lines", JSON.stringify(this.lines.filter(({ length }) => length <= LONGEST_KEPT_LINE)));
  }

  /** For a tab whose game is not the one that a reload would resume. */
  stopKeepingStory(): void {
    // What it has stored would be shown above the other tab's game.
    if (this.keepsStory) this.storage.write("transcript", "[]");
    this.keepsStory = false;
  }

  private show(entries: readonly Entry[]): void {
    this.entries = entries;
    if (!this.keepsStory) return;
    const kept = entries.filter(({ isTemporary }) => !isTemporary).slice(-KEPT_ENTRIES);
    this.storage.write("transcript", JSON.stringify(kept.map(({ kind, spans }) => ({ kind, spans }))));
  }
}
