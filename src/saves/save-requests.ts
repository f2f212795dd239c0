// SAVE, RESTORE and SAVES.
import type { Lifecycle } from "../session/lifecycle.ts";
import { outcome, plainReason } from "../session/requests.ts";
import { type Storage, saveName } from "../session/storage.ts";
import type { RequestHandler } from "../session/turn-loop.ts";
import { sessionSays as says } from "../story/wording.ts";
import { asPlainText } from "../text/marks.ts";
import { readGame } from "./autosave-format.ts";
import type { LoadedSave } from "./read-save.ts";
import type { Saver } from "./saver.ts";

export function handleSaveRequests(saver: Saver, lifecycle: Lifecycle, storage: Storage): void {
  const { loop } = saver;

  function save(name: string): boolean {
    const saved = (): boolean => outcome(loop, true, says.saved({ name }));
    const notSaved = (error: unknown) => () => outcome(loop, false, says.notSaved({ reason: plainReason(error) }));
    let writing: unknown;
    try {
      writing = storage.write(name, saver.save());
    } catch (error) {
      return notSaved(error)();
    }
    if (!(writing instanceof Promise && loop.host)) return saved();
    // A worker's storage is its owner's, and is a message away.
    loop.awaited = writing.then(() => saved, notSaved);
    return true;
  }

  function restore(name: string): boolean {
    let loaded: LoadedSave;
    try {
      const contents = storage.read(name);
      if (contents === undefined) {
        const names = described().map(([one, about]) => (about ? `"${one}" (${about})` : `"${one}"`));
        return outcome(loop, false, says.noSuchSave({ name, names }));
      }
      loaded = saver.load(readGame(contents));
    } catch (error) {
      return outcome(loop, false, says.notRestored({ name, reason: plainReason(error) }));
    }
    loop.runner.say(says.restored({ name }));
    // A game that was kept after its ending is taken up from the turn before.
    if (loop.ending !== null) lifecycle.undo();
    saver.show(loaded);
    loop.opening?.();
    return true;
  }

  function listSaves(): boolean {
    try {
      const lines = described().map(([name, about]) => (about ? `${name}: ${about}` : name));
      return outcome(loop, true, says.saves({ lines: lines.join("\n") }));
    } catch (error) {
      return outcome(loop, false, says.savesUnknown({ reason: plainReason(error) }));
    }
  }

  /** Each one's name, and whatever the storage can tell of it. */
  function described(): [name: string, about: string][] {
    const names = storage.list().toSorted((one, other) => one.localeCompare(other, "en", { numeric: true }));
    return names.map((name) => [asPlainText(name), asPlainText(storage.describe?.(name) ?? "")]);
  }

  const byName =
    (handle: (name: string) => boolean): RequestHandler =>
    (typed) => {
      const name = saveName(typed);
      return name === undefined ? outcome(loop, false, says.badName()) : handle(name);
    };
  Object.assign(loop.handlers, { save: byName(save), restore: byName(restore), listSaves });
}
