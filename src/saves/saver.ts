import { call } from "../rules/ambient.ts";
import type { Rulebook } from "../rules/rulebook.ts";
import type { Lifecycle, Playthrough } from "../session/lifecycle.ts";
import type { Reply } from "../session/reply.ts";
import type { TurnLoop } from "../session/turn-loop.ts";
import { thePlayer } from "../story/story-info.ts";
import { elapsed } from "../story/time.ts";
import { sessionSays as says } from "../story/wording.ts";
import { asPlainText, withoutMarks } from "../text/marks.ts";
import { getOrCreate } from "../world/get-or-create.ts";
import { hash } from "../world/hash.ts";
import { lazy } from "../world/lazy.ts";
import { takeSnapshot } from "../world/snapshot.ts";
import { type Keeper, readGame, type SavedGame, UNDO_STEPS } from "./autosave-format.ts";
import type { LoadedGame } from "./loaded-game.ts";
import { mend } from "./mending.ts";
import { headerOf, type LoadedSave, restoreSave, SaveError } from "./read-save.ts";
import { restoreInput, saveInput } from "./saved-input.ts";
import { type SaveHeader, writeSave } from "./write-save.ts";

/** What all the saves of one loaded game have in common. Its text holds the whole declared world, so sessions share it. */
interface Edition {
  readonly header: SaveHeader;
  readonly text: () => string;
  readonly hash: () => string;
}

const editions = new WeakMap<Rulebook, Edition>();

function editionOf(game: LoadedGame): Edition {
  return getOrCreate(editions, game.book, () => {
    const header = headerOf(game);
    const text = lazy(() => JSON.stringify(header));
    return { header, text, hash: lazy(() => hash(text())) };
  });
}

/** Makes the saves and autosaves of one session, and returns it to them. */
export class Saver {
  /** The latest save to be restored, as this game read it. */
  restored: Pick<LoadedSave, "isAltered" | "lost"> | undefined = undefined;

  constructor(
    readonly loop: TurnLoop,
    private readonly lifecycle: Lifecycle,
    private readonly game: LoadedGame,
    private readonly keep: Keeper | undefined,
  ) {
    lifecycle.beforeReplacing = () => {
      const left = keep && lifecycle.isPlayed ? this.savedGame() : undefined;
      return left && ((save) => save !== left.save && keep?.(left, "replaced"));
    };
  }

  get edition(): Edition {
    return editionOf(this.game);
  }

  get playthrough(): Playthrough {
    return this.lifecycle.playthrough;
  }

  save(): string {
    const [header, { state }] = [this.edition.header, this.loop.engine.kernel];
    return writeSave(header, takeSnapshot(state, header.declared), this.playthrough, state.written.byId());
  }

  /** The game as an autosave holds it. */
  savedGame(undoSteps = UNDO_STEPS): SavedGame {
    return { save: this.save(), ...this.beyondSave(undoSteps) };
  }

  /** What an autosave holds that a save does not. */
  beyondSave(undoSteps: number): Required<Omit<SavedGame, "save">> {
    const { loop } = this;
    const [place = "", turn = 0] =
      loop.runner.consult((): [string, number] => [
        withoutMarks(String(call("status", thePlayer())?.left ?? "")),
        Number(call("turnNumber", thePlayer()) ?? elapsed().turns + 1) || 0,
      ]) ?? [];
    const undo = loop.engine.kernel.history.export(undoSteps);
    return {
      about: { place, turn, isPlayed: this.lifecycle.isPlayed, hasEnded: loop.ending !== null },
      resume: { edition: this.edition.hash(), undo, input: saveInput(loop) },
    };
  }

  /** Takes up a save or an autosave, with a reply of its own. */
  resume(contents: string): Reply {
    const { loop } = this;
    const game = readGame(contents);
    const begin = (isReplacing: boolean): void => {
      const loaded = this.load(game, isReplacing);
      loop.runner.begin(null);
      loop.seating.seat.forgetInput();
      this.show(loaded);
    };
    begin(true);
    if (!restoreInput(loop, game.resume?.input)) {
      begin(false);
      restoreInput(loop, undefined);
    }
    loop.runner.reply.ended = loop.ending;
    return loop.runner.reply;
  }

  /** Throws a SaveError, having changed nothing, if the save will not do. */
  load({ save, about, resume }: SavedGame, isReplacing = true): LoadedSave {
    const { lifecycle } = this;
    const { engine, seating } = this.loop;
    const onReplaced = isReplacing ? lifecycle.beforeReplacing?.() : undefined;
    const loaded = restoreSave(engine, this.game, save, ({ snapshot, playthrough }) => {
      if (lifecycle.isBeforeBarrier(snapshot, playthrough))
        throw new SaveError("It is from before something that has since been revealed.");
    });
    onReplaced?.(save);
    if (isReplacing && loaded.isAltered) this.keep?.({ save, about, resume }, "updated");
    lifecycle.replaced(loaded.playthrough, about?.isPlayed ?? true);
    this.restored = { isAltered: loaded.isAltered, lost: loaded.lost };
    if (resume && !loaded.isAltered && !seating.hasRivals && resume.edition === this.edition.hash())
      engine.kernel.history.import(resume.undo);
    return loaded;
  }

  /** Tells what an update has done to a save that has just been loaded, and where things stand. */
  show({ playthrough, lost, updates, isAltered }: LoadedSave): void {
    const { loop } = this;
    if (lost.length > 0) loop.runner.say(says.lost({ names: lost.map((name) => `"${asPlainText(name)}"`) }));
    if (isAltered || updates.size > 0) loop.runner.run(() => mend(updates));
    if (!playthrough.hasBegun) return;
    loop.runner.run((turn) => turn.showSituation());
    loop.showCompanions((turn) => turn.showSituation());
  }
}
