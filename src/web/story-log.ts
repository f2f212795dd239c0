import * as z from "zod";
import { Span as StoredSpan } from "../host/protocol.ts";
import type { Cue, Span } from "../text/spans.ts";
import type { OptionalStorage } from "./optional-storage.ts";

const KINDS = ["input", "reply", "news", "notification", "aside", "typed"] as const;
const StoredEntries = z.array(z.object({ kind: z.enum(KINDS), spans: z.array(StoredSpan) }));

const SHOWN_ENTRIES = 1000;
const KEPT_ENTRIES = 100;
const KEPT_LINES = 100;
const LONGEST_KEPT_LINE = 1000;

type Said = string | readonly Span[];

export interface Entry {
  readonly key: number;
  readonly kind: (typeof KINDS)[number];
  readonly spans: readonly Span[];
  /** In a party, who typed it. */
  readonly by?: string | undefined;
  /** It is not stored, so a reload drops it. */
  readonly isTemporary?: boolean;
  /** It is from the story so far, so the page opens at its end. */
  readonly isPast?: boolean;
}

export const beginsWith = ({ kind, spans }: Entry, cue: Cue["kind"]): boolean =>
  kind === "reply" && spans[0]?.cue?.kind === cue;

const cuesIn = (entries: readonly Entry[]): Cue[] =>
  entries.flatMap(({ spans }) => spans.flatMap(({ cue }) => cue ?? []));
const musicIn = (entries: readonly Entry[]): Cue[] => cuesIn(entries).filter(({ kind }) => kind === "music");

/** The inputs and replies on the page. The latest are stored, to be shown after a reload. */
export class StoryLog {
  /** Those that are shown. */
  entries: readonly Entry[];
  /** Those that wait for a key. */
  held: readonly Entry[] = [];
  /** Oldest first. */
  lines: readonly string[];
  private lastKey = 0;
  private keepsLines = true;

  constructor(
    private readonly storage: OptionalStorage,
    private keepsStory: boolean,
    /** Given each cue as its text is first shown. */
    private readonly onCues: (cues: readonly Cue[]) => void,
  ) {
    this.entries = storage.readList("transcript", StoredEntries).map((entry) => ({ ...entry, key: ++this.lastKey }));
    this.lines = storage.readList("lines", z.array(z.string()));
  }

  add(kind: Entry["kind"], said: Said, isTemporary = false, by?: string): void {
    // One who has gone on to another command has passed over the rest, but must be left with its music.
    if (kind === "input" && this.held.length > 0) this.showAtOnce([...this.entries, ...this.held]);
    const added = this.entriesFor(kind, said, isTemporary, by);
    if (added.length === 0) return;
    if (this.held.length > 0) this.show(this.entries, [...this.held, ...added]);
    else this.reveal(added, 0);
  }

  /** The key that was waited for has been pressed. */
  goOn(): void {
    this.reveal(this.held, 1);
  }

  /** Shows a story that has already been played, with no waiting and no sounds. */
  replace(story: readonly (readonly [Entry["kind"], Said, by?: string])[]): void {
    const entries = story.flatMap(([kind, said, by]) => this.entriesFor(kind, said, false, by));
    this.showAtOnce(entries.map((entry) => ({ ...entry, isPast: true })));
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
    this.show([], []);
    this.onCues([{ kind: "music" }]);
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

  /** A reply is cut where it waits or clears the screen. What other players do can do neither. */
  private entriesFor(kind: Entry["kind"], said: Said, isTemporary: boolean, by?: string): Entry[] {
    const parts: Span[][] = [[]];
    for (const span of typeof said === "string" ? [{ text: said, styles: [] }] : (said as readonly Span[])) {
      if (kind === "reply" && (span.cue?.kind === "wait" || span.cue?.kind === "clear")) parts.push([]);
      if (span.text !== "" || span.cue) parts.at(-1)?.push(span);
    }
    return parts
      .filter(({ length }) => length > 0)
      .map((spans) => ({ key: ++this.lastKey, kind, spans, isTemporary, by }));
  }

  /** Shows entries up to the first, from the place `from` on, that waits. */
  private reveal(entries: readonly Entry[], from: number): void {
    const waiting = entries.findIndex((entry, at) => at >= from && beginsWith(entry, "wait"));
    const shown = waiting < 0 ? entries : entries.slice(0, waiting);
    this.show([...this.entries, ...shown], entries.slice(shown.length));
    this.onCues(cuesIn(shown));
  }

  private showAtOnce(entries: readonly Entry[]): void {
    const fresh = entries.filter((entry) => !this.entries.includes(entry));
    this.show(entries, []);
    this.onCues(musicIn(fresh));
  }

  private show(entries: readonly Entry[], held: readonly Entry[]): void {
    this.entries = entries.length > SHOWN_ENTRIES ? entries.slice(-SHOWN_ENTRIES) : entries;
    this.held = held;
    if (!this.keepsStory) return;
    const kept = [...entries, ...held].filter(({ isTemporary }) => !isTemporary).slice(-KEPT_ENTRIES);
    this.storage.write("transcript", JSON.stringify(kept.map(({ kind, spans }) => ({ kind, spans }))));
  }
}
