import type { Action, Command } from "../parser/command.ts";
import { notice } from "../parser/pronouns.ts";
import { actingAs, call, delegate, random, say, stack } from "../rules/ambient.ts";
import { textFor as heardIn, type Line, Observer, Said } from "../rules/speech.ts";
import { current } from "../rules/transactor.ts";
import { nameOf } from "../text/names.ts";
import { tell, text } from "../text/prose.ts";
import { setting } from "../text/render.ts";
import { keepVariantsShownIn } from "../text/variants.ts";
import { type Entity, isEntity } from "../world/entity.ts";
import type { Savepoint } from "../world/journal.ts";
import { type ActionResult, actionSays, outOfWorld, resultOf, tryTo } from "./actions.ts";
import { changeScenes } from "./scenes.ts";
import { storyEnding } from "./score.ts";
import { sessionSays } from "./sequence.ts";
import { storyInfo, thePlayer } from "./story.ts";

/** An action that a line asked for, and whether it succeeded. Entities are given by id. */
export interface ActionRecord {
  readonly name: string;
  readonly actor: string;
  readonly args: readonly unknown[];
  readonly ok: boolean;
}

/** One transaction as its player experiences it. */
export class Turn {
  readonly actions: ActionRecord[] = [];
  readonly player = thePlayer();
  private readonly journal = current("A turn").runtime.journal;
  private readonly lines: Line[] = [];
  private heardUpTo: Savepoint = this.journal.head;

  /** All that the player has been told. */
  finish(): string {
    this.listen();
    const heard = heardIn(undefined, this.lines);
    keepVariantsShownIn(heard);
    return heard;
  }

  open(seed: number): void {
    const { intro } = storyInfo();
    if (intro !== undefined) say(text(intro));
    say("");
    this.banner(seed);
    say("");
    stack("begin", this.player);
    say("");
    this.asPlayer((player) => {
      call("orient", player);
      say("");
      changeScenes();
    });
    this.concludeIfEnded();
  }

  orient(): void {
    call("orient", this.player);
    this.concludeIfEnded();
  }

  banner(seed: number): void {
    const { title, headline, author, release = 1, id } = storyInfo();
    say(sessionSays.banner({ title: title ?? id, headline, author, release, seed }));
  }

  play({ actions, notes, referents, labelled }: Command, takesTime: boolean): void {
    // A refusal undoes its own draws. Without this one, trying again would roll the same numbers.
    if (takesTime) random.float();
    for (const things of referents) notice(this.player, ...things);
    for (const note of notes) tell(this.player, note);
    for (const action of actions) {
      if (takesTime && storyEnding() !== undefined) break;
      const subject = labelled === undefined ? undefined : action.nouns[labelled];
      this.listen();
      if (isEntity(subject)) this.doLabelled(action, subject);
      else this.do(action);
    }
    if (!takesTime) return;
    say("");
    this.asPlayer((player) => call("passTime", player));
    this.concludeIfEnded();
  }

  private doLabelled(action: Action, thing: Entity): void {
    const start = this.lines.length;
    const label = nameOf(thing);
    setting.topic = { thing, observer: this.player };
    try {
      this.do(action);
    } finally {
      setting.topic = undefined;
    }
    const at = this.lines.findIndex(({ text }, place) => place >= start && text !== "");
    if (at >= 0) this.lines[at] = { to: undefined, text: `${label}: ${this.lines[at]?.text}` };
  }

  private do(action: Action): void {
    const { actor, verb, nouns } = action;
    const result = this.attempt(action);
    if (!result.ok) tell(this.player, result.reason(this.player) ?? "");
    const isSilent = !this.listen() && !outOfWorld().has(verb) && storyEnding() === undefined;
    if (isSilent) tell(this.player, result.ok ? actionSays.done() : actionSays.refused({ actor }));
    this.listen();
    this.actions.push({
      name: verb,
      actor: actor.id,
      args: nouns.map((noun) => (isEntity(noun) ? noun.id : noun)),
      ok: result.ok,
    });
  }

  private attempt({ actor, verb, nouns }: Action): ActionResult {
    const { player } = this;
    if (outOfWorld().has(verb)) return resultOf(() => delegate(verb, player, ...nouns));
    return actor === player
      ? tryTo(actor, verb, ...nouns)
      : resultOf(() => delegate("order", player, actor, verb, nouns));
  }

  private concludeIfEnded(): void {
    const ending = storyEnding();
    if (ending !== undefined) this.asPlayer((player) => call("conclude", player, ending));
  }

  /** The player may be someone else by now. */
  private asPlayer(work: (player: Entity) => void): void {
    const player = this.player.has(Observer) ? this.player : thePlayer();
    actingAs(player, () => work(player));
  }

  /** Takes in what has been said since the last time, and tells whether there were any words. */
  private listen(): boolean {
    let hasWords = false;
    if (this.journal.head === this.heardUpTo) return hasWords;
    for (const entry of this.journal.since(this.heardUpTo)) {
      if (!(entry instanceof Said)) continue;
      const { to, text } = entry.line;
      if (to !== this.player && !to?.has(Observer)) continue;
      this.lines.push({ to: undefined, text });
      hasWords ||= text !== "";
    }
    this.heardUpTo = this.journal.head;
    return hasWords;
  }
}
