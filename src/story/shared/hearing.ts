import type { Kernel } from "../../rules/kernel.ts";
import type { Sharing } from "../../rules/sharing.ts";
import { type Line, Observer, render, type Speech } from "../../rules/speech.ts";
import { responseIn, textFor } from "../../text/prose.ts";
import { type Entity, isEntity } from "../../world/entity.ts";
import { asPlayer, audienceOf, presentPlayers } from "./players.ts";

/** Renders each message for those who are near enough to notice it, rather than for every player. */
export class Hearing implements Sharing {
  heedless: Sharing["heedless"] = undefined;
  isPrivate = false;
  nouns: readonly unknown[] = [];

  constructor(
    private readonly kernel: Kernel,
    public player: Entity,
  ) {}

  heed(): void {
    if (this.heedless?.rule === this.kernel.ruleId) this.heedless = undefined;
  }

  render(speech: Speech, actor: Entity | undefined, isRefusal: boolean): Line[] {
    const prose = typeof speech === "function" ? responseIn(speech) : undefined;
    const subject = prose?.slots.actor;
    const isWords = typeof speech === "string";
    if (this.heedless?.rule === this.kernel.ruleId && (isWords ? speech !== "" : prose && !subject) && !isRefusal) {
      return presentPlayers().map((to) => ({ to, text: asPlayer(to, () => textFor(to, speech)) }));
    }
    if (isWords) return render(speech, actor, []);
    const hearers = new Set([this.player]);
    if (actor?.has(Observer)) hearers.add(actor);
    const isOwn = isRefusal || (this.isPrivate && (subject ?? actor) === this.player);
    for (const place of isOwn ? [] : new Set([actor, subject, this.player])) {
      if (isEntity(place)) for (const hearer of audienceOf(place)) hearers.add(hearer);
    }
    return render(speech, actor, [...hearers]);
  }
}
