import type { Action, Command } from "../parser/command.ts";
import { notice } from "../parser/pronouns.ts";
import { call, delegate, random, say, stack } from "../rules/ambient.ts";
import { show } from "../rules/show.ts";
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
import { hasEnded, storyEnding } from "./score.ts";
import { takeStock } from "./sequence.ts";
import { playerSince, storyInfo, thePlayer } from "./story.ts";
import { usualMinutes, withTurnsOf } from "./time.ts";
import { sessionSays } from "./wording.ts";

/** An action that a line asked for, and whether it succeeded. Entities are given by id. */
export interface ActionRecord {
  readonly name: string;
  readonly actor: string;
  readonly args: readonly unknown[];
  readonly ok: boolean;
}

export function isInWorld({ verb }: Action): boolean {
  return !outOfWorld().has(verb);
}

/** One transaction as its player experiences it. */
export class Turn {
  readonly actions: ActionRecord[] = [];
  player = thePlayer();
  /** All that the player has been told, once it has run. */
  text = "";
  hasEndedStory = false;
  private readonly transactor = current("A turn");
  private readonly lines: Line[] = [];
  private heardUpTo: Savepoint = null;
  /** What is to become of its writes. "Kept" ones are undone along with the turn before. */
  private fate: "kept" | "undoStep" | "discarded" = "kept";
  /** The longest that any of its actions took, if any took time. */
  private minutes: number | undefined = undefined;

  run(work: (turn: Turn) => void): this {
    const { runtime, history, held } = this.transactor;
    runtime.actingAs(this.player, () => {
      work(this);
      this.followPlayer();
    });
    this.text = heardIn(undefined, this.lines);
    keepVariantsShownIn(this.text);
    if (this.fate === "discarded") runtime.journal.rollBack(null);
    // A checkpoint takes in whatever commits next. Made last, it costs nothing to a turn that fails or asks.
    else if (this.fate === "undoStep" && held === undefined) history.checkpoint();
    return this;
  }

  open(seed: number): void {
    const { intro } = storyInfo();
    if (intro !== undefined) say(text(intro));
    say("");
    sayBanner(seed);
    say("");
    stack("begin", this.player);
    say("");
    call("orient", this.followPlayer());
    say("");
    changeScenes();
    this.concludeIfEnded();
  }

  /** It changes nothing, so that a restored game is exactly the saved one. */
  showSituation(): void {
    this.fate = "discarded";
    call("orient", this.player);
    this.concludeIfEnded();
  }

  showBanner(seed: number): void {
    this.fate = "discarded";
    sayBanner(seed);
  }

  play({ actions, notes, referents, labelled }: Command): void {
    const hadEnded = hasEnded();
    if (actions.some(isInWorld)) {
      this.fate = "undoStep";
      // A refusal undoes its own draws. Without this one, trying again would roll the same numbers.
      random.float();
    }
    for (const things of referents) notice(this.player, ...things);
    for (const note of notes) tell(this.player, note);
    for (const action of actions) {
      const subject = labelled === undefined ? undefined : action.nouns[labelled];
      this.listen();
      if (isEntity(subject)) this.doLabelled(action, subject);
      else this.do(action);
      if (!hadEnded && hasEnded()) break;
    }
    if (this.fate === "undoStep") this.passTime();
    if (!hadEnded) this.concludeIfEnded();
  }

  private passTime(): void {
    const { minutes } = this;
    say("");
    const player = this.followPlayer();
    if (minutes === undefined) takeStock(player);
    else if (minutes === usualMinutes()) call("passTime", player);
    else withTurnsOf(minutes, () => call("passTime", player));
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
    const at = this.lines.slice(start).findIndex(({ text }) => text !== "");
    if (at >= 0) this.lines[start + at] = { to: undefined, text: `${label}: ${this.lines[start + at]?.text}` };
  }

  private do(action: Action): void {
    const { actor, verb, nouns } = action;
    const inWorld = isInWorld(action);
    const result = inWorld ? this.attempt(action) : resultOf(() => delegate(verb, this.player, ...nouns));
    if (!result.ok) tell(this.player, result.reason(this.player) ?? "");
    if (!this.listen() && inWorld && !hasEnded()) {
      tell(this.player, result.ok ? actionSays.done() : actionSays.refused({ actor }));
      this.listen();
    }
    if (inWorld) this.countTime(action, result.ok);
    this.actions.push({ name: verb, actor: actor.id, args: nouns.map(idOrValue), ok: result.ok });
  }

  private attempt({ actor, verb, nouns }: Action): ActionResult {
    const { player } = this;
    return actor === player
      ? tryTo(actor, verb, ...nouns)
      : resultOf(() => delegate("order", player, actor, verb, nouns));
  }

  private countTime({ actor, verb, nouns }: Action, hasSucceeded: boolean): void {
    const taken = call("timeTaken", actor, verb, nouns, hasSucceeded);
    if (taken !== undefined && !(Number.isFinite(taken) && taken >= 0)) {
      throw new RangeError(`A "timeTaken" rule gave ${show(taken)} for "${verb}". It must give 0 or more minutes.`);
    }
    if (taken !== 0) this.minutes = Math.max(this.minutes ?? 0, taken ?? usualMinutes());
  }

  private concludeIfEnded(): void {
    const ending = storyEnding();
    if (ending === undefined) return;
    this.hasEndedStory = true;
    call("conclude", this.followPlayer(), ending);
  }

  /** Acts from here on as whoever is now the player. If there is none it throws, since nobody could even UNDO. */
  private followPlayer(): Entity {
    this.listen();
    this.player = playerSince(this.player);
    this.transactor.runtime.actor = this.player;
    return this.player;
  }

  /** Takes in what has been said since the last time, and tells whether there were any words. */
  private listen(): boolean {
    const { journal } = this.transactor.runtime;
    let hasWords = false;
    if (journal.head === this.heardUpTo) return hasWords;
    for (const entry of journal.since(this.heardUpTo)) {
      if (!(entry instanceof Said)) continue;
      const { to, text } = entry.line;
      if (to !== this.player && !this.isNewsToSuccessor(entry.line)) continue;
      this.lines.push({ to: undefined, text });
      hasWords ||= text !== "";
    }
    this.heardUpTo = journal.head;
    return hasWords;
  }

  /** Once a rule has made someone else the player, a message is rendered for both, often in the same words. */
  private isNewsToSuccessor({ to, text }: Line): boolean {
    return !this.player.has(Observer) && to?.has(Observer) === true && text !== this.lines.at(-1)?.text;
  }
}

const idOrValue = (noun: unknown): unknown => (isEntity(noun) ? noun.id : noun);

function sayBanner(seed: number): void {
  const { title, headline, author, release = 1, id } = storyInfo();
  say(sessionSays.banner({ title: title ?? id, headline, author, release, seed }));
}
