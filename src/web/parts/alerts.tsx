import type { VNode } from "preact";
import type { Player } from "../player.ts";

interface Props {
  readonly player: Player;
  readonly refocus: () => void;
}

/** What has gone wrong or stopped, each with its way out. */
export function Alerts({ player, refocus }: Props): VNode {
  return (
    <>
      {player.alerts.map(({ text, label, act }) => (
        <div class="alert" role="alert" key={text}>
          <p>{text}</p>
          <button type="button" onClick={() => [act(), refocus()]}>
            {label}
          </button>
        </div>
      ))}
    </>
  );
}
