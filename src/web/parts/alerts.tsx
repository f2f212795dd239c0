import type { VNode } from "preact";
import { download } from "../files.ts";
import type { Player } from "../player.ts";

interface Props {
  readonly player: Player;
  readonly refocus: () => void;
}

/** What has gone wrong or stopped, each with its way out. */
export function Alerts({ player, refocus }: Props): VNode {
  const alert = (text: string, label: string, act: () => unknown): VNode => (
    <div class="alert" role="alert">
      <p>{text}</p>
      <button type="button" onClick={() => [act(), refocus()]}>
        {label}
      </button>
    </div>
  );
  return (
    <>
      {player.shelf.isFailing &&
        alert("This browser is not keeping your game: its storage is full or turned off.", "Export a save", () =>
          download(player.edition.title, player.save ?? ""),
        )}
      {player.isStuck && alert("The game is not answering.", "Go back to the last turn", () => player.recover())}
      {player.client?.hasQuit && alert("You have left the game.", "Carry on", () => player.resume())}
    </>
  );
}
