import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { download } from "../files.ts";
import type { Player } from "../player.ts";
import { type Field, SchemaForm } from "./schema-form.tsx";

const THEMES = ["automatic", "light", "dark"];

interface Props {
  readonly player: Player;
  readonly onClose: () => void;
}

const fieldsOf = ({ properties = {} }: Field["schema"]): Field[] =>
  Object.entries(properties as Record<string, Field["schema"]>).map(([name, schema]) => ({ name, schema }));

export function Menu({ player, onClose }: Props): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const picker = useRef<HTMLInputElement>(null);
  const [theme, setTheme] = useState(() => player.shelf.read("theme") ?? "automatic");
  const { save, previous, edition } = player;
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);

  // Closed first, since the story cannot be announced from behind a dialog.
  const close = (): void => {
    dialog.current?.close();
    onClose();
  };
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
      (text) => player.load(text),
      () => player.remark("That file could not be read."),
    );
  };
  const chooseTheme = (event: Event): void => {
    const { value } = event.target as HTMLSelectElement;
    player.shelf.offer("theme", value);
    setTheme(value);
  };

  return (
    <>
      <button type="button" aria-haspopup="dialog" onClick={() => dialog.current?.showModal()}>
        Menu
      </button>
      <input type="file" hidden ref={picker} onChange={importSave} />
      <dialog ref={dialog} aria-label="Menu" onClose={onClose}>
        <div class="top">
          <h2>{edition.title}</h2>
          {item("Close", () => {})}
        </div>
        <div class="items">
          {item("Export a save", () => download(edition.title, save ?? ""), save !== undefined)}
          {item("Import a save", () => picker.current?.click())}
          {item("New game", () => player.newGame())}
          {previous !== undefined && item("Back to the game before", () => player.load(previous))}
        </div>
        <label class="field">
          Theme
          <select value={theme} onChange={chooseTheme}>
            {THEMES.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </label>
        <p>Up and Down recall what you typed, and Tab completes a word.</p>
        {Object.entries((player.client?.view && player.client.cheats) ?? {}).map(([name, schema]) => (
          <SchemaForm
            key={name}
            title={name}
            action="Cheat"
            fields={fieldsOf(schema)}
            submit={(params) => {
              close();
              return player.cheat(name, params);
            }}
          />
        ))}
      </dialog>
    </>
  );
}
