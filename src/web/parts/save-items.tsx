import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import type { LocalPlayer } from "../local-player.ts";

interface Props {
  readonly player: LocalPlayer;
  readonly close: () => void;
  readonly isMenuOpen: boolean;
}

/** The part of the menu that only a game in the page has. */
export function SaveItems({ player, close, isMenuOpen }: Props): VNode {
  const picker = useRef<HTMLInputElement>(null);
  // Listing them reads them all.
  const saves = isMenuOpen ? player.saves : [];
  const item = (label: string, act: () => unknown, isOpen = true): VNode => (
    <button type="button" disabled={!isOpen} onClick={() => [close(), act()]}>
      {label}
    </button>
  );
  const importSave = async (): Promise<void> => {
    const element = picker.current as HTMLInputElement;
    const reading = element.files?.[0]?.text();
    // Or else the same file could not be picked twice running.
    element.value = "";
    await reading?.then(
      (text) => player.load(text, "That file"),
      () => player.remark("That file could not be read."),
    );
  };

  return (
    <>
      <div class="items">
        <input type="file" hidden ref={picker} onChange={importSave} />
        {item("Export a save", () => player.exportSave(), player.save !== undefined)}
        {item("Import a save", () => picker.current?.click())}
        {item("New game", () => player.newGame())}
      </div>
      {saves.length > 0 && (
        <section class="saves" aria-label="Saved games">
          <h3>Saved games</h3>
          <ul>
            {saves.map(({ name, description, contents }) => (
              <li key={name}>
                <span>
                  <b>{name}</b> {description}
                </span>
                <button
                  type="button"
                  aria-label={`Restore ${name}`}
                  onClick={() => [close(), player.load(contents, `"${name}"`)]}
                >
                  Restore
                </button>
                {player.isStorageFailing && (
                  <button type="button" aria-label={`Delete ${name}`} onClick={() => player.deleteSave(name)}>
                    Delete
                  </button>
                )}
              </li>
            ))}
          </ul>
        </section>
      )}
    </>
  );
}
