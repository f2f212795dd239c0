import * as z from "zod";
import { tx } from "../rules/ambient.ts";
import type { Speech } from "../rules/speech.ts";
import { withoutMarks } from "../text/marks.ts";
import { textFor } from "../text/prose.ts";
import { event } from "../world/definitions.ts";
import type { Entity } from "../world/entity.ts";
import { SOLE_SEAT } from "./seats.ts";
import { Character, isPresent, isShared } from "./shared/players.ts";
import { storyInfo, thePlayer } from "./story-info.ts";

/** How many wait for a seat that nobody is reading. */
const MAX_WAITING = 1000;

export const Notified = event("rulewright:notified", z.object({ seat: z.string(), text: z.string() }));

/** Tells one seat something, whoever's turn it is, once that turn has committed. */
export function notify(seat: Entity, speech: Speech): void {
  const { seats } = storyInfo();
  const isSeated = isShared() ? isPresent(seat) : seats ? seats.includes(seat.id) : seat === thePlayer();
  if (!isSeated) return;
  const text = withoutMarks(textFor(seat, speech));
  if (text !== "") tx.emit(Notified({ seat: seat.maybe(Character)?.name ?? (seats ? seat.id : SOLE_SEAT), text }));
}

/** By seat, the notifications yet to be read. */
export class Inboxes {
  private readonly waiting = new Map<string, string[]>();

  get isEmpty(): boolean {
    return this.waiting.size === 0;
  }

  add(seat: string, text: string): void {
    const texts = this.waiting.get(seat) ?? [];
    if (texts.push(text) > MAX_WAITING) texts.shift();
    this.waiting.set(seat, texts);
  }

  read(seat: string): readonly string[] {
    return this.waiting.get(seat) ?? [];
  }

  take(seat: string): string[] {
    const texts = this.waiting.get(seat) ?? [];
    this.waiting.delete(seat);
    return texts;
  }

  clear(): void {
    this.waiting.clear();
  }
}
