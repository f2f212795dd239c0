import { Rejection } from "../commands/params.ts";
import { effectsIn, withParsed } from "../commands/pipeline.ts";
import type { Action, Command } from "../parser/command.ts";
import { grammar } from "../parser/grammar.ts";
import { notice } from "../parser/pronouns.ts";
import { asRule, call, delegate, kernel, random, say, stack } from "../rules/ambient.ts";
import { Failed, type Failure } from "../rules/errors.ts";
import { show } from "../rules/show.ts";
import { textFor as heardIn, type Message, Observer, Said, type TextLine } from "../rules/speech.ts";
import { type ActionFailure, type ActionResult, actionSays, resultOf, tryAloud } from "../story/actions.ts";
import { asCommand, commands } from "../story/command-grammar.ts";
import { describeAction } from "../story/describe-action.ts";
import { notePresented, sayIntro, withPresentedBack } from "../story/presentation.ts";
import { changeScenes } from "../story/scenes.ts";
import { hasEnded, storyEnding } from "../story/score.ts";
import { updateOtherPlayers } from "../story/shared/after-turn.ts";
import { wasSeenSince } from "../story/shared/onlookers.ts";
import { audienceOf, isShared, privately } from "../story/shared/players.ts";
import { playerSince, thePlayer } from "../story/story-info.ts";
import { usualMinutes, withTurnsOf } from "../story/time.ts";
import { finishTurn, sayBanner } from "../story/turn-sequence.ts";
import { sessionSays as says } from "../story/wording.ts";
import { asPlainText, hasWords, withoutMarks } from "../text/marks.ts";
import { nounOf } from "../text/names.ts";
import { tell, textFor } from "../text/prose.ts";
import { setting } from "../text/render.ts";
import { keepVariantsShownIn } from "../text/variants.ts";
import { type Entity, isEntity } from "../world/entity.ts";
import { getOrCreate } from "../world/get-or-create.ts";
import type { Savepoint } from "../world/journal.ts";
import type { Json } from "../world/json.ts";
import { changesWorld } from "./notes.ts";
import type { ActionRecord } from "./reply.ts";
import type { Note } from "./transcript-format.ts";

export function isInWorld({ verb }: Action): boolean {
  return !grammar().outOfWorld.has(verb);
}

/** The first line of a result, its place among the turn's, and how many things it is for. */
interface LabelledResult {
  readonly at: number;
  readonly text: string;
  count: number;
}

const NO_EFFECTS: readonly Json[] = [];
const NO_FAULTS: readonly Failed[] = [];

/** One transaction as its player experiences it. */
export class Turn {
  readonly actions: ActionRecord[] = [];
  player = thePlayer();
  /** All that the player has been told, once it has run. */
  text = "";
  /** In a shared world, what each of the other players has been told. */
  others: ReadonlyMap<Entity, string> | undefined = undefined;
  /** Of an opening, what the game's own rules said. */
  prologue: string | undefined = undefined;
  hasEndedStory = false;
  /** The timers, scenes and rules that failed alone, each once however often it did. */
  faults: readonly Failed[] = NO_FAULTS;
  rejection: Failure | undefined = undefined;
  effects: readonly Json[] = NO_EFFECTS;
  /** The longest that any of its actions took, if any took time. */
  minutes: number | undefined = undefined;
  /** Whether the player comes to it from elsewhere, and needs their picture and music put back. */
  isReturn = false;
  /** For a transcript, if one is being kept. */
  readonly notes: Note[] | undefined;
  private readonly kernel = kernel("A turn");
  private readonly lines: TextLine[] = [];
  private failed: ActionFailure | undefined = undefined;
  private mayEndStory = false;
  private heardUpTo: Savepoint = null;
  /** What is to become of its writes. "Kept" ones are undone along with the turn before. */
  private disposition: "kept" | "undoStep" | "discarded" = "kept";

  /** A turn that is no step of its own is undone along with the one before. */
  constructor(
    private readonly isStep = true,
    isNoted = false,
  ) {
    this.notes = isNoted ? [] : undefined;
  }

  /** Why the first of its actions to fail did. */
  get failure(): Failure | undefined {
    if (this.failed === undefined) return undefined;
    const { code, rule, reason } = this.failed;
    return { kind: "domain", code, rule, message: withoutMarks(reason(this.player) ?? this.text) };
  }

  run(work: (turn: Turn) => void): this {
    const { kernel } = this;
    const { journal, actor } = kernel;
    const { responses } = setting;
    kernel.actor = this.player;
    setting.responses = this.notes && new Map();
    try {
      const near = isShared() && audienceOf(this.player);
      work(this);
      if (typeof IS_PAGE === "undefined" && near && this.disposition !== "discarded")
        this.others = updateOtherPlayers(this.player, near, this.disposition === "undoStep");
      this.followPlayer();
    } finally {
      kernel.actor = actor;
      setting.responses = responses;
    }
    this.text = heardIn(undefined, this.lines);
    if (commands().size > 0) this.effects = effectsIn(journal.since(null));
    keepVariantsShownIn(this.text);
    if (this.isReturn) this.text = withPresentedBack(this.player, this.text);
    notePresented(this.player, this.text);
    if (this.others) for (const [other, text] of this.others) notePresented(other, text);
    if (this.disposition === "discarded") journal.rollBack(null);
    // A checkpoint takes in whatever commits next. Made last, it costs nothing to a turn that fails or asks.
    else if (this.disposition === "undoStep" && this.isStep && !kernel.isTentative) kernel.history.checkpoint();
    return this;
  }

  open(seed: number | undefined): void {
    this.isReturn = true;
    sayIntro();
    say("");
    sayBanner(seed);
    say("");
    const begun = this.linesOf(() => stack("begin", this.player));
    say("");
    call("orient", this.followPlayer());
    say("");
    this.prologue = heardIn(undefined, [...begun, { to: undefined, text: "" }, ...this.linesOf(changeScenes)]);
    this.concludeIfEnded();
  }

  /** It changes nothing, so that a restored game is exactly the saved one. */
  showSituation(): void {
    this.disposition = "discarded";
    this.isReturn = true;
    call("orient", this.player);
    this.concludeIfEnded();
  }

  discard(): void {
    this.disposition = "discarded";
  }

  showEnding(): void {
    this.disposition = "discarded";
    this.concludeIfEnded();
  }

  /** Changes the world outside the rules of play, taking no time. */
  intervene(work: (player: Entity) => unknown): void {
    const hadEnded = hasEnded();
    this.disposition = "undoStep";
    asRule(() => work(this.player));
    if (!hadEnded) this.concludeIfEnded();
  }

  showBanner(seed: number | undefined): void {
    this.disposition = "discarded";
    sayBanner(seed);
  }

  /** Carries out a command's actions. `passTime` comes next. */
  act({ actions: typed, notes, referents, labelled }: Command): void {
    const actions = typed.map(asCommand);
    if (!actions.every((action): action is Action => !(action instanceof Rejection))) {
      this.reject(actions.find((action) => action instanceof Rejection) as Rejection);
      return;
    }
    const hadEnded = hasEnded();
    this.mayEndStory = !hadEnded;
    if (actions.some(isInWorld)) {
      this.disposition = "undoStep";
      // A refusal undoes its own draws. Without this one, trying again would roll the same numbers.
      random.float();
    }
    for (const things of referents) notice(this.player, ...things);
    for (const note of notes) tell(this.player, note);
    const results = labelled === undefined ? undefined : new Map<string, LabelledResult>();
    for (const action of actions) {
      const subject = labelled === undefined ? undefined : action.nouns[labelled];
      this.listen();
      if (results && isEntity(subject)) this.doLabelled(action, subject, results);
      else this.do(action);
      if (!hadEnded && hasEnded()) break;
    }
  }

  /** Lets the rest of the world move, if the actions were in it, and tells of any ending. */
  passTime(): void {
    const { minutes } = this;
    if (this.disposition === "undoStep") {
      say("");
      const player = this.followPlayer();
      if (minutes === undefined) finishTurn(player);
      else if (minutes === usualMinutes()) call("passTime", player);
      else withTurnsOf(minutes, () => call("passTime", player));
    }
    if (this.mayEndStory) this.concludeIfEnded();
  }

  /** Input that is at fault costs no turn. */
  reject(rejection: Rejection): void {
    this.rejection = rejection.failure;
    tell(this.player, asPlainText(rejection.failure.message));
  }

  /** Things of one name that come to the same result share its lines. */
  private doLabelled(action: Action, thing: Entity, results: Map<string, LabelledResult>): void {
    const { lines } = this;
    const start = lines.length;
    const { name } = nounOf(thing);
    setting.topic = { thing, observer: this.player };
    try {
      this.do(action);
    } finally {
      setting.topic = undefined;
    }
    const said = lines.slice(start).map(({ text }) => text);
    const first = said.findIndex(hasWords);
    if (first < 0) return;
    const key = `${name}\n${this.actions.at(-1)?.ok}\n${withoutMarks(said.join("\n"))}`;
    lines[start + first] = { to: undefined, text: `${name}: ${said[first]}` };
    const at = start + said.findLastIndex(hasWords);
    const result = getOrCreate(results, key, () => ({ at, text: lines[at]?.text as string, count: 0 }));
    if (result.count > 0) {
      lines.length = start;
      const more = textFor(this.player, actionSays.alike({ count: result.count }));
      lines[result.at] = { to: undefined, text: `${result.text} ${more}` };
    }
    result.count++;
  }

  private do(action: Action): void {
    const { actor, verb, nouns } = action;
    const inWorld = isInWorld(action);
    const start = this.lines.length;
    const { journal } = this.kernel;
    const savepoint = journal.head;
    const result = commands().has(verb)
      ? withParsed({ data: nouns[0] }, () => this.attempt(action, inWorld))
      : this.attempt(action, inWorld);
    const isDeed = inWorld && actor === this.player && result.ok;
    if (typeof IS_PAGE === "undefined" && isDeed && isShared() && !wasSeenSince(savepoint, this.player))
      call("showAction", actor, verb, nouns);
    this.listen();
    if (inWorld && !this.hasWordsSince(start) && !hasEnded()) {
      tell(this.player, result.ok ? this.wordsForUntold(action) : actionSays.refused({ actor }));
      this.listen();
    }
    if (inWorld && this.notes) this.noteStockReply(start, savepoint);
    if (inWorld) this.countTime(action, result.ok);
    const { name, args } = recordOf(action);
    this.actions.push({ name, actor: actor.id, args, ok: result.ok });
    if (!result.ok) this.failed ??= result;
  }

  /** An order may have had words that only its actor read. */
  private wordsForUntold(action: Action): Message {
    const { actor } = action;
    return actor === this.player
      ? actionSays.done()
      : says.obeyed({ actor, doing: describeAction(action, this.player) });
  }

  /** Notes an action that changed nothing, and of which only stock responses were said. */
  private noteStockReply(start: number, savepoint: Savepoint): void {
    const said = this.lines.slice(start).flatMap(({ text }) => (text === "" ? [] : text.split("\n")));
    const ids = said.map((text) => setting.responses?.get(text));
    if (ids.length > 0 && ids.every(Boolean) && !this.kernel.journal.since(savepoint).some(changesWorld))
      this.notes?.push(`stock ${ids.at(-1)}`);
  }

  private linesOf(work: () => void): TextLine[] {
    this.listen();
    const start = this.lines.length;
    work();
    this.listen();
    return this.lines.slice(start);
  }

  private hasWordsSince(start: number): boolean {
    for (let at = start; at < this.lines.length; at++) if (hasWords((this.lines[at] as TextLine).text)) return true;
    return false;
  }

  private attempt({ actor, verb, nouns }: Action, inWorld: boolean): ActionResult {
    const { player } = this;
    if (inWorld && actor === player) return tryAloud(actor, verb, ...nouns);
    const result = resultOf(
      this.kernel.journal.head,
      inWorld ? delegate("order", player, actor, verb, nouns) : privately(() => delegate(verb, player, ...nouns)),
    );
    if (!result.ok) tell(player, result.reason(player) ?? "");
    return result;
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
    privately(() => call("conclude", this.followPlayer(), ending));
  }

  /** Acts from here on as whoever is now the player. If there is none it throws, since nobody could even UNDO. */
  private followPlayer(): Entity {
    this.listen();
    this.player = playerSince(this.player);
    this.kernel.actor = this.player;
    return this.player;
  }

  /** Collects the text and faults that are new in the journal. */
  private listen(): void {
    const { journal } = this.kernel;
    if (journal.head === this.heardUpTo) return;
    for (const entry of journal.since(this.heardUpTo)) {
      if (entry instanceof Said) {
        const { to, text } = entry.line;
        if (to === this.player || this.isForNewPlayer(entry.line)) this.lines.push({ to: undefined, text });
      } else if (entry instanceof Failed && !this.faults.some(({ part }) => part === entry.part)) {
        this.faults = [...this.faults, entry];
      }
    }
    this.heardUpTo = journal.head;
  }

  /** Once a rule has made someone else the player, a message is rendered for both, often in the same words. */
  private isForNewPlayer({ to, text }: TextLine): boolean {
    return !this.player.has(Observer) && to?.has(Observer) === true && text !== this.lines.at(-1)?.text;
  }
}

export function recordOf({ actor, verb, nouns }: Action): Omit<ActionRecord, "ok"> {
  return { name: verb, actor: actor.id, args: nouns.map((noun) => (isEntity(noun) ? noun.id : noun)) };
}
