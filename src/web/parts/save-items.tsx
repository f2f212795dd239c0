import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import type { LocalController } from "../local-controller.ts";

interface Props {
  readonly controller: LocalController;
  readonly close: () => void;
  readonly isMenuOpen: boolean;
}

/** The part of the menu that only a game in the page has. */
export function SaveItems({ controller, close, isMenuOpen }: Props): VNode {
  const picker = useRef<HTMLInputElement>(null);
  // Listing them reads them all.
  const saves = isMenuOpen ? controller.saves : [];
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
      (text) => controller.load(text, "That file"),
      () => controller.showNote("That file could not be read."),
    );
  };

  return (
    <>
      <div class="items">
        <input type="file" hidden ref={picker} onChange={importSave} />
        {item("Export a save", () => controller.exportSave(), controller.save !== undefined)}
        {item("Import a save", () => picker.current?.click())}
        {item("New game", () => controller.newGame())}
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
                  onClick={() => [close(), controller.load(contents, `"${name}"`)]}
                >
                  Restore
                </button>
                {controller.isStorageFailing && (
                  <button type="button" aria-label={`Delete ${name}`} onClick={() => controller.deleteSave(name)}>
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
