import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import type { LocalPlayer } from "../local-player.ts";

interface Props {
  readonly player: LocalPlayer;
  readonly close: () => void;
}

/** The part of the menu that only a game in the page has. */
export function SaveItems({ player, close }: Props): VNode {
  const picker = useRef<HTMLInputElement>(null);
  const { save, previous } = player;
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

  return (
    <div class="items">
      <input type="file" hidden ref={picker} onChange={importSave} />
      {item("Export a save", () => player.exportSave(), save !== undefined)}
      {item("Import a save", () => picker.current?.click())}
      {item("New game", () => player.newGame())}
      {previous !== undefined && item("Back to the game before", () => player.load(previous))}
    </div>
  );
}
